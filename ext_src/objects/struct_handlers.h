/* Field access on a Struct, as `$s->name` and as `$s['name']`. */
#ifndef PK_CLASSES_STRUCT_HANDLERS_H
#define PK_CLASSES_STRUCT_HANDLERS_H

#include "classes/compat.h"

void pk_struct_init_handlers(zend_object_handlers *handlers);

#endif
