/* Built in place of the level, to reach the static parts of its quicksort. */
#include "kernels/level_avx2.c"

#ifdef PK_X86_64

#define FUNCTION defeat_avx2_int32
#define KEY int32_t
#define NAME int32
#include "adversary_template.h"

#define FUNCTION defeat_avx2_int64
#define KEY int64_t
#define NAME int64
#include "adversary_template.h"

#endif
