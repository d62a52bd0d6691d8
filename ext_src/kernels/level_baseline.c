/* What every CPU of the architecture has: SSE2 on x86-64, and NEON on AArch64. */
#include "kernels/level.h"

/* Plain doubles, which the compiler pairs up. */
#define DOUBLES double
#define DOUBLE_LANES 1
#define doubles_zero() 0.0
#define doubles_add(left, right) ((left) + (right))
#define doubles_multiply(left, right) ((left) * (right))
#define doubles_load(at) ((double)*(at))
#define doubles_of_floats(at) ((double)*(at))
#define doubles_add_exact_product(sums, left, right) ((sums) + (left) * (right))
#define doubles_fold(sums) (sums)

#define TABLE pk_baseline_kernels
#if defined(__aarch64__) || defined(_M_ARM64)
#define LEVEL "neon"
#else
#define LEVEL "baseline"
#endif
#define SORT_INT32 pk_radix_sort_int32
#define SORT_INT64 pk_radix_sort_int64
#include "kernels/level_template.h"
