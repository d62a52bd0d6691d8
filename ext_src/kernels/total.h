/* Running totals that lose nothing: 192-bit integers, and doubles with their rounding errors. */
#ifndef PK_KERNELS_TOTAL_H
#define PK_KERNELS_TOTAL_H

#include <math.h>

#include "core/scalar.h"

/* Two's complement, lowest limb first. It holds any sum of PK_MAX_SIZE products of 64-bit integers. */
typedef struct pk_wide {
    uint64_t limbs[3];
} pk_wide;

/* Start with all zeros. Integer kernels use `integer`, and float kernels the rest. */
typedef struct pk_total {
    pk_wide integer;
    double sum;
    double error;
} pk_total;

PK_INLINE pk_wide pk_wide_of(uint64_t bits, bool is_signed)
{
    uint64_t extension = is_signed && bits >> 63 ? UINT64_MAX : 0;
    return (pk_wide){{bits, extension, extension}};
}

PK_INLINE void pk_wide_add(pk_wide *total, pk_wide term)
{
    uint64_t carry = 0;
    for (size_t i = 0; i < PK_COUNT_OF(total->limbs); i++) {
        uint64_t partial = total->limbs[i] + term.limbs[i];
        total->limbs[i] = partial + carry;
        carry = (uint64_t)(partial < term.limbs[i]) | (uint64_t)(total->limbs[i] < partial);
    }
}

PK_INLINE pk_wide pk_wide_negate(pk_wide value)
{
    pk_wide negated = {{~value.limbs[0], ~value.limbs[1], ~value.limbs[2]}};
    pk_wide_add(&negated, pk_wide_of(1, false));
    return negated;
}

/* Adds `high` * 2^32 + `low`. */
PK_INLINE void pk_wide_add_halves(pk_wide *total, int64_t high, uint64_t low)
{
    pk_wide_add(total, (pk_wide){{(uint64_t)high << 32, (uint64_t)(high >> 32), (uint64_t)(high >> 63)}});
    pk_wide_add(total, pk_wide_of(low, false));
}

PK_INLINE uint64_t pk_high_product(uint64_t left, uint64_t right)
{
#ifdef __SIZEOF_INT128__
    return (uint64_t)((unsigned __int128)left * right >> 64);
#else
    uint64_t inner = (left >> 32) * (uint32_t)right + ((uint64_t)(uint32_t)left * (uint32_t)right >> 32);
    uint64_t outer = (uint32_t)left * (right >> 32) + (uint32_t)inner;
    return (left >> 32) * (right >> 32) + (inner >> 32) + (outer >> 32);
#endif
}

PK_INLINE pk_wide pk_wide_product(uint64_t left, bool left_is_signed, uint64_t right, bool right_is_signed)
{
    /* Read as unsigned, a negative factor is 2^64 too large. */
    uint64_t excess =
        (left_is_signed && left >> 63 ? right : 0) + (right_is_signed && right >> 63 ? left : 0);
    uint64_t high = pk_high_product(left, right) - excess;
    return (pk_wide){
        {left * right, high, (left_is_signed || right_is_signed) && high >> 63 ? UINT64_MAX : 0}};
}

/* Whether the lowest limb alone has the value. */
PK_INLINE bool pk_wide_fits(pk_wide value, bool is_signed)
{
    uint64_t extension = pk_wide_of(value.limbs[0], is_signed).limbs[1];
    return value.limbs[1] == extension && value.limbs[2] == extension;
}

/* Rounds to nearest. */
double pk_wide_to_double(pk_wide value);

/* Knuth's two-sum: `error` gathers exactly what `sum` rounds away. */
PK_INLINE void pk_add_compensated(double *sum, double *error, double term)
{
    double rounded = *sum + term;
    double absorbed = rounded - *sum;
    *error += (*sum - (rounded - absorbed)) + (term - absorbed);
    *sum = rounded;
}

PK_INLINE double pk_total_to_double(const pk_total *total)
{
    /* Which of several NaNs survives an addition depends on the instructions, and so on the CPU level. */
    if (isnan(total->sum)) {
        return NAN;
    }
    /* Beside an infinity the error is NaN. */
    return isfinite(total->error) ? total->sum + total->error : total->sum;
}

#endif
