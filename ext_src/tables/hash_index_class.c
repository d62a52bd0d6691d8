/* HashIndex as a PHP class. */
#include "tables/hash_index.h"

#include "zend_interfaces.h"

#include "engine/errors.h"
#include "engine/handlers.h"
#include "objects/serialization.h"
#include "objects/view_handlers.h"

#include "arginfo/HashIndex_arginfo.h"

zend_class_entry *pk_hash_index_ce;
static zend_object_handlers handlers;

static zend_object *create_object(zend_class_entry *class_entry)
{
    pk_hash_index *index = zend_object_alloc(sizeof(pk_hash_index), class_entry);
    index->slots.storage = &pk_no_storage;
    zend_object_std_init(&index->std, class_entry);
    index->std.handlers = &handlers;
    GC_ADD_FLAGS(&index->std, GC_NOT_COLLECTABLE);
    return &index->std;
}

pk_hash_index *pk_hash_index_create(void)
{
    return pk_hash_index_of(create_object(pk_hash_index_ce));
}

static void free_object(zend_object *object)
{
    pk_hash_index *index = pk_hash_index_of(object);
    zend_object_std_dtor(object);
    pk_key_guard_free(&index->guard);
    pk_storage_release(index->slots.storage);
    if (index->keys) {
        OBJ_RELEASE(index->keys);
    }
}

/* An index never changes, so a clone can share everything. */
static zend_object *clone_object(zend_object *object)
{
    const pk_hash_index *original = pk_hash_index_of(object);
    pk_hash_index *copy = pk_hash_index_create();
    if (pk_hash_index_require_initialised(original)) {
        pk_hash_index_attach(copy, original->keys, original->slots);
        copy->distinct_count = original->distinct_count;
        copy->seed = original->seed;
        pk_key_guard_copy(&copy->guard, &original->guard);
    }
    return &copy->std;
}

static void keys_of(zend_object *object, zval *keys)
{
    if (pk_hash_index_of(object)->keys) {
        ZVAL_OBJ(keys, pk_hash_index_of(object)->keys);
    } else {
        ZVAL_NULL(keys);
    }
}

static int compare_objects(zval *left, zval *right)
{
    ZEND_COMPARE_OBJECTS_FALLBACK(left, right);
    zval ours;
    zval theirs;
    keys_of(Z_OBJ_P(left), &ours);
    keys_of(Z_OBJ_P(right), &theirs);
    return zend_compare(&ours, &theirs) == 0 ? 0 : ZEND_UNCOMPARABLE;
}

static HashTable *get_properties_for(zend_object *object, zend_prop_purpose purpose)
{
    zval properties;
    zval keys = {0};
    array_init(&properties);
    keys_of(object, &keys);
    Z_TRY_ADDREF(keys);
    add_assoc_zval(&properties, "keys", &keys);
    return Z_ARR(properties);
}

void pk_register_hash_index(void)
{
    pk_init_handlers(&handlers, (pk_object_kind){.offset = offsetof(pk_hash_index, std),
                                                 .free = free_object,
                                                 .clone = clone_object,
                                                 .compare = compare_objects});
    handlers.get_gc = pk_get_no_gc;
    handlers.get_properties_for = get_properties_for;
    pk_hash_index_ce = register_class_Packed_HashIndex(zend_ce_countable);
    pk_hash_index_ce->create_object = create_object;
}

ZEND_METHOD(Packed_HashIndex, build)
{
    zval *keys;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ZVAL(keys)
    ZEND_PARSE_PARAMETERS_END();

    if (Z_TYPE_P(keys) != IS_OBJECT || pk_count_keys(Z_OBJ_P(keys)) < 0) {
        zend_argument_type_error(1, "must be a StringArray or a typed array of integers, %s given",
                                 Z_TYPE_P(keys) == IS_OBJECT ? ZSTR_VAL(Z_OBJCE_P(keys)->name)
                                                             : zend_zval_type_name(keys));
        RETURN_THROWS();
    }
    RETVAL_OBJ(&pk_hash_index_create()->std);
    pk_hash_index_build(pk_hash_index_of(Z_OBJ_P(return_value)), Z_OBJ_P(keys));
}

PK_INLINE int64_t find(pk_hash_index *index, const zend_string *text, zend_long number)
{
    return text ? pk_find_text_key(index, (pk_text){(const uint8_t *)ZSTR_VAL(text), ZSTR_LEN(text)})
                : pk_find_integer_key(index, number);
}

ZEND_METHOD(Packed_HashIndex, find)
{
    zend_string *text;
    zend_long number = 0;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR_OR_LONG(text, number)
    ZEND_PARSE_PARAMETERS_END();

    pk_hash_index *index = pk_hash_index_of(Z_OBJ_P(ZEND_THIS));
    int64_t position = find(index, text, number);
    if (PK_LIKELY(position >= 0)) {
        RETURN_LONG(position);
    }
    /* This settles any doubt about the keys, and brings back a mapping that was parked: see signal_mask.h. */
    if (position == PK_NO_SUCH_KEY || EG(exception) || !pk_hash_index_require_usable(index)) {
        return;
    }
    position = find(index, text, number);
    if (position >= 0) {
        RETURN_LONG(position);
    }
    if (position == PK_INDEX_IS_UNREADABLE && !EG(exception)) {
        pk_throw(pk_decode_exception_ce, "This HashIndex is damaged: its slots do not lead to its keys");
    }
}

ZEND_METHOD(Packed_HashIndex, count)
{
    ZEND_PARSE_PARAMETERS_NONE();
    pk_hash_index *index = pk_hash_index_of(Z_OBJ_P(ZEND_THIS));
    if (pk_key_guard_is_sure(&index->guard) || pk_hash_index_require_usable(index)) {
        RETURN_LONG((zend_long)index->distinct_count);
    }
}

ZEND_METHOD(Packed_HashIndex, __serialize)
{
    ZEND_PARSE_PARAMETERS_NONE();
    pk_hash_index *index = pk_hash_index_of(Z_OBJ_P(ZEND_THIS));
    if (pk_hash_index_require_usable(index)) {
        zval keys;
        ZVAL_OBJ_COPY(&keys, index->keys);
        pk_begin_stored_data(return_value, NULL);
        add_assoc_zval(return_value, "keys", &keys);
    }
}

ZEND_METHOD(Packed_HashIndex, __unserialize)
{
    HashTable *data;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY_HT(data)
    ZEND_PARSE_PARAMETERS_END();

    pk_hash_index *index = pk_hash_index_of(Z_OBJ_P(ZEND_THIS));
    if (index->keys) {
        zend_throw_error(NULL, "This HashIndex is already initialised");
        RETURN_THROWS();
    }
    const zval *keys = pk_require_stored_format(&index->std, data, 2)
                           ? pk_find_stored_entry(&index->std, data, "keys", IS_OBJECT)
                           : NULL;
    if (keys && pk_count_keys(Z_OBJ_P(keys)) < 0) {
        pk_throw_damaged_data(&index->std, "the data has no valid ", "keys");
    } else if (keys) {
        pk_hash_index_build(index, Z_OBJ_P(keys));
    }
}
