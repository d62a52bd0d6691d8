/*
 * For `$a[$i]++`, `$a[$i]->x = 1` and `&$a[$i]` the engine asks for a value that it may change in
 * place, and never writes it back. What it means to do shows only in the next instruction.
 */
#ifndef PK_ENGINE_WRITE_FETCH_H
#define PK_ENGINE_WRITE_FETCH_H

#include "engine/compat.h"

PK_INLINE bool pk_is_write_fetch(int type)
{
    return type != BP_VAR_R && type != BP_VAR_IS;
}

/* The opcode that takes the result of the running fetch as the thing to change, or ZEND_NOP. */
PK_INLINE uint8_t pk_fetch_consumer(void)
{
    const zend_execute_data *frame = EG(current_execute_data);
    if (PK_UNLIKELY(!frame || !frame->func || !ZEND_USER_CODE(frame->func->type))) {
        return ZEND_NOP;
    }
    const zend_op *fetch = frame->opline;
    const zend_op *next = fetch + 1;
    return next->op1_type == IS_VAR && next->op1.var == fetch->result.var ? next->opcode : ZEND_NOP;
}

/* +1 or -1 for the opcodes of ++ and --, else 0. */
PK_INLINE int pk_step_of(uint8_t opcode)
{
    if (opcode == ZEND_PRE_INC || opcode == ZEND_POST_INC) {
        return 1;
    }
    return opcode == ZEND_PRE_DEC || opcode == ZEND_POST_DEC ? -1 : 0;
}

/* Whether an opcode changes a part of its first operand, rather than that operand itself. */
bool pk_writes_into_its_operand(uint8_t opcode);

/* Lets a fetched view through if the write goes into it. Otherwise it throws, drops it and returns false. */
bool pk_require_write_through(zval *fetched);

/* A read_dimension handler's answer to a write fetch, built on the object's plain reads and writes. */
zval *pk_fetch_dimension_for_write(zend_object *object, zval *offset, bool is_uint64, zval *result);

#endif
