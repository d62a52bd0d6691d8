#include "ir/idioms.h"

pk_label pk_ir_fork(pk_ir *ir, pk_ref condition)
{
    pk_label if_true = pk_ir_new_block(ir, false);
    pk_label if_false = pk_ir_new_block(ir, false);
    pk_ir_branch(ir, condition, if_true, if_false);
    ir->current = if_true;
    return if_false;
}

pk_ref pk_ir_choose(pk_ir *ir, pk_ref condition, pk_ref if_true, pk_ref if_false)
{
    if (pk_ir_type(ir, if_true) != 'f') {
        return pk_ir_emit(ir, PK_IR_SELECT, condition, if_true, if_false);
    }
    pk_ref true_bits = pk_ir_emit(ir, PK_IR_TO_BITS, if_true, 0, 0);
    pk_ref false_bits = pk_ir_emit(ir, PK_IR_TO_BITS, if_false, 0, 0);
    return pk_ir_emit(ir, PK_IR_FROM_BITS, pk_ir_emit(ir, PK_IR_SELECT, condition, true_bits, false_bits), 0,
                      0);
}

/* The operations need a value that has a 1, so it gets one at the far end. */
pk_ref pk_ir_count_zeros(pk_ir *ir, pk_ir_operation operation, pk_ref value)
{
    pk_ref far_end = pk_ir_constant(ir, operation == PK_IR_LEADING_ZEROS ? 1 : INT64_MIN);
    pk_ref found = pk_ir_emit(ir, operation, pk_ir_emit(ir, PK_IR_OR, value, far_end, 0), 0, 0);
    return pk_ir_emit(ir, PK_IR_ADD, found, pk_ir_emit(ir, PK_IR_EQUAL, value, pk_ir_constant(ir, 0), 0), 0);
}
