/* What every CPU of the architecture has: SSE2 on x86-64, and NEON on AArch64. */
#include "kernels/level.h"

#define TABLE pk_baseline_kernels
#if defined(__aarch64__) || defined(_M_ARM64)
#define LEVEL "neon"
#else
#define LEVEL "baseline"
#endif
#define SORT_INT32 pk_radix_sort_int32
#define SORT_INT64 pk_radix_sort_int64
#include "kernels/level_template.h"
