/* Field access on a Struct, as `$s->name` and as `$s['name']`. */
#ifndef PK_OBJECTS_STRUCT_HANDLERS_H
#define PK_OBJECTS_STRUCT_HANDLERS_H

#include "engine/compat.h"

void pk_struct_init_handlers(zend_object_handlers *handlers);

#endif
