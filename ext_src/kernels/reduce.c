#include "kernels/reduce.h"

#include "core/access.h"

#define FIRST_SEARCH_BLOCK 16

pk_total pk_sum(const pk_kernels *kernels, const pk_run *run)
{
    pk_type lane = pk_lane_of(pk_run_type(run));
    pk_total total = {0};
    pk_block scratch;
    for (size_t done = 0; done < run->count;) {
        pk_run block = pk_run_block(run, done, lane);
        kernels->of[lane]->sum(pk_gather(kernels, &block, lane, &scratch), block.count, &total);
        done += block.count;
    }
    return total;
}

/* No lane holds both uint64 and negative numbers. */
static pk_total dot_of_mixed_signs(const pk_run *unsigned_run, const pk_run *signed_run)
{
    pk_total total = {0};
    for (size_t i = 0; i < unsigned_run->count; i++) {
        int64_t left = pk_load_int(unsigned_run->scalar, unsigned_run->bytes + i * unsigned_run->stride);
        int64_t right = pk_load_int(signed_run->scalar, signed_run->bytes + i * signed_run->stride);
        pk_wide_add(&total.integer, pk_wide_product((uint64_t)left, false, (uint64_t)right, true));
    }
    return total;
}

pk_total pk_dot(const pk_kernels *kernels, const pk_run *left, const pk_run *right)
{
    pk_type lane = pk_lane_of(pk_run_type(left));
    if (lane != pk_lane_of(pk_run_type(right))) {
        if (!pk_scalar_is_integer(left->scalar) || !pk_scalar_is_integer(right->scalar)) {
            lane = PK_FLOAT64;
        } else if (lane == PK_UINT64 || pk_run_type(right) == PK_UINT64) {
            return lane == PK_UINT64 ? dot_of_mixed_signs(left, right) : dot_of_mixed_signs(right, left);
        } else {
            lane = PK_INT64;
        }
    }
    pk_total total = {0};
    pk_block scratch[2];
    for (size_t done = 0; done < left->count;) {
        pk_run left_block = pk_run_block(left, done, lane);
        pk_run right_block = pk_run_block(right, done, lane);
        kernels->of[lane]->dot(pk_gather(kernels, &left_block, lane, &scratch[0]),
                               pk_gather(kernels, &right_block, lane, &scratch[1]), left_block.count, &total);
        done += left_block.count;
    }
    return total;
}

void pk_dot_rows(const pk_kernels *kernels, const pk_run *matrix, const pk_run *vector, double *results,
                 size_t row_count)
{
    pk_type lane = pk_lane_of(pk_run_type(matrix)) == pk_lane_of(pk_run_type(vector))
                       ? pk_lane_of(pk_run_type(matrix))
                       : PK_FLOAT64;
    size_t length = vector->count;
    size_t rows_per_block = PK_BLOCK_SIZE / pk_types[lane].width / length;
    pk_block scratch[2];
    const void *vector_lanes = rows_per_block != 0 ? pk_gather(kernels, vector, lane, &scratch[0]) : NULL;
    for (size_t done = 0; done < row_count;) {
        size_t count = rows_per_block == 0                 ? 1
                       : row_count - done < rows_per_block ? row_count - done
                                                           : rows_per_block;
        pk_run rows = {matrix->bytes + done * length * matrix->stride, count * length, matrix->stride,
                       matrix->scalar};
        if (vector_lanes) {
            kernels->of[lane]->dot_rows(results + done, pk_gather(kernels, &rows, lane, &scratch[1]), count,
                                        vector_lanes, length);
        } else {
            pk_total total = pk_dot(kernels, &rows, vector);
            results[done] =
                lane == PK_INT8 ? (double)(int64_t)total.integer.limbs[0] : pk_total_to_double(&total);
        }
        done += count;
    }
}

pk_bounds pk_join_bounds(const pk_kernels *kernels, pk_scalar scalar, pk_bounds one, pk_bounds other)
{
    pk_type lane = pk_scalar_type(scalar) == PK_UINT64 ? PK_UINT64
                   : pk_scalar_is_integer(scalar)      ? PK_INT64
                                                       : PK_FLOAT64;
    pk_value candidates[] = {one.lowest, one.highest, other.lowest, other.highest};
    return kernels->of[lane]->bounds(candidates, PK_COUNT_OF(candidates));
}

pk_bounds pk_find_bounds(const pk_kernels *kernels, const pk_run *run)
{
    pk_type lane = pk_lane_of(pk_run_type(run));
    pk_bounds bounds = {0};
    pk_block scratch;
    for (size_t done = 0; done < run->count;) {
        pk_run block = pk_run_block(run, done, lane);
        pk_bounds more = kernels->of[lane]->bounds(pk_gather(kernels, &block, lane, &scratch), block.count);
        bounds = done == 0 ? more : pk_join_bounds(kernels, run->scalar, more, bounds);
        done += block.count;
    }
    return bounds;
}

size_t pk_find(const pk_kernels *kernels, const pk_run *run, pk_value value)
{
    pk_type lane = pk_lane_of(pk_run_type(run));
    pk_block scratch;
    for (size_t done = 0; done < run->count;) {
        pk_run block = pk_run_block(run, done, lane);
        /* Gathering costs more than searching, so the blocks start small and grow. */
        if (!pk_run_is_lanes(run, lane) && block.count > done + FIRST_SEARCH_BLOCK) {
            block.count = done + FIRST_SEARCH_BLOCK;
        }
        size_t index =
            kernels->of[lane]->find(pk_gather(kernels, &block, lane, &scratch), block.count, value);
        if (index < block.count) {
            return done + index;
        }
        done += block.count;
    }
    return run->count;
}
