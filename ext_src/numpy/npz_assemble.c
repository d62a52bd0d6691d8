/* Puts the plain arrays of an archive together again, as its manifest says. Both are untrusted. */
#include "numpy/npz_archive.h"

#include "ext/json/php_json.h"

#include "tables/hash_index.h"
#include "tables/string_array.h"
#include "views/factory.h"

#define MANIFEST_DEPTH 8
#define WRONG_MANIFEST "its entry in " PK_NPZ_MANIFEST " is damaged"

typedef struct assembly {
    pk_npy_origin origin;
    pk_npz_archive *archive;
    /* The entries of the manifest, and the arrays that were made of them so far, by name. */
    HashTable entries;
    HashTable made;
} assembly;

/* NULL unless `object` is an array that has this key, with a value of this type. */
static zval *entry_of(const zval *object, const char *key, int type)
{
    zval *value = Z_TYPE_P(object) == IS_ARRAY ? zend_hash_str_find(Z_ARR_P(object), key, strlen(key)) : NULL;
    return value && Z_TYPE_P(value) == type ? value : NULL;
}

static bool is_kind(const zval *entry, const char *kind)
{
    const zval *actual = entry_of(entry, "kind", IS_STRING);
    return actual && zend_string_equals_cstr(Z_STR_P(actual), kind, strlen(kind));
}

/* One reference to a plain array of the archive, or NULL after throwing. */
static pk_view *take_part(const assembly *work, const zend_string *name, const char *suffix)
{
    zend_string *part_name = pk_npz_part_name(name, suffix);
    zend_object *part = pk_npz_take_array(work->archive, part_name);
    pk_view *view = part ? pk_view_if(part) : NULL;
    if (!view) {
        pk_npy_refuse(&work->origin, "the archive lacks the array \"%.300s\"", ZSTR_VAL(part_name));
    }
    if (part && !view) {
        OBJ_RELEASE(part);
    }
    zend_string_release(part_name);
    return view;
}

/* Lets go of the parts, which may be NULL, and gives `result`. Without one, it refuses them. */
static zend_object *conclude(const assembly *work, zend_object *result, pk_view *part, pk_view *other_part)
{
    if (part) {
        OBJ_RELEASE(&part->std);
    }
    if (other_part) {
        OBJ_RELEASE(&other_part->std);
    }
    if (!result) {
        pk_npy_refuse(&work->origin, "its data does not match its entry in " PK_NPZ_MANIFEST);
    }
    return result;
}

static bool holds(const pk_view *part, pk_scalar scalar)
{
    return part && part->type->kind == PK_CTYPE_SCALAR && part->type->scalar == scalar;
}

static bool is_named(pk_scalar scalar, const zval *name)
{
    char spelling[32];
    pk_ctype_spell(pk_ctype_of_scalar(scalar), spelling, sizeof(spelling));
    return name && zend_string_equals_cstr(Z_STR_P(name), spelling, strlen(spelling));
}

static zend_object *assemble_numbers(const assembly *work, const zend_string *name, const zval *entry)
{
    pk_view *part = take_part(work, name, "");
    const zval *type = entry_of(entry, "type", IS_STRING);
    if (!part || part->type->kind != PK_CTYPE_SCALAR) {
        return conclude(work, NULL, part, NULL);
    }
    if (is_named(part->type->scalar, type)) {
        return &part->std;
    }
    /* 24-bit integers are the low three bytes of the 32-bit ones that they were saved as. */
    bool is_signed = holds(part, PK_SCALAR(PK_INT32, PK_LITTLE));
    pk_scalar narrow = PK_SCALAR(is_signed ? PK_INT24 : PK_UINT24, PK_LITTLE);
    if ((!is_signed && !holds(part, PK_SCALAR(PK_UINT32, PK_LITTLE))) || !is_named(narrow, type)) {
        return conclude(work, NULL, part, NULL);
    }
    pk_storage_retain(part->span.storage);
    return conclude(work, &pk_typed_array_view(narrow, part->span)->std, part, NULL);
}

