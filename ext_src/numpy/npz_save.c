/* Npz::save(): takes each array apart into plain members, and notes in the manifest how they go together. */
#include "numpy/npz.h"

#include "ext/json/php_json.h"
#include "zend_smart_str.h"

#include "cdecl/descriptor.h"
#include "core/utf8.h"
#include "layouts/layout.h"
#include "numpy/describe.h"
#include "numpy/npz_write.h"
#include "tables/hash_index.h"
#include "tables/string_array.h"
#include "views/factory.h"
#include "views/runs.h"

typedef struct plan {
    /* By the name that NumPy shows. */
    HashTable members;
    /* The name of each array that could be the keys of an index, by identity_of() it. */
    HashTable key_arrays;
    HashTable *arrays;
} plan;

static void free_member(zval *entry)
{
    pk_npz_member *member = Z_PTR_P(entry);
    zend_string_release(member->name);
    zend_string_release(member->header);
    efree(member);
}

/* Asked for "x.npy", NumPy would give the array "x", whose file has that name. */
static bool is_confusable(const plan *work, const zend_string *name)
{
    zend_string *file = pk_npz_part_name(name, PK_NPZ_MEMBER_SUFFIX);
    bool hides_another = zend_hash_exists(&work->members, file);
    zend_string_release(file);
    size_t suffix_length = strlen(PK_NPZ_MEMBER_SUFFIX);
    size_t stem_length = ZSTR_LEN(name) - suffix_length;
    return hides_another || (ZSTR_LEN(name) > suffix_length &&
                             strcmp(ZSTR_VAL(name) + stem_length, PK_NPZ_MEMBER_SUFFIX) == 0 &&
                             zend_hash_str_exists(&work->members, ZSTR_VAL(name), stem_length));
}

/* `member` has only its elements so far. This and the functions below return false after throwing. */
static bool add_member(plan *work, const zend_string *name, const char *suffix, const pk_ctype *type,
                       pk_npz_member member)
{
    zend_string *part_name = pk_npz_part_name(name, suffix);
    if (zend_hash_exists(&work->members, part_name) ||
        zend_string_equals_literal(part_name, PK_NPZ_MANIFEST) ||
        (suffix[0] != '\0' && zend_symtable_exists(work->arrays, part_name))) {
        zend_argument_value_error(2, "cannot use the name \"%s\", which a part of the archive needs",
                                  ZSTR_VAL(part_name));
    } else if (is_confusable(work, part_name)) {
        zend_argument_value_error(2, "cannot use the name \"%s\" beside one that differs only by \".npy\"",
                                  ZSTR_VAL(part_name));
    } else if ((member.header = pk_npy_describe(type, &(pk_npy_shape){1, {member.elements.count}}, true)) !=
               NULL) {
        member.name = pk_npz_part_name(part_name, PK_NPZ_MEMBER_SUFFIX);
        member.width = type->size;
        zend_hash_add_new_mem(&work->members, part_name, &member, sizeof(member));
    }
    zend_string_release(part_name);
    return !EG(exception);
}

static bool add_view(plan *work, const zend_string *name, const pk_view *view, zval *entry)
{
    pk_npz_member member = {0};
    if (!pk_readable_run(view, &member.elements) || (view->layout && !pk_require_array_element(view->type))) {
        return false;
    }
    const pk_ctype *saved = pk_npy_saved_type(view->type);
    member.is_converted = saved != view->type;
    add_assoc_string(entry, "kind", view->layout ? "records" : "numbers");
    if (view->layout) {
        size_t length;
        char *descriptor = pk_descriptor_write(&pk_request_allocator, view->type, &length);
        add_assoc_stringl(entry, "layout", descriptor, length);
        efree(descriptor);
    } else {
        char type[32];
        pk_scalar scalar = PK_SCALAR(pk_scalar_type(view->type->scalar), pk_scalar_endian(saved->scalar));
        pk_ctype_spell(pk_ctype_of_scalar(scalar), type, sizeof(type));
        add_assoc_string(entry, "type", type);
    }
    return add_member(work, name, "", saved, member);
}

