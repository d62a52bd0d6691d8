/* The handlers that all views share: freeing, comparing, cloning and the property table. */
#ifndef PK_OBJECTS_VIEW_HANDLERS_H
#define PK_OBJECTS_VIEW_HANDLERS_H

#include "engine/compat.h"

void pk_view_init_handlers(zend_object_handlers *handlers);

/* The object's property table, unshared. Throws for array_walk(), whose writes to it would be lost. */
HashTable *pk_view_own_properties(zend_object *object);

#endif
