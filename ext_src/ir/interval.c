#include "ir/interval.h"

#include "ir/fold.h"

pk_interval pk_interval_of_checked(pk_ir_operation operation, pk_interval left, pk_interval right,
                                   bool *may_overflow)
{
    pk_interval result = {INT64_MAX, INT64_MIN};
    *may_overflow = false;
    for (int corner = 0; corner < 4; corner++) {
        int64_t a = corner & 1 ? left.most : left.least;
        int64_t b = corner & 2 ? right.most : right.least;
        int64_t value;
        if (!pk_ir_compute_checked(operation, a, b, &value)) {
            bool is_negative = operation == PK_IR_CHECKED_MULTIPLY ? (a < 0) != (b < 0) : a < 0;
            value = is_negative ? INT64_MIN : INT64_MAX;
            *may_overflow = true;
        }
        result = pk_interval_union(result, (pk_interval){value, value});
    }
    return result;
}

static pk_interval of_wrapping(pk_ir_operation checked, pk_interval left, pk_interval right)
{
    bool may_overflow;
    pk_interval result = pk_interval_of_checked(checked, left, right, &may_overflow);
    return may_overflow ? PK_ANY_INTEGER : result;
}

static pk_interval of_bits(pk_ir_operation operation, pk_interval left, pk_interval right)
{
    if (operation == PK_IR_AND && (left.least >= 0 || right.least >= 0)) {
        bool is_left_tighter = right.least < 0 || (left.least >= 0 && left.most < right.most);
        return (pk_interval){0, is_left_tighter ? left.most : right.most};
    }
    /* No bit above the highest of either side can differ from the sign. */
    int64_t most = (left.most > 0 ? left.most : 0) | (right.most > 0 ? right.most : 0) |
                   (left.least < 0 ? ~left.least : 0) | (right.least < 0 ? ~right.least : 0);
    for (int shift = 1; shift < 64; shift *= 2) {
        most |= most >> shift;
    }
    return (pk_interval){left.least >= 0 && right.least >= 0 ? 0 : ~most, most};
}

static pk_interval of_shift(pk_ir_operation operation, pk_interval value, pk_interval count)
{
    if (count.least < 0 || count.most > 63) {
        count = (pk_interval){0, 63};
    }
    if (operation == PK_IR_SHIFT_LEFT) {
        return count.most == 63
                   ? PK_ANY_INTEGER
                   : of_wrapping(PK_IR_CHECKED_MULTIPLY, value,
                                 (pk_interval){(int64_t)1 << count.least, (int64_t)1 << count.most});
    }
    if (operation == PK_IR_SHIFT_RIGHT && value.least < 0) {
        return count.least == 0 ? PK_ANY_INTEGER : (pk_interval){0, (int64_t)(UINT64_MAX >> count.least)};
    }
    return (pk_interval){value.least >> (value.least < 0 ? count.least : count.most),
                         value.most >> (value.most < 0 ? count.most : count.least)};
}

static pk_interval of_low_half(pk_interval whole)
{
    return pk_interval_is_32_bits(whole) ? whole : (pk_interval){0, UINT32_MAX};
}

static pk_interval of_division(pk_ir_operation operation, pk_interval left, pk_interval right)
{
    if (right.least <= 0) {
        return operation == PK_IR_REMAINDER && left.least >= 0 ? (pk_interval){0, left.most} : PK_ANY_INTEGER;
    }
    if (operation == PK_IR_DIVIDE) {
        return (pk_interval){left.least < 0 ? left.least / right.least : 0,
                             left.most > 0 ? left.most / right.least : 0};
    }
    return (pk_interval){left.least >= 0 ? 0 : 1 - right.most, right.most - 1};
}

static pk_interval of_extreme(pk_ir_operation operation, pk_interval left, pk_interval right)
{
    bool is_minimum = operation == PK_IR_MINIMUM;
    return (pk_interval){(left.least < right.least) == is_minimum ? left.least : right.least,
                         (left.most < right.most) == is_minimum ? left.most : right.most};
}

static pk_interval of_test(pk_ir_operation operation, pk_interval left, pk_interval right)
{
    if (operation == PK_IR_EQUAL || operation == PK_IR_UNEQUAL) {
        bool differ = left.most < right.least || right.most < left.least;
        return differ ? (pk_interval){operation == PK_IR_UNEQUAL, operation == PK_IR_UNEQUAL}
                      : (pk_interval){0, 1};
    }
    if ((operation == PK_IR_BELOW || operation == PK_IR_NOT_ABOVE) && (left.least < 0 || right.least < 0)) {
        return (pk_interval){0, 1};
    }
    if (operation == PK_IR_LESS || operation == PK_IR_BELOW) {
        return (pk_interval){left.most < right.least, left.least < right.most};
    }
    return (pk_interval){left.most <= right.least, left.least <= right.most};
}

