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

#define TABLE pk_avx512_kernels
#define LEVEL "avx512"
#define SORT_INT32 quicksort_int32
#define SORT_INT64 quicksort_int64
#include "kernels/level_template.h"

PK_END_TARGET

#endif
