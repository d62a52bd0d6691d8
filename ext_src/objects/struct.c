/* Struct: one record, whose fields are properties. */
#include "objects/classes.h"

#include "ext/json/php_json.h"
#include "zend_interfaces.h"

#include "objects/iterator.h"
#include "objects/struct_handlers.h"
#include "views/codec.h"
#include "views/factory.h"

#include "arginfo/Struct_arginfo.h"

static zend_object *create_object(zend_class_entry *class_entry)
{
    return &pk_view_create(class_entry, &pk_struct_handlers)->std;
}

void pk_register_struct(void)
{
    pk_struct_init_handlers(&pk_struct_handlers);
    pk_struct_ce =
        register_class_Packed_Struct(zend_ce_aggregate, zend_ce_countable, php_json_serializable_ce);
    pk_struct_ce->create_object = create_object;
    pk_struct_ce->get_iterator = pk_get_field_iterator;
}

ZEND_METHOD(Packed_Struct, toArray)
{
    ZEND_PARSE_PARAMETERS_NONE();
    PK_THIS_VIEW(view);
    const uint8_t *bytes = pk_view_readable(view);
    if (bytes) {
        pk_decode(view->scope, view->type, bytes, view->span.stride, return_value);
    }
}
