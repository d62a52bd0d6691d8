/* Decimal text as an exact number. A double would drop the last digits of a 64-bit integer. */
#ifndef PK_CORE_DECIMAL_H
#define PK_CORE_DECIMAL_H

#include "core/scalar.h"

typedef struct pk_decimal {
    /* The whole part without its sign, unless `is_huge`. */
    uint64_t magnitude;
    /* Below zero, so not "-0". */
    bool is_negative;
    bool has_fraction;
    /* The magnitude is 2^64 or more. */
    bool is_huge;
} pk_decimal;

/* The text must be a number such as " -1.50e3 ": a sign, a point, an exponent and spaces are optional. */
pk_decimal pk_read_decimal(const char *text, size_t length);

PK_INLINE pk_decimal pk_decimal_of(int64_t number)
{
    return (pk_decimal){.magnitude = number < 0 ? 0 - (uint64_t)number : (uint64_t)number,
                        .is_negative = number < 0};
}

/* Whether its whole part is within the range of an integer of 0 to 64 bits. */
bool pk_decimal_fits(pk_decimal number, size_t bit_count, pk_kind kind);

/* The whole part in two's complement. */
PK_INLINE int64_t pk_decimal_bits(pk_decimal number)
{
    return (int64_t)(number.is_negative ? 0 - number.magnitude : number.magnitude);
}

#endif
