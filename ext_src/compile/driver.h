/* Runs a frame to its end: in machine code where there is some, and else one opcode at a time. */
#ifndef PK_COMPILE_DRIVER_H
#define PK_COMPILE_DRIVER_H

#include "compile/binding.h"

/* Whether the C stack has room for another frame of ours. PHP's own calls use none of it. */
bool pk_has_stack_to_drive(void);

/* The frame is the current one, has ZEND_CALL_TOP, and its parameters are in place. */
void pk_drive(pk_binding *binding, zend_execute_data *frame);

/* For a frame that has just been entered: drives it if its function is marked, and says whether it did. */
bool pk_try_to_drive(zend_execute_data *frame);

#endif
