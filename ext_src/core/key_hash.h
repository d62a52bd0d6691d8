/*
 * The hash of an index's keys, which docs/tables.md defines and saved files depend on. A key is a polynomial,
 * evaluated at the secret seed modulo a prime. Two keys of n bytes then collide for at most n / 7 + 2 of the
 * 2^60 seeds, however they were chosen.
 */
#ifndef PK_CORE_KEY_HASH_H
#define PK_CORE_KEY_HASH_H

#include "core/access.h"

#define PK_SEED_LIMIT ((uint64_t)1 << 60)
#define PK_HASH_PRIME (((uint64_t)1 << 61) - 1)
#define PK_HASH_WORD_SIZE 7

/* `sum` * `seed` + `word`, reduced only far enough to stay below 2^63. */
PK_INLINE uint64_t pk_hash_step(uint64_t sum, uint64_t seed, uint64_t word)
{
#ifdef _MSC_VER
    uint64_t low = sum * seed;
    uint64_t excess = __umulh(sum, seed) << 3 | low >> 61;
#else
    __uint128_t product = (__uint128_t)sum * seed;
    uint64_t low = (uint64_t)product;
    uint64_t excess = (uint64_t)(product >> 61);
#endif
    return (low & PK_HASH_PRIME) + excess + word;
}

/* The last `rest` bytes, 1 to 7. Overlapping loads spare a loop whose length is hard to predict. */
PK_INLINE uint64_t pk_last_word(const uint8_t *bytes, size_t length, size_t rest)
{
    if (length >= 8) {
        return pk_load_bits(8, PK_LITTLE, bytes + length - 8) >> (64 - 8 * rest) % 64;
    }
    if (length >= 4) {
        return pk_load_bits(4, PK_LITTLE, bytes) | pk_load_bits(4, PK_LITTLE, bytes + length - 4)
                                                       << 8 * (length - 4);
    }
    return pk_load_bits(length, PK_LITTLE, bytes);
}

PK_INLINE uint64_t pk_hash_key(uint64_t seed, const uint8_t *bytes, size_t length)
{
    uint64_t sum = length;
    size_t rest = length;
    for (; rest > PK_HASH_WORD_SIZE; rest -= PK_HASH_WORD_SIZE) {
        sum = pk_hash_step(sum, seed, pk_load_bits(8, PK_LITTLE, bytes + length - rest) & UINT64_MAX >> 8);
    }
    sum = pk_hash_step(pk_hash_step(sum, seed, pk_last_word(bytes, length, rest)), seed, 0);
    sum = (sum & PK_HASH_PRIME) + (sum >> 61);
    sum = sum < PK_HASH_PRIME ? sum : sum - PK_HASH_PRIME;
    /* Evenly spaced keys would otherwise get evenly spaced hashes, which some seeds bunch together. */
    return (sum ^ sum >> 30) * 0x9e3779b97f4a7c15U;
}

#endif
