#include "engine/handlers.h"

zend_function *pk_refuse_construction(zend_object *object)
{
    zend_throw_error(
        NULL, "Cannot construct %s directly: its objects come from methods such as parse(), view() or open()",
        ZSTR_VAL(object->ce->name));
    return NULL;
}

void pk_init_handlers(zend_object_handlers *handlers, pk_object_kind kind)
{
    *handlers = std_object_handlers;
    handlers->offset = (int)kind.offset;
    handlers->free_obj = kind.free;
    handlers->clone_obj = kind.clone;
    handlers->compare = kind.compare ? kind.compare : zend_objects_not_comparable;
    if (!kind.allows_new) {
        handlers->get_constructor = pk_refuse_construction;
    }
}
