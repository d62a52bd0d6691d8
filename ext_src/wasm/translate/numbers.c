/* The instructions that only compute. */
#include "wasm/translate/translator.h"

#include "core/access.h"
#include "ir/idioms.h"

/* An instruction for i64 or f64 is handled under the name of its twin for 32 bits. */
#define I64_TESTS (PK_WASM_I64_EQZ - PK_WASM_I32_EQZ)
#define F64_TESTS (PK_WASM_F64_EQ - PK_WASM_F32_EQ)
#define I64_ARITHMETIC (PK_WASM_I64_CLZ - PK_WASM_I32_CLZ)
#define F64_ARITHMETIC (PK_WASM_F64_ABS - PK_WASM_F32_ABS)

static pk_ref low_half(pk_wasm_translator *t, pk_ref value)
{
    return pk_wasm_with(t, PK_IR_AND, value, UINT32_MAX);
}

static pk_ref signed_of(pk_wasm_translator *t, pk_ref value)
{
    int64_t number;
    return pk_ir_is_constant(t->ir, value, &number) ? pk_wasm_number(t, (int32_t)number)
                                                    : pk_wasm_unary(t, PK_IR_EXTEND_SIGN, value);
}

static pk_ref real(pk_wasm_translator *t, double value)
{
    return pk_wasm_unary(t, PK_IR_FROM_BITS, pk_wasm_number(t, (int64_t)pk_bits_of_double(value)));
}

static pk_ref promote(pk_wasm_translator *t, pk_ref value)
{
    return pk_wasm_unary(t, PK_IR_FROM_BITS32, pk_wasm_unary(t, PK_IR_TO_BITS, value));
}

static pk_ref demote(pk_wasm_translator *t, pk_ref value)
{
    return pk_wasm_unary(t, PK_IR_FROM_BITS, pk_wasm_unary(t, PK_IR_TO_BITS32, value));
}

static pk_ref compare(pk_wasm_translator *t, pk_wasm_opcode opcode, bool is_wide, pk_ref left, pk_ref right)
{
    /* From eq to ge_u. */
    static const struct {
        uint8_t narrow;
        uint8_t wide;
        bool swaps;
    } tests[] = {
        {PK_IR_EQUAL, PK_IR_EQUAL, false},        {PK_IR_UNEQUAL, PK_IR_UNEQUAL, false},
        {PK_IR_LESS_32, PK_IR_LESS, false},       {PK_IR_BELOW, PK_IR_BELOW, false},
        {PK_IR_LESS_32, PK_IR_LESS, true},        {PK_IR_BELOW, PK_IR_BELOW, true},
        {PK_IR_AT_MOST_32, PK_IR_AT_MOST, false}, {PK_IR_NOT_ABOVE, PK_IR_NOT_ABOVE, false},
        {PK_IR_AT_MOST_32, PK_IR_AT_MOST, true},  {PK_IR_NOT_ABOVE, PK_IR_NOT_ABOVE, true},
    };
    if (opcode == PK_WASM_I32_EQZ) {
        return pk_wasm_with(t, PK_IR_EQUAL, left, 0);
    }
    size_t row = opcode - PK_WASM_I32_EQ;
    return pk_wasm_binary(t, is_wide ? tests[row].wide : tests[row].narrow, tests[row].swaps ? right : left,
                          tests[row].swaps ? left : right);
}

static pk_ref compare_floats(pk_wasm_translator *t, pk_wasm_opcode opcode, pk_ref left, pk_ref right)
{
    if (opcode <= PK_WASM_F32_NE) {
        return pk_wasm_with(t, PK_IR_EQUAL, pk_wasm_binary(t, PK_IR_FLOAT_EQUAL, left, right),
                            opcode == PK_WASM_F32_EQ);
    }
    bool swaps = opcode == PK_WASM_F32_GT || opcode == PK_WASM_F32_GE;
    return pk_wasm_binary(t, opcode <= PK_WASM_F32_GT ? PK_IR_FLOAT_LESS : PK_IR_FLOAT_AT_MOST,
                          swaps ? right : left, swaps ? left : right);
}

