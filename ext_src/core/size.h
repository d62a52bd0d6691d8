/* Size arithmetic that cannot overflow. */
#ifndef PK_CORE_SIZE_H
#define PK_CORE_SIZE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/compiler.h"

_Static_assert(sizeof(size_t) == 8, "packed needs a 64-bit platform");

/* No object is larger than this, so a few checked sizes can be added without another check. */
#define PK_MAX_SIZE ((size_t)1 << 48)

/* Each stores its result and returns true, unless the result would pass PK_MAX_SIZE. */
PK_INLINE bool pk_size_add(size_t left, size_t right, size_t *sum)
{
    if (left > PK_MAX_SIZE || right > PK_MAX_SIZE - left) {
        return false;
    }
    *sum = left + right;
    return true;
}

PK_INLINE bool pk_size_multiply(size_t left, size_t right, size_t *product)
{
    bool both_small = (left | right) < ((size_t)1 << 24);
    if (!both_small && left != 0 && right > PK_MAX_SIZE / left) {
        return false;
    }
    *product = left * right;
    return true;
}

/* Whether `length` bytes at `offset` lie within `size` bytes. Safe for any arguments. */
PK_INLINE bool pk_range_fits(size_t offset, size_t length, size_t size)
{
    return offset <= size && length <= size - offset;
}

#endif
