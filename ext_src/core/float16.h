/* IEEE 754 binary16, which C11 has no type for. */
#ifndef PK_CORE_FLOAT16_H
#define PK_CORE_FLOAT16_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "core/compiler.h"

/* The smallest magnitudes that round to infinity. */
#define PK_FLOAT16_OVERFLOW 65520.0
#define PK_FLOAT32_OVERFLOW 0x1.ffffffp127

/* A double's fraction has 42 more bits, and its exponent's bias is 1008 higher. */
#define PK_FLOAT16_SHIFT 42
#define PK_FLOAT16_REBIAS ((uint64_t)1008 << 10)

PK_INLINE uint64_t pk_bits_of_double(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof(bits));
    return bits;
}

PK_INLINE uint32_t pk_bits_of_float(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof(bits));
    return bits;
}

PK_INLINE float pk_float_of_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof(value));
    return value;
}

PK_INLINE double pk_double_of_bits(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof(value));
    return value;
}

PK_INLINE double pk_float16_widen(uint16_t half)
{
    uint64_t sign = (uint64_t)(half & 0x8000U) << 48;
    uint64_t magnitude = half & 0x7fffU;
    if (magnitude < 0x400) {
        return pk_double_of_bits(sign | pk_bits_of_double((double)(int)magnitude * 0x1p-24));
    }
    uint64_t rebias = magnitude >= 0x7c00 ? 2 * PK_FLOAT16_REBIAS : PK_FLOAT16_REBIAS;
    return pk_double_of_bits(sign | (magnitude + rebias) << PK_FLOAT16_SHIFT);
}

/* Rounds to nearest, ties to even, in one step: going through float would round twice. */
PK_INLINE uint16_t pk_float16_narrow(double value)
{
    uint64_t sign = pk_bits_of_double(value) >> 48 & 0x8000U;
    double magnitude = fabs(value);
    uint64_t bits = pk_bits_of_double(magnitude);
    if (isnan(value)) {
        return (uint16_t)(sign | 0x7e00U | (bits >> PK_FLOAT16_SHIFT & 0x1ffU));
    }
    if (magnitude >= PK_FLOAT16_OVERFLOW) {
        return (uint16_t)(sign | 0x7c00U);
    }
    if (magnitude < 0x1p-14) {
        /* Doubles near 2^28 are 2^-24 apart, like subnormal halves, so the addition rounds for us. */
        return (uint16_t)(sign | (pk_bits_of_double(magnitude + 0x1p28) & 0x7ffU));
    }
    bits += ((uint64_t)1 << (PK_FLOAT16_SHIFT - 1)) - 1 + (bits >> PK_FLOAT16_SHIFT & 1);
    return (uint16_t)(sign | ((bits >> PK_FLOAT16_SHIFT) - PK_FLOAT16_REBIAS));
}

#endif
