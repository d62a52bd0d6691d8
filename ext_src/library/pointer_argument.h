/* PHP values as pointers for C. */
#ifndef PK_LIBRARY_POINTER_ARGUMENT_H
#define PK_LIBRARY_POINTER_ARGUMENT_H

#include "engine/compat.h"

#include "cdecl/prototype.h"

/*
 * The address that argument `number` of the running method gives for a pointer to `target`. It runs no PHP
 * code, and the address is good until some does. Returns false after throwing.
 */
bool pk_pointer_argument(uint32_t number, const pk_passed *target, const zval *value, void **address);

#endif