static zend_object *assemble_records(const assembly *work, const zend_string *name, const zval *entry)
{
    const zval *descriptor = entry_of(entry, "layout", IS_STRING);
    pk_diagnostic fault;
    pk_scope *scope = descriptor ? pk_scope_open(Z_STR_P(descriptor), PK_NOTATION_DESCRIPTOR, &fault) : NULL;
    if (!scope) {
        pk_npy_refuse(&work->origin, "%s", descriptor ? fault.message : WRONG_MANIFEST);
        return NULL;
    }
    const pk_ctype *record = pk_schema_last_record(scope->shared->schema, &fault);
    pk_view *part = take_part(work, name, "");
    zend_object *records = NULL;
    if (part && !record->is_open && part->type->size == record->size) {
        pk_storage_retain(part->span.storage);
        records = &pk_struct_array_view(pk_scope_layout(scope, record), part->span)->std;
    }
    pk_scope_release(scope);
    return conclude(work, records, part, NULL);
}

static zend_object *assemble_strings(const assembly *work, const zend_string *name)
{
    pk_view *offsets = take_part(work, name, PK_NPZ_OFFSETS);
    pk_view *text = take_part(work, name, PK_NPZ_BYTES);
    if (!holds(text, PK_SCALAR(PK_UINT8, PK_LITTLE)) ||
        !holds(offsets, pk_offset_type_for(text->span.count)) || offsets->span.count == 0) {
        return conclude(work, NULL, offsets, text);
    }
    pk_string_array *strings = pk_string_array_create();
    pk_string_array_attach(strings, offsets->span, offsets->type->scalar, text->span);
    return conclude(work, &strings->std, offsets, text);
}

/* Anything but an index. Returns NULL after throwing. */
static zend_object *assemble_array(const assembly *work, const zend_string *name, const zval *entry)
{
    if (is_kind(entry, "numbers")) {
        return assemble_numbers(work, name, entry);
    }
    if (is_kind(entry, "records")) {
        return assemble_records(work, name, entry);
    }
    if (is_kind(entry, "strings")) {
        return assemble_strings(work, name);
    }
    pk_npy_refuse(&work->origin, WRONG_MANIFEST);
    return NULL;
}

/* The same, made only once, since indexes may share it. The result is borrowed. */
static zend_object *shared_array(assembly *work, zend_string *name, const zval *entry)
{
    const zval *known = zend_hash_find(&work->made, name);
    if (known) {
        return Z_OBJ_P(known);
    }
    zval array;
    ZVAL_OBJ(&array, assemble_array(work, name, entry));
    if (Z_OBJ(array)) {
        zend_hash_add_new(&work->made, name, &array);
    }
    return Z_OBJ(array);
}

static bool require_original_keys(const assembly *work, const zend_string *name)
{
    return !(pk_npz_was_replaced(work->archive, name, "") ||
             pk_npz_was_replaced(work->archive, name, PK_NPZ_OFFSETS) ||
             pk_npz_was_replaced(work->archive, name, PK_NPZ_BYTES)) ||
           pk_npy_refuse(&work->origin, "its keys were replaced after the index was built");
}

/* The keys of an index, borrowed, or NULL. They are another array, or a part of its own. */
static zend_object *find_keys(assembly *work, const zend_string *name, const zval *entry)
{
    const zval *own = entry_of(entry, "keys", IS_ARRAY);
    const zval *other = entry_of(entry, "keys", IS_STRING);
    zend_string *keys_name = other ? zend_string_copy(Z_STR_P(other)) : pk_npz_part_name(name, PK_NPZ_KEYS);
    const zval *keys_entry = other ? zend_hash_find_ptr(&work->entries, keys_name) : own;
    zend_object *keys = keys_entry && require_original_keys(work, keys_name)
                            ? shared_array(work, keys_name, keys_entry)
                            : NULL;
    zend_string_release(keys_name);
    return keys;
}

