/* Loads and stores of scalars at any alignment. For a constant scalar each is an instruction or two. */
#ifndef PK_CORE_ACCESS_H
#define PK_CORE_ACCESS_H

#include "core/float16.h"
#include "core/scalar.h"

#if defined(_MSC_VER)
#include <intrin.h>
#include <stdlib.h>
#define pk_swap16 _byteswap_ushort
#define pk_swap32 _byteswap_ulong
#define pk_swap64 _byteswap_uint64
#else
#define pk_swap16 __builtin_bswap16
#define pk_swap32 __builtin_bswap32
#define pk_swap64 __builtin_bswap64
#endif

/* `bits` must not be 0. */
PK_INLINE size_t pk_trailing_zeros(uint64_t bits)
{
#if defined(_MSC_VER)
    unsigned long index;
    _BitScanForward64(&index, bits);
    return index;
#else
    return (size_t)__builtin_ctzll(bits);
#endif
}

/* An unsigned integer of 0 to 8 bytes. */
PK_INLINE uint64_t pk_load_bits(size_t width, pk_endian endian, const uint8_t *at)
{
    bool swap = endian != PK_HOST_ENDIAN;
    if (width == 2) {
        uint16_t bits;
        memcpy(&bits, at, sizeof(bits));
        return swap ? pk_swap16(bits) : bits;
    }
    if (width == 4) {
        uint32_t bits;
        memcpy(&bits, at, sizeof(bits));
        return swap ? pk_swap32(bits) : bits;
    }
    if (width == 8) {
        uint64_t bits;
        memcpy(&bits, at, sizeof(bits));
        return swap ? pk_swap64(bits) : bits;
    }
    uint64_t bits = 0;
    for (size_t i = 0; i < width; i++) {
        bits |= (uint64_t)at[i] << 8 * (endian == PK_BIG ? width - 1 - i : i);
    }
    return bits;
}

PK_INLINE void pk_store_bits(size_t width, pk_endian endian, uint8_t *at, uint64_t value)
{
    bool swap = endian != PK_HOST_ENDIAN;
    if (width == 2) {
        uint16_t bits = swap ? pk_swap16((uint16_t)value) : (uint16_t)value;
        memcpy(at, &bits, sizeof(bits));
    } else if (width == 4) {
        uint32_t bits = swap ? pk_swap32((uint32_t)value) : (uint32_t)value;
        memcpy(at, &bits, sizeof(bits));
    } else if (width == 8) {
        uint64_t bits = swap ? pk_swap64(value) : value;
        memcpy(at, &bits, sizeof(bits));
    } else {
        for (size_t i = 0; i < width; i++) {
            at[i] = (uint8_t)(value >> 8 * (endian == PK_BIG ? width - 1 - i : i));
        }
    }
}

/* The low `bit_count` bits (1 to 64) as a two's complement number. */
PK_INLINE int64_t pk_sign_extend(uint64_t bits, size_t bit_count)
{
    size_t unused = (64 - bit_count) % 64;
    return (int64_t)(bits << unused) >> unused;
}

/* Whether an integer fits in 1 to 64 bits. 64 unsigned bits take any pattern, as pack('P') does. */
PK_INLINE bool pk_fits_in_bits(int64_t value, size_t bit_count, pk_kind kind)
{
    if (bit_count == 64) {
        return true;
    }
    return kind == PK_SIGNED ? pk_sign_extend((uint64_t)value, bit_count) == value
                             : (uint64_t)value >> bit_count == 0;
}

/* An integer of 0 to 8 bytes. */
PK_INLINE int64_t pk_load_int_of_width(size_t width, pk_kind kind, pk_endian endian, const uint8_t *at)
{
    uint64_t bits = pk_load_bits(width, endian, at);
    return kind == PK_SIGNED ? pk_sign_extend(bits, 8 * width) : (int64_t)bits;
}

PK_INLINE int64_t pk_load_int(pk_scalar scalar, const uint8_t *at)
{
    return pk_load_int_of_width(pk_scalar_width(scalar), pk_scalar_kind(scalar), pk_scalar_endian(scalar),
                                at);
}

