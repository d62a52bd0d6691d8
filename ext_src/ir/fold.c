#include "ir/fold.h"

#include "core/access.h"

bool pk_ir_compute_checked(pk_ir_operation operation, int64_t left, int64_t right, int64_t *result)
{
    if (operation == PK_IR_CHECKED_ADD) {
        *result = (int64_t)((uint64_t)left + (uint64_t)right);
        return ((left ^ *result) & (right ^ *result)) >= 0;
    }
    if (operation == PK_IR_CHECKED_SUBTRACT) {
        *result = (int64_t)((uint64_t)left - (uint64_t)right);
        return ((left ^ right) & (left ^ *result)) >= 0;
    }
    *result = (int64_t)((uint64_t)left * (uint64_t)right);
    return left == 0 || (left == -1 ? right != INT64_MIN : *result / left == right);
}

void pk_ir_drop_check(pk_ir *ir, pk_ref ref)
{
    pk_instruction *instruction = pk_ir_at(ir, ref);
    instruction->operation = instruction->operation - PK_IR_CHECKED_ADD + PK_IR_ADD;
    instruction->count = 2;
}

/* Returns false for an operation that is left to run. */
static bool compute(pk_ir_operation operation, int64_t left, int64_t right, int64_t *result)
{
    uint64_t a = (uint64_t)left;
    uint64_t b = (uint64_t)right;
    if (operation >= PK_IR_CHECKED_ADD && operation <= PK_IR_CHECKED_MULTIPLY) {
        return pk_ir_compute_checked(operation, left, right, result);
    }
    if (operation == PK_IR_DIVIDE || operation == PK_IR_REMAINDER) {
        *result = right == 0 || right == -1 ? 0 : operation == PK_IR_DIVIDE ? left / right : left % right;
        return true;
    }
    switch (operation) {
#define GIVES(name, value)          \
    case PK_IR_##name:              \
        *result = (int64_t)(value); \
        return true
        GIVES(ADD, a + b);
        GIVES(SUBTRACT, a - b);
        GIVES(MULTIPLY, a * b);
        GIVES(AND, a & b);
        GIVES(OR, a | b);
        GIVES(XOR, a ^ b);
        GIVES(SHIFT_LEFT, a << b % 64);
        GIVES(SHIFT_RIGHT, a >> b % 64);
        GIVES(SHIFT_SIGNED, left >> b % 64);
        GIVES(ADD_32, (uint32_t)(a + b));
        GIVES(SUBTRACT_32, (uint32_t)(a - b));
        GIVES(MINIMUM, left < right ? left : right);
        GIVES(MAXIMUM, left < right ? right : left);
        GIVES(EQUAL, a == b);
        GIVES(UNEQUAL, a != b);
        GIVES(LESS, left < right);
        GIVES(AT_MOST, left <= right);
        GIVES(BELOW, a < b);
        GIVES(NOT_ABOVE, a <= b);
#undef GIVES
        default:
            return false;
    }
}

static pk_ref rewrite(pk_ir *ir, pk_ref ref, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    pk_instruction *instruction = pk_ir_at(ir, ref);
    instruction->operation = operation;
    instruction->operands[0] = left;
    instruction->operands[1] = right;
    pk_ir_check_stack(ir);
    return pk_ir_fold(ir, ref);
}

/* Whether a value is `operation` of another and a constant. */
static bool has_constant(const pk_ir *ir, pk_ref ref, pk_ir_operation operation, int64_t *constant)
{
    return pk_ir_is(ir, ref, operation) && pk_ir_is_constant(ir, pk_ir_operand(ir, ref, 1), constant);
}

/* `test == 0`, for a comparison of integers. */
static pk_ref negate(pk_ir *ir, pk_ref ref, pk_ref test)
{
    static const uint8_t opposites[PK_IR_OPERATION_COUNT] = {
        [PK_IR_EQUAL] = PK_IR_UNEQUAL,      [PK_IR_UNEQUAL] = PK_IR_EQUAL,
        [PK_IR_LESS] = PK_IR_AT_MOST,       [PK_IR_AT_MOST] = PK_IR_LESS,
        [PK_IR_BELOW] = PK_IR_NOT_ABOVE,    [PK_IR_NOT_ABOVE] = PK_IR_BELOW,
        [PK_IR_LESS_32] = PK_IR_AT_MOST_32, [PK_IR_AT_MOST_32] = PK_IR_LESS_32,
    };
    uint8_t operation = pk_ir_at(ir, test)->operation;
    return opposites[operation] == 0 ? 0
                                     : rewrite(ir, ref, opposites[operation], pk_ir_operand(ir, test, 1),
                                               pk_ir_operand(ir, test, 0));
}