/* The IR counts zeros only in a value that has a 1. */
static pk_ref count_zeros(pk_wasm_translator *t, bool are_leading, bool is_wide, pk_ref value)
{
    pk_ir_operation count = are_leading ? PK_IR_LEADING_ZEROS : PK_IR_TRAILING_ZEROS;
    if (is_wide) {
        return pk_ir_count_zeros(t->ir, count, value);
    }
    if (are_leading) {
        pk_ref marked = pk_wasm_with(t, PK_IR_OR, pk_wasm_with(t, PK_IR_SHIFT_LEFT, value, 1), 1);
        return pk_wasm_with(t, PK_IR_SUBTRACT_32, pk_wasm_unary(t, count, marked), 31);
    }
    return pk_wasm_unary(t, count, pk_wasm_with(t, PK_IR_OR, value, (int64_t)1 << 32));
}

/* The IR does not divide by -1. */
static pk_ref divide_signed(pk_wasm_translator *t, bool gives_quotient, int64_t least, pk_ref left,
                            pk_ref right)
{
    pk_ref negates = pk_wasm_with(t, PK_IR_EQUAL, right, -1);
    pk_ref divisor = pk_ir_choose(t->ir, negates, pk_wasm_number(t, 1), right);
    if (!gives_quotient) {
        return pk_wasm_binary(t, PK_IR_REMAINDER, left, divisor);
    }
    pk_ref overflows = pk_wasm_binary(t, PK_IR_AND, negates, pk_wasm_with(t, PK_IR_EQUAL, left, least));
    pk_wasm_require(t, pk_wasm_with(t, PK_IR_EQUAL, overflows, 0), PK_WASM_TRAP_OVERFLOW);
    pk_ref negated = pk_wasm_binary(t, PK_IR_SUBTRACT, pk_wasm_number(t, 0), left);
    return pk_wasm_binary(t, PK_IR_DIVIDE, pk_ir_choose(t->ir, negates, negated, left), divisor);
}

static pk_ref divide(pk_wasm_translator *t, pk_wasm_opcode opcode, bool is_wide, pk_ref left, pk_ref right)
{
    bool gives_quotient = opcode <= PK_WASM_I32_DIV_U;
    pk_wasm_require(t, right, PK_WASM_TRAP_DIVISION_BY_ZERO);
    if (opcode == PK_WASM_I32_DIV_S || opcode == PK_WASM_I32_REM_S) {
        return is_wide ? divide_signed(t, gives_quotient, INT64_MIN, left, right)
                       : low_half(t, divide_signed(t, gives_quotient, INT32_MIN, signed_of(t, left),
                                                   signed_of(t, right)));
    }
    /* An i32 is never negative here, and the signed operations have a fast form for constants. */
    pk_ir_operation first = is_wide ? PK_IR_UNSIGNED_DIVIDE : PK_IR_DIVIDE;
    return pk_wasm_binary(t, first + !gives_quotient, left, right);
}

static pk_ref shift(pk_wasm_translator *t, pk_wasm_opcode opcode, bool is_wide, pk_ref value, pk_ref count)
{
    static const uint8_t narrow[] = {PK_IR_SHIFT_LEFT_32, PK_IR_SHIFT_SIGNED_32, PK_IR_SHIFT_RIGHT_32,
                                     PK_IR_ROTATE_LEFT_32, PK_IR_ROTATE_LEFT_32};
    static const uint8_t wide[] = {PK_IR_SHIFT_LEFT, PK_IR_SHIFT_SIGNED, PK_IR_SHIFT_RIGHT, PK_IR_ROTATE_LEFT,
                                   PK_IR_ROTATE_LEFT};
    if (opcode == PK_WASM_I32_ROTR) {
        count = pk_wasm_binary(t, PK_IR_SUBTRACT, pk_wasm_number(t, 0), count);
    }
    int64_t number;
    if (pk_ir_is_constant(t->ir, count, &number)) {
        count = pk_wasm_number(t, number & (is_wide ? 63 : 31));
    }
    return pk_wasm_binary(t, (is_wide ? wide : narrow)[opcode - PK_WASM_I32_SHL], value, count);
}

/* Returns 0 unless `scaled` is an index into an array of small elements. */
static pk_ref add_scaled(pk_wasm_translator *t, pk_ref base, pk_ref scaled)
{
    pk_ir *ir = t->ir;
    int64_t count;
    if (pk_ir_is(ir, base, PK_IR_CONSTANT) || !pk_ir_is(ir, scaled, PK_IR_SHIFT_LEFT_32) ||
        !pk_ir_is_constant(ir, pk_ir_operand(ir, scaled, 1), &count) || count > 3) {
        return 0;
    }
    pk_ref sum = pk_ir_new(ir, PK_IR_SCALED_ADD_32, 2, (pk_ref[]){base, pk_ir_operand(ir, scaled, 0)});
    pk_ir_at(ir, sum)->scale = (uint8_t)count;
    return pk_ir_insert(ir, sum);
}

