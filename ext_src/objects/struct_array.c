#include "classes/struct_array.h"

#include "ext/json/php_json.h"
#include "zend_interfaces.h"

#include "classes/errors.h"
#include "classes/iterator.h"
#include "classes/sequence.h"
#include "classes/struct.h"

#include "classes/arginfo/FieldArray_arginfo.h"
#include "classes/arginfo/StructArray_arginfo.h"

zend_class_entry *pk_struct_array_ce;
zend_class_entry *pk_field_array_ce;
static zend_object_handlers struct_array_handlers;
static zend_object_handlers field_array_handlers;

static zval *read_record(zend_object *object, zval *offset, int type, zval *result)
{
    const pk_view *array = pk_view_of(object);
    if (PK_LIKELY(type == BP_VAR_R) && PK_LIKELY(offset) && PK_LIKELY(Z_TYPE_P(offset) == IS_LONG) &&
        PK_LIKELY((size_t)Z_LVAL_P(offset) < array->span.count)) {
        size_t position = pk_span_position(&array->span, Z_LVAL_P(offset));
        pk_view *spare = pk_spare_is_free(array->spares[0]) ? array->spares[0] : array->spares[1];
        if (PK_LIKELY(pk_spare_is_free(spare)) &&
            PK_LIKELY(position + array->type->size <= array->span.storage->size)) {
            ZVAL_OBJ(result, pk_spare_lend(spare, position));
            return result;
        }
    }
    return pk_sequence_read_dimension(object, offset, type, result);
}

pk_view *pk_struct_array_view(const pk_layout *layout, pk_span span)
{
    pk_view *view = pk_view_create(pk_struct_array_ce, &struct_array_handlers);
    pk_view_attach(view, span, layout->type, layout->scope);
    return view;
}

pk_view *pk_struct_array_own(const pk_layout *layout, pk_storage *storage, size_t count)
{
    pk_view *view = pk_view_create(pk_struct_array_ce, &struct_array_handlers);
    pk_view_own(view, storage, count, layout->type, layout->scope);
    return view;
}

static zend_object *create_struct_array(zend_class_entry *class_entry)
{
    return &pk_view_create(class_entry, &struct_array_handlers)->std;
}

static zend_object *create_field_array(zend_class_entry *class_entry)
{
    return &pk_view_create(class_entry, &field_array_handlers)->std;
}

void pk_register_struct_arrays(void)
{
    pk_sequence_init_handlers(&field_array_handlers);
    field_array_handlers.get_constructor = pk_refuse_construction;
    struct_array_handlers = field_array_handlers;
    struct_array_handlers.read_dimension = read_record;

    pk_struct_array_ce = register_class_Packed_StructArray(zend_ce_arrayaccess, zend_ce_aggregate,
                                                           zend_ce_countable, php_json_serializable_ce);
    pk_struct_array_ce->create_object = create_struct_array;
    pk_struct_array_ce->get_iterator = pk_get_element_iterator;

    pk_field_array_ce = register_class_Packed_FieldArray(zend_ce_arrayaccess, zend_ce_aggregate,
                                                         zend_ce_countable, php_json_serializable_ce);
    pk_field_array_ce->create_object = create_field_array;
    pk_field_array_ce->get_iterator = pk_get_element_iterator;
}
