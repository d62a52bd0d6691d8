/* Runs a frame to its end: in machine code where there is some, and else one opcode at a time. */
#ifndef PK_COMPILE_RUN_DRIVER_H
#define PK_COMPILE_RUN_DRIVER_H

#include "compile/state/binding.h"

/* How deeply machine code may call machine code before the C stack is checked again. */
#define PK_UNCHECKED_CALLS 8

/* Whether a new call should be driven. */
bool pk_may_drive(const pk_binding *binding);

/*
 * The frame is the current one, has ZEND_CALL_TOP, and its parameters are in place. Its extra arguments, its
 * object and its closure are left for the caller to release.
 */
void pk_drive(pk_binding *binding, zend_execute_data *frame);

/*
 * Runs a generator's frame, which is the current one, until it stands at an opcode that could suspend or end
 * it, or at one from which PHP is to go on.
 */
void pk_drive_generator(pk_binding *binding, zend_execute_data *frame);

/*
 * Runs a frame that has just been entered, in the same way or else as PHP. Only its object is left to
 * release. `binding` may be NULL.
 */
void pk_run_callee(pk_binding *binding, zend_execute_data *frame);

#endif
