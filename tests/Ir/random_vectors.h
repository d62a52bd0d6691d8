/* A stretch of random operations on vectors, for random_function.c. */
#ifndef PK_TESTS_IR_RANDOM_VECTORS_H
#define PK_TESTS_IR_RANDOM_VECTORS_H

#include "ir/ir.h"

#define RESULTS_OF_VECTORS 4

/* It reads and writes the plain region, and gives integers that depend on every vector. */
void write_random_vectors(pk_ir *ir, uint64_t *dice, pk_ref memory_start, pk_ref input, pk_ref *results);

#endif
