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
    if (PK_LIKELY(type == BP_VAR_R) && PK_LIKELY(offset) && PK_LIKELY(Z_TYPE_P(offset) == IS_LONG)) {
        zend_object *record = pk_pooled_record(pk_view_of(object), (size_t)Z_LVAL_P(offset));
        if (PK_LIKELY(record)) {
            ZVAL_OBJ(result, record);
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