static pk_ref add(pk_wasm_translator *t, pk_ref left, pk_ref right)
{
    pk_ref sum = add_scaled(t, left, right);
    sum = sum != 0 ? sum : add_scaled(t, right, left);
    return sum != 0 ? sum : pk_wasm_binary(t, PK_IR_ADD_32, left, right);
}

static pk_ref compute(pk_wasm_translator *t, pk_wasm_opcode opcode, bool is_wide, pk_ref left, pk_ref right)
{
    int64_t number;
    switch (opcode) {
        case PK_WASM_I32_CLZ:
        case PK_WASM_I32_CTZ:
            return count_zeros(t, opcode == PK_WASM_I32_CLZ, is_wide, left);
        case PK_WASM_I32_POPCNT:
            return pk_wasm_unary(t, PK_IR_COUNT_ONES, left);
        case PK_WASM_I32_ADD:
        case PK_WASM_I32_SUB:
        case PK_WASM_I32_MUL:
            /* With its sign, a small negative constant fits an immediate. */
            if (!is_wide && pk_ir_is_constant(t->ir, right, &number)) {
                right = signed_of(t, right);
            }
            if (!is_wide && opcode == PK_WASM_I32_ADD) {
                return add(t, left, right);
            }
            return pk_wasm_binary(t, (is_wide ? PK_IR_ADD : PK_IR_ADD_32) + (opcode - PK_WASM_I32_ADD), left,
                                  right);
        case PK_WASM_I32_AND:
            if (!is_wide && pk_ir_is_constant(t->ir, right, &number)) {
                right = signed_of(t, right);
            }
            return pk_wasm_binary(t, PK_IR_AND, left, right);
        case PK_WASM_I32_OR:
            return pk_wasm_binary(t, PK_IR_OR, left, right);
        case PK_WASM_I32_XOR:
            /* The same, but the constant need not be an immediate. */
            if (!is_wide && pk_ir_is_constant(t->ir, right, &number) && number == UINT32_MAX) {
                return pk_wasm_binary(t, PK_IR_SUBTRACT_32, right, left);
            }
            return pk_wasm_binary(t, PK_IR_XOR, left, right);
        default:
            return (opcode <= PK_WASM_I32_REM_U ? divide : shift)(t, opcode, is_wide, left, right);
    }
}

/* These must leave a NaN's other bits alone. */
static pk_ref change_sign(pk_wasm_translator *t, pk_wasm_opcode opcode, bool is_wide, pk_ref value,
                          pk_ref signer)
{
    int64_t rest = is_wide ? INT64_MAX : INT32_MAX;
    int64_t sign = is_wide ? INT64_MIN : rest + 1;
    pk_ref bits = pk_wasm_unary(t, PK_IR_TO_BITS, value);
    bits = opcode == PK_WASM_F32_NEG ? pk_wasm_with(t, PK_IR_XOR, bits, sign)
                                     : pk_wasm_with(t, PK_IR_AND, bits, rest);
    if (opcode == PK_WASM_F32_COPYSIGN) {
        bits = pk_wasm_binary(t, PK_IR_OR, bits,
                              pk_wasm_with(t, PK_IR_AND, pk_wasm_unary(t, PK_IR_TO_BITS, signer), sign));
    }
    return pk_wasm_unary(t, PK_IR_FROM_BITS, bits);
}

