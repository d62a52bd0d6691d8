/* StringArray as a PHP object: indexing, appending, comparing and dumping. */
#include "tables/string_array.h"

#include "ext/json/php_json.h"
#include "zend_interfaces.h"

#include "engine/allocate.h"
#include "engine/handlers.h"
#include "engine/lists.h"
#include "engine/write_fetch.h"
#include "objects/iterator.h"
#include "objects/property_table.h"
#include "objects/sequence.h"
#include "objects/view_handlers.h"
#include "views/element.h"
#include "views/encode.h"

#include "arginfo/StringArray_arginfo.h"

zend_class_entry *pk_string_array_ce;
static zend_object_handlers handlers;

static zend_object *create_object(zend_class_entry *class_entry)
{
    pk_string_array *array = zend_object_alloc(sizeof(pk_string_array), class_entry);
    array->offsets.storage = array->text.storage = &pk_no_storage;
    zend_object_std_init(&array->std, class_entry);
    array->std.handlers = &handlers;
    GC_ADD_FLAGS(&array->std, GC_NOT_COLLECTABLE);
    return &array->std;
}

pk_string_array *pk_string_array_create(void)
{
    return pk_string_array_of(create_object(pk_string_array_ce));
}

static void free_object(zend_object *object)
{
    zend_object_std_dtor(object);
    pk_storage_release(pk_string_array_of(object)->offsets.storage);
    pk_storage_release(pk_string_array_of(object)->text.storage);
}

static zend_object *clone_object(zend_object *object)
{
    pk_string_array *copy = pk_string_array_create();
    pk_string_table table;
    if (pk_readable_strings(pk_string_array_of(object), &table)) {
        pk_string_array_copy(copy, &table);
    }
    return &copy->std;
}

static zval *read_dimension(zend_object *object, zval *offset, int type, zval *result)
{
    if (PK_UNLIKELY(pk_is_write_fetch(type))) {
        return pk_fetch_dimension_for_write(object, offset, false, result);
    }
    const pk_string_array *array = pk_string_array_of(object);
    zend_long index;
    pk_string_table table;
    pk_text string;
    ZVAL_NULL(result);
    if (!offset) {
        zend_throw_error(NULL, "Cannot use [] on StringArray, except to append a whole element");
    } else if (!pk_index_from_value(offset, &index) || (zend_ulong)index >= pk_string_count(array)) {
        if (type == BP_VAR_R) {
            pk_throw_bad_index(object, pk_string_count(array), offset);
        }
    } else if ((pk_peek_strings(array, &table) || pk_readable_strings(array, &table)) &&
               pk_require_string(&table, index, &string)) {
        pk_bytes_to_zval(string.bytes, string.length, result);
    }
    return result;
}

bool pk_string_array_append_value(pk_string_array *array, zval *value)
{
    ZVAL_DEREF(value);
    if (!pk_converts_to_string(value)) {
        const pk_place whole = {.name = "StringArray"};
        return pk_throw_wrong_type(&(pk_place){.parent = &whole, .index = pk_string_count(array)}, "string",
                                   value);
    }
    /* The conversion can run PHP code, which may drop the value or close our bytes. */
    zval held;
    ZVAL_COPY(&held, value);
    zend_string *string = zval_try_get_string(&held);
    zval_ptr_dtor(&held);
    pk_string_table table;
    if (!EG(exception) && pk_readable_strings(array, &table)) {
        pk_string_array_append(array, (pk_text){(const uint8_t *)ZSTR_VAL(string), ZSTR_LEN(string)});
    }
    if (string) {
        zend_string_release(string);
    }
    return !EG(exception);
}

static void write_dimension(zend_object *object, zval *offset, zval *value)
{
    pk_string_array *array = pk_string_array_of(object);
    /* `.=` goes on to write after its read has thrown. */
    if (EG(exception)) {
        return;
    }
    if (offset) {
        zend_throw_error(NULL, "The elements of a StringArray do not change: it can only append, with []");
    } else if (!array->resizable && array->offsets.count != 0) {
        zend_throw_error(
            NULL,
            "This StringArray is a view, and cannot change its length: clone it to get an array that can");
    } else {
        zend_reference *assigned = pk_retain_assigned_reference();
        GC_ADDREF(object);
        pk_string_array_append_value(array, value);
        OBJ_RELEASE(object);
        if (assigned) {
            pk_release_assigned_reference(assigned);
        }
    }
}

static zend_result count_elements(zend_object *object, zend_long *count)
{
    *count = (zend_long)pk_string_count(pk_string_array_of(object));
    return SUCCESS;
}

