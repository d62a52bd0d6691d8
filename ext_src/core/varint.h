/* LEB128: seven bits to a byte, the lowest first, with the top bit set on all bytes but the last. */
#ifndef PK_CORE_VARINT_H
#define PK_CORE_VARINT_H

#include "core/access.h"

#define PK_VARINT_MAX_SIZE 10

typedef enum pk_varint_kind {
    PK_VARUINT,
    PK_ZIGZAG,
    PK_SLEB128,
} pk_varint_kind;

typedef enum pk_varint_status {
    PK_VARINT_OK,
    PK_VARINT_UNFINISHED,
    PK_VARINT_OVERLONG, /* more than PK_VARINT_MAX_SIZE bytes */
    PK_VARINT_OVERFLOWS,
} pk_varint_status;

PK_INLINE int64_t pk_varint_value(pk_varint_kind kind, uint64_t bits, size_t size)
{
    if (kind == PK_ZIGZAG) {
        return (int64_t)(bits >> 1 ^ (0 - (bits & 1)));
    }
    return kind == PK_SLEB128 && size < PK_VARINT_MAX_SIZE ? pk_sign_extend(bits, 7 * size) : (int64_t)bits;
}

/* Padding within the limit is accepted, as protobuf and WebAssembly write it. */
pk_varint_status pk_varint_read(pk_varint_kind kind, const uint8_t *at, size_t available, int64_t *value,
                                size_t *size);

/*
 * Reads a varint of up to eight bytes with no branch on its size, which real data makes hard to predict.
 * Eight bytes must be readable. Returns the size, or 0 for a longer one.
 */
PK_INLINE size_t pk_varint_read_short(pk_varint_kind kind, const uint8_t *at, int64_t *value)
{
    uint64_t word = pk_load_bits(8, PK_LITTLE, at);
    uint64_t last_bytes = ~word & 0x8080808080808080U;
    if (PK_UNLIKELY(last_bytes == 0)) {
        return 0;
    }
    size_t size = pk_trailing_zeros(last_bytes) / 8 + 1;
    uint64_t bits = word & (last_bytes ^ (last_bytes - 1));
    bits = (bits & 0x007f007f007f007fU) | (bits & 0x7f007f007f007f00U) >> 1;
    bits = (bits & 0x00003fff00003fffU) | (bits & 0x3fff00003fff0000U) >> 2;
    bits = (bits & 0x000000000fffffffU) | (bits & 0x0fffffff00000000U) >> 4;
    *value = pk_varint_value(kind, bits, size);
    return size;
}

/* Writes the shortest form, and returns its size. */
PK_INLINE size_t pk_varint_write(pk_varint_kind kind, uint8_t *at, int64_t value)
{
    size_t size = 0;
    if (kind == PK_SLEB128) {
        for (; value < -64 || value > 63; value >>= 7) {
            at[size++] = (uint8_t)((uint64_t)value | 0x80U);
        }
        at[size] = (uint8_t)((uint64_t)value & 0x7fU);
        return size + 1;
    }
    uint64_t bits = kind == PK_ZIGZAG ? (uint64_t)value << 1 ^ (uint64_t)(value >> 63) : (uint64_t)value;
    for (; bits > 0x7f; bits >>= 7) {
        at[size++] = (uint8_t)(bits | 0x80U);
    }
    at[size] = (uint8_t)bits;
    return size + 1;
}

#endif
