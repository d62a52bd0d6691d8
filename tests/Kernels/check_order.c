#include "checks.h"
#include "kernels/order.h"

typedef struct entry {
    number value;
    size_t index;
} entry;

int compare_numbers(number left, number right)
{
    if (left.integer != right.integer) {
        return left.integer < right.integer ? -1 : 1;
    }
    if (isnan(left.real) || isnan(right.real)) {
        return !isnan(right.real) - !isnan(left.real);
    }
    return (left.real > right.real) - (left.real < right.real);
}

static int compare_entries(const void *left, const void *right)
{
    const entry *a = left;
    const entry *b = right;
    int order = compare_numbers(a->value, b->value);
    return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

static void check_argsort(const pk_kernels *kernels, const pk_run *run, const entry *sorted)
{
    int64_t *workspace = malloc(run->count * sizeof(int64_t));
    pk_argsort(kernels, run, workspace);
    pk_run indexes = {(uint8_t *)workspace, run->count, 4, PK_SCALAR(PK_UINT32, PK_LITTLE)};
    for (size_t i = 0; i < run->count; i++) {
        CHECK(read_number(&indexes, i).integer == sorted[i].index);
    }
    free(workspace);
}

static void check_highest(const pk_run *run, const entry *sorted)
{
    size_t count = random_below(run->count + 1);
    pk_ranked *highest = malloc(count * sizeof(pk_ranked));
    pk_find_highest(run, highest, count);
    /* Groups of equals from the top down, each from its start. */
    for (size_t done = 0, end = run->count; done < count;) {
        size_t first = end - 1;
        while (first > 0 && compare_numbers(sorted[first - 1].value, sorted[first].value) == 0) {
            first--;
        }
        for (size_t i = first; i < end && done < count; i++) {
            CHECK(highest[done++].index == sorted[i].index);
        }
        end = first;
    }
    free(highest);
}

static void check_count_below(const pk_run *run, const entry *sorted)
{
    size_t index = random_below(run->count);
    size_t below = 0;
    size_t not_above = 0;
    for (size_t i = 0; i < run->count; i++) {
        int order = compare_numbers(sorted[i].value, sorted[index].value);
        below += order < 0;
        not_above += order <= 0;
    }
    uint64_t rank = pk_rank(run->scalar, element_at(run, index));
    CHECK(pk_count_below(run, rank, false) == below);
    CHECK(pk_count_below(run, rank, true) == not_above);
}

static void check_sort(const pk_kernels *kernels, const sample *subject, const entry *sorted)
{
    sample actual = copy_sample(subject);
    sample expected = copy_sample(subject);
    size_t negative_zeros = 0;
    for (size_t i = 0; i < subject->run.count; i++) {
        negative_zeros += sorted[i].value.real == 0 && signbit(sorted[i].value.real);
    }
    for (size_t i = 0, zeros = 0; i < subject->run.count; i++) {
        number value = sorted[i].value;
        if (value.real == 0) {
            value.real = zeros++ < negative_zeros ? -0.0 : 0.0;
        }
        write_number(&expected.run, i, value);
    }
    size_t size = pk_sort_workspace(&actual.run, random_below(4) == 0);
    void *workspace = size == 0 ? NULL : malloc(size);
    pk_sort(kernels, &actual.run, workspace);
    CHECK(samples_agree(&actual, &expected));
    if (actual.run.count != 0) {
        check_count_below(&actual.run, sorted);
    }
    free(workspace);
    free(expected.memory);
    free(actual.memory);
}

void check_order(const pk_kernels *kernels, const sample *subject)
{
    const pk_run *run = &subject->run;
    entry *sorted = malloc(run->count * sizeof(entry));
    for (size_t i = 0; i < run->count; i++) {
        sorted[i] = (entry){read_number(run, i), i};
    }
    qsort(sorted, run->count, sizeof(entry), compare_entries);
    check_argsort(kernels, run, sorted);
    check_highest(run, sorted);
    check_sort(kernels, subject, sorted);
    free(sorted);
}
