#include "numpy/npz_archive.h"

#include "ext/standard/crc32.h"

#include "core/npy_header.h"
#include "memory/bus_error.h"
#include "memory/mapped_storage.h"
#include "engine/allocate.h"

/* What json_decode() takes at most for a new array, and for each further value while a table doubles. */
#define MEMORY_OF_ARRAY 448
#define MEMORY_OF_VALUE 192
/* An ordinary manifest needs none of the spare memory that the check asks for. */
#define LARGEST_UNCHECKED_DECODING ((size_t)256 << 10)

typedef struct listed_member {
    pk_zip_member record;
    bool is_repeat;
    bool is_taken;
} listed_member;

static void free_member(zval *entry)
{
    efree(Z_PTR_P(entry));
}

static const char *list_members(pk_npz_archive *archive)
{
    pk_zip_reader reader;
    const char *cause = pk_zip_open(&reader, archive->file->bytes, archive->file->size);
    while (!cause && reader.members_left != 0 && !EG(exception)) {
        listed_member member = {0};
        cause = pk_zip_next(&reader, &member.record);
        if (!cause) {
            zend_string *name = zend_string_init(member.record.name, member.record.name_length, false);
            member.is_repeat = zend_hash_exists(&archive->members, name);
            zend_hash_update_mem(&archive->members, name, &member, sizeof(member));
            zend_string_release(name);
        }
    }
    return cause;
}

bool pk_npz_archive_open(pk_npz_archive *archive, const zend_string *path, bool verifies)
{
    archive->file = pk_storage_map_file(path, false);
    if (!archive->file) {
        return false;
    }
    archive->path = archive->file->mapped.shared->path;
    archive->verifies = verifies;
    archive->is_settled = pk_file_is_settled(&archive->file->mapped.shared->mapping.file);
    zend_hash_init(&archive->members, 0, NULL, free_member, false);
    const char *cause = list_members(archive);
    if (cause || EG(exception)) {
        pk_npy_refuse(&(pk_npy_origin){.path = archive->path}, "%s", cause ? cause : "");
        pk_npz_archive_close(archive);
        return false;
    }
    return true;
}

void pk_npz_archive_close(pk_npz_archive *archive)
{
    zend_hash_destroy(&archive->members);
    pk_storage_release(archive->file);
}

static bool verify(const pk_npz_archive *archive, const pk_npy_origin *origin, const pk_zip_member *member,
                   const uint8_t *contents)
{
    HashTable *sound = &archive->file->mapped.shared->sound_members;
    if (!archive->verifies || zend_hash_index_exists(sound, member->header_offset)) {
        return true;
    }
    uint32_t crc = php_crc32_bulk_update(php_crc32_bulk_init(), (const char *)contents, member->size);
    if (!pk_pages_were_there() || php_crc32_bulk_end(crc) != member->crc) {
        return pk_npy_refuse(origin, "its checksum is wrong");
    }
    if (archive->is_settled) {
        zend_hash_index_add_empty_element(sound, member->header_offset);
    }
    return true;
}

