/* StructArray, and FieldArray for arrays of arrays, strings, bools or 48-bit integers. */
#include "objects/classes.h"

#include "ext/json/php_json.h"
#include "zend_interfaces.h"

#include "engine/handlers.h"
#include "objects/iterator.h"
#include "objects/sequence.h"
#include "views/factory.h"

#include "arginfo/FieldArray_arginfo.h"
#include "arginfo/StructArray_arginfo.h"

static zval *read_record(zend_object *object, zval *offset, int type, zval *result)
{
    const pk_view *array = pk_view_of(object);
    if (PK_LIKELY(type == BP_VAR_R) && PK_LIKELY(offset) && PK_LIKELY(Z_TYPE_P(offset) == IS_LONG) &&
        PK_LIKELY((size_t)Z_LVAL_P(offset) < array->span.count)) {
        size_t position = pk_span_position(&array->span, Z_LVAL_P(offset));
        pk_view *spare = pk_spare_is_free(array->spares[0]) ? array->spares[0] : array->spares[1];
        if (PK_LIKELY(pk_spare_is_free(spare)) &&
            PK_LIKELY(position + array->type->size <= array->span.storage->size)) {
            ZVAL_OBJ(result, pk_spare_reuse(spare, position));
            return result;
        }
    }
    return pk_sequence_read_dimension(object, offset, type, result);
}

static zend_object *create_struct_array(zend_class_entry *class_entry)
{
    return &pk_view_create(class_entry, &pk_struct_array_handlers)->std;
}

static zend_object *create_field_array(zend_class_entry *class_entry)
{
    return &pk_view_create(class_entry, &pk_field_array_handlers)->std;
}

void pk_register_struct_arrays(void)
{
    pk_sequence_init_handlers(&pk_field_array_handlers);
    pk_field_array_handlers.get_constructor = pk_refuse_construction;
    pk_struct_array_handlers = pk_field_array_handlers;
    pk_struct_array_handlers.read_dimension = read_record;

    pk_struct_array_ce = register_class_Packed_StructArray(zend_ce_arrayaccess, zend_ce_aggregate,
                                                           zend_ce_countable, php_json_serializable_ce);
    pk_struct_array_ce->create_object = create_struct_array;
    pk_struct_array_ce->get_iterator = pk_get_element_iterator;

    pk_field_array_ce = register_class_Packed_FieldArray(zend_ce_arrayaccess, zend_ce_aggregate,
                                                         zend_ce_countable, php_json_serializable_ce);
    pk_field_array_ce->create_object = create_field_array;
    pk_field_array_ce->get_iterator = pk_get_element_iterator;
}
