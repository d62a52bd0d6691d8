/* HashIndex as a PHP class. */
#include "tables/hash_index.h"

#include "zend_interfaces.h"
#include "zend_smart_str.h"

#include "engine/errors.h"
#include "engine/handlers.h"
#include "objects/serialization.h"
#include "objects/view_handlers.h"
#include "tables/column.h"
#include "views/factory.h"

#include "arginfo/HashIndex_arginfo.h"

zend_class_entry *pk_hash_index_ce;
static zend_object_handlers handlers;

static zend_object *create_object(zend_class_entry *class_entry)
{
    pk_hash_index *index = zend_object_alloc(sizeof(pk_hash_index), class_entry);
    index->slots.storage = index->links.storage = &pk_no_storage;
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
    pk_storage_release(index->links.storage);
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
        copy->links = original->links;
        pk_storage_retain(copy->links.storage);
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

static bool has_links_at_hand(const pk_hash_index *index)
{
    return pk_storage_readable(index->links.storage, index->links.offset, index->links.count * PK_SLOT_SIZE);
}

static int compare_objects(zval *left, zval *right)
{
    ZEND_COMPARE_OBJECTS_FALLBACK(left, right);
    zval ours;
    zval theirs;
    keys_of(Z_OBJ_P(left), &ours);
    keys_of(Z_OBJ_P(right), &theirs);
    pk_hash_index *one = pk_hash_index_of(Z_OBJ_P(left));
    pk_hash_index *other = pk_hash_index_of(Z_OBJ_P(right));
    bool are_equal = zend_compare(&ours, &theirs) == 0 && !EG(exception) && has_links_at_hand(one) &&
                     has_links_at_hand(other);
    for (size_t i = 0; are_equal && i < one->key_count; i++) {
        are_equal = pk_is_null_position(one, i) == pk_is_null_position(other, i);
    }
    return are_equal ? 0 : ZEND_UNCOMPARABLE;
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

static void mark_null(pk_hash_index *index, size_t count, size_t position)
{
    if (index->links.count == 0) {
        pk_hash_index_set_links(index, pk_new_links(count));
    }
    pk_store_bits(PK_SLOT_SIZE, PK_LITTLE, pk_link_at(index->links, position), PK_NULL_LINK);
}

static void build_from_column(pk_hash_index *index, const pk_column *column)
{
    pk_cell_format format = column->type.format;
    size_t count = column->chunks.row_count;
    if (!pk_column_require_readable(column)) {
        return;
    }
    if (format.form < PK_CELL_NUMBER || !pk_scalar_is_integer(format.scalar)) {
        char name[PK_TYPE_NAME_SIZE];
        zend_argument_type_error(1, "must hold integers or strings, a Column of %s given",
                                 pk_spell_column_type(&column->type, name));
        return;
    }
    zend_object *keys = pk_column_values(column);
    pk_text cell;
    for (size_t row = 0; keys && row < count; row++) {
        if (pk_column_cell(column, row, &cell) && !cell.bytes) {
            mark_null(index, count, row);
        }
    }
    if (keys) {
        pk_hash_index_build(index, keys);
        OBJ_RELEASE(keys);
    }
}

ZEND_METHOD(Packed_HashIndex, build)
{
    zval *keys;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ZVAL(keys)
    ZEND_PARSE_PARAMETERS_END();

    if (Z_TYPE_P(keys) == IS_OBJECT && Z_OBJCE_P(keys) == pk_column_ce) {
        RETVAL_OBJ(&pk_hash_index_create()->std);
        build_from_column(pk_hash_index_of(Z_OBJ_P(return_value)), pk_column_of(Z_OBJ_P(keys)));
        return;
    }
    if (Z_TYPE_P(keys) != IS_OBJECT || pk_count_keys(Z_OBJ_P(keys)) < 0) {
        zend_argument_type_error(1, "must be a Column, a StringArray or a typed array of integers, %s given",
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

/* The first position of the key in the only argument. It is negative if there is none, or after throwing. */
PK_INLINE int64_t find_argument(zend_execute_data *execute_data)
{
    zend_string *text;
    zend_long number = 0;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR_OR_LONG(text, number)
    ZEND_PARSE_PARAMETERS_END_EX(return PK_NO_SUCH_KEY);

    pk_hash_index *index = pk_hash_index_of(Z_OBJ_P(ZEND_THIS));
    int64_t position = find(index, text, number);
    /* The check settles any doubt about the keys, and brings back a mapping that was parked: see
     * signal_mask.h. */
    if (PK_LIKELY(position != PK_INDEX_IS_UNREADABLE) || EG(exception) ||
        !pk_hash_index_require_usable(index)) {
        return position;
    }
    position = find(index, text, number);
    if (position == PK_INDEX_IS_UNREADABLE) {
        pk_throw_damaged_index();
    }
    return position;
}

ZEND_METHOD(Packed_HashIndex, find)
{
    int64_t position = find_argument(execute_data);
    if (PK_LIKELY(position >= 0)) {
        RETURN_LONG(position);
    }
}

ZEND_METHOD(Packed_HashIndex, findAll)
{
    pk_hash_index *index = pk_hash_index_of(Z_OBJ_P(ZEND_THIS));
    int64_t first = find_argument(execute_data);
    if (EG(exception) || (first >= 0 && !(has_links_at_hand(index) && pk_hash_index_require_links(index)))) {
        RETURN_THROWS();
    }
    pk_storage *positions = first >= 0 ? pk_list_positions(index, (size_t)first) : pk_storage_allocate(0);
    if (positions) {
        RETURN_OBJ(&pk_typed_array_own(PK_UINT32, positions)->std);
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

static void add_nulls(const pk_hash_index *index, zval *data)
{
    smart_str positions = {0};
    for (size_t i = 0; i < index->links.count; i++) {
        if (pk_is_null_position(index, i)) {
            pk_store_bits(PK_SLOT_SIZE, PK_LITTLE, (uint8_t *)smart_str_extend(&positions, PK_SLOT_SIZE), i);
        }
    }
    if (positions.s) {
        add_assoc_str(data, "nulls", smart_str_extract(&positions));
    }
}

static bool restore_nulls(pk_hash_index *index, const HashTable *data, size_t count)
{
    pk_hash_index_set_links(index, (pk_span){.storage = &pk_no_storage});
    const zval *nulls =
        data->nNumOfElements > 2 ? pk_find_stored_entry(&index->std, data, "nulls", IS_STRING) : NULL;
    for (size_t at = 0; nulls && at < Z_STRLEN_P(nulls); at += PK_SLOT_SIZE) {
        size_t position =
            Z_STRLEN_P(nulls) % PK_SLOT_SIZE != 0
                ? count
                : pk_load_bits(PK_SLOT_SIZE, PK_LITTLE, (const uint8_t *)Z_STRVAL_P(nulls) + at);
        if (position >= count) {
            pk_throw_damaged_data(&index->std, "the data has no valid ", "nulls");
            break;
        }
        mark_null(index, count, position);
    }
    return !EG(exception);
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
        add_nulls(index, return_value);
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
    const zval *keys = pk_require_stored_format(&index->std, data, 3)
                           ? pk_find_stored_entry(&index->std, data, "keys", IS_OBJECT)
                           : NULL;
    if (keys && pk_count_keys(Z_OBJ_P(keys)) < 0) {
        pk_throw_damaged_data(&index->std, "the data has no valid ", "keys");
    } else if (keys && restore_nulls(index, data, (size_t)pk_count_keys(Z_OBJ_P(keys)))) {
        pk_hash_index_build(index, Z_OBJ_P(keys));
    }
}
