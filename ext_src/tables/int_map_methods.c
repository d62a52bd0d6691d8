/* The methods of IntMap. */
#include "tables/int_map.h"

#include "engine/allocate.h"
#include "engine/arguments.h"
#include "objects/serialization.h"
#include "views/factory.h"

#include "core/access.h"

#define THIS_MAP pk_int_map_of(Z_OBJ_P(ZEND_THIS))
#define WIDTH sizeof(int64_t)

ZEND_METHOD(Packed_IntMap, __construct)
{
    zend_long capacity = 0;
    ZEND_PARSE_PARAMETERS_START(0, 1)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(capacity)
    ZEND_PARSE_PARAMETERS_END();

    if (pk_require_between(1, capacity, 0, PK_MAX_INT_MAP_CAPACITY)) {
        pk_int_map_reserve(THIS_MAP, (size_t)capacity);
        THIS_MAP->least_capacity = (size_t)capacity;
    }
}

ZEND_METHOD(Packed_IntMap, add)
{
    zend_long key;
    zend_long delta = 1;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_LONG(key)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(delta)
    ZEND_PARSE_PARAMETERS_END();

    pk_int_slot *slot = pk_int_map_place(Z_OBJ_P(ZEND_THIS), key);
    if (PK_UNLIKELY(delta > 0 ? slot->value > INT64_MAX - delta : slot->value < INT64_MIN - delta)) {
        zend_value_error("Cannot add " ZEND_LONG_FMT " to " ZEND_LONG_FMT
                         ": the result is outside the range of int",
                         delta, (zend_long)slot->value);
        RETURN_THROWS();
    }
    slot->value += delta;
    RETURN_LONG(slot->value);
}

ZEND_METHOD(Packed_IntMap, clear)
{
    ZEND_PARSE_PARAMETERS_NONE();
    pk_int_map_reset(THIS_MAP);
}

static void return_list(INTERNAL_FUNCTION_PARAMETERS, bool of_keys)
{
    ZEND_PARSE_PARAMETERS_NONE();
    const pk_int_map *map = THIS_MAP;
    pk_storage *list = pk_storage_allocate(map->count * WIDTH);
    pk_slot_walk walk = pk_start_walk(map);
    for (size_t i = 0; i < map->count; i++) {
        const pk_int_slot *slot = pk_next_slot(map, &walk);
        pk_store_bits(WIDTH, PK_LITTLE, list->bytes + i * WIDTH,
                      (uint64_t)(of_keys ? pk_key_in_slot(map, slot) : slot->value));
    }
    RETURN_OBJ(&pk_typed_array_own(PK_INT64, list)->std);
}

ZEND_METHOD(Packed_IntMap, keys)
{
    return_list(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}

ZEND_METHOD(Packed_IntMap, values)
{
    return_list(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

ZEND_METHOD(Packed_IntMap, toArray)
{
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_ARR(pk_int_map_to_array(THIS_MAP, SIZE_MAX));
}

/* As an array, a map with the keys 0 and 1 would be a JSON list or an object by chance. */
ZEND_METHOD(Packed_IntMap, jsonSerialize)
{
    ZEND_PARSE_PARAMETERS_NONE();
    RETVAL_ARR(pk_int_map_to_array(THIS_MAP, SIZE_MAX));
    convert_to_object(return_value);
}

static int compare_keys(const void *left, const void *right)
{
    int64_t ours = (int64_t)pk_load_bits(WIDTH, PK_LITTLE, left);
    int64_t theirs = (int64_t)pk_load_bits(WIDTH, PK_LITTLE, right);
    return (ours > theirs) - (ours < theirs);
}

/* The keys rise, so that equal maps give equal bytes, and those tell nothing of the hash. */
ZEND_METHOD(Packed_IntMap, __serialize)
{
    ZEND_PARSE_PARAMETERS_NONE();
    const pk_int_map *map = THIS_MAP;
    zend_string *pairs = pk_string_allocate(map->count * 2 * WIDTH);
    uint8_t *at = (uint8_t *)ZSTR_VAL(pairs);
    pk_slot_walk walk = pk_start_walk(map);
    for (const pk_int_slot *slot; (slot = pk_next_slot(map, &walk)) != NULL; at += 2 * WIDTH) {
        pk_store_bits(WIDTH, PK_LITTLE, at, (uint64_t)pk_key_in_slot(map, slot));
        pk_store_bits(WIDTH, PK_LITTLE, at + WIDTH, (uint64_t)slot->value);
    }
    *at = '\0';
    qsort(ZSTR_VAL(pairs), map->count, 2 * WIDTH, compare_keys);
    pk_begin_stored_data(return_value, NULL);
    add_assoc_str(return_value, "pairs", pairs);
}

static bool are_rising_pairs(const uint8_t *pairs, size_t size)
{
    bool are = size % (2 * WIDTH) == 0;
    for (size_t at = 2 * WIDTH; are && at < size; at += 2 * WIDTH) {
        are = compare_keys(pairs + at - 2 * WIDTH, pairs + at) < 0;
    }
    return are;
}

ZEND_METHOD(Packed_IntMap, __unserialize)
{
    HashTable *data;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ARRAY_HT(data)
    ZEND_PARSE_PARAMETERS_END();

    zend_object *object = Z_OBJ_P(ZEND_THIS);
    if (THIS_MAP->count != 0) {
        zend_throw_error(NULL, "This IntMap is already initialised");
        RETURN_THROWS();
    }
    const zval *entry = pk_require_stored_format(object, data, 2)
                            ? pk_find_stored_entry(object, data, "pairs", IS_STRING)
                            : NULL;
    if (!entry) {
        RETURN_THROWS();
    }
    const uint8_t *pairs = (const uint8_t *)Z_STRVAL_P(entry);
    if (!are_rising_pairs(pairs, Z_STRLEN_P(entry))) {
        pk_throw_damaged_data(object, "its bytes are not pairs with rising keys", "");
        RETURN_THROWS();
    }
    pk_int_map_reserve(THIS_MAP, Z_STRLEN_P(entry) / (2 * WIDTH));
    for (size_t at = 0; at < Z_STRLEN_P(entry); at += 2 * WIDTH) {
        pk_int_map_place(object, (int64_t)pk_load_bits(WIDTH, PK_LITTLE, pairs + at))->value =
            (int64_t)pk_load_bits(WIDTH, PK_LITTLE, pairs + at + WIDTH);
    }
}
