#include "kernels/run.h"

#include "core/access.h"
#include "core/copy.h"

PK_INLINE void gather_24_bits(pk_scalar scalar, const pk_run *block, int32_t *lanes)
{
    const uint8_t *at = block->bytes;
    const size_t stride = block->stride;
    const size_t last = stride == 0 ? 0 : block->count - 1;
    pk_endian endian = pk_scalar_endian(scalar);
    /* One load each: all but the last have a fourth byte within the run. At stride 0, all are the last. */
    for (size_t i = 0; i < last; i++, at += stride) {
        uint32_t bits = (uint32_t)pk_load_bits(4, endian, at);
        bits = endian == PK_LITTLE ? bits << 8 : bits;
        lanes[i] = pk_scalar_kind(scalar) == PK_SIGNED ? (int32_t)bits >> 8 : (int32_t)(bits >> 8);
    }
    for (size_t i = last; i < block->count; i++) {
        lanes[i] = (int32_t)pk_load_int(scalar, at);
    }
}

static const void *gather_own_lanes(const pk_kernels *kernels, const pk_run *block, pk_block *scratch)
{
    size_t width = pk_scalar_width(block->scalar);
    bool swap = pk_scalar_endian(block->scalar) != PK_HOST_ENDIAN;
    if (width == 3 && block->stride == 6 && !swap && pk_scalar_endian(block->scalar) == PK_LITTLE) {
        size_t last = block->count - 1;
        kernels->widen_stereo(scratch->int32, block->bytes, last, pk_scalar_kind(block->scalar) == PK_SIGNED);
        scratch->int32[last] = (int32_t)pk_load_int(block->scalar, block->bytes + last * block->stride);
    } else if (width == 3) {
#define PK_CASE(scalar)                                \
    if (pk_scalar_width(scalar) == 3) {                \
        gather_24_bits(scalar, block, scratch->int32); \
    }                                                  \
    break
        switch (block->scalar) {
            PK_SCALAR_CASES /* NOLINT(bugprone-branch-clone) */
            default:
                break;
        }
#undef PK_CASE
    } else if (pk_run_type(block) == PK_FLOAT16) {
        uint8_t halves[PK_BLOCK_SIZE / 2];
        bool in_place = !swap && block->stride == width;
        if (!in_place) {
            pk_copy_elements(halves, width, block->bytes, block->stride, block->count, width, swap);
        }
        kernels->widen_float16(scratch->float32, in_place ? block->bytes : halves, block->count);
    } else {
        pk_copy_elements(scratch->bytes, width, block->bytes, block->stride, block->count, width, swap);
    }
    return scratch;
}

const void *pk_gather_copy(const pk_kernels *kernels, const pk_run *block, pk_type lane, pk_block *scratch)
{
    pk_type own = pk_lane_of(pk_run_type(block));
    if (own == lane) {
        return gather_own_lanes(kernels, block, scratch);
    }
    pk_block narrow;
    const void *lanes =
        pk_run_is_lanes(block, own) ? block->bytes : gather_own_lanes(kernels, block, &narrow);
    if (lane == PK_FLOAT64) {
        kernels->of[own]->to_float64(scratch->float64, lanes, block->count);
    } else {
        kernels->of[own]->to_int64(scratch->int64, lanes, block->count);
    }
    return scratch;
}

bool pk_lanes_fit(const pk_kernels *kernels, const pk_run *block, pk_type lane, const void *lanes)
{
    if (lane == pk_run_type(block)) {
        return true;
    }
    pk_bounds bounds = kernels->of[lane]->bounds(lanes, block->count);
    if (lane != PK_FLOAT64) {
        return pk_int_fits(block->scalar, bounds.lowest.integer) &&
               pk_int_fits(block->scalar, bounds.highest.integer);
    }
    if (isfinite(bounds.lowest.real) && isfinite(bounds.highest.real)) {
        return pk_float_fits(block->scalar, bounds.lowest.real) &&
               pk_float_fits(block->scalar, bounds.highest.real);
    }
    /* Infinities and NaNs fit, and hide the largest finite value. */
    bool fit = true;
    for (size_t i = 0; i < block->count; i++) {
        fit &= pk_float_fits(block->scalar, pk_load_float(PK_SCALAR(PK_FLOAT64, PK_HOST_ENDIAN),
                                                          (const uint8_t *)lanes + 8 * i));
    }
    return fit;
}

PK_INLINE void store_wide_lanes(pk_scalar scalar, uint8_t *restrict bytes, size_t stride, size_t count,
                                const uint8_t *restrict lanes)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = pk_load_bits(8, PK_HOST_ENDIAN, lanes + 8 * i);
        if (pk_scalar_is_integer(scalar)) {
            pk_store_int(scalar, bytes + i * stride, (int64_t)bits);
        } else {
            pk_store_float(scalar, bytes + i * stride, pk_double_of_bits(bits));
        }
    }
}

void pk_scatter(const pk_run *block, pk_type lane, const void *lanes)
{
    if (lane == pk_run_type(block)) {
        size_t width = pk_types[lane].width;
        pk_copy_elements(block->bytes, block->stride, lanes, width, block->count, width,
                         pk_scalar_endian(block->scalar) != PK_HOST_ENDIAN);
        return;
    }
    /* With a constant stride the loop can use vectors. */
#define PK_CASE(scalar)                                                                       \
    if (block->stride == pk_scalar_width(scalar)) {                                           \
        store_wide_lanes(scalar, block->bytes, pk_scalar_width(scalar), block->count, lanes); \
    } else {                                                                                  \
        store_wide_lanes(scalar, block->bytes, block->stride, block->count, lanes);           \
    }                                                                                         \
    break
    switch (block->scalar) {
        PK_SCALAR_CASES
        default:
            break;
    }
#undef PK_CASE
}

static uintptr_t end_of(const pk_run *run)
{
    return (uintptr_t)run->bytes + (run->count - 1) * run->stride + pk_scalar_width(run->scalar);
}

bool pk_runs_overlap(const pk_run *left, const pk_run *right)
{
    return left->count != 0 && right->count != 0 && (uintptr_t)left->bytes < end_of(right) &&
           (uintptr_t)right->bytes < end_of(left);
}
