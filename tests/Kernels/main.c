/* Checks the kernels at each level that the CPU has, and prints its name and a digest of its float results.
 */
#include <inttypes.h>
#include <stdio.h>

#include "checks.h"

/* Every length up to this one is tried: it is more than the widest vector of bytes. */
#define SHORT_LENGTH 67

static char current_case[160];
static uint64_t digest;

void fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: %s\n    fails for %s\n", file, line, condition, current_case);
    _Exit(1);
}

void record(double result)
{
    /* CPUs differ in the sign and payload of the NaNs that they make. */
    uint64_t bits = UINT64_MAX;
    if (!isnan(result)) {
        memcpy(&bits, &result, sizeof(bits));
    }
    digest = (digest ^ digest >> 29 ^ bits) * 0x9e3779b97f4a7c15U;
}

static void check_case(const pk_kernels *kernels, pk_scalar scalar, size_t count, size_t stride,
                       size_t offset)
{
    flavour kind = (flavour)random_below(FLAVOUR_COUNT);
    pk_scalar other_scalar = random_below(2) ? scalar : (pk_scalar)random_below(PK_SCALAR_COUNT);
    size_t other_stride = pk_scalar_width(other_scalar) * random_below(3);
    snprintf(current_case, sizeof(current_case),
             "%s: %zu %s %s, stride %zu, offset %zu, with %s of stride %zu", kernels->level, count,
             pk_scalar_endian(scalar) == PK_BIG ? "big-endian" : "little-endian", pk_scalar_name(scalar),
             stride, offset, pk_scalar_name(other_scalar), other_stride);

    sample subject = make_sample(scalar, count, stride, offset, kind);
    sample other = make_sample(other_scalar, count, other_stride, offset, random_below(2) ? kind : SMALL);
    check_reduce(kernels, &subject.run, &other.run);
    check_order(kernels, &subject);
    check_arithmetic(kernels, &subject, &other.run);
    check_move(kernels, &subject);
    free(other.memory);
    free(subject.memory);
}

static void check_length(const pk_kernels *kernels, pk_scalar scalar, size_t count)
{
    size_t width = pk_scalar_width(scalar);
    check_case(kernels, scalar, count, width, 0);
    check_case(kernels, scalar, count, width, 1 + random_below(7));
    check_case(kernels, scalar, count, 2 * width, 0);
    check_case(kernels, scalar, count, width + 1 + random_below(24), 1);
}

static void check_level(const pk_kernels *kernels)
{
    seed_random(1);
    digest = 0;
    for (pk_scalar scalar = 0; scalar < PK_SCALAR_COUNT; scalar++) {
        for (size_t count = 0; count <= SHORT_LENGTH; count++) {
            check_length(kernels, scalar, count);
        }
        /* Around what a quicksort keeps in registers, and past one block. */
        const size_t longer[] = {128, 129, 256, 257, PK_BLOCK_SIZE / pk_scalar_width(scalar) + 37};
        for (size_t i = 0; i < PK_COUNT_OF(longer); i++) {
            check_length(kernels, scalar, longer[i]);
        }
    }
    snprintf(current_case, sizeof(current_case), "%s: keys that defeat the pivots", kernels->level);
    check_depth_limit(kernels);
    printf("%s %016" PRIx64 "\n", kernels->level, digest);
}

int main(void)
{
    const char *const limits[] = {"baseline", "avx2", "avx512"};
    const pk_kernels *last = NULL;
    for (size_t i = 0; i < PK_COUNT_OF(limits); i++) {
        const pk_kernels *kernels = pk_choose_kernels(limits[i]);
        if (kernels && kernels != last) {
            check_level(kernels);
            last = kernels;
        }
    }
    CHECK(last == pk_choose_kernels(NULL));
    return 0;
}
