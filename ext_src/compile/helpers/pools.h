/* Making a window or a Struct when a Reader has no pooled object that fits: see streams/reader_pools.h. */
#ifndef PK_COMPILE_HELPERS_POOLS_H
#define PK_COMPILE_HELPERS_POOLS_H

#include "compile/helpers/helper.h"
#include "layouts/scope.h"

/* Each gives one reference, and machine code sets the position. `index` is from pk_reader_pool_index(). */
zend_object *pk_new_pooled_window(zend_object *reader, size_t index);
zend_object *pk_new_pooled_struct(zend_object *reader, size_t index, pk_layout *layout);

#endif
