/* TypedArray and its final classes. */
#include "objects/classes.h"

#include "ext/json/php_json.h"
#include "zend_interfaces.h"

#include "objects/iterator.h"
#include "objects/typed_handlers.h"
#include "views/factory.h"

#include "arginfo/TypedArray_arginfo.h"

static zend_object_handlers subclass_handlers;

/* PHP cannot seal a class. A user's subclass has no element type, so its objects stay uninitialised. */
static zend_object *create_object(zend_class_entry *class_entry)
{
    pk_type type;
    if (pk_typed_array_type(class_entry, &type)) {
        return &pk_view_create(class_entry, &pk_typed_handlers[PK_SCALAR(type, PK_LITTLE)])->std;
    }
    return &pk_view_create(class_entry, &subclass_handlers)->std;
}

static zend_function *refuse_subclass(zend_object *object)
{
    zend_throw_error(NULL, "Cannot construct %s: TypedArray has no subclasses but its own",
                     ZSTR_VAL(object->ce->name));
    return NULL;
}

void pk_register_typed_arrays(void)
{
    pk_init_typed_handlers();
    subclass_handlers = pk_typed_handlers[0];
    subclass_handlers.get_constructor = refuse_subclass;

    pk_typed_array_ce = register_class_Packed_TypedArray(zend_ce_arrayaccess, zend_ce_aggregate,
                                                         zend_ce_countable, php_json_serializable_ce);
    pk_typed_array_ce->create_object = create_object;
    pk_typed_array_ce->get_iterator = pk_get_element_iterator;

#define REGISTER(name, Name, ID, width, kind)                                            \
    pk_typed_array_classes[ID] = register_class_Packed_##Name##Array(pk_typed_array_ce); \
    pk_typed_array_classes[ID]->get_iterator = pk_get_element_iterator;
    PK_SCALAR_TYPES(REGISTER)
#undef REGISTER
}
