/* Every sort becomes one of signed integers. */
#include "kernels/order.h"

#include "core/copy.h"
#include "kernels/radix_sort.h"

#define HIGH_HALF (UINT64_MAX << 32)

/* Half of a rank above an index: no two are equal, so any sort of them is stable. */
PK_INLINE int64_t indexed_key(uint64_t rank, size_t index)
{
    return (int64_t)(((rank ^ (uint64_t)1 << 63) & HIGH_HALF) | index);
}

PK_INLINE void make_indexed_keys(pk_scalar scalar, pk_run run, int64_t *keys)
{
    for (size_t i = 0; i < run.count; i++) {
        keys[i] = indexed_key(pk_rank(scalar, run.bytes + i * run.stride), i);
    }
}

static void sort_ties_by_low_half(const pk_kernels *kernels, const pk_run *run, int64_t *keys)
{
    for (size_t first = 0, end = 1; first < run->count; first = end++) {
        while (end < run->count && ((uint64_t)(keys[end] ^ keys[first]) & HIGH_HALF) == 0) {
            end++;
        }
        if (end - first == 1) {
            continue;
        }
        for (size_t i = first; i < end; i++) {
            size_t index = (uint32_t)keys[i];
            keys[i] = indexed_key(pk_rank(run->scalar, run->bytes + index * run->stride) << 32, index);
        }
        kernels->sort_int64(keys + first, end - first);
    }
}

void pk_argsort(const pk_kernels *kernels, const pk_run *run, int64_t *workspace)
{
#define PK_CASE(scalar)                         \
    make_indexed_keys(scalar, *run, workspace); \
    break
    switch (run->scalar) {
        PK_SCALAR_CASES
        default:
            break;
    }
#undef PK_CASE
    kernels->sort_int64(workspace, run->count);
    if (pk_scalar_width(run->scalar) == 8) {
        sort_ties_by_low_half(kernels, run, workspace);
    }
    for (size_t i = 0; i < run->count; i++) {
        pk_store_bits(4, PK_LITTLE, (uint8_t *)workspace + 4 * i, (uint64_t)workspace[i]);
    }
}

/*
 * Turns unsigned integers or floats into signed integers of the same order, or back. The NaNs with a sign
 * bit would come first, so floats move down by their number, and those wrap round to the top.
 */
#define DEFINE_RECODE(bits)                                                                             \
    static void recode_##bits(uint##bits##_t *values, size_t count, pk_kind kind, bool back)            \
    {                                                                                                   \
        const uint##bits##_t sign = (uint##bits##_t)1 << ((bits)-1);                                    \
        const uint##bits##_t nans =                                                                     \
            kind == PK_FLOAT ? (uint##bits##_t)((UINT64_C(1) << pk_fraction_bits((bits) / 8)) - 1) : 0; \
        const uint##bits##_t flipped = kind == PK_FLOAT ? sign - 1 : 0;                                 \
        const uint##bits##_t before = back ? nans : 0;                                                  \
        const uint##bits##_t after = kind == PK_UNSIGNED ? sign : back ? 0 : nans;                      \
        for (size_t i = 0; i < count; i++) {                                                            \
            uint##bits##_t value = values[i] + before;                                                  \
            values[i] = (value ^ (flipped & (0 - (value >> ((bits)-1))))) - after;                      \
        }                                                                                               \
    }
DEFINE_RECODE(8)
DEFINE_RECODE(16)
DEFINE_RECODE(32)
DEFINE_RECODE(64)

static void recode(void *values, size_t count, size_t width, pk_kind kind, bool back)
{
    if (kind == PK_SIGNED) {
        return;
    }
    if (width == 1) {
        recode_8(values, count, kind, back);
    } else if (width == 2) {
        recode_16(values, count, kind, back);
    } else if (width == 4) {
        recode_32(values, count, kind, back);
    } else {
        recode_64(values, count, kind, back);
    }
}

static void sort_aligned(const pk_kernels *kernels, void *values, size_t count, size_t width, pk_kind kind)
{
    recode(values, count, width, kind, false);
    if (width == 1) {
        pk_radix_sort_int8(values, count);
    } else if (width == 2) {
        pk_radix_sort_int16(values, count);
    } else if (width == 4) {
        kernels->sort_int32(values, count);
    } else {
        kernels->sort_int64(values, count);
    }
    recode(values, count, width, kind, true);
}

static void sort_24_bits(const pk_kernels *kernels, const pk_run *run, int32_t *values)
{
    pk_block scratch;
    for (size_t done = 0; done < run->count;) {
        pk_run block = pk_run_block(run, done, PK_INT32);
        memcpy(values + done, pk_gather_copy(kernels, &block, PK_INT32, &scratch),
               block.count * sizeof(int32_t));
        done += block.count;
    }
    kernels->sort_int32(values, run->count);
    for (size_t i = 0; i < run->count; i++) {
        pk_store_bits(3, pk_scalar_endian(run->scalar), run->bytes + i * run->stride, (uint32_t)values[i]);
    }
}

size_t pk_sort_workspace(const pk_run *run, bool force_copy)
{
    size_t width = pk_scalar_width(run->scalar);
    if (width == 3) {
        return run->count * sizeof(int32_t);
    }
    bool in_place =
        !force_copy && pk_run_is_lanes(run, pk_run_type(run)) && (uintptr_t)run->bytes % width == 0;
    return in_place ? 0 : run->count * width;
}

void pk_sort(const pk_kernels *kernels, const pk_run *run, void *workspace)
{
    size_t width = pk_scalar_width(run->scalar);
    pk_kind kind = pk_scalar_kind(run->scalar);
    bool swap = pk_scalar_endian(run->scalar) != PK_HOST_ENDIAN;
    if (run->count < 2) {
        return;
    }
    if (!workspace) {
        sort_aligned(kernels, run->bytes, run->count, width, kind);
    } else if (width == 3) {
        sort_24_bits(kernels, run, workspace);
    } else {
        pk_copy_elements(workspace, width, run->bytes, run->stride, run->count, width, swap);
        sort_aligned(kernels, workspace, run->count, width, kind);
        pk_copy_elements(run->bytes, run->stride, workspace, width, run->count, width, swap);
    }
}