static pk_interval of_leaf(const pk_instruction *instruction)
{
    static const pk_interval known[PK_IR_OPERATION_COUNT] = {
        [PK_IR_SCALED_ADD_32] = {0, UINT32_MAX},
        [PK_IR_SHIFT_SIGNED_32] = {0, UINT32_MAX},
        [PK_IR_EXTEND_SIGN] = {INT32_MIN, INT32_MAX},
        [PK_IR_ROTATE_LEFT_32] = {0, UINT32_MAX},
        [PK_IR_COUNT_ONES] = {0, 64},
        [PK_IR_TRAILING_ZEROS] = {0, 64},
        [PK_IR_LEADING_ZEROS] = {0, 64},
        [PK_IR_FLOAT_EQUAL] = {0, 1},
        [PK_IR_FLOAT_LESS] = {0, 1},
        [PK_IR_FLOAT_AT_MOST] = {0, 1},
        [PK_IR_LESS_32] = {0, 1},
        [PK_IR_AT_MOST_32] = {0, 1},
        [PK_IR_TO_BITS32] = {0, UINT32_MAX},
        [PK_IR_LOAD_U8] = {0, UINT8_MAX},
        [PK_IR_LOAD_I8] = {INT8_MIN, INT8_MAX},
        [PK_IR_LOAD_U16] = {0, UINT16_MAX},
        [PK_IR_LOAD_I16] = {INT16_MIN, INT16_MAX},
        [PK_IR_LOAD_U32] = {0, UINT32_MAX},
        [PK_IR_LOAD_I32] = {INT32_MIN, INT32_MAX},
    };
    if (instruction->bits != 0) {
        return (pk_interval){0, (int64_t)(((uint64_t)1 << instruction->bits) - 1)};
    }
    return known[instruction->operation].most != 0 ? known[instruction->operation] : PK_ANY_INTEGER;
}

pk_interval pk_interval_of(const pk_instruction *instruction, const pk_interval operands[3])
{
    pk_ir_operation operation = instruction->operation;
    bool may_overflow;
    switch (operation) {
        case PK_IR_CONSTANT:
            return (pk_interval){instruction->immediate, instruction->immediate};
        case PK_IR_AFTER:
            return operands[0];
        case PK_IR_ADD:
        case PK_IR_SUBTRACT:
        case PK_IR_MULTIPLY:
            return of_wrapping(operation - PK_IR_ADD + PK_IR_CHECKED_ADD, operands[0], operands[1]);
        case PK_IR_CHECKED_ADD:
        case PK_IR_CHECKED_SUBTRACT:
        case PK_IR_CHECKED_MULTIPLY:
            return pk_interval_of_checked(operation, operands[0], operands[1], &may_overflow);
        case PK_IR_DIVIDE:
        case PK_IR_REMAINDER:
            return of_division(operation, operands[0], operands[1]);
        case PK_IR_AND:
        case PK_IR_OR:
        case PK_IR_XOR:
            return of_bits(operation, operands[0], operands[1]);
        case PK_IR_SHIFT_LEFT:
        case PK_IR_SHIFT_RIGHT:
        case PK_IR_SHIFT_SIGNED:
            return of_shift(operation, operands[0], operands[1]);
        case PK_IR_ADD_32:
        case PK_IR_SUBTRACT_32:
        case PK_IR_MULTIPLY_32:
            return of_low_half(
                of_wrapping(operation - PK_IR_ADD_32 + PK_IR_CHECKED_ADD, operands[0], operands[1]));
        case PK_IR_SHIFT_LEFT_32:
            return of_low_half(operands[1].least >= 0 && operands[1].most < 32
                                   ? of_shift(PK_IR_SHIFT_LEFT, operands[0], operands[1])
                                   : PK_ANY_INTEGER);
        case PK_IR_SHIFT_RIGHT_32:
            return operands[1].least == operands[1].most
                       ? (pk_interval){0, UINT32_MAX >> (operands[1].least & 31)}
                       : (pk_interval){0, UINT32_MAX};
        case PK_IR_MINIMUM:
        case PK_IR_MAXIMUM:
            return of_extreme(operation, operands[0], operands[1]);
        case PK_IR_SELECT:
            return pk_interval_union(operands[1], operands[2]);
        default:
            return operation >= PK_IR_EQUAL && operation <= PK_IR_NOT_ABOVE
                       ? of_test(operation, operands[0], operands[1])
                       : of_leaf(instruction);
    }
}

pk_interval pk_interval_by_shape(const pk_ir *ir, pk_ref ref, int depth)
{
    pk_interval operands[3] = {PK_ANY_INTEGER, PK_ANY_INTEGER, PK_ANY_INTEGER};
    bool has_inputs = depth > 0 && !pk_ir_is_phi(ir, ref) && !pk_ir_has(ir, ref, PK_IR_LOADS | PK_IR_CALLS);
    for (uint32_t i = 0; has_inputs && i < pk_ir_at(ir, ref)->count && i < 3; i++) {
        if (pk_ir_type(ir, pk_ir_operand(ir, ref, i)) == 'i') {
            operands[i] = pk_interval_by_shape(ir, pk_ir_operand(ir, ref, i), depth - 1);
        }
    }
    return pk_interval_of(pk_ir_at(ir, ref), operands);
}
