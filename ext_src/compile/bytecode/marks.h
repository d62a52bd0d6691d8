/* Which functions ask to be compiled, and which of those can never be. */
#ifndef PK_COMPILE_BYTECODE_MARKS_H
#define PK_COMPILE_BYTECODE_MARKS_H

#include "engine/compat.h"

/* Whether it has the attribute, or is a method or a hook that was written in a class with it. */
bool pk_is_marked(const zend_op_array *code);

/* Why every function, or this one, has to run as plain PHP; or NULL. */
const char *pk_obstacle_in_process(void);
const char *pk_obstacle_for(const zend_op_array *code);

/* A prologue would only slow it down, and hide that its callers can do its work: see engine/constructor.h. */
bool pk_is_assigning_constructor(const zend_op_array *code);

bool pk_jit_may_be_on(void);

#endif
