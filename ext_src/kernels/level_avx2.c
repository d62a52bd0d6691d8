#include "kernels/level.h"

#ifdef PK_X86_64

/* For each set of high lanes: the lanes that split() puts in places 0 to 7, four bits each. */
#define COUNT4(set) (((set)&1) + ((set) >> 1 & 1) + ((set) >> 2 & 1) + ((set) >> 3 & 1))
#define COUNT(set) (COUNT4(set) + COUNT4((set) >> 4))
#define HIGH_BELOW(set, lane) COUNT((set) & ((1U << (lane)) - 1))
#define PLACE(set, lane) ((set) >> (lane)&1 ? 7 - HIGH_BELOW(set, lane) : (lane)-HIGH_BELOW(set, lane))
#define MOVE(set, lane) ((uint32_t)(lane) << 4 * PLACE(set, lane))
#define ORDER(set) \
    (MOVE(set, 1) | MOVE(set, 2) | MOVE(set, 3) | MOVE(set, 4) | MOVE(set, 5) | MOVE(set, 6) | MOVE(set, 7))
#define ORDERS4(set) ORDER(set), ORDER((set) + 1), ORDER((set) + 2), ORDER((set) + 3)
#define ORDERS16(set) ORDERS4(set), ORDERS4((set) + 4), ORDERS4((set) + 8), ORDERS4((set) + 12)
#define ORDERS64(set) ORDERS16(set), ORDERS16((set) + 16), ORDERS16((set) + 32), ORDERS16((set) + 48)
static const uint32_t split_orders[256] = {ORDERS64(0U), ORDERS64(64U), ORDERS64(128U), ORDERS64(192U)};

PK_BEGIN_TARGET("avx2,fma,bmi,bmi2,popcnt")

#define NAME int32
#define KEY int32_t
#define VECTOR __m256i
#define LANES 8
#define MAX_VECTORS 16

PK_INLINE VECTOR first_lanes(size_t count)
{
    return _mm256_cmpgt_epi32(_mm256_set1_epi32((int)count), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

PK_INLINE VECTOR load_int32(const KEY *keys)
{
    return _mm256_loadu_si256((const VECTOR *)keys);
}

PK_INLINE VECTOR splat_int32(KEY key)
{
    return _mm256_set1_epi32(key);
}

PK_INLINE VECTOR load_padded_int32(const KEY *keys, size_t count)
{
    VECTOR wanted = first_lanes(count);
    return _mm256_blendv_epi8(splat_int32(INT32_MAX), _mm256_maskload_epi32(keys, wanted), wanted);
}

PK_INLINE void store_first_int32(KEY *keys, size_t count, VECTOR vector)
{
    _mm256_maskstore_epi32(keys, first_lanes(count), vector);
}

PK_INLINE void order_int32(VECTOR *low, VECTOR *high)
{
    VECTOR smaller = _mm256_min_epi32(*low, *high);
    *high = _mm256_max_epi32(*low, *high);
    *low = smaller;
}

PK_INLINE VECTOR swap_lanes_int32(VECTOR vector, int mask)
{
    switch (mask) {
        case 1:
            return _mm256_shuffle_epi32(vector, 0xb1);
        case 2:
            return _mm256_shuffle_epi32(vector, 0x4e);
        case 3:
            return _mm256_shuffle_epi32(vector, 0x1b);
        case 4:
            return _mm256_permute4x64_epi64(vector, 0x4e);
        default:
            return _mm256_permutevar8x32_epi32(vector, _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0));
    }
}

PK_INLINE VECTOR exchange_int32(VECTOR vector, int mask, int bit)
{
    VECTOR larger = swap_lanes_int32(vector, mask);
    order_int32(&vector, &larger);
    if (bit == 1) {
        return _mm256_blend_epi32(vector, larger, 0xaa);
    }
    return bit == 2 ? _mm256_blend_epi32(vector, larger, 0xcc) : _mm256_blend_epi32(vector, larger, 0xf0);
}

PK_INLINE void split_int32(VECTOR vector, VECTOR pivots, KEY **left, KEY **right)
{
    unsigned high =
        0xffU ^ (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(pivots, vector)));
    VECTOR order = _mm256_srlv_epi32(splat_int32((KEY)split_orders[high]),
                                     _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    VECTOR sorted = _mm256_permutevar8x32_epi32(vector, order);
    size_t high_count = (size_t)_mm_popcnt_u32(high);
    _mm256_storeu_si256((VECTOR *)*left, sorted);
    _mm256_storeu_si256((VECTOR *)(*right - LANES), sorted);
    *left += LANES - high_count;
    *right -= high_count;
}

#include "kernels/quicksort_template.h"

#define DOUBLES __m256d
#define DOUBLE_LANES 4
#define doubles_zero _mm256_setzero_pd
#define doubles_add _mm256_add_pd
#define doubles_multiply _mm256_mul_pd
#define doubles_load(at) _mm256_loadu_pd((const double *)(at))
#define doubles_of_floats(at) _mm256_cvtps_pd(_mm_loadu_ps((const float *)(at)))
#define doubles_add_exact_product(sums, left, right) _mm256_fmadd_pd(left, right, sums)

PK_INLINE double doubles_fold(DOUBLES sums)
{
    __m128d pair = _mm_add_pd(_mm256_castpd256_pd128(sums), _mm256_extractf128_pd(sums, 1));
    return _mm_cvtsd_f64(_mm_add_sd(pair, _mm_unpackhi_pd(pair, pair)));
}

#define TABLE pk_avx2_kernels
#define LEVEL "avx2"
#define SORT_INT32 quicksort_int32
/* AVX2 has no 64-bit min or max. */
#define SORT_INT64 pk_radix_sort_int64
#include "kernels/level_template.h"

PK_END_TARGET

#endif
