/*
 * This folder has the functions that machine code calls. Each needs a row in translate/helper_table.h. None
 * runs PHP code unless it says so. The caller owns what a pk_make_ function returns.
 */
#ifndef PK_COMPILE_HELPERS_HELPER_H
#define PK_COMPILE_HELPERS_HELPER_H

#include "engine/compat.h"

/* A value that was passed as the two halves of a zval. */
PK_INLINE zval pk_zval_of(uint64_t payload, uint64_t tag)
{
    return (zval){.value.lval = (zend_long)payload, .u1.type_info = (uint32_t)tag};
}

#endif
