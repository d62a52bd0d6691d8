/*
 * A small function that serves many callers, such as an accessor, sees more kinds of value than any one of
 * them gives it. Each caller then gets a routine of its own for it, with its own profile.
 */
#ifndef PK_COMPILE_STATE_PRIVATE_COPIES_H
#define PK_COMPILE_STATE_PRIVATE_COPIES_H

#include "compile/state/binding.h"

/* The binding that `caller` is to use for a function: that of its copy, or the `shared` one. */
pk_binding *pk_binding_for_caller(pk_binding *shared, const zend_op_array *code, const pk_routine *caller);

#endif
