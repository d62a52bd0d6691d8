/* Simplifying one instruction by looking at its operands. */
#ifndef PK_IR_FOLD_H
#define PK_IR_FOLD_H

#include "ir/ir.h"

/*
 * Returns a value that can take the instruction's place, or 0. It may rewrite the
 * instruction, and add others.
 */
pk_ref pk_ir_fold(pk_ir *ir, pk_ref ref);

/* Computes a checked operation, and returns false if it overflows. */
bool pk_ir_compute_checked(pk_ir_operation operation, int64_t left, int64_t right, int64_t *result);

/* Turns a checked operation that cannot overflow into the plain one. */
void pk_ir_drop_check(pk_ir *ir, pk_ref ref);

#endif
