/* The operations of quicksort_template.h in AVX2, for keys of KEY_BITS bits. Undefines KEY_BITS. */

#define VECTOR __m256i
#define LANES (256 / KEY_BITS)
#define MAX_VECTORS 16
#define OF_KEYS(function) PK_JOIN(function, NAME)
/* Masks and shuffles work on 32-bit words, of which a key may take two. */
#define WORDS (KEY_BITS / 32)

PK_INLINE VECTOR OF_KEYS(load)(const KEY *keys)
{
    return _mm256_loadu_si256((const VECTOR *)keys);
}

PK_INLINE VECTOR OF_KEYS(splat)(KEY key)
{
    return WORDS == 1 ? _mm256_set1_epi32((int32_t)key) : _mm256_set1_epi64x(key);
}

PK_INLINE VECTOR OF_KEYS(greater)(VECTOR left, VECTOR right)
{
    return WORDS == 1 ? _mm256_cmpgt_epi32(left, right) : _mm256_cmpgt_epi64(left, right);
}

PK_INLINE VECTOR OF_KEYS(load_padded)(const KEY *keys, size_t count)
{
    VECTOR wanted = first_words(count * WORDS);
    VECTOR largest = OF_KEYS(splat)((KEY)(UINT64_MAX >> (65 - KEY_BITS)));
    return _mm256_blendv_epi8(largest, _mm256_maskload_epi32((const int *)keys, wanted), wanted);
}

/* On AMD's CPUs a masked store costs more than a mispredicted branch. */
PK_INLINE void OF_KEYS(store_first)(KEY *keys, size_t count, VECTOR vector)
{
    if (count >= LANES) {
        _mm256_storeu_si256((VECTOR *)keys, vector);
    } else if (count != 0) {
        _mm256_maskstore_epi32((int *)keys, first_words(count * WORDS), vector);
    }
}

/* AVX2 has no 64-bit min or max. */
PK_INLINE void OF_KEYS(order)(VECTOR *low, VECTOR *high)
{
    VECTOR smaller;
    if (WORDS == 1) {
        smaller = _mm256_min_epi32(*low, *high);
        *high = _mm256_max_epi32(*low, *high);
    } else {
        VECTOR misplaced = OF_KEYS(greater)(*low, *high);
        smaller = select_64_bits(misplaced, *high, *low);
        *high = select_64_bits(misplaced, *low, *high);
    }
    *low = smaller;
}

PK_INLINE VECTOR OF_KEYS(swap_lanes)(VECTOR vector, int mask)
{
    switch (mask * WORDS) {
        case 1:
            return _mm256_shuffle_epi32(vector, 0xb1);
        case 2:
            return _mm256_shuffle_epi32(vector, 0x4e);
        case 3:
            return _mm256_shuffle_epi32(vector, 0x1b);
        case 4:
            return _mm256_permute4x64_epi64(vector, 0x4e);
        case 6:
            return _mm256_permute4x64_epi64(vector, 0x1b);
        default:
            return _mm256_permutevar8x32_epi32(vector, _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0));
    }
}

PK_INLINE VECTOR OF_KEYS(select)(VECTOR without, VECTOR with, int bit)
{
    if (bit * WORDS == 1) {
        return _mm256_blend_epi32(without, with, 0xaa);
    }
    return bit * WORDS == 2 ? _mm256_blend_epi32(without, with, 0xcc)
                            : _mm256_blend_epi32(without, with, 0xf0);
}

/* Unpacking works on each half of a vector by itself. */
PK_INLINE void OF_KEYS(interleave)(VECTOR *first, VECTOR *second)
{
    VECTOR low = WORDS == 1 ? _mm256_unpacklo_epi32(*first, *second) : _mm256_unpacklo_epi64(*first, *second);
    VECTOR high =
        WORDS == 1 ? _mm256_unpackhi_epi32(*first, *second) : _mm256_unpackhi_epi64(*first, *second);
    *first = _mm256_permute2x128_si256(low, high, 0x20);
    *second = _mm256_permute2x128_si256(low, high, 0x31);
}

PK_INLINE VECTOR OF_KEYS(exchange)(VECTOR vector, int mask, int bit)
{
    VECTOR partner = OF_KEYS(swap_lanes)(vector, mask);
    if (WORDS == 2) {
        VECTOR wants_larger = bit == 1 ? _mm256_setr_epi64x(0, -1, 0, -1) : _mm256_setr_epi64x(0, 0, -1, -1);
        return select_64_bits(_mm256_xor_si256(OF_KEYS(greater)(vector, partner), wants_larger), partner,
                              vector);
    }
    OF_KEYS(order)(&vector, &partner);
    return OF_KEYS(select)(vector, partner, bit);
}

PK_INLINE void OF_KEYS(split)(VECTOR vector, VECTOR pivots, KEY **left, KEY **right)
{
    unsigned low = (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(OF_KEYS(greater)(pivots, vector)));
    VECTOR order = _mm256_srlv_epi32(_mm256_set1_epi32((int)split_orders[low]),
                                     _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    VECTOR sorted = _mm256_permutevar8x32_epi32(vector, order);
    size_t low_bytes = 4 * (size_t)_mm_popcnt_u32(low);
    _mm256_storeu_si256((VECTOR *)*left, sorted);
    _mm256_storeu_si256((VECTOR *)(*right - LANES), sorted);
    *left = (KEY *)((char *)*left + low_bytes);
    *right = (KEY *)((char *)(*right - LANES) + low_bytes);
}

#undef WORDS
#undef OF_KEYS

#include "kernels/quicksort_template.h"

#undef KEY_BITS
