/* Arithmetic, bits and casts. */
#include "compile/translate/opcodes.h"

#include <math.h>

#define LARGEST_EXACT ((int64_t)1 << 53)

pk_ref pk_safe_divisor(pk_translator *t, pk_ref divisor)
{
    return pk_guarded(t, pk_emit(t, PK_IR_BELOW, pk_number(t, 1), pk_emit_with(t, PK_IR_ADD, divisor, 1)),
                      PK_BECAUSE_RANGE, divisor);
}

static pk_ref shift_count(pk_translator *t, pk_ref count)
{
    return pk_guarded(t, pk_emit_with(t, PK_IR_BELOW, count, 64), PK_BECAUSE_RANGE, count);
}

static pk_php_value on_integers(pk_translator *t, uint8_t opcode, pk_ref left, pk_ref right)
{
    int64_t base;
    int64_t exponent;
    switch (opcode) {
        case ZEND_ADD:
        case ZEND_SUB:
        case ZEND_MUL:
            return pk_int_value(pk_checked(t, PK_IR_CHECKED_ADD + (opcode - ZEND_ADD), left, right));
        case ZEND_MOD:
            return pk_int_value(pk_emit(t, PK_IR_REMAINDER, left, pk_safe_divisor(t, right)));
        case ZEND_SL:
        case ZEND_SR:
            return pk_int_value(pk_emit(t, opcode == ZEND_SL ? PK_IR_SHIFT_LEFT : PK_IR_SHIFT_SIGNED, left,
                                        shift_count(t, right)));
        case ZEND_BW_OR:
        case ZEND_BW_AND:
        case ZEND_BW_XOR:
            return pk_int_value(pk_emit(t,
                                        opcode == ZEND_BW_OR    ? PK_IR_OR
                                        : opcode == ZEND_BW_AND ? PK_IR_AND
                                                                : PK_IR_XOR,
                                        left, right));
        case ZEND_SPACESHIP:
            return pk_int_value(pk_emit(t, PK_IR_SUBTRACT, pk_emit(t, PK_IR_LESS, right, left),
                                        pk_emit(t, PK_IR_LESS, left, right)));
        case ZEND_POW:
            if (pk_ir_is_constant(t->ir, left, &base) && base == 2) {
                return pk_int_value(
                    pk_emit(t, PK_IR_SHIFT_LEFT, pk_number(t, 1),
                            pk_guarded(t, pk_emit_with(t, PK_IR_BELOW, right, 63), PK_BECAUSE_RANGE, right)));
            }
            if (!pk_ir_is_constant(t->ir, right, &exponent) || exponent < 1 || exponent > 4) {
                return PK_UNUSABLE;
            }
            for (right = left; exponent > 1; exponent--) {
                right = pk_checked(t, PK_IR_CHECKED_MULTIPLY, right, left);
            }
            return pk_int_value(right);
        default:
            return PK_UNUSABLE;
    }
}

static pk_php_value on_floats(pk_translator *t, uint8_t opcode, pk_ref left, pk_ref right)
{
    if (opcode == ZEND_DIV || opcode == ZEND_POW) {
        /* A negative power of zero is deprecated since PHP 8.4. */
        pk_ref is_zero =
            pk_emit(t, PK_IR_FLOAT_EQUAL, opcode == ZEND_DIV ? right : left, pk_real_number(t, 0));
        pk_ref is_negative =
            opcode == ZEND_DIV ? pk_number(t, 1) : pk_emit(t, PK_IR_FLOAT_LESS, right, pk_real_number(t, 0));
        pk_guard(t, pk_not(t, opcode == ZEND_DIV ? is_zero : pk_emit(t, PK_IR_AND, is_zero, is_negative)),
                 PK_BECAUSE_RANGE);
    }
    if (opcode == ZEND_POW) {
        return pk_float_value(PK_CALL(t, PK_HELPER_POW, left, right));
    }
    return opcode >= ZEND_ADD && opcode <= ZEND_DIV
               ? pk_float_value(pk_emit(t, PK_IR_FLOAT_ADD + (opcode - ZEND_ADD), left, right))
               : PK_UNUSABLE;
}

