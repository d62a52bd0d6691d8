/* What the IR means, in plain C that shares nothing with the optimiser. */
#ifndef PK_TESTS_IR_INTERPRETER_H
#define PK_TESTS_IR_INTERPRETER_H

#include "ir/ir.h"

typedef struct trace {
    uint64_t outcome;
    /* What the outcome would have been at each checkpoint on the way. */
    uint64_t *checkpoints;
    size_t checkpoint_count;
    size_t steps;
    size_t vector_steps;
} trace;

/* Runs a function on `memory`. It fails for what the IR leaves undefined. */
trace interpret(pk_ir *ir, uint64_t third_parameter);

/* A guard that has left its loop may end the run at a checkpoint instead, in the state that held there. */
bool is_allowed(const trace *expected, uint64_t outcome);

#endif