/* Which of two constants a select gives, as the type of a nullable number, says the same as its condition. */
static pk_ref compare_choice(pk_ir *ir, pk_ref ref, pk_ref select, int64_t value)
{
    int64_t if_true;
    int64_t if_false;
    if (!pk_ir_is_constant(ir, pk_ir_operand(ir, select, 1), &if_true) ||
        !pk_ir_is_constant(ir, pk_ir_operand(ir, select, 2), &if_false) ||
        (if_true == value) == (if_false == value)) {
        return 0;
    }
    bool follows = pk_ir_is(ir, ref, PK_IR_EQUAL) == (if_true == value);
    return rewrite(ir, ref, follows ? PK_IR_UNEQUAL : PK_IR_EQUAL, pk_ir_operand(ir, select, 0),
                   pk_ir_constant(ir, 0));
}

static pk_ref fold_with_constant(pk_ir *ir, pk_ref ref, pk_ref left, int64_t right)
{
    pk_ir_operation operation = pk_ir_at(ir, ref)->operation;
    int64_t inner;
    switch (operation) {
        case PK_IR_SUBTRACT:
            return rewrite(ir, ref, PK_IR_ADD, left, pk_ir_constant(ir, (int64_t)(0 - (uint64_t)right)));
        case PK_IR_ADD:
        case PK_IR_AND:
        case PK_IR_OR:
        case PK_IR_XOR:
            if (has_constant(ir, left, operation, &inner) && compute(operation, inner, right, &inner)) {
                return rewrite(ir, ref, operation, pk_ir_operand(ir, left, 0), pk_ir_constant(ir, inner));
            }
            if (operation == PK_IR_AND && right == 0) {
                return pk_ir_constant(ir, 0);
            }
            if (operation == PK_IR_AND && right == 1 && pk_ir_has(ir, left, PK_IR_COMPARES)) {
                return left;
            }
            return right == (operation == PK_IR_AND ? -1 : 0) ? left : 0;
        case PK_IR_CHECKED_ADD:
        case PK_IR_CHECKED_SUBTRACT:
        case PK_IR_SHIFT_LEFT:
        case PK_IR_SHIFT_RIGHT:
        case PK_IR_SHIFT_SIGNED:
        case PK_IR_ROTATE_LEFT:
            return right == 0 ? left : 0;
        case PK_IR_MULTIPLY:
            if (right > 0 && (right & (right - 1)) == 0) {
                return rewrite(ir, ref, PK_IR_SHIFT_LEFT, left,
                               pk_ir_constant(ir, (int64_t)pk_trailing_zeros((uint64_t)right)));
            }
            return right == 0 ? pk_ir_constant(ir, 0) : 0;
        case PK_IR_CHECKED_MULTIPLY:
        case PK_IR_DIVIDE:
            return right == 1 ? left : 0;
        case PK_IR_EQUAL:
        case PK_IR_UNEQUAL:
            if (pk_ir_is(ir, left, PK_IR_SELECT)) {
                return compare_choice(ir, ref, left, right);
            }
            if (!pk_ir_has(ir, left, PK_IR_COMPARES) || (uint64_t)right > 1) {
                return 0;
            }
            return (operation == PK_IR_EQUAL) == (right == 1) ? left : negate(ir, ref, left);
        default:
            return 0;
    }
}

static pk_ref fold_integers(pk_ir *ir, pk_ref ref)
{
    pk_ir_operation operation = pk_ir_at(ir, ref)->operation;
    pk_ref left = pk_ir_operand(ir, ref, 0);
    pk_ref right = pk_ir_operand(ir, ref, 1);
    int64_t a;
    int64_t b;
    bool is_left_constant = pk_ir_is_constant(ir, left, &a);
    if (pk_ir_is_constant(ir, right, &b)) {
        if (!is_left_constant) {
            return fold_with_constant(ir, ref, left, b);
        }
        return compute(operation, a, b, &a) ? pk_ir_constant(ir, a) : 0;
    }
    if (is_left_constant && pk_ir_has(ir, ref, PK_IR_COMMUTES)) {
        return rewrite(ir, ref, operation, right, left);
    }
    if (left == right && pk_ir_has(ir, ref, PK_IR_COMPARES) && compute(operation, 0, 0, &a)) {
        return pk_ir_constant(ir, a);
    }
    return left == right && (operation == PK_IR_AND || operation == PK_IR_OR) ? left : 0;
}

