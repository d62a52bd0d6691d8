/* Operations that go by the order of a run's values. NaN ranks above everything, and -0.0 with 0.0. */
#ifndef PK_KERNELS_ORDER_H
#define PK_KERNELS_ORDER_H

#include "core/access.h"
#include "kernels/run.h"

PK_INLINE size_t pk_fraction_bits(size_t float_width)
{
    return float_width == 2 ? 10 : float_width == 4 ? 23 : 52;
}

/* An unsigned number that orders as the value does. It fills as many of the high bytes as the value has. */
PK_INLINE uint64_t pk_rank(pk_scalar scalar, const uint8_t *at)
{
    const uint64_t sign = (uint64_t)1 << 63;
    size_t width = pk_scalar_width(scalar);
    size_t unused = (64 - 8 * width) % 64;
    uint64_t bits = pk_load_bits(width, pk_scalar_endian(scalar), at) << unused;
    if (pk_scalar_is_integer(scalar)) {
        return pk_scalar_kind(scalar) == PK_SIGNED ? bits ^ sign : bits;
    }
    uint64_t infinity = sign - ((uint64_t)1 << (pk_fraction_bits(width) + unused) % 64);
    uint64_t magnitude = bits & ~sign;
    uint64_t rank = bits & sign ? sign - magnitude : sign + magnitude;
    return magnitude > infinity ? UINT64_MAX << unused : rank;
}

/* How many elements of a sorted run rank below `rank`, or with `or_equal` also the same. */
size_t pk_count_below(const pk_run *run, uint64_t rank, bool or_equal);

typedef struct pk_ranked {
    uint64_t rank;
    size_t index;
} pk_ranked;

/* The `count` highest of at least as many elements: the highest first, and of equals the earliest. */
void pk_find_highest(const pk_run *run, pk_ranked *highest, size_t count);

/*
 * The indexes that sort a run of at most 2^32 elements stably, as little-endian uint32 at the start of
 * `workspace`, which has room for one int64 each.
 */
void pk_argsort(const pk_kernels *kernels, const pk_run *run, int64_t *workspace);

/* The bytes of workspace that pk_sort() needs; 0 if it can sort the run where it lies. */
size_t pk_sort_workspace(const pk_run *run, bool force_copy);

/* Here -0.0 comes before 0.0, and every NaN keeps its bits. */
void pk_sort(const pk_kernels *kernels, const pk_run *run, void *workspace);

#endif
