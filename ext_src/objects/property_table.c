#include "objects/property_table.h"

#include "engine/allocate.h"
#include "engine/errors.h"
#include "engine/lists.h"
#include "views/element.h"
#include "views/factory.h"
#include "views/field.h"

/* With its subject as the only argument, a function has nothing to write: next() only moves a cursor. */
static bool caller_means_to_write(void)
{
    const zend_execute_data *call = EG(current_execute_data);
    if (!call || !call->func || ZEND_USER_CODE(call->func->type) || ZEND_CALL_NUM_ARGS(call) < 2) {
        return false;
    }
    for (uint32_t i = 1; i <= ZEND_CALL_NUM_ARGS(call); i++) {
        const zval *argument = ZEND_CALL_ARG(call, i);
        if (Z_ISREF_P(argument) &&
            (Z_TYPE_P(Z_REFVAL_P(argument)) == IS_ARRAY || Z_TYPE_P(Z_REFVAL_P(argument)) == IS_OBJECT)) {
            return true;
        }
    }
    return false;
}

/* A snapshot for it would only double the time and the memory. */
static bool caller_ignores_contents(void)
{
    const char *caller = PK_JSON_MARKS_PROPERTY_TABLE ? get_active_function_name() : NULL;
    return caller && !ZEND_USER_CODE(EG(current_execute_data)->func->type) &&
           strcmp(caller, "json_encode") == 0;
}

void pk_add_fields(pk_view *record, HashTable *table)
{
    zval value;
    for (size_t i = 0;
         i < record->type->member_count && pk_field_read(record, &record->type->members[i], &value); i++) {
        zend_hash_add_new(table, pk_layout_member_name(record->layout, i), &value);
        pk_check_memory();
    }
}

static void add_elements(pk_view *array, HashTable *table)
{
    zval value;
    for (size_t i = 0; i < array->span.count &&
                       pk_element_read(array, array->type, pk_span_position(&array->span, i), &value);
         i++) {
        zend_hash_next_index_insert_new(table, &value);
        pk_check_memory();
    }
}

static HashTable *take_snapshot(pk_view *view)
{
    bool is_record = view->std.ce == pk_struct_ce;
    size_t count = is_record ? view->type->member_count : view->span.count;
    if (!pk_require_list_size(count)) {
        return zend_new_array(0);
    }
    HashTable *table = pk_array_allocate((uint32_t)count, false);
    (is_record ? pk_add_fields : add_elements)(view, table);
    return table;
}

/* A caller further up may hold the address of the table, so only its contents are exchanged. */
static void replace_contents(zend_object *object, HashTable *contents)
{
    HashTable *table = object->properties;
    if (!table || GC_REFCOUNT(table) > 1) {
        object->properties = contents;
        if (table) {
            GC_TRY_DELREF(table);
        }
        return;
    }
    HashTable old = *table;
    *table = *contents;
    table->gc = old.gc;
    table->nInternalPointer = MIN(old.nInternalPointer, table->nNumUsed);
    HT_SET_ITERATORS_COUNT(table, HT_ITERATORS_COUNT(&old));
    old.gc = contents->gc;
    HT_SET_ITERATORS_COUNT(&old, 0);
    *contents = old;
    /* Last, as it can run PHP code. */
    zend_array_destroy(contents);
}

HashTable *pk_view_get_properties(zend_object *object)
{
    pk_view *view = pk_view_of(object);
    if (!EG(exception) && caller_means_to_write()) {
        zend_throw_error(NULL, "%s() cannot change this %s in place: use foreach", get_active_function_name(),
                         pk_short_name(object->ce));
    }
    bool is_wanted = view->type && !EG(exception) && !caller_ignores_contents();
    replace_contents(object, is_wanted ? take_snapshot(view) : zend_new_array(0));
    return object->properties;
}
