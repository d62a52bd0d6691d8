/* Functions that are refused at sight, because compiling them would cost more than it could gain. */
#ifndef PK_COMPILE_BYTECODE_SIZE_LIMITS_H
#define PK_COMPILE_BYTECODE_SIZE_LIMITS_H

#include "engine/compat.h"

/* The limit that the function is past, or NULL. */
const char *pk_exceeded_limit(const zend_op_array *code);

#endif
