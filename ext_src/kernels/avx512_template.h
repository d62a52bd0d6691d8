/*
 * The operations of quicksort_template.h in AVX-512, for keys of KEY_BITS bits. Undefines KEY_BITS and MASK.
 */

#define VECTOR __m512i
#define LANES (512 / KEY_BITS)
#define MAX_VECTORS 16
#define OF_KEYS(function) PK_JOIN(function, NAME)
#define INTRINSIC_OF(name, bits) _mm512_##name##_epi##bits
#define INTRINSIC_WITH(name, bits) INTRINSIC_OF(name, bits)
#define INTRINSIC(name) INTRINSIC_WITH(name, KEY_BITS)

PK_INLINE MASK OF_KEYS(first_lanes)(size_t count)
{
    return (MASK)_bzhi_u32(UINT32_MAX, (unsigned)(count < LANES ? count : LANES));
}

PK_INLINE VECTOR OF_KEYS(load)(const KEY *keys)
{
    return _mm512_loadu_si512(keys);
}

PK_INLINE VECTOR OF_KEYS(splat)(KEY key)
{
    return INTRINSIC(set1)(key);
}

PK_INLINE VECTOR OF_KEYS(load_padded)(const KEY *keys, size_t count)
{
    VECTOR largest = INTRINSIC(srli)(INTRINSIC(set1)(-1), 1);
    return INTRINSIC(mask_loadu)(largest, OF_KEYS(first_lanes)(count), keys);
}

PK_INLINE void OF_KEYS(store_first)(KEY *keys, size_t count, VECTOR vector)
{
    INTRINSIC(mask_storeu)(keys, OF_KEYS(first_lanes)(count), vector);
}

/* Only one port has 512-bit min and max, so the larger comes from a three-way xor, which two have. */
#define XOR3 0x96

PK_INLINE void OF_KEYS(order)(VECTOR *low, VECTOR *high)
{
    VECTOR smaller = INTRINSIC(min)(*low, *high);
    *high = INTRINSIC(ternarylogic)(*high, *low, smaller, XOR3);
    *low = smaller;
}

PK_INLINE VECTOR OF_KEYS(swap_lanes)(VECTOR vector, int mask)
{
    /* In 32-bit units, of which a key may take two. */
    int flip = mask * (KEY_BITS / 32);
    return _mm512_permutexvar_epi32(_mm512_setr_epi32(flip, 1 ^ flip, 2 ^ flip, 3 ^ flip, 4 ^ flip, 5 ^ flip,
                                                      6 ^ flip, 7 ^ flip, 8 ^ flip, 9 ^ flip, 10 ^ flip,
                                                      11 ^ flip, 12 ^ flip, 13 ^ flip, 14 ^ flip, 15 ^ flip),
                                    vector);
}

PK_INLINE MASK OF_KEYS(lanes_with)(int bit)
{
    return (MASK)(bit == 1 ? 0xaaaa : bit == 2 ? 0xcccc : bit == 4 ? 0xf0f0 : 0xff00);
}

PK_INLINE VECTOR OF_KEYS(exchange)(VECTOR vector, int mask, int bit)
{
    VECTOR partner = OF_KEYS(swap_lanes)(vector, mask);
    return INTRINSIC(mask_ternarylogic)(INTRINSIC(min)(vector, partner), OF_KEYS(lanes_with)(bit), vector,
                                        partner, XOR3);
}

PK_INLINE VECTOR OF_KEYS(select)(VECTOR without, VECTOR with, int bit)
{
    return INTRINSIC(mask_blend)(OF_KEYS(lanes_with)(bit), without, with);
}

PK_INLINE void OF_KEYS(interleave)(VECTOR *first, VECTOR *second)
{
    VECTOR front = KEY_BITS == 32 ? _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
                                  : _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11);
    VECTOR back = INTRINSIC(add)(front, INTRINSIC(set1)(LANES / 2));
    VECTOR left = *first;
    *first = INTRINSIC(permutex2var)(left, front, *second);
    *second = INTRINSIC(permutex2var)(left, back, *second);
}

PK_INLINE void OF_KEYS(split)(VECTOR vector, VECTOR pivots, KEY **left, KEY **right)
{
    MASK is_high = PK_JOIN(INTRINSIC(cmpge), mask)(vector, pivots);
    size_t high_count = (size_t)_mm_popcnt_u32(is_high);
    /* Compressing straight to memory is very slow on Zen 4. */
    _mm512_storeu_si512(*left, INTRINSIC(maskz_compress)((MASK)~is_high, vector));
    *left += LANES - high_count;
    *right -= high_count;
    INTRINSIC(mask_storeu)
    (*right, (MASK)_bzhi_u32(UINT32_MAX, (unsigned)high_count), INTRINSIC(maskz_compress)(is_high, vector));
}

#undef XOR3
#undef INTRINSIC
#undef INTRINSIC_WITH
#undef INTRINSIC_OF
#undef OF_KEYS

#include "kernels/quicksort_template.h"

#undef MASK
#undef KEY_BITS
