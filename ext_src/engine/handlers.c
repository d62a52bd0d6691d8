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

static zend_object_handlers refusing_handlers;

static zend_object *create_refusing_object(zend_class_entry *class_entry)
{
    zend_object *object = zend_objects_new(class_entry);
    object->handlers = &refusing_handlers;
    return object;
}

void pk_refuse_objects_of(zend_class_entry *class_entry)
{
    refusing_handlers = std_object_handlers;
    refusing_handlers.get_constructor = pk_refuse_construction;
    class_entry->create_object = create_refusing_object;
}
