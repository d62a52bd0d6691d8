/* Seeded runs of numbers, read and written with the compiler's own types rather than the extension's code. */
#ifndef PK_TESTS_SAMPLE_H
#define PK_TESTS_SAMPLE_H

#include "kernels/run.h"

typedef enum flavour {
    SMALL,  /* Many ties, and arithmetic that mostly fits. */
    FINITE, /* The whole range. */
    EDGES,  /* Also the limits, both zeros, infinities and NaNs. */
    FLAVOUR_COUNT,
} flavour;

/* The run ends where its allocation does, so that ASan sees any access past it. */
typedef struct sample {
    pk_run run;
    uint8_t *memory;
    size_t size;
} sample;

/* `integer` is set only for an integer type. */
typedef struct number {
    __int128 integer;
    double real;
} number;

void seed_random(uint64_t seed);
uint64_t random_below(uint64_t limit);

/* Random bytes come before the first element and between the others. A stride of 0 repeats one number. */
sample make_sample(pk_scalar scalar, size_t count, size_t stride, size_t offset, flavour kind);
sample copy_sample(const sample *original);

uint8_t *element_at(const pk_run *run, size_t index);
number read_number(const pk_run *run, size_t index);

/* Returns whether the value fits. */
bool write_number(const pk_run *run, size_t index, number value);

/* Whether all bytes agree, gaps included, except that one NaN is as good as another. */
bool samples_agree(const sample *left, const sample *right);

#endif
