/* The class, and opening the members of an archive. */
#include "numpy/npz.h"

#include "ext/standard/crc32.h"

#include "engine/handlers.h"
#include "memory/mapped_storage.h"

#include "arginfo/Npz_arginfo.h"

/* Checking a larger mapped member would make opening take time by the size of the file. */
#define LARGEST_CHECKED_MEMBER ((size_t)16 << 10)

/* What json_decode() takes at most for a new array, and for each further value while a table doubles. */
#define MEMORY_OF_ARRAY 448
#define MEMORY_OF_VALUE 192
/* An ordinary manifest needs none of the spare memory that the check asks for. */
#define LARGEST_UNCHECKED_DECODING ((size_t)256 << 10)

static zend_object_handlers handlers;

static zend_object *create_object(zend_class_entry *class_entry)
{
    zend_object *object = zend_objects_new(class_entry);
    object->handlers = &handlers;
    return object;
}

void pk_register_npz(void)
{
    handlers = std_object_handlers;
    handlers.get_constructor = pk_refuse_construction;
    register_class_Packed_Npz()->create_object = create_object;
}

typedef struct archive {
    pk_storage *file;
    /* The arrays as NumPy sees them, by name. */
    HashTable *plain;
    zend_string *manifest;
} archive;

/* Gives a span with its own reference, or returns false after throwing. */
static bool read_contents(const pk_npy_origin *origin, pk_storage *file, const pk_zip_member *member,
                          bool must_check, pk_span *contents)
{
    *contents = member->is_deflated
                    ? (pk_span){pk_npz_inflate(origin, file->bytes, member), 0, member->size, 1}
                    : (pk_span){pk_storage_retain(file), member->offset, member->size, 1};
    if (!contents->storage) {
        return false;
    }
    const char *bytes = (const char *)contents->storage->bytes + contents->offset;
    if ((must_check || member->is_deflated || member->size <= LARGEST_CHECKED_MEMBER) &&
        php_crc32_bulk_end(php_crc32_bulk_update(php_crc32_bulk_init(), bytes, member->size)) !=
            member->crc) {
        pk_storage_release(contents->storage);
        return pk_npy_refuse(origin, "its checksum is wrong");
    }
    return true;
}

/* The most that a copy of the text and its decoded values take. Brackets within names only raise it. */
static size_t memory_to_decode(const uint8_t *text, size_t length)
{
    size_t size = 3 * length;
    for (size_t i = 0; i < length; i++) {
        size += text[i] == '[' || text[i] == '{' ? MEMORY_OF_ARRAY : text[i] == ',' ? MEMORY_OF_VALUE : 0;
    }
    return size;
}

static void add_manifest(archive *opened, const pk_npy_origin *origin, const pk_zip_member *member)
{
    pk_span contents;
    if (opened->manifest || member->size > PK_NPZ_MAX_MANIFEST_SIZE) {
        pk_npy_refuse(origin, opened->manifest ? "the archive has it twice" : "it is larger than 64 MiB");
    } else if (read_contents(origin, opened->file, member, true, &contents)) {
        const uint8_t *text = contents.storage->bytes + contents.offset;
        size_t needed = memory_to_decode(text, contents.count);
        if (needed <= LARGEST_UNCHECKED_DECODING || pk_npz_fits_memory_limit(needed)) {
            opened->manifest = zend_string_init((const char *)text, contents.count, false);
        } else {
            pk_npy_refuse(origin, "decoding it could pass memory_limit");
        }
        pk_storage_release(contents.storage);
    }
}

static void add_array(archive *opened, const pk_npy_origin *origin, const pk_zip_member *member,
                      size_t name_length)
{
    pk_span contents;
    if (zend_symtable_str_exists(opened->plain, origin->member, name_length)) {
        pk_npy_refuse(origin, "the archive has it twice");
    } else if (read_contents(origin, opened->file, member, false, &contents)) {
        pk_npy_shape shape;
        zval array;
        ZVAL_OBJ(&array, pk_npy_load(origin, contents, &shape));
        if (Z_OBJ(array)) {
            zend_symtable_str_update(opened->plain, origin->member, name_length, &array);
        }
        pk_storage_release(contents.storage);
    }
}

/* Anything but an array or the manifest, such as a folder or a README, is passed over. */
static void add_member(archive *opened, const pk_zip_member *member)
{
    zend_string *name = zend_string_init(member->name, member->name_length, false);
    const pk_npy_origin origin = {.path = opened->file->mapped.shared->path, .member = ZSTR_VAL(name)};
    size_t suffix_length = strlen(PK_NPZ_MEMBER_SUFFIX);
    size_t stem_length = ZSTR_LEN(name) - suffix_length;
    if (zend_string_equals_literal(name, PK_NPZ_MANIFEST)) {
        add_manifest(opened, &origin, member);
    } else if (ZSTR_LEN(name) >= suffix_length &&
               strcmp(ZSTR_VAL(name) + stem_length, PK_NPZ_MEMBER_SUFFIX) == 0 &&
               !zend_string_starts_with_literal(name, "__MACOSX/")) {
        ZSTR_VAL(name)[stem_length] = '\0';
        add_array(opened, &origin, member, stem_length);
    }
    zend_string_release(name);
}

static void open_archive(archive *opened, HashTable *arrays)
{
    const pk_npy_origin origin = {.path = opened->file->mapped.shared->path};
    pk_zip_reader reader;
    const char *cause = pk_zip_open(&reader, opened->file->bytes, opened->file->size);
    while (!cause && reader.members_left != 0 && !EG(exception)) {
        pk_zip_member member;
        cause = pk_zip_next(&reader, &member);
        if (!cause) {
            add_member(opened, &member);
        }
    }
    if (cause) {
        pk_npy_refuse(&origin, "%s", cause);
    } else if (!EG(exception) &&
               (!opened->manifest || pk_npz_assemble(&origin, opened->manifest, opened->plain, arrays))) {
        size_t count = zend_hash_num_elements(arrays) + (size_t)zend_hash_num_elements(opened->plain);
        zend_hash_merge(arrays, opened->plain, zval_add_ref, false);
        if (zend_hash_num_elements(arrays) != count) {
            pk_npy_refuse(&origin, "two of its arrays have the same name");
        }
    }
}

ZEND_METHOD(Packed_Npz, open)
{
    zend_string *path;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_PATH_STR(path)
    ZEND_PARSE_PARAMETERS_END();

    archive opened = {.file = pk_storage_map_file(path, false)};
    if (!opened.file) {
        RETURN_THROWS();
    }
    opened.plain = zend_new_array(0);
    array_init(return_value);
    open_archive(&opened, Z_ARR_P(return_value));
    zend_array_destroy(opened.plain);
    if (opened.manifest) {
        zend_string_release(opened.manifest);
    }
    pk_storage_release(opened.file);
}
