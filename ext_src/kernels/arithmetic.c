#include "kernels/arithmetic.h"

#include "core/access.h"

typedef struct job {
    const pk_kernels *kernels;
    pk_operation operation;
    const pk_run *target;
    const pk_run *operand;
    pk_type lane;
    /* Exactly one side is uint64, so that no lane holds both. */
    bool mixes_signs;
    /* The operand's lanes if it repeats, as gathering them once is enough. */
    const void *repeated;
    pk_block scratch[2];
    pk_block results;
} job;

static pk_type choose_lane(const pk_run *target, const pk_run *operand)
{
    pk_type type = pk_run_type(target);
    if (type == PK_UINT64 || (type == pk_lane_of(type) && type == pk_lane_of(pk_run_type(operand)))) {
        return type;
    }
    return pk_scalar_is_integer(target->scalar) ? PK_INT64 : PK_FLOAT64;
}

static bool operate_on_mixed_signs(job *work, const uint8_t *left, const uint8_t *right, size_t count)
{
    bool is_signed = work->lane == PK_INT64;
    bool fit = true;
    for (size_t i = 0; i < count; i++) {
        uint64_t a = pk_load_bits(8, PK_HOST_ENDIAN, left + 8 * i);
        uint64_t b = pk_load_bits(8, PK_HOST_ENDIAN, right + 8 * i);
        pk_wide result = pk_wide_of(b, !is_signed);
        if (work->operation == PK_MULTIPLY) {
            result = pk_wide_product(a, is_signed, b, !is_signed);
        } else {
            result = work->operation == PK_SUBTRACT ? pk_wide_negate(result) : result;
            pk_wide_add(&result, pk_wide_of(a, is_signed));
        }
        fit &= pk_wide_fits(result, is_signed);
        work->results.int64[i] = (int64_t)result.limbs[0];
    }
    return fit;
}

/* Fills work->results for a block that starts at `first`, and returns whether they all fit. */
static bool compute(job *work, size_t first, const pk_run *block)
{
    pk_run operand = pk_run_block(work->operand, first, work->lane);
    operand.count = block->count;
    const void *left = pk_gather(work->kernels, block, work->lane, &work->scratch[0]);
    const void *right =
        work->repeated ? work->repeated : pk_gather(work->kernels, &operand, work->lane, &work->scratch[1]);
    bool exact = work->mixes_signs ? operate_on_mixed_signs(work, left, right, block->count)
                                   : work->kernels->of[work->lane]->arithmetic[work->operation](
                                         &work->results, left, right, block->count);
    return exact && pk_lanes_fit(work->kernels, block, work->lane, &work->results);
}

static size_t first_misfit(job *work, size_t first, size_t count)
{
    size_t index = first;
    for (; index < first + count - 1; index++) {
        pk_run element = pk_run_block(work->target, index, work->lane);
        element.count = 1;
        if (!compute(work, index, &element)) {
            break;
        }
    }
    return index;
}

size_t pk_apply(const pk_kernels *kernels, pk_operation operation, const pk_run *target,
                const pk_run *operand)
{
    /* Field by field, as clearing the blocks would take longer than a short run. */
    job work;
    work.kernels = kernels;
    work.operation = operation;
    work.target = target;
    work.operand = operand;
    work.lane = choose_lane(target, operand);
    work.mixes_signs =
        work.lane != PK_FLOAT64 && (work.lane == PK_UINT64) != (pk_run_type(operand) == PK_UINT64);
    work.repeated = NULL;
    if (operand->stride == 0 && operand->count != 0) {
        pk_run copies = pk_run_block(operand, 0, work.lane);
        work.repeated = pk_gather(kernels, &copies, work.lane, &work.scratch[1]);
    }

    /* Once to check and once to store, so that nobody ever sees half of a change that fails. */
    pk_run block = {0};
    for (size_t done = 0; done < target->count; done += block.count) {
        block = pk_run_block(target, done, work.lane);
        if (!compute(&work, done, &block)) {
            return first_misfit(&work, done, block.count);
        }
    }
    /* Backwards, starting with what is still in the caches and in work.results. */
    size_t full_count = pk_run_block(target, 0, work.lane).count;
    for (size_t first = target->count - block.count; block.count != 0; first -= full_count) {
        pk_scatter(&block, work.lane, &work.results);
        if (first == 0) {
            break;
        }
        block = pk_run_block(target, first - full_count, work.lane);
        compute(&work, first - full_count, &block);
    }
    return target->count;
}

bool pk_try_convert(const pk_kernels *kernels, const pk_run *target, const pk_run *source)
{
    bool to_integers = pk_scalar_is_integer(target->scalar);
    if (to_integers && (!pk_scalar_is_integer(source->scalar) || pk_run_type(source) == PK_UINT64)) {
        return false;
    }
    pk_type lane = to_integers ? PK_INT64 : PK_FLOAT64;
    pk_block scratch;
    for (size_t done = 0; done < target->count;) {
        pk_run from = pk_run_block(source, done, lane);
        pk_run to = pk_run_block(target, done, lane);
        const void *lanes = pk_gather(kernels, &from, lane, &scratch);
        if (!pk_lanes_fit(kernels, &to, lane, lanes)) {
            return false;
        }
        pk_scatter(&to, lane, lanes);
        done += to.count;
    }
    return true;
}
