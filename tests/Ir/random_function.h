/* Makes functions that end, and that do nothing undefined while their guards stand. */
#ifndef PK_TESTS_IR_RANDOM_FUNCTION_H
#define PK_TESTS_IR_RANDOM_FUNCTION_H

#include "ir/ir.h"

/* Replaces the function by an analysed one, in which nothing is folded yet. */
void make_random_function(pk_ir *ir, uint64_t seed);

/* One with no calls and no vectors, but with loops of several entries. It is not analysed. */
void make_portable_function(pk_ir *ir, uint64_t seed);

#endif
