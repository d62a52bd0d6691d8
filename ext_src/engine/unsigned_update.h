/*
 * `+=` and its like on a uint64. The engine reads the old value, computes with it as a signed int, and writes
 * the result. So the read gives it a stand-in: an object whose do_operation handler computes as unsigned.
 */
#ifndef PK_ENGINE_UNSIGNED_UPDATE_H
#define PK_ENGINE_UNSIGNED_UPDATE_H

#include "engine/compat.h"

PK_INLINE bool pk_sign_matters_to(uint32_t opcode)
{
    return (opcode >= ZEND_ADD && opcode <= ZEND_MOD) || opcode == ZEND_SR || opcode == ZEND_POW;
}

/* Whether the running instruction updates an element or a field by an operator to which the sign matters. */
PK_INLINE bool pk_is_arithmetic_update(void)
{
    const zend_execute_data *frame = EG(current_execute_data);
    if (!frame || !frame->func || !ZEND_USER_CODE(frame->func->type)) {
        return false;
    }
    const zend_op *op = frame->opline;
    return (op->opcode == ZEND_ASSIGN_DIM_OP || op->opcode == ZEND_ASSIGN_OBJ_OP) &&
           pk_sign_matters_to(op->extended_value);
}

/* Replaces the int that such an instruction has read from a uint64. */
void pk_make_update_stand_in(zval *old_value);

/* For MINIT. */
void pk_init_update_stand_in(void);

#endif