static zend_object *assemble_index(assembly *work, const zend_string *name, const zval *entry)
{
    zend_object *keys = find_keys(work, name, entry);
    pk_view *slots = take_part(work, name, PK_NPZ_SLOTS);
    pk_view *links = slots && entry_of(entry, "links", IS_TRUE) ? take_part(work, name, PK_NPZ_LINKS) : NULL;
    const zval *count = entry_of(entry, "count", IS_LONG);
    const zval *distinct = entry_of(entry, "distinct", IS_LONG);
    const zval *seed = entry_of(entry, "seed", IS_LONG);
    pk_hash_index *index = NULL;
    if (keys && holds(slots, PK_SCALAR(PK_UINT32, PK_LITTLE)) && slots->span.count - 1 <= UINT32_MAX &&
        count && (zend_ulong)Z_LVAL_P(count) <= PK_MAX_KEYS && Z_LVAL_P(count) == pk_count_keys(keys) &&
        distinct && (zend_ulong)Z_LVAL_P(distinct) <= (zend_ulong)Z_LVAL_P(count) && seed &&
        (zend_ulong)Z_LVAL_P(seed) < PK_SEED_LIMIT && !EG(exception) &&
        (!links ||
         (holds(links, PK_SCALAR(PK_UINT32, PK_LITTLE)) && links->span.count == (size_t)Z_LVAL_P(count)))) {
        index = pk_hash_index_create();
        pk_hash_index_attach(index, keys, slots->span);
        index->distinct_count = (size_t)Z_LVAL_P(distinct);
        index->seed = (uint64_t)Z_LVAL_P(seed);
        if (links) {
            pk_storage_retain(links->span.storage);
            pk_hash_index_set_links(index, links->span);
        }
        pk_key_guard_start(&index->guard, keys, index->seed);
    }
    return conclude(work, index ? &index->std : NULL, slots, links);
}

static bool add_array(assembly *work, zend_string *name, const zval *entry, HashTable *arrays)
{
    work->origin.member = ZSTR_VAL(name);
    bool is_index = is_kind(entry, "index");
    zval array;
    ZVAL_OBJ(&array, is_index ? assemble_index(work, name, entry) : shared_array(work, name, entry));
    if (!Z_OBJ(array)) {
        return false;
    }
    if (!is_index) {
        Z_ADDREF(array);
    }
    zend_symtable_update(arrays, name, &array);
    return true;
}

/* All are listed first, since an index may come before its keys. */
static bool list_entries(assembly *work, const zval *manifest)
{
    const zval *version = entry_of(manifest, "version", IS_LONG);
    const zval *entries = entry_of(manifest, "arrays", IS_ARRAY);
    if (version && Z_LVAL_P(version) != PK_NPZ_VERSION) {
        return pk_npy_refuse(&work->origin,
                             "it has format version " ZEND_LONG_FMT ", and this release reads %d",
                             Z_LVAL_P(version), PK_NPZ_VERSION);
    }
    if (!version || !entries) {
        return pk_npy_refuse(&work->origin, "its " PK_NPZ_MANIFEST " is damaged");
    }
    zval *entry;
    ZEND_HASH_FOREACH_VAL (Z_ARR_P(entries), entry) {
        const zval *name = entry_of(entry, "name", IS_STRING);
        if (!name || !zend_hash_add_ptr(&work->entries, Z_STR_P(name), entry)) {
            return pk_npy_refuse(&work->origin, "a name in " PK_NPZ_MANIFEST " is missing or repeated");
        }
    }
    ZEND_HASH_FOREACH_END();
    return true;
}

static bool add_arrays(assembly *work, const HashTable *wanted, HashTable *arrays)
{
    zend_string *name;
    const zval *entry;
    ZEND_HASH_FOREACH_STR_KEY_PTR(&work->entries, name, entry)
    {
        if ((!wanted || zend_symtable_find(wanted, name)) && !add_array(work, name, entry, arrays)) {
            return false;
        }
    }
    ZEND_HASH_FOREACH_END();
    return true;
}

bool pk_npz_assemble(pk_npz_archive *archive, const zend_string *text, const HashTable *wanted,
                     HashTable *arrays)
{
    /* The program may be about to ask json_last_error() about something of its own. */
    zend_json_globals json_state = *ZEND_MODULE_GLOBALS_BULK(json);
    zval manifest;
    ZVAL_NULL(&manifest);
    php_json_decode(&manifest, ZSTR_VAL(text), ZSTR_LEN(text), true, MANIFEST_DEPTH);
    *ZEND_MODULE_GLOBALS_BULK(json) = json_state;
    assembly work = {.origin = {.path = archive->path}, .archive = archive};
    zend_hash_init(&work.entries, 0, NULL, NULL, false);
    zend_hash_init(&work.made, 0, NULL, ZVAL_PTR_DTOR, false);
    bool is_assembled = list_entries(&work, &manifest) && add_arrays(&work, wanted, arrays);
    zend_hash_destroy(&work.made);
    zend_hash_destroy(&work.entries);
    zval_ptr_dtor(&manifest);
    return is_assembled;
}
