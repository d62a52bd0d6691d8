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

#endif
