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

PK_INLINE __m256i load_halves(const void *low, const void *high)
{
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128(low)), _mm_loadu_si128(high), 1);
}

/*
 * Eight frames at a time. Each half of `front` holds three of the wanted samples, and of `back` the fourth.
 */
PK_INLINE size_t widen_stereo_vectors(int32_t *results, const uint8_t *frames, size_t count, int32_t kept)
{
    const __m256i of_front =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(-1, 0, 1, 2, -1, 6, 7, 8, -1, 12, 13, 14, -1, -1, -1, -1));
    const __m256i of_back = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, 10, 11, 12));
    size_t done = 0;
    for (; done + 8 <= count; done += 8, frames += 48) {
        PK_PREFETCH_AHEAD(frames);
        __m256i front = load_halves(frames, frames + 24);
        __m256i back = load_halves(frames + 8, frames + 32);
        __m256i raised =
            _mm256_or_si256(_mm256_shuffle_epi8(front, of_front), _mm256_shuffle_epi8(back, of_back));
        _mm256_storeu_si256((__m256i *)(results + done),
                            _mm256_and_si256(_mm256_srai_epi32(raised, 8), _mm256_set1_epi32(kept)));
    }
    return done;
}

#define WIDEN_STEREO widen_stereo_vectors
#define TABLE pk_avx2_kernels
#define LEVEL "avx2"
#define SORT_INT32 quicksort_int32
#define SORT_INT64 quicksort_int64
#include "kernels/level_template.h"

PK_END_TARGET

#endif
