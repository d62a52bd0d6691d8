/*
 * Division by a constant, after Granlund and Montgomery: multiply by the reciprocal, and
 * keep the high bits.
 */
#include "ir/passes.h"

static pk_ref emit(pk_ir *ir, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    return pk_ir_emit(ir, operation, left, right, 0);
}

/* The low 64 bits of 2^(63 + bits) / divisor + 1, by long division. */
static uint64_t reciprocal(uint64_t divisor, int64_t bits)
{
    uint64_t quotient = 0;
    uint64_t remainder = 1;
    for (int64_t i = 0; i < 63 + bits; i++) {
        remainder *= 2;
        quotient = 2 * quotient + (remainder >= divisor);
        remainder -= remainder >= divisor ? divisor : 0;
    }
    return quotient + 1;
}

static pk_ref quotient_of(pk_ir *ir, pk_ref dividend, int64_t divisor)
{
    int64_t bits = 1;
    while (((uint64_t)1 << bits) < (uint64_t)divisor) {
        bits++;
    }
    pk_ref sign = emit(ir, PK_IR_SHIFT_SIGNED, dividend, pk_ir_constant(ir, 63));
    if (((uint64_t)1 << bits) == (uint64_t)divisor) {
        pk_ref bias = emit(ir, PK_IR_AND, sign, pk_ir_constant(ir, divisor - 1));
        pk_ref biased = emit(ir, PK_IR_ADD, dividend, bias);
        return emit(ir, PK_IR_SHIFT_SIGNED, biased, pk_ir_constant(ir, bits));
    }
    pk_ref high = emit(ir, PK_IR_MULTIPLY_HIGH, dividend,
                       pk_ir_constant(ir, (int64_t)reciprocal((uint64_t)divisor, bits)));
    pk_ref product = emit(ir, PK_IR_ADD, high, dividend);
    return emit(ir, PK_IR_SUBTRACT, emit(ir, PK_IR_SHIFT_SIGNED, product, pk_ir_constant(ir, bits - 1)),
                sign);
}

void pk_ir_lower(pk_ir *ir)
{
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            int64_t divisor;
            if ((!pk_ir_is(ir, ref, PK_IR_DIVIDE) && !pk_ir_is(ir, ref, PK_IR_REMAINDER)) ||
                !pk_ir_is_constant(ir, pk_ir_operand(ir, ref, 1), &divisor) || divisor < 2) {
                continue;
            }
            ir->current = ir->order[rank];
            ir->before = ref;
            pk_ref dividend = pk_ir_operand(ir, ref, 0);
            pk_ref result = quotient_of(ir, dividend, divisor);
            if (pk_ir_is(ir, ref, PK_IR_REMAINDER)) {
                result = emit(ir, PK_IR_SUBTRACT, dividend,
                              emit(ir, PK_IR_MULTIPLY, result, pk_ir_constant(ir, divisor)));
            }
            pk_ir_replace(ir, ref, result);
        }
    }
}
