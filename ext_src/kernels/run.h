/* Numbers as they lie in memory, and the one path between them and the lanes that kernels work on. */
#ifndef PK_KERNELS_RUN_H
#define PK_KERNELS_RUN_H

#include "kernels/table.h"

/* The C stack that any kernel may take, for its blocks or the levels of a sort. The caller checks for it. */
#define PK_KERNEL_STACK ((size_t)40 << 10)

typedef struct pk_run {
    uint8_t *bytes;
    size_t count;
    size_t stride;
    pk_scalar scalar;
} pk_run;

typedef union pk_block {
    _Alignas(64) uint8_t bytes[PK_BLOCK_SIZE];
    int32_t int32[PK_BLOCK_SIZE / 4];
    int64_t int64[PK_BLOCK_SIZE / 8];
    float float32[PK_BLOCK_SIZE / 4];
    double float64[PK_BLOCK_SIZE / 8];
} pk_block;

PK_INLINE pk_type pk_run_type(const pk_run *run)
{
    return pk_scalar_type(run->scalar);
}

/* The narrowest lane that holds every value of a type. */
PK_INLINE pk_type pk_lane_of(pk_type type)
{
    if (type == PK_FLOAT16) {
        return PK_FLOAT32;
    }
    return pk_types[type].width == 3 ? PK_INT32 : type;
}

/* The part of a run from `first` on that fits in one block of such lanes. */
PK_INLINE pk_run pk_run_block(const pk_run *run, size_t first, pk_type lane)
{
    size_t width = pk_types[lane].width;
    size_t most = PK_BLOCK_SIZE >> (width / 2 - width / 8);
    size_t count = run->count - first < most ? run->count - first : most;
    return (pk_run){run->bytes + first * run->stride, count, run->stride, run->scalar};
}

/* Whether kernels can work on the run where it lies. */
PK_INLINE bool pk_run_is_lanes(const pk_run *run, pk_type lane)
{
    size_t width = pk_types[lane].width;
    return pk_run_type(run) == lane && run->stride == width &&
           (width == 1 || pk_scalar_endian(run->scalar) == PK_HOST_ENDIAN);
}

const void *pk_gather_copy(const pk_kernels *kernels, const pk_run *block, pk_type lane, pk_block *scratch);

/*
 * One block of a run as lanes, in place or in `scratch`. `lane` is the run's own lane or float64, or for
 * integers also int64 or uint64.
 */
PK_INLINE const void *pk_gather(const pk_kernels *kernels, const pk_run *block, pk_type lane,
                                pk_block *scratch)
{
    return pk_run_is_lanes(block, lane) ? block->bytes : pk_gather_copy(kernels, block, lane, scratch);
}

/* Both take lanes of the run's very type, or else of int64 for integers and float64 for floats. */
bool pk_lanes_fit(const pk_kernels *kernels, const pk_run *block, pk_type lane, const void *lanes);
void pk_scatter(const pk_run *block, pk_type lane, const void *lanes);

/* Whether the bytes from the first element to the last of one run reach into those of the other. */
bool pk_runs_overlap(const pk_run *left, const pk_run *right);

#endif
