/* IntMap as a PHP object: indexing, comparing and dumping. */
#include "tables/int_map.h"

#include "ext/json/php_json.h"
#include "zend_interfaces.h"

#include "engine/errors.h"
#include "engine/handlers.h"
#include "engine/number.h"
#include "engine/write_fetch.h"
#include "objects/property_table.h"
#include "objects/sequence.h"
#include "objects/view_handlers.h"

#include "arginfo/IntMap_arginfo.h"

zend_class_entry *pk_int_map_ce;
static zend_object_handlers handlers;

static zend_object *create_object(zend_class_entry *class_entry)
{
    pk_int_map *map = zend_object_alloc(sizeof(pk_int_map), class_entry);
    pk_int_map_reset(map);
    zend_object_std_init(&map->std, class_entry);
    map->std.handlers = &handlers;
    GC_ADD_FLAGS(&map->std, GC_NOT_COLLECTABLE);
    return &map->std;
}

/* At the end of a request a loop may outlive its map, but it is then only freed. */
static void free_object(zend_object *object)
{
    zend_object_std_dtor(object);
    if (pk_int_map_of(object)->block) {
        pk_storage_release(pk_int_map_of(object)->block);
    }
}

/* The copy has a hash of its own: the keys of a map crowd if they go into a smaller one with the same hash.
 */
static zend_object *clone_object(zend_object *object)
{
    const pk_int_map *map = pk_int_map_of(object);
    zend_object *copy = create_object(object->ce);
    pk_int_map_of(copy)->least_capacity = map->least_capacity;
    pk_int_map_reserve(pk_int_map_of(copy), map->count);
    pk_slot_walk walk = pk_start_walk(map);
    for (const pk_int_slot *slot; (slot = pk_next_slot(map, &walk)) != NULL;) {
        pk_int_map_place(copy, pk_key_in_slot(map, slot))->value = slot->value;
    }
    return copy;
}

static bool require_key(const zval *offset, zend_long *key)
{
    if (PK_LIKELY(offset && pk_index_from_value(offset, key))) {
        return true;
    }
    if (offset) {
        zend_type_error("A key of IntMap must be an int or an integer string, %s given",
                        zend_zval_type_name(offset));
    } else {
        zend_throw_error(NULL, "Cannot use [] on IntMap: give a key");
    }
    return false;
}

static zval *read_dimension(zend_object *object, zval *offset, int type, zval *result)
{
    if (PK_UNLIKELY(pk_is_write_fetch(type))) {
        return pk_fetch_dimension_for_write(object, offset, false, result);
    }
    zend_long key;
    ZVAL_NULL(result);
    if (type == BP_VAR_IS ? offset && pk_index_from_value(offset, &key) : require_key(offset, &key)) {
        const pk_int_slot *slot = pk_int_map_find(object, key);
        if (slot) {
            ZVAL_LONG(result, slot->value);
        } else if (type == BP_VAR_R) {
            pk_throw(pk_bounds_exception_ce, "This IntMap has no key " ZEND_LONG_FMT, key);
        }
    }
    return result;
}

static void write_dimension(zend_object *object, zval *offset, zval *value)
{
    zend_long key;
    /* `+=` goes on to write after its read has thrown. */
    if (EG(exception) || !require_key(offset, &key)) {
        return;
    }
    ZVAL_DEREF(value);
    int64_t number = Z_TYPE_P(value) == IS_LONG ? Z_LVAL_P(value) : 0;
    if (PK_LIKELY(Z_TYPE_P(value) == IS_LONG) ||
        pk_int_from_value(value, 64, PK_SIGNED, &(pk_place){.name = "A value of IntMap"}, &number)) {
        pk_int_map_place(object, key)->value = number;
    }
}

static void unset_dimension(zend_object *object, zval *offset)
{
    zend_long key;
    if (require_key(offset, &key)) {
        pk_int_map_remove(object, key);
    }
}

static zend_result count_elements(zend_object *object, zend_long *count)
{
    *count = (zend_long)pk_int_map_of(object)->count;
    return SUCCESS;
}

static HashTable *get_properties(zend_object *object)
{
    HashTable *previous = object->properties;
    /* An old snapshot would pass for the map. */
    bool has_snapshot = previous && zend_hash_num_elements(previous) != 0;
    if ((pk_is_taken_as_array(object, false) || has_snapshot) && !EG(exception)) {
        object->properties = pk_int_map_to_array(pk_int_map_of(object), SIZE_MAX);
        if (previous) {
            zend_array_release(previous);
        }
    }
    return object->properties = object->properties ? object->properties : zend_new_array(0);
}

static HashTable *get_properties_for(zend_object *object, zend_prop_purpose purpose)
{
    return purpose == ZEND_PROP_PURPOSE_ARRAY_CAST || purpose == ZEND_PROP_PURPOSE_VAR_EXPORT
               ? pk_int_map_to_array(pk_int_map_of(object), SIZE_MAX)
               : zend_std_get_properties_for(object, purpose);
}

static HashTable *get_debug_info(zend_object *object, int *is_temporary)
{
    const pk_int_map *map = pk_int_map_of(object);
    *is_temporary = true;
    zval dump;
    ZVAL_ARR(&dump, pk_int_map_to_array(map, PK_ELEMENTS_IN_DUMP));
    if (map->count > PK_ELEMENTS_IN_DUMP) {
        add_assoc_str(&dump, "...", zend_strpprintf(0, "%zu more", map->count - PK_ELEMENTS_IN_DUMP));
    }
    return Z_ARR(dump);
}

static int compare_objects(zval *left, zval *right)
{
    ZEND_COMPARE_OBJECTS_FALLBACK(left, right);
    const pk_int_map *map = pk_int_map_of(Z_OBJ_P(left));
    bool are_equal = map->count == pk_int_map_of(Z_OBJ_P(right))->count;
    pk_slot_walk walk = pk_start_walk(map);
    for (const pk_int_slot *ours; are_equal && (ours = pk_next_slot(map, &walk)) != NULL;) {
        const pk_int_slot *theirs = pk_int_map_find(Z_OBJ_P(right), pk_key_in_slot(map, ours));
        are_equal = theirs && theirs->value == ours->value;
    }
    return are_equal ? 0 : ZEND_UNCOMPARABLE;
}

void pk_register_int_map(void)
{
    pk_init_handlers(&handlers, (pk_object_kind){.offset = offsetof(pk_int_map, std),
                                                 .free = free_object,
                                                 .clone = clone_object,
                                                 .compare = compare_objects,
                                                 .allows_new = true});
    handlers.get_gc = pk_get_no_gc;
    handlers.read_dimension = read_dimension;
    handlers.write_dimension = write_dimension;
    handlers.has_dimension = pk_sequence_has_dimension;
    handlers.unset_dimension = unset_dimension;
    handlers.count_elements = count_elements;
    handlers.get_properties = get_properties;
    handlers.get_properties_for = get_properties_for;
    handlers.get_debug_info = get_debug_info;

    pk_int_map_ce = register_class_Packed_IntMap(zend_ce_arrayaccess, zend_ce_aggregate, zend_ce_countable,
                                                 php_json_serializable_ce);
    pk_int_map_ce->create_object = create_object;
    pk_int_map_ce->get_iterator = pk_get_int_map_iterator;
}