/* Up to `count` strings, as far as they are sound. */
static HashTable *leading_strings(const pk_string_table *table, size_t count, bool is_list)
{
    HashTable *strings = pk_array_allocate((uint32_t)count, is_list);
    pk_text string;
    for (size_t i = 0; i < count && pk_string_at(table, i, &string); i++) {
        zval value;
        pk_bytes_to_zval(string.bytes, string.length, &value);
        zend_hash_next_index_insert_new(strings, &value);
    }
    return strings;
}

/* All of them, or none after throwing. */
static HashTable *all_strings(const pk_string_array *array, bool is_list)
{
    pk_string_table table;
    if (!pk_readable_strings(array, &table) || !pk_require_list_size(table.count)) {
        return zend_new_array(0);
    }
    HashTable *strings = leading_strings(&table, table.count, is_list);
    if (strings->nNumOfElements < table.count) {
        pk_throw_unsound_string(&table, strings->nNumOfElements);
    }
    if (EG(exception)) {
        zend_hash_clean(strings);
    }
    return strings;
}

HashTable *pk_strings_to_list(const pk_string_array *array)
{
    return all_strings(array, true);
}

static HashTable *get_properties(zend_object *object)
{
    HashTable *previous = object->properties;
    /* A snapshot from before an append would pass for the whole array. */
    size_t shown = previous ? zend_hash_num_elements(previous) : 0;
    bool is_outgrown = shown != 0 && shown != pk_string_count(pk_string_array_of(object));
    if ((pk_is_taken_as_array(object, true) || is_outgrown) && !EG(exception)) {
        object->properties = all_strings(pk_string_array_of(object), false);
        if (previous) {
            zend_array_release(previous);
        }
    }
    return object->properties = object->properties ? object->properties : zend_new_array(0);
}

static HashTable *get_properties_for(zend_object *object, zend_prop_purpose purpose)
{
    return purpose == ZEND_PROP_PURPOSE_ARRAY_CAST || purpose == ZEND_PROP_PURPOSE_VAR_EXPORT
               ? pk_strings_to_list(pk_string_array_of(object))
               : zend_std_get_properties_for(object, purpose);
}

static HashTable *get_debug_info(zend_object *object, int *is_temporary)
{
    const pk_string_array *array = pk_string_array_of(object);
    pk_string_table table;
    *is_temporary = true;
    if (!pk_storage_has(array->offsets.storage, 0, 0) || !pk_storage_has(array->text.storage, 0, 0) ||
        !pk_peek_strings(array, &table)) {
        return pk_debug_instead("no bytes");
    }
    zval dump;
    ZVAL_ARR(&dump, leading_strings(&table, MIN(table.count, PK_ELEMENTS_IN_DUMP), true));
    size_t rest = table.count - zend_hash_num_elements(Z_ARR(dump));
    if (rest != 0) {
        add_assoc_str(&dump, "...", zend_strpprintf(0, "%zu more", rest));
    }
    return Z_ARR(dump);
}

static int compare_objects(zval *left_value, zval *right_value)
{
    ZEND_COMPARE_OBJECTS_FALLBACK(left_value, right_value);
    pk_string_table left;
    pk_string_table right;
    bool are_equal = pk_readable_strings(pk_string_array_of(Z_OBJ_P(left_value)), &left) &&
                     pk_readable_strings(pk_string_array_of(Z_OBJ_P(right_value)), &right) &&
                     left.count == right.count;
    for (size_t i = 0; are_equal && i < left.count; i++) {
        pk_text ours;
        pk_text theirs;
        are_equal = pk_require_string(&left, i, &ours) && pk_require_string(&right, i, &theirs) &&
                    pk_same_text(ours, theirs);
    }
    return are_equal ? 0 : ZEND_UNCOMPARABLE;
}

void pk_register_string_array(void)
{
    pk_init_handlers(&handlers, (pk_object_kind){.offset = offsetof(pk_string_array, std),
                                                 .free = free_object,
                                                 .clone = clone_object,
                                                 .compare = compare_objects,
                                                 .allows_new = true});
    handlers.get_gc = pk_get_no_gc;
    handlers.read_dimension = read_dimension;
    handlers.write_dimension = write_dimension;
    handlers.has_dimension = pk_sequence_has_dimension;
    handlers.unset_dimension = pk_sequence_unset_dimension;
    handlers.count_elements = count_elements;
    handlers.get_properties = get_properties;
    handlers.get_properties_for = get_properties_for;
    handlers.get_debug_info = get_debug_info;

    pk_string_array_ce = register_class_Packed_StringArray(zend_ce_arrayaccess, zend_ce_aggregate,
                                                           zend_ce_countable, php_json_serializable_ce);
    pk_string_array_ce->create_object = create_object;
    pk_string_array_ce->get_iterator = pk_get_counted_iterator;
}
