#ifndef PK_CORE_BIT_LENGTH_H
#define PK_CORE_BIT_LENGTH_H

#include "core/compiler.h"

/* How many bits a number needs. */
PK_INLINE unsigned pk_bit_length(uint64_t number)
{
    unsigned length = 0;
    for (; number != 0; number >>= 1) {
        length++;
    }
    return length;
}

PK_INLINE uint64_t pk_count_ones(uint64_t value)
{
    value -= value >> 1 & 0x5555555555555555;
    value = (value & 0x3333333333333333) + (value >> 2 & 0x3333333333333333);
    return ((value + (value >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

#endif
