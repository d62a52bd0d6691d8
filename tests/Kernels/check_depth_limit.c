#include "checks.h"

#define LENGTH 2048

void defeat_avx2_int32(int32_t *input, size_t length);
void defeat_avx2_int64(int64_t *input, size_t length);
void defeat_avx512_int32(int32_t *input, size_t length);
void defeat_avx512_int64(int64_t *input, size_t length);

static size_t radix_sorts;

/* The linker's --wrap sends the kernels' calls here, which shows that a quicksort gave up. */
#define COUNT_CALLS(function, key)                    \
    void __real_##function(key *keys, size_t length); \
    void __wrap_##function(key *keys, size_t length)  \
    {                                                 \
        radix_sorts++;                                \
        __real_##function(keys, length);              \
    }
COUNT_CALLS(pk_radix_sort_int32, int32_t)
COUNT_CALLS(pk_radix_sort_int64, int64_t)

/* Leaves the keys alone where the level has no quicksort for them. */
static void defeat(const char *level, const pk_run *run)
{
#ifdef PK_X86_64
    if (strcmp(level, "avx2") == 0 && run->stride == 4) {
        defeat_avx2_int32((int32_t *)run->bytes, run->count);
    } else if (strcmp(level, "avx2") == 0) {
        defeat_avx2_int64((int64_t *)run->bytes, run->count);
    } else if (strcmp(level, "avx512") == 0 && run->stride == 4) {
        defeat_avx512_int32((int32_t *)run->bytes, run->count);
    } else if (strcmp(level, "avx512") == 0) {
        defeat_avx512_int64((int64_t *)run->bytes, run->count);
    }
#endif
}

void check_depth_limit(const pk_kernels *kernels)
{
    for (size_t width = 4; width <= 8; width *= 2) {
        pk_scalar scalar = PK_SCALAR(width == 4 ? PK_INT32 : PK_INT64, PK_HOST_ENDIAN);
        sample keys = make_sample(scalar, LENGTH, width, 0, FINITE);
        defeat(kernels->level, &keys.run);
        check_order(kernels, &keys);

        radix_sorts = 0;
        if (width == 4) {
            kernels->sort_int32((int32_t *)keys.memory, LENGTH);
        } else {
            kernels->sort_int64((int64_t *)keys.memory, LENGTH);
        }
        CHECK(radix_sorts == 1);
        free(keys.memory);
    }
}