static void require_exact_as_float(pk_translator *t, pk_ref integer)
{
    pk_guard(t,
             pk_emit_with(t, PK_IR_NOT_ABOVE, pk_emit_with(t, PK_IR_ADD, integer, LARGEST_EXACT),
                          2 * LARGEST_EXACT),
             PK_BECAUSE_RANGE);
}

/* PHP gives an int if both are ints and nothing remains. Up to 2^53, the quotient of floats tells both. */
static pk_php_value divide(pk_translator *t, pk_ref are_ints, pk_ref dividend, pk_ref divisor, pk_ref real)
{
    require_exact_as_float(t, dividend);
    require_exact_as_float(t, divisor);
    pk_ref quotient = pk_emit(t, PK_IR_TO_INTEGER, real, 0);
    pk_ref is_whole = pk_emit(t, PK_IR_EQUAL, pk_emit(t, PK_IR_MULTIPLY, quotient, divisor), dividend);
    int64_t known;
    /* An int has no negative zero, and adding zero removes it. */
    pk_ref unsigned_zero = pk_emit(t, PK_IR_FLOAT_ADD, real, pk_real_number(t, 0));
    bool is_sure = pk_ir_is_constant(t->ir, are_ints, &known);
    return pk_int_or_float(t, pk_emit(t, PK_IR_AND, are_ints, is_whole), quotient,
                           is_sure ? unsigned_zero : pk_select(t, are_ints, unsigned_zero, real));
}

pk_php_value pk_compute(pk_translator *t, uint8_t opcode, const pk_php_value *left, const pk_php_value *right)
{
    if (!pk_is_number(left) || !pk_is_number(right)) {
        return PK_UNUSABLE;
    }
    if (left->form == PK_DOUBLE || right->form == PK_DOUBLE) {
        return on_floats(t, opcode, pk_as_float(t, left), pk_as_float(t, right));
    }
    if (left->form == PK_INT && right->form == PK_INT && opcode != ZEND_DIV) {
        return on_integers(t, opcode, left->payload, right->payload);
    }
    pk_ref are_ints = pk_emit(t, PK_IR_AND, pk_is_int(t, left), pk_is_int(t, right));
    if (opcode < ZEND_ADD || opcode > ZEND_DIV) {
        pk_guard(t, are_ints, PK_BECAUSE_TYPE);
        return on_integers(t, opcode, left->payload, right->payload);
    }
    /* Either may be a float, so both results are worked out. */
    pk_ref first = pk_select(t, are_ints, left->payload, pk_number(t, 1));
    pk_ref second = pk_select(t, are_ints, right->payload, pk_number(t, 1));
    pk_ref real = on_floats(t, opcode, pk_as_float(t, left), pk_as_float(t, right)).payload;
    if (opcode == ZEND_DIV) {
        return divide(t, are_ints, first, second, real);
    }
    pk_ref integer = on_integers(t, opcode, first, second).payload;
    return pk_int_or_float(t, are_ints, integer,
                           pk_select(t, are_ints, pk_emit(t, PK_IR_TO_FLOAT, integer, 0), real));
}

pk_php_value pk_as_operand(pk_translator *t, const pk_php_value *value)
{
    if (pk_is_text(value)) {
        pk_ref integer = PK_CALL(t, PK_HELPER_INTEGER_IN_STRING, pk_payload_of(t, value));
        pk_guard(t, pk_emit_with(t, PK_IR_UNEQUAL, integer, INT64_MIN), PK_BECAUSE_TYPE);
        return pk_int_value(integer);
    }
    const pk_type_set whole = MAY_BE_NULL | MAY_BE_BOOL | MAY_BE_LONG;
    if (value->form == PK_STALE || pk_is_number(value) || (value->types & ~(whole | MAY_BE_DOUBLE))) {
        return *value;
    }
    pk_ref is_true = pk_emit_with(t, PK_IR_EQUAL, pk_tag_of(t, value), IS_TRUE);
    pk_ref integer = pk_select(t, pk_has_type(t, value, MAY_BE_LONG), pk_payload_of(t, value), is_true);
    if (!(value->types & MAY_BE_DOUBLE)) {
        return pk_int_value(integer);
    }
    pk_ref is_float = pk_has_type(t, value, MAY_BE_DOUBLE);
    return pk_int_or_float(t, pk_not(t, is_float), integer,
                           pk_select(t, is_float, pk_emit(t, PK_IR_FROM_BITS, value->payload, 0),
                                     pk_emit(t, PK_IR_TO_FLOAT, integer, 0)));
}

