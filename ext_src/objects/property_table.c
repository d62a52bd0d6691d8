#include "objects/property_table.h"

#include "engine/allocate.h"
#include "engine/errors.h"
#include "engine/lists.h"
#include "layouts/member.h"
#include "views/element.h"
#include "views/factory.h"
#include "views/field.h"

/* The running call, if it is of a built-in function with more than one parameter; else NULL. */
static const zend_execute_data *built_in_call(void)
{
    const zend_execute_data *call = EG(current_execute_data);
    return call && call->func && !ZEND_USER_CODE(call->func->type) && call->func->common.num_args > 1 ? call
                                                                                                      : NULL;
}

static bool treats_objects_as_arrays(const zend_execute_data *call)
{
    return call && ZEND_TYPE_PURE_MASK(call->func->common.arg_info[0].type) == (MAY_BE_ARRAY | MAY_BE_OBJECT);
}

static bool took_subject_by_reference(const zend_execute_data *call)
{
    for (uint32_t i = 1; call && i <= ZEND_CALL_NUM_ARGS(call); i++) {
        const zval *argument = ZEND_CALL_ARG(call, i);
        if (Z_ISREF_P(argument) &&
            (Z_TYPE_P(Z_REFVAL_P(argument)) == IS_ARRAY || Z_TYPE_P(Z_REFVAL_P(argument)) == IS_OBJECT)) {
            return true;
        }
    }
    return false;
}

void pk_view_fill_table(pk_view *view, HashTable *table)
{
    bool is_record = view->std.ce == pk_struct_ce;
    size_t count = is_record ? view->type->member_count : view->span.count;
    HashTable *replaced = zend_new_array(0);
    zval value;
    for (size_t i = 0; i < count; i++) {
        if (is_record ? !pk_field_read(view, &view->type->members[i], &value)
                      : !pk_element_read(view, view->type, pk_span_position(&view->span, i), &value)) {
            break;
        }
        zval *entry = is_record ? zend_hash_lookup(table, pk_layout_member_name(view->layout, i))
                                : zend_hash_index_lookup(table, i);
        if (Z_REFCOUNTED_P(entry)) {
            zend_hash_next_index_insert_new(replaced, entry);
        }
        ZVAL_COPY_VALUE(entry, &value);
        pk_check_memory();
    }
    zend_array_destroy(replaced);
}

/* Makes the object's table an unshared one with room for `count` values. Returns the one before, if it goes.
 */
static HashTable *prepare_table(zend_object *object, size_t count)
{
    HashTable *previous = object->properties;
    if (previous && GC_REFCOUNT(previous) == 1 && zend_hash_num_elements(previous) == count) {
        return NULL;
    }
    object->properties = count == 0 ? zend_new_array(0) : pk_array_allocate((uint32_t)count, false);
    return previous;
}

bool pk_is_taken_as_array(const zend_object *object, bool has_text)
{
    const zend_execute_data *call = built_in_call();
    bool as_array = treats_objects_as_arrays(call);
    /* Any other writer, such as mb_convert_variables(), looks for strings. */
    if (!EG(exception) && (as_array || has_text) && took_subject_by_reference(call)) {
        zend_throw_error(NULL, "%s() cannot change this %s in place: use foreach", get_active_function_name(),
                         pk_short_name(object->ce));
    }
    return as_array;
}

HashTable *pk_view_get_properties(zend_object *object)
{
    pk_view *view = pk_view_of(object);
    bool as_array = pk_is_taken_as_array(object, view->type && view->type->has_text);
    bool is_record = object->ce == pk_struct_ce;
    /* An array that has a snapshot keeps it fresh, as a caller further up may be walking it. */
    bool shows_elements = as_array || (object->properties && zend_hash_num_elements(object->properties) != 0);
    size_t count = !view->type      ? 0
                   : is_record      ? view->type->member_count
                   : shows_elements ? view->span.count
                                    : 0;
    if (!EG(exception) && (count != 0 || shows_elements) && view->type && pk_require_list_size(count) &&
        (!as_array || pk_require_walkable(view->type, view->span.count, view->span.stride))) {
        HashTable *previous = prepare_table(object, count);
        pk_view_fill_table(view, object->properties);
        if (previous) {
            zend_array_release(previous);
        }
        return object->properties;
    }
    if (!object->properties) {
        object->properties = zend_new_array(0);
    }
    return object->properties;
}