static bool add_strings(plan *work, const zend_string *name, const pk_string_array *array, zval *entry)
{
    pk_string_table table;
    pk_text used;
    if (!pk_readable_strings(array, &table) || !pk_require_sound_strings(&table, &used)) {
        return false;
    }
    add_assoc_string(entry, "kind", "strings");
    pk_scalar scalar = pk_offset_type_for(used.length);
    pk_npz_member offsets = {
        .elements = {(uint8_t *)table.offsets, table.count + 1, table.stride, table.scalar},
        .base = pk_offset_at(&table, 0)};
    offsets.is_converted = offsets.base != 0 || scalar != table.scalar;
    pk_npz_member text = {
        .elements = {(uint8_t *)used.bytes, used.length, 1, PK_SCALAR(PK_UINT8, PK_LITTLE)}};
    return add_member(work, name, PK_NPZ_OFFSETS, pk_ctype_of_scalar(scalar), offsets) &&
           add_member(work, name, PK_NPZ_BYTES, pk_ctype_of_scalar(text.elements.scalar), text);
}

static bool add_array(plan *work, const zend_string *name, zend_object *array, zval *entry)
{
    return array->ce == pk_string_array_ce ? add_strings(work, name, pk_string_array_of(array), entry)
                                           : add_view(work, name, pk_view_of(array), entry);
}

/* Equal for two arrays of keys that read the same bytes in the same way. */
typedef struct identity {
    pk_span numbers;
    pk_span text;
    size_t scalar;
} identity;

static identity identity_of(zend_object *keys)
{
    if (keys->ce != pk_string_array_ce) {
        return (identity){.numbers = pk_view_of(keys)->span, .scalar = pk_view_of(keys)->type->scalar};
    }
    const pk_string_array *strings = pk_string_array_of(keys);
    return (identity){strings->offsets, strings->text, strings->scalar};
}

/* Keys that are saved anyway are only named. */
static bool add_keys(plan *work, const zend_string *name, zend_object *keys, zval *entry)
{
    identity wanted = identity_of(keys);
    const zval *known = zend_hash_str_find(&work->key_arrays, (const char *)&wanted, sizeof(wanted));
    if (known) {
        add_assoc_str(entry, "keys", zend_string_copy(Z_STR_P(known)));
        return true;
    }
    zval own;
    array_init(&own);
    add_assoc_zval(entry, "keys", &own);
    zend_string *part_name = pk_npz_part_name(name, PK_NPZ_KEYS);
    bool is_added = add_array(work, part_name, keys, &own);
    zend_string_release(part_name);
    return is_added;
}

static bool add_words(plan *work, const zend_string *name, const char *suffix, pk_span words)
{
    pk_npz_member member = {.elements = {words.storage->bytes + words.offset, words.count, PK_SLOT_SIZE,
                                         PK_SCALAR(PK_UINT32, PK_LITTLE)}};
    return add_member(work, name, suffix, pk_ctype_of_scalar(member.elements.scalar), member);
}

static bool add_index(plan *work, const zend_string *name, pk_hash_index *index, zval *entry)
{
    if (!pk_hash_index_require_usable(index) || !pk_hash_index_require_links(index)) {
        return false;
    }
    add_assoc_string(entry, "kind", "index");
    add_assoc_long(entry, "seed", (zend_long)index->seed);
    add_assoc_long(entry, "count", (zend_long)index->key_count);
    add_assoc_long(entry, "distinct", (zend_long)index->distinct_count);
    if (index->links.count != 0) {
        add_assoc_bool(entry, "links", true);
    }
    return add_words(work, name, PK_NPZ_SLOTS, index->slots) &&
           (index->links.count == 0 || add_words(work, name, PK_NPZ_LINKS, index->links)) &&
           add_keys(work, name, index->keys, entry);
}

/* A name becomes that of a file when the archive is unzipped, and must not lead out of its folder. */
static bool is_valid_name(const zend_string *name)
{
    const char *text = ZSTR_VAL(name);
    bool is_valid = ZSTR_LEN(name) - 1 < PK_NPZ_MAX_NAME && text[0] != '/' &&
                    !zend_string_starts_with_literal(name, "../") &&
                    !zend_string_starts_with_literal(name, "__MACOSX/") && !strstr(text, "/../");
    for (size_t i = 0; is_valid && i < ZSTR_LEN(name); i++) {
        is_valid = (uint8_t)text[i] >= ' ' && text[i] != '\\';
    }
    return is_valid && pk_utf8_is_valid((const uint8_t *)text, ZSTR_LEN(name));
}

