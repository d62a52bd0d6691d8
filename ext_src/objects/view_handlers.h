/* The handlers that all views share: freeing, comparing and cloning. */
#ifndef PK_OBJECTS_VIEW_HANDLERS_H
#define PK_OBJECTS_VIEW_HANDLERS_H

#include "engine/compat.h"

void pk_view_init_handlers(zend_object_handlers *handlers);

/* The get_gc handler of an object that cannot be part of a cycle. */
HashTable *pk_get_no_gc(zend_object *object, zval **table, int *count);

#endif
