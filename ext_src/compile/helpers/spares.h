/* Making a window or a Struct when a Reader has no spare that fits: see streams/spares.h. */
#ifndef PK_COMPILE_HELPERS_SPARES_H
#define PK_COMPILE_HELPERS_SPARES_H

#include "compile/helpers/helper.h"
#include "layouts/scope.h"

/* Each gives one reference, and machine code sets the position. `place` is from pk_place_of_pair(). */
zend_object *pk_new_spare_window(zend_object *reader, size_t place);
zend_object *pk_new_spare_struct(zend_object *reader, size_t place, pk_layout *layout);

#endif
