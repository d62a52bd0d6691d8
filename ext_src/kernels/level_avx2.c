#include "kernels/level.h"

#ifdef PK_X86_64

/* For each set of low words: the words that split() puts in places 0 to 7, four bits each. Both groups keep
 * their order, so the halves of a 64-bit key stay together. */
#define COUNT4(set) (((set)&1) + ((set) >> 1 & 1) + ((set) >> 2 & 1) + ((set) >> 3 & 1))
#define COUNT(set) (COUNT4(set) + COUNT4((set) >> 4))
#define LOW_BELOW(set, lane) COUNT((set) & ((1U << (lane)) - 1))
#define PLACE(set, lane) ((set) >> (lane)&1 ? LOW_BELOW(set, lane) : COUNT(set) + (lane)-LOW_BELOW(set, lane))
#define MOVE(set, lane) ((uint32_t)(lane) << 4 * PLACE(set, lane))
#define ORDER(set) \
    (MOVE(set, 1) | MOVE(set, 2) | MOVE(set, 3) | MOVE(set, 4) | MOVE(set, 5) | MOVE(set, 6) | MOVE(set, 7))
#define ORDERS4(set) ORDER(set), ORDER((set) + 1), ORDER((set) + 2), ORDER((set) + 3)
#define ORDERS16(set) ORDERS4(set), ORDERS4((set) + 4), ORDERS4((set) + 8), ORDERS4((set) + 12)
#define ORDERS64(set) ORDERS16(set), ORDERS16((set) + 16), ORDERS16((set) + 32), ORDERS16((set) + 48)
static const uint32_t split_orders[256] = {ORDERS64(0U), ORDERS64(64U), ORDERS64(128U), ORDERS64(192U)};

PK_BEGIN_TARGET("avx2,fma,bmi,bmi2,popcnt")

PK_INLINE __m256i first_words(size_t count)
{
    return _mm256_cmpgt_epi32(_mm256_set1_epi32((int)count), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

PK_INLINE __m256i select_64_bits(__m256i condition, __m256i if_true, __m256i if_false)
{
    return _mm256_castpd_si256(_mm256_blendv_pd(_mm256_castsi256_pd(if_false), _mm256_castsi256_pd(if_true),
                                                _mm256_castsi256_pd(condition)));
}

#define NAME int32
#define KEY int32_t
#define KEY_BITS 32
#include "kernels/avx2_template.h"

#define NAME int64
#define KEY int64_t
#define KEY_BITS 64
#include "kernels/avx2_template.h"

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
#define SORT_INT64 quicksort_int64
#include "kernels/level_template.h"

PK_END_TARGET

#endif