static bool check_entry(plan *work, zend_string *name, const zval *value)
{
    const zend_class_entry *class_entry = Z_TYPE_P(value) == IS_OBJECT ? Z_OBJCE_P(value) : NULL;
    if (!is_valid_name(name)) {
        zend_argument_value_error(
            2,
            "has the name \"%.100s\", but a name is 1 to %d bytes of UTF-8, without control "
            "characters, backslashes, \"../\" or a leading slash",
            ZSTR_VAL(name), PK_NPZ_MAX_NAME);
    } else if (class_entry != pk_hash_index_ce && class_entry != pk_string_array_ce &&
               class_entry != pk_struct_array_ce &&
               !(class_entry && instanceof_function(class_entry, pk_typed_array_ce))) {
        zend_argument_type_error(
            2, "must hold only typed, struct and string arrays and indexes, but \"%s\" is %s", ZSTR_VAL(name),
            class_entry ? ZSTR_VAL(class_entry->name) : zend_zval_type_name(value));
    } else if (pk_count_keys(Z_OBJ_P(value)) >= 0) {
        identity keys = identity_of(Z_OBJ_P(value));
        zval text;
        ZVAL_STR_COPY(&text, name);
        zend_hash_str_update(&work->key_arrays, (const char *)&keys, sizeof(keys), &text);
    }
    return !EG(exception);
}

static bool add_entry(plan *work, zend_string *name, zend_object *object, zval *entries)
{
    zval entry;
    array_init(&entry);
    add_next_index_zval(entries, &entry);
    add_assoc_str(&entry, "name", zend_string_copy(name));
    return object->ce == pk_hash_index_ce ? add_index(work, name, pk_hash_index_of(object), &entry)
                                          : add_array(work, name, object, &entry);
}

/* The first pass checks every array, so that an index can find keys that come after it. */
static bool add_entries(plan *work, zval *entries)
{
    for (int pass = 0; pass < 2; pass++) {
        zend_ulong number;
        zend_string *key;
        zval *value;
        ZEND_HASH_FOREACH_KEY_VAL (work->arrays, number, key, value) {
            ZVAL_DEREF(value);
            zend_string *name = key ? zend_string_copy(key) : zend_long_to_str((zend_long)number);
            bool goes_on =
                pass == 0 ? check_entry(work, name, value) : add_entry(work, name, Z_OBJ_P(value), entries);
            zend_string_release(name);
            if (!goes_on) {
                return false;
            }
        }
        ZEND_HASH_FOREACH_END();
    }
    return true;
}

static bool add_manifest(plan *work, zval *manifest)
{
    /* The program may be about to ask json_last_error() about something of its own. */
    zend_json_globals json_state = *ZEND_MODULE_GLOBALS_BULK(json);
    smart_str text = {0};
    php_json_encode_ex(&text, manifest, PHP_JSON_UNESCAPED_SLASHES, PHP_JSON_PARSER_DEFAULT_DEPTH);
    *ZEND_MODULE_GLOBALS_BULK(json) = json_state;
    pk_npz_member member = {.name = zend_string_init(ZEND_STRL(PK_NPZ_MANIFEST), false),
                            .header = smart_str_extract(&text),
                            .width = 1};
    zend_hash_add_new_mem(&work->members, member.name, &member, sizeof(member));
    if (ZSTR_LEN(member.header) > PK_NPZ_MAX_MANIFEST_SIZE) {
        zend_argument_value_error(2, "has so many names and layouts that they take more than 64 MiB");
    }
    return !EG(exception);
}

ZEND_METHOD(Packed_Npz, save)
{
    zend_string *path;
    plan work;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_PATH_STR(path)
        Z_PARAM_ARRAY_HT(work.arrays)
    ZEND_PARSE_PARAMETERS_END();

    zend_hash_init(&work.members, 0, NULL, free_member, false);
    zend_hash_init(&work.key_arrays, 0, NULL, ZVAL_PTR_DTOR, false);
    zval manifest;
    zval entries;
    array_init(&manifest);
    array_init(&entries);
    add_assoc_long(&manifest, "version", PK_NPZ_VERSION);
    add_assoc_zval(&manifest, "arrays", &entries);
    /* Encoding JSON can start the cycle collector, whose destructors could free the bytes that were planned.
     */
    bool was_protected = gc_protect(true);
    if (add_entries(&work, &entries) && add_manifest(&work, &manifest)) {
        pk_npz_write(path, &work.members);
    }
    gc_protect(was_protected);
    zval_ptr_dtor(&manifest);
    zend_hash_destroy(&work.key_arrays);
    zend_hash_destroy(&work.members);
}
