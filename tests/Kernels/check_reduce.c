#include "checks.h"
#include "kernels/reduce.h"

/* Of a sum if `other` is NULL, and else of a dot. */
static void check_total(pk_total total, const pk_run *run, const pk_run *other)
{
    unsigned __int128 low = 0;
    long double sum = 0;
    long double magnitude = 0;
    for (size_t i = 0; i < run->count; i++) {
        number left = read_number(run, i);
        number right = other ? read_number(other, i) : (number){1, 1};
        low += (unsigned __int128)left.integer * (unsigned __int128)right.integer;
        sum += left.real * right.real;
        magnitude += fabs(left.real * right.real);
    }
    if (pk_scalar_is_integer(run->scalar) && (!other || pk_scalar_is_integer(other->scalar))) {
        CHECK(total.integer.limbs[0] == (uint64_t)low && total.integer.limbs[1] == (uint64_t)(low >> 64));
        /* The rough sum is close enough to tell how often `low` wrapped. */
        CHECK((int64_t)total.integer.limbs[2] == llroundl(ldexpl(sum - low, -128)));
        return;
    }
    double result = pk_total_to_double(&total);
    CHECK(isnan(sum)   ? isnan(result)
          : isinf(sum) ? result == sum
                       : fabsl(result - sum) <= magnitude * 0x1p-46);
    record(result);
}

static bool is_below(number left, number right)
{
    int order = compare_numbers(left, right);
    return order < 0 || (order == 0 && signbit(left.real) && !signbit(right.real));
}

static void check_bound(const pk_run *run, pk_value found, number expected, bool has_nan)
{
    if (pk_scalar_is_integer(run->scalar)) {
        CHECK(found.integer == (int64_t)expected.integer);
        return;
    }
    CHECK(has_nan ? isnan(found.real) : memcmp(&found.real, &expected.real, sizeof(double)) == 0);
    record(found.real);
}

static void check_bounds(const pk_kernels *kernels, const pk_run *run)
{
    number lowest = read_number(run, 0);
    number highest = lowest;
    for (size_t i = 1; i < run->count; i++) {
        number value = read_number(run, i);
        lowest = is_below(value, lowest) ? value : lowest;
        highest = is_below(highest, value) ? value : highest;
    }
    pk_bounds bounds = pk_find_bounds(kernels, run);
    check_bound(run, bounds.lowest, lowest, isnan(highest.real));
    check_bound(run, bounds.highest, highest, isnan(highest.real));
}

static void check_find(const pk_kernels *kernels, const pk_run *run, number wanted)
{
    size_t index = 0;
    while (index < run->count &&
           (isnan(wanted.real) || compare_numbers(read_number(run, index), wanted) != 0)) {
        index++;
    }
    pk_value value = pk_scalar_is_integer(run->scalar) ? (pk_value){.integer = (int64_t)wanted.integer}
                                                       : (pk_value){.real = wanted.real};
    CHECK(pk_find(kernels, run, value) == index);
}

void check_reduce(const pk_kernels *kernels, const pk_run *run, const pk_run *other)
{
    check_total(pk_sum(kernels, run), run, NULL);
    check_total(pk_dot(kernels, run, other), run, other);
    check_find(kernels, run, (number){pk_scalar_is_integer(run->scalar) ? 99 : 0, 99});
    if (run->count != 0) {
        check_bounds(kernels, run);
        check_find(kernels, run, read_number(run, random_below(run->count)));
        check_find(kernels, run, read_number(run, run->count - 1));
    }
}
