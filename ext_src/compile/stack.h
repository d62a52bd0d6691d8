/* Calls between frames that we drive use the C stack, which PHP's own calls do not. This bounds them. */
#ifndef PK_COMPILE_STACK_H
#define PK_COMPILE_STACK_H

#include "engine/compat.h"

/* How deeply machine code may call machine code before pk_has_stack_to_drive() is asked again. */
#define PK_UNCHECKED_CALLS 8

bool pk_has_stack_to_drive(void);

/* The first returns true in a fiber's outermost driven call, which must then end with the second. */
bool pk_begin_using_stack(void);
void pk_end_using_stack(void);

#endif
