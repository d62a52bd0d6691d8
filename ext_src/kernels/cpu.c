#include "kernels/table.h"

#include <string.h>

#ifdef PK_X86_64

#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif

enum {
    EAX,
    EBX,
    ECX,
    EDX
};

#define LEAF1_FMA_POPCNT_OSXSAVE_AVX (1U << 12 | 1U << 23 | 1U << 27 | 1U << 28)
#define LEAF7_BMI1_AVX2_BMI2 (1U << 3 | 1U << 5 | 1U << 8)
#define LEAF7_AVX512_F_DQ_BW_VL (1U << 16 | 1U << 17 | 1U << 30 | 1U << 31)
/* The registers that the operating system must save. */
#define STATE_AVX 0x06U
#define STATE_AVX512 0xe6U

static uint32_t cpuid(uint32_t leaf, int wanted)
{
    uint32_t registers[4];
#ifdef _MSC_VER
    __cpuidex((int *)registers, (int)leaf, 0);
#else
    __cpuid_count(leaf, 0, registers[EAX], registers[EBX], registers[ECX], registers[EDX]);
#endif
    return registers[wanted];
}

static uint32_t saved_state(void)
{
#ifdef _MSC_VER
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low;
    uint32_t high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

static bool has_all(uint32_t bits, uint32_t wanted)
{
    return (bits & wanted) == wanted;
}

static const pk_kernels *const levels[] = {&pk_baseline_kernels, &pk_avx2_kernels, &pk_avx512_kernels};

static size_t best_level(void)
{
    if (cpuid(0, EAX) < 7 || !has_all(cpuid(1, ECX), LEAF1_FMA_POPCNT_OSXSAVE_AVX) ||
        !has_all(saved_state(), STATE_AVX) || !has_all(cpuid(7, EBX), LEAF7_BMI1_AVX2_BMI2)) {
        return 0;
    }
    return has_all(saved_state(), STATE_AVX512) && has_all(cpuid(7, EBX), LEAF7_AVX512_F_DQ_BW_VL) ? 2 : 1;
}

#else

static const pk_kernels *const levels[] = {&pk_baseline_kernels};

static size_t best_level(void)
{
    return 0;
}

#endif

const pk_kernels *pk_choose_kernels(const char *limit)
{
    size_t best = best_level();
    if (!limit) {
        return levels[best];
    }
    for (size_t i = 0; i < PK_COUNT_OF(levels); i++) {
        if (strcmp(limit, levels[i]->level) == 0 || strcmp(limit, "baseline") == 0) {
            return levels[i < best ? i : best];
        }
    }
    return NULL;
}
