/* What the IR's operations on vectors mean, lane by lane. */
#ifndef PK_TESTS_IR_VECTOR_INTERPRETER_H
#define PK_TESTS_IR_VECTOR_INTERPRETER_H

#include "ir/ir.h"

typedef struct vector {
    uint64_t words[4];
} vector;

/* `width` is as an instruction's `lane`. */
uint64_t lane_of(vector from, unsigned width, unsigned lane);
void set_lane(vector *to, unsigned width, unsigned lane, uint64_t value);

/* For one that uses no memory. `scalar` is its integer operand, and an integer result is in the first word.
 */
vector compute_vector(const pk_instruction *instruction, unsigned size, vector left, vector right,
                      uint64_t scalar);

#endif
