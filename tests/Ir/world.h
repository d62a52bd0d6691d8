/* What a random function can see and change, and how its outcome is summed up. */
#ifndef PK_TESTS_IR_WORLD_H
#define PK_TESTS_IR_WORLD_H

#include <stdint.h>

/* The regions that follow the immutable and the volatile one. Calls write the first. */
enum {
    CALLED_REGION = 2,
    PLAIN_REGION,
    FLOAT_REGION,
    REGION_COUNT
};

#define REGION_WORDS 80
/* The immutable region starts with this many lengths, each below 2^LENGTH_BITS. */
#define LENGTH_COUNT 4
#define LENGTH_BITS 6
/* Of either type. An exit has its integers first, and its number tells how many there are of each. */
#define MAX_VARIABLES 48
#define EXIT_NUMBER(serial, integers, floats) ((serial) << 12 | (integers) << 6 | (floats))

extern uint64_t memory[REGION_COUNT][REGION_WORDS];

uint64_t next_random(uint64_t *state);

/* Favours the values at which arithmetic and encodings change. */
int64_t awkward_integer(uint64_t *state);

void fill_memory(uint64_t seed);

/* The low three bits of the first argument say how many there are. */
uint64_t callee(uint64_t a, uint64_t b, uint64_t c, uint64_t d, uint64_t e, uint64_t f);

/* Takes floats and integers in turn. It writes memory, and the last two do not. None shows a NaN's bits. */
double float_callee(double a, uint64_t b, double c, uint64_t d);
uint64_t pure_callee(double a, uint64_t b);
double pure_float_callee(double a, double b);

/* A digest of an exit, its values and the memory, in which all NaNs are alike. */
uint64_t outcome_of(uint32_t exit, const uint64_t *values);

#endif
