/* The one atomic operation that the others are built on. It works between processes too. */
#ifndef PK_CORE_ATOMIC_H
#define PK_CORE_ATOMIC_H

#include "core/access.h"

/*
 * Replaces the 4 or 8 aligned bytes at `at` by `desired` if they equal `expected`. If they do not, it copies
 * them to `expected` and returns false.
 */
PK_INLINE bool pk_compare_exchange(size_t width, uint8_t *at, uint8_t *expected, const uint8_t *desired)
{
    uint64_t old = pk_load_bits(width, PK_HOST_ENDIAN, expected);
    uint64_t new_bits = pk_load_bits(width, PK_HOST_ENDIAN, desired);
#ifdef _MSC_VER
    uint64_t found =
        width == 4 ? (uint32_t)_InterlockedCompareExchange((volatile long *)at, (long)new_bits, (long)old)
                   : (uint64_t)_InterlockedCompareExchange64((volatile __int64 *)at, new_bits, old);
#else
    uint64_t found = width == 4
                         ? __sync_val_compare_and_swap((uint32_t *)at, (uint32_t)old, (uint32_t)new_bits)
                         : __sync_val_compare_and_swap((uint64_t *)at, old, new_bits);
#endif
    pk_store_bits(width, PK_HOST_ENDIAN, expected, found);
    return found == old;
}

#endif
