#include "engine/uint64.h"

#include "zend_exceptions.h"

#include "arginfo/Uint64_arginfo.h"
#include "core/access.h"
#include "core/bit_length.h"
#include "kernels/total.h"

zend_class_entry *pk_uint64_ce;

void pk_register_uint64(void)
{
    pk_uint64_ce = register_class_Packed_Uint64();
}

uint64_t pk_parse_uint64(const zend_string *text, uint64_t *value)
{
    errno = 0;
    *value = strtoull(ZSTR_VAL(text), NULL, 10);
    return errno == 0 && ZSTR_LEN(text) > 0 && strspn(ZSTR_VAL(text), "0123456789") == ZSTR_LEN(text);
}

zend_string *pk_format_uint64(uint64_t value)
{
    return zend_u64_to_str(value);
}

static uint64_t divide(uint64_t dividend, uint64_t divisor, bool wants_remainder)
{
    if (divisor == 0) {
        zend_throw_exception(zend_ce_division_by_zero_error,
                             wants_remainder ? "Modulo by zero" : "Division by zero", 0);
        return 0;
    }
    return wants_remainder ? dividend % divisor : dividend / divisor;
}

static uint64_t shift_right(uint64_t value, uint64_t count)
{
    if ((int64_t)count < 0) {
        zend_throw_exception(zend_ce_arithmetic_error, "Bit shift by negative number", 0);
    }
    return count < 64 ? value >> count : 0;
}

/* `result` is in terms of `a`, and with two arguments of `b`. */
#define METHOD(name, argument_count, result)                        \
    ZEND_METHOD(Packed_Uint64, name)                                \
    {                                                               \
        zend_long given[2] = {0};                                   \
        ZEND_PARSE_PARAMETERS_START(argument_count, argument_count) \
            Z_PARAM_LONG(given[0])                                  \
            if ((argument_count) == 2) {                            \
                Z_PARAM_LONG(given[1])                              \
            }                                                       \
        ZEND_PARSE_PARAMETERS_END();                                \
        uint64_t a = (uint64_t)given[0];                            \
        uint64_t b = (uint64_t)given[1];                            \
        (void)b;                                                    \
        RETURN_LONG((zend_long)(result));                           \
    }

METHOD(add, 2, a + b)
METHOD(subtract, 2, a - b)
METHOD(multiply, 2, (a * b))
METHOD(multiplyHigh, 2, pk_high_product(a, b))
METHOD(divide, 2, divide(a, b, false))
METHOD(remainder, 2, divide(a, b, true))
METHOD(compare, 2, (a > b) - (a < b))
METHOD(shiftRight, 2, shift_right(a, b))
METHOD(rotateLeft, 2, a << b % 64 | a >> (0 - b) % 64)
METHOD(countOnes, 1, pk_count_ones(a))
METHOD(leadingZeros, 1, 64 - pk_bit_length(a))
METHOD(trailingZeros, 1, a == 0 ? 64 : pk_trailing_zeros(a))

ZEND_METHOD(Packed_Uint64, __construct)
{
    ZEND_PARSE_PARAMETERS_NONE();
}

ZEND_METHOD(Packed_Uint64, parse)
{
    zend_string *text;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(text)
    ZEND_PARSE_PARAMETERS_END();
    uint64_t value;
    if (!pk_parse_uint64(text, &value)) {
        zend_argument_value_error(1, "must be the digits of a number from 0 to %" PRIu64, UINT64_MAX);
        RETURN_THROWS();
    }
    RETURN_LONG((zend_long)value);
}

ZEND_METHOD(Packed_Uint64, format)
{
    zend_long value;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_LONG(value)
    ZEND_PARSE_PARAMETERS_END();
    RETURN_STR(pk_format_uint64((uint64_t)value));
}