/* A 48-bit integer with the sign and the byte order of a scalar. */
PK_INLINE int64_t pk_load_int48(pk_scalar like, const uint8_t *at)
{
    uint64_t bits = pk_scalar_endian(like) == PK_BIG
                        ? pk_load_bits(2, PK_BIG, at) << 32 | pk_load_bits(4, PK_BIG, at + 2)
                        : pk_load_bits(2, PK_LITTLE, at + 4) << 32 | pk_load_bits(4, PK_LITTLE, at);
    return pk_scalar_kind(like) == PK_SIGNED ? pk_sign_extend(bits, 48) : (int64_t)bits;
}

typedef struct pk_int_masks {
    uint64_t value;
    uint64_t sign;
} pk_int_masks;

#define PK_INT_MASKS(name, Name, ID, width, kind) \
    {UINT64_MAX >> (64 - 8 * (width)), (uint64_t)((kind) == PK_SIGNED) << (8 * (width)-1)},
static const pk_int_masks pk_masks_of_type[PK_TYPE_COUNT] = {PK_SCALAR_TYPES(PK_INT_MASKS)};
#undef PK_INT_MASKS

/* pk_load_int() with no branch on the width, for a scalar that is not a constant. It reads eight bytes. */
PK_INLINE int64_t pk_load_int_from_word(pk_scalar scalar, const uint8_t *at)
{
    const pk_int_masks *masks = &pk_masks_of_type[pk_scalar_type(scalar)];
    uint64_t bits = PK_LIKELY(pk_scalar_endian(scalar) == PK_LITTLE)
                        ? pk_load_bits(8, PK_LITTLE, at) & masks->value
                        : pk_load_bits(8, PK_BIG, at) >> (64 - 8 * pk_scalar_width(scalar));
    return (int64_t)((bits ^ masks->sign) - masks->sign);
}

PK_INLINE bool pk_int_fits(pk_scalar scalar, int64_t value)
{
    return pk_fits_in_bits(value, 8 * pk_scalar_width(scalar), pk_scalar_kind(scalar));
}

/* Keeps the low bytes: ask pk_int_fits() first. */
PK_INLINE void pk_store_int(pk_scalar scalar, uint8_t *at, int64_t value)
{
    pk_store_bits(pk_scalar_width(scalar), pk_scalar_endian(scalar), at, (uint64_t)value);
}

PK_INLINE double pk_load_float(pk_scalar scalar, const uint8_t *at)
{
    pk_endian endian = pk_scalar_endian(scalar);
    if (pk_scalar_type(scalar) == PK_FLOAT16) {
        return pk_float16_widen((uint16_t)pk_load_bits(2, endian, at));
    }
    if (pk_scalar_type(scalar) == PK_FLOAT32) {
        return pk_float_of_bits((uint32_t)pk_load_bits(4, endian, at));
    }
    return pk_double_of_bits(pk_load_bits(8, endian, at));
}

/* Everything fits but a finite value that would round to infinity. */
PK_INLINE bool pk_float_fits(pk_scalar scalar, double value)
{
    if (pk_scalar_type(scalar) == PK_FLOAT64) {
        return true;
    }
    double limit = pk_scalar_type(scalar) == PK_FLOAT16 ? PK_FLOAT16_OVERFLOW : PK_FLOAT32_OVERFLOW;
    return fabs(value) < limit || !isfinite(value);
}

PK_INLINE void pk_store_float(pk_scalar scalar, uint8_t *at, double value)
{
    pk_endian endian = pk_scalar_endian(scalar);
    if (pk_scalar_type(scalar) == PK_FLOAT16) {
        pk_store_bits(2, endian, at, pk_float16_narrow(value));
    } else if (pk_scalar_type(scalar) == PK_FLOAT32) {
        pk_store_bits(4, endian, at, pk_bits_of_float((float)value));
    } else {
        pk_store_bits(8, endian, at, pk_bits_of_double(value));
    }
}

#endif
