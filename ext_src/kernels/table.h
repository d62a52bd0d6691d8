/*
 * The inner loops, built once for each CPU level. They work on lanes: numbers side by side in the host's
 * byte order, at any alignment, of any type but the 24-bit ones and float16. Every level gives the same bits.
 */
#ifndef PK_KERNELS_TABLE_H
#define PK_KERNELS_TABLE_H

#include "kernels/total.h"

/* No kernel but the sorts gets more than this at once. It fits the L1 cache, and bounds partial sums. */
#define PK_BLOCK_SIZE 8192

typedef enum pk_operation {
    PK_ADD,
    PK_SUBTRACT,
    PK_MULTIPLY,
    PK_OPERATION_COUNT,
} pk_operation;

/* Which member holds it follows from the type. uint64 is kept as its pattern. */
typedef union pk_value {
    int64_t integer;
    double real;
} pk_value;

typedef struct pk_bounds {
    pk_value lowest;
    pk_value highest;
} pk_bounds;

typedef struct pk_lane_kernels {
    void (*sum)(const void *lanes, size_t count, pk_total *total);
    void (*dot)(const void *left, const void *right, size_t count, pk_total *total);
    /* `count` is at least 1. A NaN makes both NaN, and -0.0 is below 0.0. */
    pk_bounds (*bounds)(const void *lanes, size_t count);
    /* The index of the first lane that equals the value, or `count`. */
    size_t (*find)(const void *lanes, size_t count, pk_value value);
    /* Returns false if a result overflows. `results` overlaps neither operand. */
    bool (*arithmetic[PK_OPERATION_COUNT])(void *results, const void *left, const void *right, size_t count);
    void (*to_float64)(double *results, const void *lanes, size_t count);
    /* Integers only. */
    void (*to_int64)(int64_t *results, const void *lanes, size_t count);
    /* Floats and bytes only: the dot of each row of `length` with the vector. */
    void (*dot_rows)(double *results, const void *rows, size_t row_count, const void *vector, size_t length);
} pk_lane_kernels;

typedef struct pk_kernels {
    const char *level;
    const pk_lane_kernels *of[PK_TYPE_COUNT];
    void (*widen_float16)(float *results, const void *halves, size_t count);
    /*
     * 24-bit numbers six bytes apart, as in stereo sound, on a little-endian host. It reads all six of each.
     */
    void (*widen_stereo)(int32_t *results, const void *samples, size_t count, bool is_signed);
    void (*sort_int32)(int32_t *values, size_t count);
    void (*sort_int64)(int64_t *values, size_t count);
} pk_kernels;

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define PK_X86_64 1
extern const pk_kernels pk_avx2_kernels;
extern const pk_kernels pk_avx512_kernels;
#endif
extern const pk_kernels pk_baseline_kernels;

/*
 * The best level that the CPU has, but none above the one named `limit`, which may be NULL.
 * Returns NULL if this build has no level of that name.
 */
const pk_kernels *pk_choose_kernels(const char *limit);

#endif
