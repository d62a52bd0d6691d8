/* Running PHP's own code for a frame that the driver owns. */
#ifndef PK_COMPILE_RUN_STEP_H
#define PK_COMPILE_RUN_STEP_H

#include "compile/state/binding.h"

#include "zend_exceptions.h"

/*
 * Keeps the engine from releasing a frame's extra arguments and closure at its end, and returns the flags to
 * put back. The cycle collector needs those flags too, so they are hidden only while the frame may end.
 */
PK_INLINE uint32_t pk_hide_possessions(zend_execute_data *frame)
{
    uint32_t flags = ZEND_CALL_INFO(frame) & (ZEND_CALL_FREE_EXTRA_ARGS | ZEND_CALL_CLOSURE);
    ZEND_DEL_CALL_FLAG(frame, flags);
    return flags;
}

/* Runs the frame's next opcode, with any call that it makes. Returns false if the frame has ended. `binding`
 * may be NULL. */
bool pk_step(pk_binding *binding, zend_execute_data *frame);

/* Frees the frame of a call that has ended. It can run PHP code. */
PK_INLINE void pk_leave_callee(zend_execute_data *callee)
{
    if (ZEND_CALL_INFO(callee) & ZEND_CALL_RELEASE_THIS) {
        OBJ_RELEASE(Z_OBJ(callee->This));
    }
    zend_vm_stack_free_call_frame(callee);
}

/*
 * Moves a frame past `op`, or on to its handler of a pending exception. A destructor that throws may have
 * pointed the frame at that handler already, so `op` is put back.
 */
PK_INLINE void pk_finish_opcode(zend_execute_data *frame, const zend_op *op)
{
    frame->opline = op + !EG(exception);
    if (PK_UNLIKELY(EG(exception))) {
        zend_rethrow_exception(frame);
    }
}

#endif
