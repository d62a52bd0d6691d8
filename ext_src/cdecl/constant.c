#include "cdecl/constant.h"

static const char overflow[] = "Signed integer overflow";

static unsigned width_of(pk_constant value)
{
    return value.is_long ? 64 : 32;
}

/* The largest value of a constant's type. */
static uint64_t maximum_of(pk_constant value)
{
    return UINT64_MAX >> (64 - width_of(value) + (value.is_unsigned ? 0 : 1));
}

static uint64_t magnitude_of(pk_constant value)
{
    return pk_constant_is_negative(value) ? 0 - value.bits : value.bits;
}

/* Stores the low bits that the type has room for. */
static void store_wrapped(pk_constant *value, uint64_t bits)
{
    const uint64_t int_sign = (uint64_t)1 << 31;
    if (!value->is_long) {
        bits &= UINT32_MAX;
        bits = value->is_unsigned ? bits : (bits ^ int_sign) - int_sign;
    }
    value->bits = bits;
}

/* Working on sign and magnitude keeps this file itself free of signed overflow. */
static const char *store_exact(pk_constant *value, bool is_negative, uint64_t magnitude)
{
    bool fits = value->is_unsigned || magnitude <= maximum_of(*value) + (is_negative ? 1 : 0);
    store_wrapped(value, is_negative ? 0 - magnitude : magnitude);
    return fits ? NULL : overflow;
}

pk_constant pk_constant_cast(pk_constant value, size_t size, bool is_unsigned)
{
    uint64_t mask = UINT64_MAX >> (64 - 8 * size);
    uint64_t sign = is_unsigned ? 0 : mask / 2 + 1;
    return (pk_constant){.bits = ((value.bits & mask) ^ sign) - sign,
                         .is_unsigned = is_unsigned && size >= sizeof(int32_t),
                         .is_long = size > sizeof(int32_t)};
}

void pk_constant_balance(pk_constant *left, pk_constant *right)
{
    bool is_long = left->is_long || right->is_long;
    bool is_unsigned =
        (left->is_unsigned && left->is_long == is_long) || (right->is_unsigned && right->is_long == is_long);
    left->is_long = right->is_long = is_long;
    left->is_unsigned = right->is_unsigned = is_unsigned;
    store_wrapped(left, left->bits);
    store_wrapped(right, right->bits);
}

const char *pk_constant_unary(int operation, pk_constant *value)
{
    switch (operation) {
        case '-':
            return store_exact(value, !pk_constant_is_negative(*value), magnitude_of(*value));
        case '~':
            store_wrapped(value, ~value->bits);
            return NULL;
        case '!':
            *value = pk_constant_of_int(value->bits == 0);
            return NULL;
        default:
            return NULL;
    }
}

static const char *shift(int operation, pk_constant *value, pk_constant count)
{
    if (count.bits >= width_of(*value)) {
        return pk_constant_is_negative(count) ? "Shift by a negative count"
                                              : "Shift by the type's width or more";
    }
    bool is_negative = pk_constant_is_negative(*value);
    if (operation == PK_TOKEN_SHIFT_RIGHT) {
        value->bits = is_negative ? ~(~value->bits >> count.bits) : value->bits >> count.bits;
        return NULL;
    }
    /* GCC defines a signed shift by its bits, and headers rely on that for 1 << 31. */
    store_wrapped(value, value->bits << count.bits);
    return NULL;
}

static const char *add(int operation, pk_constant *left, pk_constant right)
{
    bool was_negative = pk_constant_is_negative(*left);
    bool adds_negative = pk_constant_is_negative(right) != (operation == '-');
    store_wrapped(left, operation == '-' ? left->bits - right.bits : left->bits + right.bits);
    return was_negative == adds_negative && pk_constant_is_negative(*left) != was_negative ? overflow : NULL;
}

static const char *multiply(pk_constant *left, pk_constant right)
{
    uint64_t one = magnitude_of(*left);
    uint64_t other = magnitude_of(right);
    if (!left->is_unsigned && one != 0 && other > UINT64_MAX / one) {
        return overflow;
    }
    return store_exact(left, pk_constant_is_negative(*left) != pk_constant_is_negative(right), one * other);
}

static const char *divide(int operation, pk_constant *left, pk_constant right)
{
    uint64_t dividend = magnitude_of(*left);
    uint64_t divisor = magnitude_of(right);
    if (divisor == 0) {
        return "Division by zero";
    }
    /* C defines a remainder only where the quotient fits. */
    bool is_negative = pk_constant_is_negative(*left);
    const char *fault = store_exact(left, is_negative != pk_constant_is_negative(right), dividend / divisor);
    return fault != NULL || operation == '/' ? fault : store_exact(left, is_negative, dividend % divisor);
}

static bool is_less(pk_constant one, pk_constant other)
{
    bool is_negative = pk_constant_is_negative(one);
    return is_negative != pk_constant_is_negative(other) ? is_negative : one.bits < other.bits;
}

static bool holds(int operation, pk_constant left, pk_constant right)
{
    switch (operation) {
        case '<':
            return is_less(left, right);
        case '>':
            return is_less(right, left);
        case PK_TOKEN_LESS_EQUAL:
            return !is_less(right, left);
        case PK_TOKEN_GREATER_EQUAL:
            return !is_less(left, right);
        case PK_TOKEN_EQUAL:
            return left.bits == right.bits;
        case PK_TOKEN_NOT_EQUAL:
            return left.bits != right.bits;
        case PK_TOKEN_AND:
            return left.bits != 0 && right.bits != 0;
        default:
            return left.bits != 0 || right.bits != 0;
    }
}

const char *pk_constant_binary(int operation, pk_constant *left, pk_constant right)
{
    if (operation == PK_TOKEN_SHIFT_LEFT || operation == PK_TOKEN_SHIFT_RIGHT) {
        return shift(operation, left, right);
    }
    pk_constant_balance(left, &right);
    switch (operation) {
        case '+':
        case '-':
            return add(operation, left, right);
        case '*':
            return multiply(left, right);
        case '/':
        case '%':
            return divide(operation, left, right);
        case '&':
            left->bits &= right.bits;
            return NULL;
        case '|':
            left->bits |= right.bits;
            return NULL;
        case '^':
            left->bits ^= right.bits;
            return NULL;
        default:
            *left = pk_constant_of_int(holds(operation, *left, right));
            return NULL;
    }
}

int pk_constant_precedence(int operation)
{
    static const uint8_t precedences[] = {
        [PK_TOKEN_OR] = 1,
        [PK_TOKEN_AND] = 2,
        ['|'] = 3,
        ['^'] = 4,
        ['&'] = 5,
        [PK_TOKEN_EQUAL] = 6,
        [PK_TOKEN_NOT_EQUAL] = 6,
        ['<'] = 7,
        ['>'] = 7,
        [PK_TOKEN_LESS_EQUAL] = 7,
        [PK_TOKEN_GREATER_EQUAL] = 7,
        [PK_TOKEN_SHIFT_LEFT] = 8,
        [PK_TOKEN_SHIFT_RIGHT] = 8,
        ['+'] = 9,
        ['-'] = 9,
        ['*'] = 10,
        ['/'] = 10,
        ['%'] = 10,
    };
    return (size_t)operation < PK_COUNT_OF(precedences) ? precedences[operation] : 0;
}
