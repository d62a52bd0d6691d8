/* The handlers that all views share: freeing, comparing and cloning. */
#ifndef PK_OBJECTS_VIEW_HANDLERS_H
#define PK_OBJECTS_VIEW_HANDLERS_H

#include "engine/compat.h"

void pk_view_init_handlers(zend_object_handlers *handlers);

#endif