/* Moves constants and small shifts out of the operands and into the address. */
static void fold_address(pk_ir *ir, pk_ref ref)
{
    pk_ref zero = pk_ir_constant(ir, 0);
    pk_instruction *access = pk_ir_at(ir, ref);
    const int64_t limit = 1 << 24;
    for (bool changed = true; changed && access->immediate > -limit && access->immediate < limit;) {
        pk_ref base = pk_ir_operand(ir, ref, 0);
        pk_ref index = pk_ir_operand(ir, ref, 1);
        int64_t value;
        if (has_constant(ir, base, PK_IR_ADD, &value) && value > -limit && value < limit) {
            access->operands[0] = pk_ir_operand(ir, base, 0);
            access->immediate += value;
        } else if (index != zero &&
                   (pk_ir_is_constant(ir, index, &value) || has_constant(ir, index, PK_IR_ADD, &value)) &&
                   value > -limit && value < limit) {
            access->operands[1] = pk_ir_is(ir, index, PK_IR_ADD) ? pk_ir_operand(ir, index, 0) : zero;
            access->immediate += value * (1 << access->scale);
        } else if (has_constant(ir, index, PK_IR_SHIFT_LEFT, &value) && value >= 0 &&
                   value <= 3 - access->scale) {
            access->operands[1] = pk_ir_operand(ir, index, 0);
            access->scale += (uint8_t)value;
        } else {
            changed = false;
        }
    }
    if (pk_ir_operand(ir, ref, 1) == zero) {
        access->scale = 0;
    }
}

static pk_ref fold_phi(const pk_ir *ir, pk_ref phi)
{
    pk_ref only = 0;
    for (uint32_t i = 0; i < pk_ir_at(ir, phi)->count; i++) {
        pk_ref operand = pk_ir_operand(ir, phi, i);
        if (operand != phi && only != 0 && operand != only) {
            return 0;
        }
        only = operand != phi ? operand : only;
    }
    return only;
}

static pk_ref fold_select(pk_ir *ir, pk_ref ref)
{
    pk_ref test = pk_ir_operand(ir, ref, 0);
    pk_ref if_true = pk_ir_operand(ir, ref, 1);
    pk_ref if_false = pk_ir_operand(ir, ref, 2);
    int64_t value;
    if (pk_ir_is_constant(ir, test, &value) || if_true == if_false) {
        return value != 0 ? if_true : if_false;
    }
    if (!pk_ir_is(ir, test, PK_IR_LESS) && !pk_ir_is(ir, test, PK_IR_AT_MOST)) {
        return 0;
    }
    pk_ref smaller = pk_ir_operand(ir, test, 0);
    pk_ref larger = pk_ir_operand(ir, test, 1);
    if ((smaller != if_true || larger != if_false) && (smaller != if_false || larger != if_true)) {
        return 0;
    }
    pk_ir_at(ir, ref)->count = 2;
    return rewrite(ir, ref, smaller == if_true ? PK_IR_MINIMUM : PK_IR_MAXIMUM, smaller, larger);
}

static pk_ref fold_conversion(pk_ir *ir, pk_ref ref)
{
    pk_ir_operation operation = pk_ir_at(ir, ref)->operation;
    pk_ref operand = pk_ir_operand(ir, ref, 0);
    int64_t value;
    if (operation == PK_IR_TO_FLOAT && pk_ir_is_constant(ir, operand, &value)) {
        pk_ref bits = pk_ir_constant(ir, (int64_t)pk_bits_of_double((double)value));
        pk_ir_at(ir, ref)->operation = PK_IR_FROM_BITS;
        pk_ir_at(ir, ref)->operands[0] = bits;
    }
    bool undoes = (operation == PK_IR_TO_BITS && pk_ir_is(ir, operand, PK_IR_FROM_BITS)) ||
                  (operation == PK_IR_FROM_BITS && pk_ir_is(ir, operand, PK_IR_TO_BITS));
    return undoes ? pk_ir_operand(ir, operand, 0) : 0;
}

pk_ref pk_ir_fold(pk_ir *ir, pk_ref ref)
{
    const pk_ir_description *description = &pk_ir_operations[pk_ir_at(ir, ref)->operation];
    int64_t value;
    if (description->flags & (PK_IR_LOADS | PK_IR_STORES)) {
        fold_address(ir, ref);
        return 0;
    }
    switch (pk_ir_at(ir, ref)->operation) {
        case PK_IR_PHI:
        case PK_IR_FLOAT_PHI:
        case PK_IR_VECTOR_PHI:
            return fold_phi(ir, ref);
        case PK_IR_GUARD:
            /* A guard that cannot fail becomes a constant, to which nothing stays tied. */
            return pk_ir_is_constant(ir, pk_ir_operand(ir, ref, 0), &value) && value != 0
                       ? pk_ir_constant(ir, 1)
                       : 0;
        case PK_IR_AFTER:
            return pk_ir_is_constant(ir, pk_ir_operand(ir, ref, 1), &value) ? pk_ir_operand(ir, ref, 0) : 0;
        case PK_IR_SELECT:
            return fold_select(ir, ref);
        case PK_IR_TO_FLOAT:
        case PK_IR_TO_BITS:
        case PK_IR_FROM_BITS:
            return fold_conversion(ir, ref);
        default:
            return description->operands[0] == 'i' && description->operands[1] == 'i' ? fold_integers(ir, ref)
                                                                                      : 0;
    }
}
