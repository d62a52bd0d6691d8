/* SipHash-1-3, by Aumasson and Bernstein. Saved indexes depend on its exact results. */
#ifndef PK_CORE_SIPHASH_H
#define PK_CORE_SIPHASH_H

#include "core/access.h"

#define PK_SIPHASH_KEY_SIZE 16

PK_INLINE uint64_t pk_rotate_left(uint64_t bits, unsigned count)
{
    return bits << count | bits >> (64 - count);
}

PK_INLINE void pk_sip_round(uint64_t state[4])
{
    state[0] += state[1];
    state[2] += state[3];
    state[1] = pk_rotate_left(state[1], 13) ^ state[0];
    state[3] = pk_rotate_left(state[3], 16) ^ state[2];
    state[0] = pk_rotate_left(state[0], 32) + state[3];
    state[2] += state[1];
    state[1] = pk_rotate_left(state[1], 17) ^ state[2];
    state[3] = pk_rotate_left(state[3], 21) ^ state[0];
    state[2] = pk_rotate_left(state[2], 32);
}

PK_INLINE void pk_sip_absorb(uint64_t state[4], uint64_t word)
{
    state[3] ^= word;
    pk_sip_round(state);
    state[0] ^= word;
}

/* The bytes after the last whole word. Overlapping loads spare a loop whose length is hard to predict. */
PK_INLINE uint64_t pk_sip_tail(const uint8_t *bytes, size_t length)
{
    if (length >= 8) {
        return pk_load_bits(8, PK_LITTLE, bytes + length - 8) >> 8 >> (56 - 8 * (length % 8));
    }
    if (length >= 4) {
        return pk_load_bits(4, PK_LITTLE, bytes) | pk_load_bits(4, PK_LITTLE, bytes + length - 4)
                                                       << 8 * (length - 4);
    }
    return pk_load_bits(length, PK_LITTLE, bytes);
}

PK_INLINE uint64_t pk_siphash(const uint8_t key[PK_SIPHASH_KEY_SIZE], const uint8_t *bytes, size_t length)
{
    uint64_t low = pk_load_bits(8, PK_LITTLE, key);
    uint64_t high = pk_load_bits(8, PK_LITTLE, key + 8);
    uint64_t state[4] = {low ^ 0x736f6d6570736575U, high ^ 0x646f72616e646f6dU, low ^ 0x6c7967656e657261U,
                         high ^ 0x7465646279746573U};
    for (size_t done = 0; length - done >= 8; done += 8) {
        pk_sip_absorb(state, pk_load_bits(8, PK_LITTLE, bytes + done));
    }
    pk_sip_absorb(state, pk_sip_tail(bytes, length) | (uint64_t)length << 56);
    state[2] ^= 0xff;
    pk_sip_round(state);
    pk_sip_round(state);
    pk_sip_round(state);
    return state[0] ^ state[1] ^ state[2] ^ state[3];
}

#endif
