#include "classes/typed_array.h"

#include "ext/json/php_json.h"
#include "zend_interfaces.h"

#include "classes/iterator.h"
#include "classes/typed_handlers.h"

#include "classes/arginfo/TypedArray_arginfo.h"

zend_class_entry *pk_typed_array_ce;
static zend_class_entry *final_classes[PK_TYPE_COUNT];
static zend_object_handlers subclass_handlers;

bool pk_typed_array_type(const zend_class_entry *class_entry, pk_type *type)
{
    for (int i = 0; i < PK_TYPE_COUNT; i++) {
        if (final_classes[i] == class_entry) {
            *type = (pk_type)i;
            return true;
        }
    }
    return false;
}

static pk_view *create(pk_scalar scalar)
{
    return pk_view_create(final_classes[pk_scalar_type(scalar)], &pk_typed_handlers[scalar]);
}

pk_view *pk_typed_array_view(pk_scalar scalar, pk_span span)
{
    pk_view *view = create(scalar);
    pk_view_attach(view, span, pk_ctype_of_scalar(scalar), NULL);
    return view;
}

pk_view *pk_typed_array_own(pk_type type, pk_storage *storage)
{
    pk_scalar scalar = PK_SCALAR(type, PK_LITTLE);
    pk_view *view = create(scalar);
    pk_view_own(view, storage, storage->size / pk_scalar_width(scalar), pk_ctype_of_scalar(scalar), NULL);
    return view;
}

/* PHP cannot seal a class. A user's subclass has no element type, so its objects stay uninitialised. */
static zend_object *create_object(zend_class_entry *class_entry)
{
    pk_type type;
    if (pk_typed_array_type(class_entry, &type)) {
        return &create(PK_SCALAR(type, PK_LITTLE))->std;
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

#define REGISTER(name, Name, ID, width, kind)                                   \
    final_classes[ID] = register_class_Packed_##Name##Array(pk_typed_array_ce); \
    final_classes[ID]->get_iterator = pk_get_element_iterator;
    PK_SCALAR_TYPES(REGISTER)
#undef REGISTER
}
