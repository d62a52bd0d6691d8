#include "checks.h"
#include "kernels/arithmetic.h"

/* Returns whether the result fits. */
static bool apply_to_element(pk_operation operation, const pk_run *run, size_t index, number right)
{
    number left = read_number(run, index);
    number result;
    if (operation == PK_ADD) {
        result = (number){left.integer + right.integer, left.real + right.real};
    } else if (operation == PK_SUBTRACT) {
        result = (number){left.integer - right.integer, left.real - right.real};
    } else if (__builtin_mul_overflow(left.integer, right.integer, &result.integer)) {
        return false;
    } else {
        result.real = left.real * right.real;
    }
    return write_number(run, index, result) &&
           (isfinite(result.real) || !isfinite(left.real) || !isfinite(right.real));
}

static void record_run(const pk_run *run)
{
    for (size_t i = 0; i < run->count && !pk_scalar_is_integer(run->scalar); i++) {
        record(read_number(run, i).real);
    }
}

/* Without an operand, the target is its own. */
static void check_apply(const pk_kernels *kernels, pk_operation operation, const sample *subject,
                        const pk_run *operand)
{
    sample actual = copy_sample(subject);
    sample expected = copy_sample(subject);
    size_t fitting = 0;
    while (fitting < subject->run.count &&
           apply_to_element(operation, &expected.run, fitting,
                            read_number(operand ? operand : &subject->run, fitting))) {
        fitting++;
    }
    CHECK(pk_apply(kernels, operation, &actual.run, operand ? operand : &actual.run) == fitting);
    CHECK(samples_agree(&actual, fitting == subject->run.count ? &expected : subject));
    record_run(&actual.run);
    free(expected.memory);
    free(actual.memory);
}

static void check_convert(const pk_kernels *kernels, const sample *subject, const pk_run *source)
{
    sample actual = copy_sample(subject);
    sample expected = copy_sample(subject);
    bool converts = !pk_scalar_is_integer(subject->run.scalar) ||
                    (pk_scalar_is_integer(source->scalar) && pk_run_type(source) != PK_UINT64);
    for (size_t i = 0; i < source->count && converts; i++) {
        /* uint64 takes any pattern. */
        converts =
            write_number(&expected.run, i, read_number(source, i)) || pk_run_type(&expected.run) == PK_UINT64;
    }
    CHECK(pk_try_convert(kernels, &actual.run, source) == converts);
    if (converts) {
        CHECK(samples_agree(&actual, &expected));
        record_run(&actual.run);
    }
    free(expected.memory);
    free(actual.memory);
}

void check_arithmetic(const pk_kernels *kernels, const sample *subject, const pk_run *operand)
{
    bool suits = pk_scalar_is_integer(operand->scalar) || !pk_scalar_is_integer(subject->run.scalar);
    for (pk_operation operation = 0; operation < PK_OPERATION_COUNT; operation++) {
        check_apply(kernels, operation, subject, suits ? operand : NULL);
    }
    check_convert(kernels, subject, operand);
}
