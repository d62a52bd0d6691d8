/* PHP's operators and casts. Where PHP would change an int to a float, warn or throw, a guard fails. */
#include "export/exporter.h"

#define MAX_EXPONENT 63

static pk_typed as_bool(pk_ref ref)
{
    return (pk_typed){PK_IS_BOOL, ref, 0};
}

static pk_typed as_int(pk_ref ref)
{
    return (pk_typed){PK_IS_INT, ref, 0};
}

static pk_ref checked(pk_exporter *e, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    return pk_ir_emit(&e->ir, operation, left, right,
                      pk_error(e, 0, "An int has overflowed, and PHP would go on with a float"));
}

pk_ref pk_divide_ints(pk_exporter *e, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    bool is_remainder = operation == PK_IR_REMAINDER || operation == PK_IR_UNSIGNED_REMAINDER;
    pk_ref guard = pk_check(e, pk_with(e, PK_IR_UNEQUAL, right, 0),
                            pk_error(e, 0, "%s by zero", is_remainder ? "Modulo" : "Division"));
    /* The IR does not divide by -1. */
    if (operation == PK_IR_DIVIDE || operation == PK_IR_REMAINDER) {
        pk_ref negates = pk_with(e, PK_IR_EQUAL, right, -1);
        right = pk_ir_choose(&e->ir, negates, pk_int(e, 1), right);
        if (!is_remainder) {
            pk_ref overflows = pk_binary(e, PK_IR_AND, negates, pk_with(e, PK_IR_EQUAL, left, INT64_MIN));
            pk_check(e, pk_with(e, PK_IR_EQUAL, overflows, 0),
                     pk_error(e, 0, "Division of PHP_INT_MIN by -1 is not an integer"));
            left = pk_ir_choose(&e->ir, negates, pk_binary(e, PK_IR_SUBTRACT, pk_int(e, 0), left), left);
        }
    }
    return pk_binary(e, operation, left, pk_binary(e, PK_IR_AFTER, right, guard));
}

pk_ref pk_shift(pk_exporter *e, pk_ir_operation operation, pk_ref value, pk_ref count)
{
    pk_check(e, pk_binary(e, PK_IR_AT_MOST, pk_int(e, 0), count),
             pk_error(e, 0, "Bit shift by negative number"));
    if (operation == PK_IR_SHIFT_SIGNED) {
        return pk_binary(e, operation, value, pk_with(e, PK_IR_MINIMUM, count, 63));
    }
    pk_ref shifted = pk_binary(e, operation, value, pk_with(e, PK_IR_AND, count, 63));
    return pk_ir_choose(&e->ir, pk_with(e, PK_IR_LESS, count, 64), shifted, pk_int(e, 0));
}

static pk_ref is_not_zero(pk_exporter *e, pk_ref real)
{
    return pk_with(e, PK_IR_EQUAL, pk_binary(e, PK_IR_FLOAT_EQUAL, real, pk_real(e, 0)), 0);
}

static pk_typed divide(pk_exporter *e, pk_typed left, pk_typed right, bool are_ints)
{
    pk_ref dividend = pk_expect(e, left, PK_IS_FLOAT);
    pk_ref divisor = pk_expect(e, right, PK_IS_FLOAT);
    pk_check(e, is_not_zero(e, divisor), pk_error(e, 0, "Division by zero"));
    pk_ref quotient = pk_binary(e, PK_IR_FLOAT_DIVIDE, dividend, divisor);
    if (!are_ints) {
        return (pk_typed){PK_IS_FLOAT, quotient, 0};
    }
    /* With no remainder PHP divides the ints, which differs for large ones and for 0. */
    pk_ref whole = pk_divide_ints(e, PK_IR_DIVIDE, left.ref, right.ref);
    pk_ref is_exact = pk_binary(e, PK_IR_EQUAL, pk_binary(e, PK_IR_MULTIPLY, whole, right.ref), left.ref);
    return (pk_typed){PK_IS_QUOTIENT,
                      pk_ir_choose(&e->ir, is_exact, pk_unary(e, PK_IR_TO_FLOAT, whole), quotient), 0};
}

