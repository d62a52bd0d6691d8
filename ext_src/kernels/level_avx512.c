#include "kernels/level.h"

#ifdef PK_X86_64

PK_BEGIN_TARGET("avx512f,avx512dq,avx512bw,avx512vl,bmi,bmi2,popcnt")

#define NAME int32
#define KEY int32_t
#define KEY_BITS 32
#define MASK __mmask16
#include "kernels/avx512_template.h"

#define NAME int64
#define KEY int64_t
#define KEY_BITS 64
#define MASK __mmask8
#include "kernels/avx512_template.h"

#define DOUBLES __m512d
#define DOUBLE_LANES 8
#define doubles_zero _mm512_setzero_pd
#define doubles_add _mm512_add_pd
#define doubles_multiply _mm512_mul_pd
#define doubles_load(at) _mm512_loadu_pd((const double *)(at))
#define doubles_of_floats(at) _mm512_cvtps_pd(_mm256_loadu_ps((const float *)(at)))
#define doubles_add_exact_product(sums, left, right) _mm512_fmadd_pd(left, right, sums)

PK_INLINE double doubles_fold(DOUBLES sums)
{
    __m256d half = _mm256_add_pd(_mm512_castpd512_pd256(sums), _mm512_extractf64x4_pd(sums, 1));
    __m128d pair = _mm_add_pd(_mm256_castpd256_pd128(half), _mm256_extractf128_pd(half, 1));
    return _mm_cvtsd_f64(_mm_add_sd(pair, _mm_unpackhi_pd(pair, pair)));
}

#define TABLE pk_avx512_kernels
#define LEVEL "avx512"
#define SORT_INT32 quicksort_int32
#define SORT_INT64 quicksort_int64
#include "kernels/level_template.h"

PK_END_TARGET

#endif
