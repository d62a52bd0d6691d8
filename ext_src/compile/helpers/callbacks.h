/* Where machine code calls back into the driver, which defines these. Each can run PHP code. */
#ifndef PK_COMPILE_HELPERS_CALLBACKS_H
#define PK_COMPILE_HELPERS_CALLBACKS_H

#include "compile/state/binding.h"

/*
 * Both run the opcode at `pc`, and return the next pc, which is out of range if an exception was thrown. The
 * second is a quicker way for the opcodes that call a function.
 */
uint64_t pk_step_at(zend_execute_data *frame, pk_binding *binding, uint64_t pc);
uint64_t pk_call_at(zend_execute_data *frame, pk_binding *binding, uint64_t pc);

/* The same for a direct call, made at the caller's `pc`, whose callee came back with this exit. */
uint64_t pk_finish_direct_call(pk_binding *binding, zend_execute_data *frame, pk_side_exit *exit,
                               uint64_t pc);

#endif
