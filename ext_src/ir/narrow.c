/* PHP has neither rotations nor arithmetic on 32 bits, so programs spell them out with shifts and masks. */
#include "ir/passes.h"

static bool has_constant(const pk_ir *ir, pk_ref ref, pk_ir_operation operation, int64_t *constant)
{
    return pk_ir_is(ir, ref, operation) && pk_ir_is_constant(ir, pk_ir_operand(ir, ref, 1), constant);
}

static void rewrite(pk_ir *ir, pk_ref ref, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    pk_ir_at(ir, ref)->operation = operation;
    pk_ir_at(ir, ref)->operands[0] = left;
    pk_ir_at(ir, ref)->operands[1] = right;
}

/* A value of which only the low 32 bits matter needs no mask that keeps them all. */
static pk_ref without_mask(const pk_ir *ir, pk_ref ref)
{
    int64_t mask;
    return has_constant(ir, ref, PK_IR_AND, &mask) && (uint32_t)mask == UINT32_MAX ? pk_ir_operand(ir, ref, 0)
                                                                                   : ref;
}

/* The value whose top `count` of `bits` bits this is, or 0. */
static pk_ref source_of_top_bits(const pk_ir *ir, pk_ref ref, int64_t count, int64_t bits)
{
    int64_t value;
    bool is_masked =
        has_constant(ir, ref, PK_IR_AND, &value) && value == (int64_t)(((uint64_t)1 << count) - 1);
    pk_ref shift = is_masked ? pk_ir_operand(ir, ref, 0) : ref;
    bool is_top = has_constant(ir, shift, bits == 32 ? PK_IR_SHIFT_RIGHT_32 : PK_IR_SHIFT_RIGHT, &value) ||
                  (is_masked && (has_constant(ir, shift, PK_IR_SHIFT_SIGNED, &value) ||
                                 has_constant(ir, shift, PK_IR_SHIFT_RIGHT, &value)));
    return is_top && value == bits - count ? pk_ir_operand(ir, shift, 0) : 0;
}

/* Makes `ref` a rotation if `join` puts together what a shift of that kind keeps and what it loses. */
static bool find_rotation(pk_ir *ir, pk_ref ref, pk_ref join, pk_ir_operation shift, int64_t bits)
{
    bool joins = pk_ir_is(ir, join, PK_IR_OR) || pk_ir_is(ir, join, PK_IR_XOR);
    for (uint32_t side = 0; joins && side < 2; side++) {
        pk_ref shifted = pk_ir_operand(ir, join, side);
        int64_t count;
        if (!has_constant(ir, shifted, shift, &count) || count <= 0 || count >= bits) {
            continue;
        }
        pk_ref source = source_of_top_bits(ir, pk_ir_operand(ir, join, !side), count, bits);
        pk_ref value = pk_ir_operand(ir, shifted, 0);
        if (source != 0 &&
            (bits == 32 ? without_mask(ir, source) == without_mask(ir, value) : source == value)) {
            rewrite(ir, ref, bits == 32 ? PK_IR_ROTATE_LEFT_32 : PK_IR_ROTATE_LEFT, source,
                    pk_ir_constant(ir, count));
            return true;
        }
    }
    return false;
}

static void narrow_masked(pk_ir *ir, pk_ref ref)
{
    pk_ref whole = pk_ir_operand(ir, ref, 0);
    pk_ir_operation operation = pk_ir_at(ir, whole)->operation;
    int64_t count;
    if (operation >= PK_IR_ADD && operation <= PK_IR_MULTIPLY) {
        rewrite(ir, ref, operation - PK_IR_ADD + PK_IR_ADD_32, without_mask(ir, pk_ir_operand(ir, whole, 0)),
                without_mask(ir, pk_ir_operand(ir, whole, 1)));
    } else if (has_constant(ir, whole, PK_IR_SHIFT_LEFT, &count) && count >= 0 && count < 32) {
        rewrite(ir, ref, PK_IR_SHIFT_LEFT_32, pk_ir_operand(ir, whole, 0), pk_ir_operand(ir, whole, 1));
    } else {
        find_rotation(ir, ref, whole, PK_IR_SHIFT_LEFT, 32);
    }
}

void pk_ir_narrow(pk_ir *ir)
{
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            int64_t mask;
            if (has_constant(ir, ref, PK_IR_AND, &mask) && mask == UINT32_MAX) {
                narrow_masked(ir, ref);
            } else if (!find_rotation(ir, ref, ref, PK_IR_SHIFT_LEFT_32, 32)) {
                find_rotation(ir, ref, ref, PK_IR_SHIFT_LEFT, 64);
            }
        }
    }
}