static pk_typed power(pk_exporter *e, pk_typed base, pk_typed exponent)
{
    int64_t count;
    if (base.type != PK_IS_INT || exponent.type != PK_IS_INT ||
        !pk_ir_is_constant(&e->ir, exponent.ref, &count) || count < 0 || count > MAX_EXPONENT) {
        pk_refuse(
            e, "** can be exported only for an int and a small constant: write $x * $x, 1 << $n or sqrt($x)");
    }
    pk_ref result = pk_int(e, 1);
    for (; count > 0; count--) {
        result = checked(e, PK_IR_CHECKED_MULTIPLY, result, base.ref);
    }
    return as_int(result);
}

/* Whether both are ints. Otherwise one is a float, and the other can become one. */
static bool require_numbers(pk_exporter *e, pk_typed left, pk_typed right)
{
    bool are_ints = left.type != PK_IS_FLOAT && right.type != PK_IS_FLOAT;
    pk_expect(e, left, are_ints ? PK_IS_INT : PK_IS_FLOAT);
    pk_expect(e, right, are_ints ? PK_IS_INT : PK_IS_FLOAT);
    return are_ints;
}

/* `order` is EQUAL, LESS or AT_MOST. */
static pk_ref compare(pk_exporter *e, pk_ir_operation order, bool is_exact, pk_typed left, pk_typed right)
{
    if (left.type == PK_IS_STRING && right.type == PK_IS_STRING) {
        return pk_order_strings(e, order, is_exact, left, right);
    }
    if (left.type == right.type && (left.type == PK_IS_BOOL || (left.type >= PK_IS_ARRAY && is_exact))) {
        return pk_binary(e, order, left.ref, right.ref);
    }
    if (require_numbers(e, left, right)) {
        return pk_binary(e, order, left.ref, right.ref);
    }
    if (is_exact && left.type != right.type) {
        pk_refuse(e, "an int is never identical to a float: write 0.0 for 0, or use ==");
    }
    pk_ref first = pk_expect(e, left, PK_IS_FLOAT);
    return pk_binary(e,
                     order == PK_IR_EQUAL  ? PK_IR_FLOAT_EQUAL
                     : order == PK_IR_LESS ? PK_IR_FLOAT_LESS
                                           : PK_IR_FLOAT_AT_MOST,
                     first, pk_expect(e, right, PK_IS_FLOAT));
}

static pk_typed compute(pk_exporter *e, uint32_t opcode, pk_typed left, pk_typed right)
{
    PK_ASSERT_ORDER(PK_IN_ROW_4(ZEND_ADD, ZEND_SUB, ZEND_MUL, ZEND_DIV));
    bool are_ints = require_numbers(e, left, right);
    if (opcode == ZEND_DIV) {
        return divide(e, left, right, are_ints);
    }
    if (are_ints) {
        return as_int(checked(e, PK_IR_CHECKED_ADD + (opcode - ZEND_ADD), left.ref, right.ref));
    }
    pk_ref first = pk_expect(e, left, PK_IS_FLOAT);
    return (pk_typed){
        PK_IS_FLOAT,
        pk_binary(e, PK_IR_FLOAT_ADD + (opcode - ZEND_ADD), first, pk_expect(e, right, PK_IS_FLOAT)), 0};
}

static pk_ref compute_bits(pk_exporter *e, uint32_t opcode, pk_ref left, pk_ref right)
{
    switch (opcode) {
        case ZEND_MOD:
            return pk_divide_ints(e, PK_IR_REMAINDER, left, right);
        case ZEND_SL:
        case ZEND_SR:
            return pk_shift(e, opcode == ZEND_SL ? PK_IR_SHIFT_LEFT : PK_IR_SHIFT_SIGNED, left, right);
        default:
            return pk_binary(e,
                             opcode == ZEND_BW_AND  ? PK_IR_AND
                             : opcode == ZEND_BW_OR ? PK_IR_OR
                                                    : PK_IR_XOR,
                             left, right);
    }
}

