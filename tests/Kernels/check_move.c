#include "checks.h"
#include "kernels/move.h"

static void check_reverse_and_fill(const sample *subject)
{
    const pk_run *run = &subject->run;
    size_t width = pk_scalar_width(run->scalar);
    sample actual = copy_sample(subject);
    sample expected = copy_sample(subject);
    for (size_t i = 0; i < run->count; i++) {
        memcpy(element_at(&expected.run, i), element_at(run, run->count - 1 - i), width);
    }
    pk_reverse(&actual.run);
    CHECK(memcmp(actual.memory, expected.memory, subject->size) == 0);

    sample filler = make_sample(run->scalar, 1, width, 0, EDGES);
    for (size_t i = 0; i < run->count; i++) {
        memcpy(element_at(&expected.run, i), filler.memory, width);
    }
    pk_fill(&actual.run, filler.memory);
    CHECK(memcmp(actual.memory, expected.memory, subject->size) == 0);
    free(filler.memory);
    free(expected.memory);
    free(actual.memory);
}

static void check_take(const pk_kernels *kernels, const pk_run *run)
{
    size_t width = pk_scalar_width(run->scalar);
    pk_scalar scalar = (pk_scalar)random_below(PK_SCALAR(PK_FLOAT16, PK_LITTLE));
    sample indexes = make_sample(scalar, run->count, pk_scalar_width(scalar), 1, SMALL);
    size_t inside = run->count;
    for (size_t i = run->count; i-- > 0;) {
        /* About one index in each run is just outside, at either end. */
        write_number(&indexes.run, i, (number){(__int128)random_below(run->count + 2) - 1, 0});
        __int128 index = read_number(&indexes.run, i).integer;
        inside = index < 0 || index >= run->count ? i : inside;
    }
    uint8_t *taken = malloc(run->count * width);
    CHECK(pk_take(kernels, taken, run, width, &indexes.run) == inside);
    indexes.run.count = inside;
    CHECK(pk_take(kernels, taken, run, width, &indexes.run) == inside);
    for (size_t i = 0; i < inside; i++) {
        size_t index = (size_t)read_number(&indexes.run, i).integer;
        CHECK(memcmp(taken + i * width, element_at(run, index), width) == 0);
    }
    free(taken);
    free(indexes.memory);
}

void check_move(const pk_kernels *kernels, const sample *subject)
{
    check_reverse_and_fill(subject);
    check_take(kernels, &subject->run);
}