/* `|`, `&` and `^`. Where one has a single byte, so nearly always has the other. */
static pk_php_value on_strings(pk_translator *t, uint8_t opcode, const pk_php_value *left,
                               const pk_php_value *right)
{
    if (left->form == PK_STRING && right->form == PK_STRING) {
        return pk_string_value(
            t, PK_CALL(t, PK_HELPER_COMBINE_STRINGS, left->payload, right->payload, pk_number(t, opcode)));
    }
    pk_ref first = pk_require_char(t, left).payload;
    return pk_char_value(on_integers(t, opcode, first, pk_require_char(t, right).payload).payload);
}

bool pk_translate_binary(pk_translator *t)
{
    uint8_t opcode = t->op->opcode;
    pk_php_value left = pk_read(t, PK_OP1);
    pk_php_value right = pk_read(t, PK_OP2);
    if (pk_is_text(&left) && pk_is_text(&right) &&
        (opcode == ZEND_BW_OR || opcode == ZEND_BW_AND || opcode == ZEND_BW_XOR)) {
        return pk_conclude(t, on_strings(t, opcode, &left, &right));
    }
    left = pk_as_operand(t, &left);
    right = pk_as_operand(t, &right);
    return pk_conclude(t, pk_compute(t, opcode, &left, &right));
}

bool pk_translate_bitwise_not(pk_translator *t)
{
    pk_php_value value = pk_read(t, PK_OP1);
    return value.form == PK_INT &&
           pk_conclude(t, pk_int_value(pk_emit_with(t, PK_IR_XOR, value.payload, -1)));
}

pk_php_value pk_to_int(pk_translator *t, const pk_php_value *value)
{
    if (value->form == PK_INT || value->form == PK_BOOL) {
        return pk_int_value(value->payload);
    }
    if (value->form == PK_CHAR) {
        pk_ref digit = pk_emit_with(t, PK_IR_ADD, value->payload, -'0');
        return pk_int_value(pk_select(t, pk_emit_with(t, PK_IR_BELOW, digit, 10), digit, pk_number(t, 0)));
    }
    if (!pk_is_number(value)) {
        pk_php_value integer = pk_as_operand(t, value);
        return integer.form == PK_INT ? integer : PK_UNUSABLE;
    }
    /* Out of range, CPUs give one of the two extremes, or for a NaN perhaps 0. */
    pk_ref real = pk_as_float(t, value);
    pk_ref truncated = pk_emit(t, PK_IR_TO_INTEGER, real, 0);
    pk_guard(t, pk_emit(t, PK_IR_FLOAT_LESS, real, pk_real_number(t, 0x1p63)), PK_BECAUSE_RANGE);
    pk_guard(t, pk_emit_with(t, PK_IR_UNEQUAL, truncated, INT64_MIN), PK_BECAUSE_RANGE);
    return pk_int_value(pk_select(t, pk_is_int(t, value), pk_payload_of(t, value), truncated));
}

bool pk_translate_cast(pk_translator *t)
{
    pk_php_value value = pk_read(t, PK_OP1);
    switch (t->op->extended_value) {
        case IS_LONG:
            return pk_conclude(t, pk_to_int(t, &value));
        case IS_DOUBLE:
            value = value.form == PK_BOOL ? pk_int_value(value.payload) : value;
            return pk_is_number(&value) && pk_conclude(t, pk_float_value(pk_as_float(t, &value)));
        case IS_STRING:
            if (value.form == PK_INT) {
                return pk_conclude(t, pk_string_value(t, PK_CALL(t, PK_HELPER_MAKE_DIGITS, value.payload)));
            }
            return pk_is_text(&value) && pk_translate_copy(t);
        default:
            return false;
    }
}
