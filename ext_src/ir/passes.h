/* The optimiser. Each pass takes an analysed function, and leaves one. */
#ifndef PK_IR_PASSES_H
#define PK_IR_PASSES_H

#include "ir/ir.h"

typedef struct pk_ir_pass {
    const char *name;
    void (*run)(pk_ir *ir);
    /* It is skipped for a function with no loop. */
    bool is_for_loops;
} pk_ir_pass;

/* In their order, and ending in an empty one. */
extern const pk_ir_pass pk_ir_passes[];

/* Analyses the function and runs them all. If `verifies`, it fails as soon as the IR breaks a rule. */
void pk_ir_optimise(pk_ir *ir, bool verifies);

/* The same with another list, which ends in pk_ir_dce(). */
void pk_ir_run_passes(pk_ir *ir, const pk_ir_pass *passes, bool verifies);

/* Simplifies instructions, phis and branches on constants. */
void pk_ir_fold_all(pk_ir *ir);

/* Global value numbering: computes each value, checks each guard and loads each place once. */
void pk_ir_gvn(pk_ir *ir);

/*
 * Loop-invariant code motion: moves what does not change in a loop to before it. Here and in pk_ir_promote(),
 * a load moves only if it has `can_move`. No branch holds back a division, so its divisor needs a tie to a
 * guard.
 */
void pk_ir_licm(pk_ir *ir);

/* Keeps a place that a loop reads and writes in a value too, so that only the writes remain. */
void pk_ir_promote(pk_ir *ir);

/*
 * Drops ties and the checks that ranges prove, and checks the bounds of counted loops once.
 * Nothing moves after it.
 */
void pk_ir_use_ranges(pk_ir *ir);

/*
 * Puts a vector loop before each loop that can have one: see vectorise/loop.h. It runs pk_ir_use_ranges()
 * midway, since it reads the ties and guards which that drops, and must follow the guards which that adds.
 */
void pk_ir_vectorise(pk_ir *ir);

/* Turns divisions by constants into multiplications. */
void pk_ir_lower(pk_ir *ir);

/* Finds rotations, and arithmetic that is cut to 32 bits. */
void pk_ir_narrow(pk_ir *ir);

/* Turns a short `if` whose two ways are both common into selects, which cannot be mispredicted. */
void pk_ir_make_selects(pk_ir *ir);

/* Dead code elimination: removes what is not needed, and brings every operand up to date. */
void pk_ir_dce(pk_ir *ir);

/* Fails unless the analysed function is well formed. */
void pk_ir_verify(pk_ir *ir);

#endif
