#include "wasm/assemble/assembler.h"

static pk_ref emit(pk_ir *ir, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    return pk_ir_emit(ir, operation, left, right, 0);
}

static pk_ref with(pk_ir *ir, pk_ir_operation operation, pk_ref left, int64_t right)
{
    return emit(ir, operation, left, pk_ir_constant(ir, right));
}

/* From the products of the halves. `shift` takes a high half, with its sign or without. */
static pk_ref high_product(pk_ir *ir, pk_ir_operation shift, pk_ref left, pk_ref right)
{
    pk_ref left_low = with(ir, PK_IR_AND, left, UINT32_MAX);
    pk_ref left_high = with(ir, shift, left, 32);
    pk_ref right_low = with(ir, PK_IR_AND, right, UINT32_MAX);
    pk_ref right_high = with(ir, shift, right, 32);
    pk_ref carry = with(ir, PK_IR_SHIFT_RIGHT, emit(ir, PK_IR_MULTIPLY, left_low, right_low), 32);
    pk_ref first = emit(ir, PK_IR_ADD, emit(ir, PK_IR_MULTIPLY, left_high, right_low), carry);
    pk_ref second = emit(ir, PK_IR_MULTIPLY, left_low, right_high);
    second = emit(ir, PK_IR_ADD, second, with(ir, PK_IR_AND, first, UINT32_MAX));
    pk_ref high = emit(ir, PK_IR_MULTIPLY, left_high, right_high);
    high = emit(ir, PK_IR_ADD, high, with(ir, shift, first, 32));
    return emit(ir, PK_IR_ADD, high, with(ir, shift, second, 32));
}

static pk_ref swap_bytes(pk_ir *ir, pk_ref value)
{
    static const int64_t masks[] = {0x00ff00ff00ff00ff, 0x0000ffff0000ffff};
    for (size_t step = 0; step < PK_COUNT_OF(masks); step++) {
        pk_ref raised = with(ir, PK_IR_SHIFT_LEFT, with(ir, PK_IR_AND, value, masks[step]), 8 << step);
        value = emit(ir, PK_IR_OR, raised,
                     with(ir, PK_IR_AND, with(ir, PK_IR_SHIFT_RIGHT, value, 8 << step), masks[step]));
    }
    return with(ir, PK_IR_ROTATE_LEFT, value, 32);
}

/* Whether the wrapped result of a checked operation is the true one. */
static pk_ref is_exact(pk_ir *ir, pk_ir_operation operation, pk_ref left, pk_ref right, pk_ref result)
{
    int64_t factor;
    if (operation != PK_IR_MULTIPLY) {
        /* It moves away from the left operand in the direction that the right one says. */
        pk_ref has_fallen =
            operation == PK_IR_ADD ? emit(ir, PK_IR_LESS, result, left) : emit(ir, PK_IR_LESS, left, result);
        return emit(ir, PK_IR_EQUAL, has_fallen, with(ir, PK_IR_LESS, right, 0));
    }
    if (pk_ir_is_constant(ir, right, &factor) && factor > 1) {
        pk_ref distance = with(ir, PK_IR_SUBTRACT, left, INT64_MIN / factor);
        return with(ir, PK_IR_NOT_ABOVE, distance,
                    (int64_t)((uint64_t)(INT64_MAX / factor) - (uint64_t)(INT64_MIN / factor)));
    }
    pk_ref high = high_product(ir, PK_IR_SHIFT_SIGNED, left, right);
    return emit(ir, PK_IR_EQUAL, high, with(ir, PK_IR_SHIFT_SIGNED, result, 63));
}

/* Returns 0 for an operation that can stay. */
static pk_ref spell_out(pk_ir *ir, pk_ref ref)
{
    pk_ir_operation operation = pk_ir_at(ir, ref)->operation;
    pk_ref left = pk_ir_at(ir, ref)->count > 0 ? pk_ir_operand(ir, ref, 0) : 0;
    pk_ref right = pk_ir_at(ir, ref)->count > 1 ? pk_ir_operand(ir, ref, 1) : 0;
    if (operation >= PK_IR_CHECKED_ADD && operation <= PK_IR_CHECKED_MULTIPLY) {
        operation = operation - PK_IR_CHECKED_ADD + PK_IR_ADD;
        pk_ref result = emit(ir, operation, left, right);
        emit(ir, PK_IR_GUARD, is_exact(ir, operation, left, right, result), pk_ir_operand(ir, ref, 2));
        return result;
    }
    switch (operation) {
        case PK_IR_MULTIPLY_HIGH:
            return high_product(ir, PK_IR_SHIFT_SIGNED, left, right);
        case PK_IR_UNSIGNED_MULTIPLY_HIGH:
            return high_product(ir, PK_IR_SHIFT_RIGHT, left, right);
        case PK_IR_SWAP_BYTES:
            return swap_bytes(ir, left);
        case PK_IR_SCALED_ADD_32:
            return emit(ir, PK_IR_ADD_32, left, with(ir, PK_IR_SHIFT_LEFT, right, pk_ir_at(ir, ref)->scale));
        default:
            return 0;
    }
}

void pk_wasm_legalise(pk_ir *ir)
{
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            ir->current = ir->order[rank];
            ir->before = ref;
            pk_ref spelt = spell_out(ir, ref);
            if (spelt != 0) {
                pk_ir_replace(ir, ref, spelt);
            }
        }
    }
}