/* Gives a span with its own reference, or returns false after throwing. */
static bool read_contents(const pk_npz_archive *archive, const pk_npy_origin *origin,
                          const pk_zip_member *member, pk_span *contents)
{
    if (member->fault) {
        pk_npy_refuse(origin, "%s", member->fault);
        return false;
    }
    *contents = member->is_deflated
                    ? (pk_span){pk_npz_inflate(origin, archive->file->bytes, member), 0, member->size, 1}
                    : (pk_span){pk_storage_retain(archive->file), member->offset, member->size, 1};
    if (contents->storage && !verify(archive, origin, member, contents->storage->bytes + contents->offset)) {
        pk_storage_release(contents->storage);
        return false;
    }
    return contents->storage != NULL;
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

static const listed_member *find_manifest(const pk_npz_archive *archive)
{
    return zend_hash_str_find_ptr(&archive->members, ZEND_STRL(PK_NPZ_MANIFEST));
}

zend_string *pk_npz_read_manifest(pk_npz_archive *archive)
{
    const pk_npy_origin origin = {.path = archive->path, .member = PK_NPZ_MANIFEST};
    const listed_member *member = find_manifest(archive);
    zend_string *manifest = NULL;
    pk_span contents;
    if (member && member->record.size > PK_NPZ_MAX_MANIFEST_SIZE) {
        pk_npy_refuse(&origin, "it is larger than 64 MiB");
    } else if (member && read_contents(archive, &origin, &member->record, &contents)) {
        const uint8_t *text = contents.storage->bytes + contents.offset;
        size_t needed = memory_to_decode(text, contents.count);
        if (needed <= LARGEST_UNCHECKED_DECODING || pk_fits_memory_limit(needed)) {
            manifest = zend_string_init((const char *)text, contents.count, false);
        } else {
            pk_npy_refuse(&origin, "decoding it could pass memory_limit");
        }
        pk_storage_release(contents.storage);
    }
    return manifest;
}

static bool has_suffix(const zend_string *name)
{
    size_t length = strlen(PK_NPZ_MEMBER_SUFFIX);
    return ZSTR_LEN(name) >= length &&
           memcmp(ZSTR_VAL(name) + ZSTR_LEN(name) - length, PK_NPZ_MEMBER_SUFFIX, length) == 0;
}

zend_string *pk_npz_array_name(zend_string *file_name)
{
    if (zend_string_equals_literal(file_name, PK_NPZ_MANIFEST) ||
        zend_string_starts_with_literal(file_name, "__MACOSX/")) {
        return NULL;
    }
    return has_suffix(file_name) ? zend_string_init(ZSTR_VAL(file_name),
                                                    ZSTR_LEN(file_name) - strlen(PK_NPZ_MEMBER_SUFFIX), false)
                                 : zend_string_copy(file_name);
}

/* Whether a member whose name does not say so is an array, and not a README or the like. It may throw. */
static bool holds_array(const pk_npz_archive *archive, const pk_npy_origin *origin,
                        const pk_zip_member *member)
{
    uint8_t inflated[PK_NPY_MAGIC_SIZE];
    if (member->size < PK_NPY_MAGIC_SIZE) {
        return false;
    }
    if (member->fault) {
        return pk_npy_refuse(origin, "%s", member->fault);
    }
    const uint8_t *stored = archive->file->bytes + member->offset;
    if (member->is_deflated &&
        !pk_npz_inflate_start(origin, archive->file->bytes, member, inflated, sizeof(inflated))) {
        return false;
    }
    bool is_array = memcmp(member->is_deflated ? inflated : stored, PK_NPY_MAGIC, PK_NPY_MAGIC_SIZE) == 0;
    if (!is_array && !member->is_deflated) {
        /* It may be an array whose first bytes are damaged. */
        verify(archive, origin, member, stored);
    }
    return is_array;
}

/* As in NumPy, "x" comes before "x.npy". */
static listed_member *find_array(const pk_npz_archive *archive, const zend_string *name)
{
    const pk_npy_origin origin = {.path = archive->path, .member = ZSTR_VAL(name)};
    listed_member *member =
        has_suffix(name) ? NULL : zend_hash_str_find_ptr(&archive->members, ZSTR_VAL(name), ZSTR_LEN(name));
    if (member && holds_array(archive, &origin, &member->record)) {
        return member;
    }
    zend_string *file_name = pk_npz_part_name(name, PK_NPZ_MEMBER_SUFFIX);
    member = EG(exception) ? NULL : zend_hash_find_ptr(&archive->members, file_name);
    zend_string_release(file_name);
    return member;
}

zend_object *pk_npz_take_array(pk_npz_archive *archive, const zend_string *name)
{
    const pk_npy_origin origin = {.path = archive->path, .member = ZSTR_VAL(name)};
    listed_member *member = EG(exception) ? NULL : find_array(archive, name);
    pk_span contents;
    if (!member || member->is_taken || !read_contents(archive, &origin, &member->record, &contents)) {
        return NULL;
    }
    member->is_taken = true;
    pk_npy_shape shape;
    zend_object *array = pk_npy_load(&origin, contents, &shape);
    pk_storage_release(contents.storage);
    return array;
}

bool pk_npz_was_replaced(pk_npz_archive *archive, const zend_string *name, const char *suffix)
{
    zend_string *part_name = pk_npz_part_name(name, suffix);
    const listed_member *member = find_array(archive, part_name);
    /* A name without ".npy" is none that we wrote. */
    bool is_replaced = member && (member->is_repeat || member->record.name_length == ZSTR_LEN(part_name)) &&
                       member->record.header_offset > find_manifest(archive)->record.header_offset;
    zend_string_release(part_name);
    return is_replaced;
}