static pk_ref compute_float(pk_wasm_translator *t, pk_wasm_opcode opcode, bool is_wide, pk_ref left,
                            pk_ref right)
{
    static const uint8_t unary[] = {PK_IR_CEILING, PK_IR_FLOOR, PK_IR_TRUNCATE, PK_IR_NEAREST,
                                    PK_IR_SQUARE_ROOT};
    if (opcode <= PK_WASM_F32_NEG || opcode == PK_WASM_F32_COPYSIGN) {
        return change_sign(t, opcode, is_wide, left, right);
    }
    if (opcode >= PK_WASM_F32_ADD && opcode <= PK_WASM_F32_DIV) {
        return pk_wasm_binary(t, (is_wide ? PK_IR_FLOAT_ADD : PK_IR_FLOAT32_ADD) + (opcode - PK_WASM_F32_ADD),
                              left, right);
    }
    /* A double has enough digits that rounding twice changes none of these. */
    if (!is_wide) {
        left = promote(t, left);
        return demote(t, compute_float(t, opcode, true, left, right != 0 ? promote(t, right) : 0));
    }
    if (opcode <= PK_WASM_F32_SQRT) {
        return pk_wasm_unary(t, unary[opcode - PK_WASM_F32_CEIL], left);
    }
    pk_ref function = PK_WASM_ADDRESS(t, opcode == PK_WASM_F32_MIN ? pk_wasm_minimum : pk_wasm_maximum);
    return pk_wasm_emit_call(t, PK_IR_PURE_FLOAT_CALL, 3, (pk_ref[]){function, left, right});
}

/* The integers of a type, and the nearest doubles outside that drop to none of them. */
typedef struct integer_range {
    int64_t least;
    int64_t most;
    double below;
    double above;
} integer_range;

static pk_ref truncate_float(pk_wasm_translator *t, pk_ref value, bool is_wide, bool is_signed,
                             bool saturates)
{
    static const integer_range ranges[2][2] = {
        {{0, UINT32_MAX, -1, 0x1p32}, {(int64_t)INT32_MAX + 1, INT32_MAX, -0x1p31 - 1, 0x1p31}},
        {{0, -1, -1, 0x1p64}, {INT64_MIN, INT64_MAX, -0x1.0000000000001p63, 0x1p63}},
    };
    const integer_range *range = &ranges[is_wide][is_signed];
    pk_ref result = pk_wasm_unary(t, PK_IR_TO_INTEGER, value);
    if (!is_wide) {
        result = low_half(t, result);
    } else if (!is_signed) {
        pk_ref half = real(t, 0x1p63);
        pk_ref excess =
            pk_wasm_unary(t, PK_IR_TO_INTEGER, pk_wasm_binary(t, PK_IR_FLOAT_SUBTRACT, value, half));
        excess = pk_wasm_with(t, PK_IR_XOR, excess, INT64_MIN);
        result = pk_ir_choose(t->ir, pk_wasm_binary(t, PK_IR_FLOAT_LESS, value, half), result, excess);
    }
    pk_ref is_high_enough = pk_wasm_binary(t, PK_IR_FLOAT_LESS, real(t, range->below), value);
    pk_ref is_low_enough = pk_wasm_binary(t, PK_IR_FLOAT_LESS, value, real(t, range->above));
    if (!saturates) {
        pk_wasm_require(t, is_high_enough, PK_WASM_TRAP_CONVERSION);
        pk_wasm_require(t, is_low_enough, PK_WASM_TRAP_CONVERSION);
        return result;
    }
    /* A NaN fails both tests. */
    pk_ref if_not_high_enough =
        pk_ir_choose(t->ir, is_low_enough, pk_wasm_number(t, range->least), pk_wasm_number(t, 0));
    result = pk_ir_choose(t->ir, is_low_enough, result, pk_wasm_number(t, range->most));
    return pk_ir_choose(t->ir, is_high_enough, result, if_not_high_enough);
}

static pk_ref convert_integer(pk_wasm_translator *t, pk_wasm_numeric numeric, bool is_signed, pk_ref value)
{
    if (numeric.operand == PK_WASM_I32) {
        pk_ref exact = pk_wasm_unary(t, PK_IR_TO_FLOAT, is_signed ? signed_of(t, value) : value);
        return numeric.result == PK_WASM_F32 ? demote(t, exact) : exact;
    }
    if (numeric.result == PK_WASM_F32) {
        const pk_ref operands[] = {PK_WASM_ADDRESS(t, pk_wasm_to_float32), value,
                                   pk_wasm_number(t, is_signed)};
        return pk_wasm_unary(t, PK_IR_FROM_BITS, pk_wasm_emit_call(t, PK_IR_PURE_CALL, 3, operands));
    }
    return is_signed ? pk_wasm_unary(t, PK_IR_TO_FLOAT, value)
                     : pk_wasm_emit_call(t, PK_IR_PURE_FLOAT_CALL, 2,
                                         (pk_ref[]){PK_WASM_ADDRESS(t, pk_wasm_unsigned_to_float), value});
}

