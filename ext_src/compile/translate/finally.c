/* Into a `finally` block and out of it, where no exception is under way. */
#include "compile/translate/joins.h"
#include "compile/translate/opcodes.h"

/* The block's temporary has the pending exception, if any, and the number of the opcode that called it. */
static pk_address record_in(const pk_translator *t, uint32_t slot)
{
    pk_address address = pk_frame_address(t, slot);
    address.region = PK_IR_VOLATILE;
    return address;
}

bool pk_translate_finally_call(pk_translator *t)
{
    /* This is the value of a `return`, which the engine frees if the block throws or returns another. */
    if (pk_is_slot(t->op->op2_type)) {
        pk_store_slot(t, t->op->op2.var);
    }
    pk_forget_slot(t, t->op->result.var);
    pk_address record = record_in(t, t->op->result.var);
    pk_store(t, PK_IR_STORE, record, 0, pk_number(t, 0));
    pk_store(t, PK_IR_STORE_32, record, offsetof(zval, u2.opline_num), pk_number(t, t->pc));
    pk_go_to(t, pk_successors_of(t->code, t->pc).target);
    return true;
}

bool pk_translate_finally_return(pk_translator *t)
{
    pk_ref caller = pk_load(t, PK_IR_LOAD_U32, record_in(t, t->op->op1.var), offsetof(zval, u2.opline_num));
    uint32_t successor;
    for (uint32_t way = 0; pk_successor_at(t->code, t->pc, way, &successor); way++) {
        if (successor != PK_NO_PC && pk_is_translated(t, successor)) {
            pk_go_to_if(t, pk_emit_with(t, PK_IR_EQUAL, caller, successor - 1), successor);
        }
    }
    pk_leave(t, PK_BECAUSE_NEW_PATH);
    return true;
}