pk_typed pk_operate(pk_exporter *e, uint32_t opcode, pk_typed left, pk_typed right)
{
    bool is_exact = opcode == ZEND_IS_IDENTICAL || opcode == ZEND_IS_NOT_IDENTICAL;
    switch (opcode) {
        case ZEND_ADD:
        case ZEND_SUB:
        case ZEND_MUL:
        case ZEND_DIV:
            return compute(e, opcode, left, right);
        case ZEND_POW:
            return power(e, left, right);
        case ZEND_BOOL_XOR:
            left = as_bool(pk_as_condition(e, left));
            return as_bool(pk_binary(e, PK_IR_UNEQUAL, left.ref, pk_as_condition(e, right)));
        case ZEND_IS_IDENTICAL:
        case ZEND_IS_EQUAL:
            return as_bool(compare(e, PK_IR_EQUAL, is_exact, left, right));
        case ZEND_IS_NOT_IDENTICAL:
        case ZEND_IS_NOT_EQUAL:
            return as_bool(pk_with(e, PK_IR_EQUAL, compare(e, PK_IR_EQUAL, is_exact, left, right), 0));
        case ZEND_IS_SMALLER:
        case ZEND_IS_SMALLER_OR_EQUAL:
            return as_bool(
                compare(e, opcode == ZEND_IS_SMALLER ? PK_IR_LESS : PK_IR_AT_MOST, false, left, right));
        case ZEND_SPACESHIP: {
            pk_ref is_above = pk_with(e, PK_IR_EQUAL, compare(e, PK_IR_AT_MOST, false, left, right), 0);
            return as_int(pk_binary(e, PK_IR_SUBTRACT, is_above, compare(e, PK_IR_LESS, false, left, right)));
        }
        default: {
            pk_ref first = pk_expect(e, left, PK_IS_INT);
            return as_int(compute_bits(e, opcode, first, pk_expect(e, right, PK_IS_INT)));
        }
    }
}

pk_ref pk_as_condition(pk_exporter *e, pk_typed value)
{
    switch (value.type) {
        case PK_IS_NEVER:
            return pk_int(e, false);
        case PK_IS_INT:
            return pk_with(e, PK_IR_UNEQUAL, value.ref, 0);
        case PK_IS_QUOTIENT:
        case PK_IS_FLOAT:
            /* PHP 8.5 warns of it. */
            pk_check(e, pk_binary(e, PK_IR_FLOAT_EQUAL, value.ref, value.ref),
                     pk_error(e, 0, "A NAN is used as a bool"));
            return is_not_zero(e, value.ref);
        case PK_IS_STRING: {
            pk_ref is_zero =
                pk_order_strings(e, PK_IR_EQUAL, true, value, (pk_typed){PK_IS_STRING, 0, pk_int(e, '0')});
            return pk_binary(e, PK_IR_LESS, is_zero, pk_with(e, PK_IR_UNEQUAL, pk_length_of(e, value), 0));
        }
        default:
            return pk_expect(e, value, PK_IS_BOOL);
    }
}

pk_typed pk_cast(pk_exporter *e, pk_typed value, pk_static_type type)
{
    if (type == PK_IS_BOOL) {
        return as_bool(pk_as_condition(e, value));
    }
    if (value.type == PK_IS_BOOL && type != PK_IS_STRING) {
        value.type = PK_IS_INT;
    }
    if (value.type == type) {
        return value;
    }
    if (value.type == PK_IS_FLOAT && type == PK_IS_INT) {
        pk_ref error = pk_error(e, 0, "A float is no number that an int can hold");
        pk_check(e, pk_binary(e, PK_IR_FLOAT_AT_MOST, pk_real(e, -0x1p63), value.ref), error);
        pk_check(e, pk_binary(e, PK_IR_FLOAT_LESS, value.ref, pk_real(e, 0x1p63)), error);
        return as_int(pk_unary(e, PK_IR_TO_INTEGER, value.ref));
    }
    if (value.type == PK_IS_INT && type == PK_IS_STRING) {
        return pk_call_built_in(e, "decimal", value.ref, 0);
    }
    if (value.type != PK_IS_QUOTIENT && (value.type != PK_IS_INT || type != PK_IS_FLOAT)) {
        pk_refuse(e,
                  "%s cannot be converted to this type in a module: use ord(), chr() or unpack() between "
                  "numbers and strings",
                  pk_static_type_name(value.type));
    }
    return (pk_typed){type, pk_expect(e, value, type), 0};
}