static pk_ref extend_sign(pk_wasm_translator *t, bool is_wide, int64_t bits, pk_ref value)
{
    int64_t count = (is_wide ? 64 : 32) - bits;
    value = pk_wasm_with(t, is_wide ? PK_IR_SHIFT_LEFT : PK_IR_SHIFT_LEFT_32, value, count);
    return pk_wasm_with(t, is_wide ? PK_IR_SHIFT_SIGNED : PK_IR_SHIFT_SIGNED_32, value, count);
}

/* Of the conversions between integers and floats, whose signed and unsigned forms take turns. */
static bool is_signed_form(pk_wasm_opcode opcode)
{
    pk_wasm_opcode first = opcode >= PK_WASM_I32_TRUNC_SAT_F32_S ? PK_WASM_I32_TRUNC_SAT_F32_S
                           : opcode >= PK_WASM_F64_CONVERT_I32_S ? PK_WASM_F64_CONVERT_I32_S
                                                                 : PK_WASM_I32_TRUNC_F32_S;
    return (opcode - first) % 2 == 0;
}

static pk_ref convert(pk_wasm_translator *t, pk_wasm_opcode opcode, pk_wasm_numeric numeric, pk_ref value)
{
    bool is_wide = numeric.result == PK_WASM_I64;
    switch (opcode) {
        case PK_WASM_I32_WRAP_I64:
            return low_half(t, value);
        case PK_WASM_I64_EXTEND_I32_U:
            return value;
        case PK_WASM_I64_EXTEND_I32_S:
        case PK_WASM_I64_EXTEND32_S:
            return signed_of(t, value);
        case PK_WASM_I32_EXTEND8_S:
        case PK_WASM_I64_EXTEND8_S:
            return extend_sign(t, is_wide, 8, value);
        case PK_WASM_I32_EXTEND16_S:
        case PK_WASM_I64_EXTEND16_S:
            return extend_sign(t, is_wide, 16, value);
        case PK_WASM_F32_DEMOTE_F64:
            return demote(t, value);
        case PK_WASM_F64_PROMOTE_F32:
            return promote(t, value);
        case PK_WASM_I32_REINTERPRET_F32:
        case PK_WASM_I64_REINTERPRET_F64:
            return pk_wasm_unary(t, PK_IR_TO_BITS, value);
        case PK_WASM_F32_REINTERPRET_I32:
        case PK_WASM_F64_REINTERPRET_I64:
            return pk_wasm_unary(t, PK_IR_FROM_BITS, value);
        default:
            if (pk_wasm_is_float(numeric.result)) {
                return convert_integer(t, numeric, is_signed_form(opcode), value);
            }
            return truncate_float(t, numeric.operand == PK_WASM_F32 ? promote(t, value) : value, is_wide,
                                  is_signed_form(opcode), opcode >= PK_WASM_PREFIXED);
    }
}

void pk_wasm_translate_numeric(pk_wasm_translator *t, pk_wasm_opcode opcode, pk_wasm_numeric numeric)
{
    pk_ref right = numeric.count == 2 ? pk_wasm_pop(t) : 0;
    pk_ref left = pk_wasm_pop(t);
    bool is_wide = numeric.operand == PK_WASM_I64 || numeric.operand == PK_WASM_F64;
    pk_ref result;
    if (opcode <= PK_WASM_I64_GE_U) {
        result = compare(t, opcode - (is_wide ? I64_TESTS : 0), is_wide, left, right);
    } else if (opcode <= PK_WASM_F32_GE) {
        left = promote(t, left);
        result = compare_floats(t, opcode, left, promote(t, right));
    } else if (opcode <= PK_WASM_F64_GE) {
        result = compare_floats(t, opcode - F64_TESTS, left, right);
    } else if (opcode <= PK_WASM_I64_ROTR) {
        result = compute(t, opcode - (is_wide ? I64_ARITHMETIC : 0), is_wide, left, right);
    } else if (opcode <= PK_WASM_F64_COPYSIGN) {
        result = compute_float(t, opcode - (is_wide ? F64_ARITHMETIC : 0), is_wide, left, right);
    } else {
        result = convert(t, opcode, numeric, left);
    }
    pk_wasm_push(t, result);
}
