/*
 * The opcodes that take a function into the compiler. They follow its parameters, and stand for:
 *
 *     if (!defined(OFF)) {
 *         $result = enter();
 *         if ($result !== null || (defined(BINDING) && has_ended())) {
 *             return $result;
 *         }
 *     }
 *
 * enter() either runs the function's own frame to its end, or gives null at once. The result has then passed
 * the check of the return type, so this `return` has none.
 *
 * Neither constant can exist. But defined() is one opcode with a slot in the run-time cache, which lasts a
 * request. One slot holds the function's binding. Filling the other turns the prologue off almost for free.
 */
#ifndef PK_COMPILE_BYTECODE_PROLOGUE_H
#define PK_COMPILE_BYTECODE_PROLOGUE_H

#include "engine/compat.h"

/* The opcodes, by their place in the prologue. */
enum {
    PK_PROLOGUE_OFF_TEST,
    PK_PROLOGUE_OFF_JUMP,
    PK_PROLOGUE_ENTER_START,
    PK_PROLOGUE_ENTER_CALL,
    PK_PROLOGUE_RESULT_JUMP,
    PK_PROLOGUE_BINDING_TEST,
    PK_PROLOGUE_BINDING_JUMP,
    PK_PROLOGUE_ENDED_START,
    PK_PROLOGUE_ENDED_CALL,
    PK_PROLOGUE_ENDED_JUMP,
    PK_PROLOGUE_NULL_RESULT,
    PK_PROLOGUE_RETURN,
    PK_PROLOGUE_LENGTH
};

typedef struct pk_prologue {
    uint32_t pc;
    /* Where the function's own code starts. The optimiser may have skipped a first jump. */
    uint32_t body_pc;
    /* The function has no attribute: see budget.h. */
    bool is_on_trial;
} pk_prologue;

/* For a function that has not had pass_two() yet. It gets none if the prologue's functions are disabled. */
void pk_add_prologue(zend_op_array *code, bool is_on_trial);

/* Returns false for a function with no prologue. */
bool pk_find_prologue(const zend_op_array *code, pk_prologue *prologue);

#endif
