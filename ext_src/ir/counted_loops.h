/* Checking the indexes of a counted loop once, before it starts. */
#ifndef PK_IR_COUNTED_LOOPS_H
#define PK_IR_COUNTED_LOOPS_H

#include "ir/interval.h"

/* `smaller` is below `larger`, or at most that if `is_strict` is false. */
typedef struct pk_order_fact {
    pk_ref smaller;
    pk_ref larger;
    bool is_strict;
    pk_label block; /* it holds in those that this one dominates */
} pk_order_fact;

/* +1 or -1 if no round of its loop can move a phi the other way, else 0. `start` gets its first value. */
int pk_ir_direction_of(const pk_ir *ir, pk_ref phi, pk_ref *start);

/*
 * For a guard that an index is below a length, and a fact that limits the loop's counter at that guard: adds
 * a guard before the loop that covers every round. Returns false if it cannot. The length must not be
 * negative.
 */
bool pk_ir_check_before_loop(pk_ir *ir, pk_ref guard, const pk_order_fact *fact);

#endif
