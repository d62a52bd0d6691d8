#include "objects/iterator.h"

#include "engine/errors.h"
#include "views/factory.h"

static pk_iterator *iterator_of(zend_object_iterator *base)
{
    return (pk_iterator *)base;
}

static const pk_view *view_of(zend_object_iterator *base)
{
    return pk_view_of(Z_OBJ(base->data));
}

static void destroy(zend_object_iterator *base)
{
    zval_ptr_dtor(&iterator_of(base)->current);
    zval_ptr_dtor(&base->data);
}

static void move_forward(zend_object_iterator *base)
{
    iterator_of(base)->position++;
}

static void rewind_to_start(zend_object_iterator *base)
{
    iterator_of(base)->position = 0;
}

static zval *value_at(zend_object_iterator *base, zval *key)
{
    zval *current = &iterator_of(base)->current;
    /* Releases the previous element first, so that its Struct object can be reused for this one. */
    while (PK_UNLIKELY(Z_REFCOUNTED_P(current))) {
        zval previous;
        ZVAL_COPY_VALUE(&previous, current);
        ZVAL_NULL(current);
        zval_ptr_dtor(&previous);
    }
    zend_object *object = Z_OBJ(base->data);
    return object->handlers->read_dimension(object, key, BP_VAR_R, current);
}

static pk_iterator_status has_element(zend_object_iterator *base)
{
    return iterator_of(base)->position < view_of(base)->span.count ? SUCCESS : FAILURE;
}

static void element_key(zend_object_iterator *base, zval *key)
{
    ZVAL_LONG(key, (zend_long)iterator_of(base)->position);
}

static PK_NOINLINE zval *any_element_value(zend_object_iterator *base)
{
    zval index;
    element_key(base, &index);
    return has_element(base) == SUCCESS ? value_at(base, &index) : &EG(uninitialized_zval);
}

static bool is_in_pool_of(const pk_view *array, const zval *value)
{
    return Z_TYPE_P(value) == IS_OBJECT &&
           (Z_OBJ_P(value) == array->pool.newer || Z_OBJ_P(value) == array->pool.older);
}

/* Records take turns in the array's pool. That holds both Structs, so letting go of one frees nothing. */
static zval *element_value(zend_object_iterator *base)
{
    pk_iterator *iterator = iterator_of(base);
    const pk_view *array = view_of(base);
    if (Z_OBJ_HT(base->data) == &pk_struct_array_handlers && is_in_pool_of(array, &iterator->current)) {
        zend_object *record = pk_pooled_record(array, iterator->position);
        if (PK_LIKELY(record)) {
            GC_DELREF(Z_OBJ(iterator->current));
            Z_OBJ(iterator->current) = record;
            return &iterator->current;
        }
    }
    return any_element_value(base);
}

static pk_iterator_status has_counted_element(zend_object_iterator *base)
{
    zend_long count;
    Z_OBJ_HT(base->data)->count_elements(Z_OBJ(base->data), &count);
    return iterator_of(base)->position < (size_t)count ? SUCCESS : FAILURE;
}

static zval *counted_element_value(zend_object_iterator *base)
{
    zval index;
    element_key(base, &index);
    return has_counted_element(base) == SUCCESS ? value_at(base, &index) : &EG(uninitialized_zval);
}

static pk_iterator_status has_field(zend_object_iterator *base)
{
    const pk_ctype *record = view_of(base)->type;
    return record && iterator_of(base)->position < record->member_count ? SUCCESS : FAILURE;
}

static void field_key(zend_object_iterator *base, zval *key)
{
    if (has_field(base) != SUCCESS) {
        ZVAL_NULL(key);
        return;
    }
    zend_string *name = pk_layout_member_name(view_of(base)->layout, iterator_of(base)->position);
    zend_ulong number;
    if (ZEND_HANDLE_NUMERIC(name, number)) {
        ZVAL_LONG(key, (zend_long)number);
    } else {
        ZVAL_STR_COPY(key, name);
    }
}

static zval *field_value(zend_object_iterator *base)
{
    if (has_field(base) != SUCCESS) {
        return &EG(uninitialized_zval);
    }
    zval name;
    ZVAL_STR(&name, pk_layout_member_name(view_of(base)->layout, iterator_of(base)->position));
    return value_at(base, &name);
}

const zend_object_iterator_funcs pk_element_iterator_functions = {
    .dtor = destroy,
    .valid = has_element,
    .get_current_data = element_value,
    .get_current_key = element_key,
    .move_forward = move_forward,
    .rewind = rewind_to_start,
};

const zend_object_iterator_funcs pk_counted_iterator_functions = {
    .dtor = destroy,
    .valid = has_counted_element,
    .get_current_data = counted_element_value,
    .get_current_key = element_key,
    .move_forward = move_forward,
    .rewind = rewind_to_start,
};

static const zend_object_iterator_funcs field_functions = {
    .dtor = destroy,
    .valid = has_field,
    .get_current_data = field_value,
    .get_current_key = field_key,
    .move_forward = move_forward,
    .rewind = rewind_to_start,
};

zend_object_iterator *pk_new_iterator(size_t size, zval *object, int by_reference,
                                      const zend_object_iterator_funcs *functions)
{
    if (by_reference) {
        zend_throw_error(NULL, "Cannot iterate over %s by reference", pk_short_name(Z_OBJCE_P(object)));
        return NULL;
    }
    pk_iterator *iterator = ecalloc(1, size);
    zend_iterator_init(&iterator->base);
    ZVAL_OBJ_COPY(&iterator->base.data, Z_OBJ_P(object));
    iterator->base.funcs = functions;
    ZVAL_NULL(&iterator->current);
    return &iterator->base;
}

zend_object_iterator *pk_get_element_iterator(zend_class_entry *class_entry, zval *object, int by_reference)
{
    return pk_new_iterator(sizeof(pk_iterator), object, by_reference, &pk_element_iterator_functions);
}

zend_object_iterator *pk_get_field_iterator(zend_class_entry *class_entry, zval *object, int by_reference)
{
    return pk_new_iterator(sizeof(pk_iterator), object, by_reference, &field_functions);
}

zend_object_iterator *pk_get_counted_iterator(zend_class_entry *class_entry, zval *object, int by_reference)
{
    return pk_new_iterator(sizeof(pk_iterator), object, by_reference, &pk_counted_iterator_functions);
}
