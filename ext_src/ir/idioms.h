/* Short runs of instructions that more than one front end emits. */
#ifndef PK_IR_IDIOMS_H
#define PK_IR_IDIOMS_H

#include "ir/ir.h"

/* Goes on where the condition holds, and returns the other block. */
pk_label pk_ir_fork(pk_ir *ir, pk_ref condition);

/* A select of two integers or of two floats. */
pk_ref pk_ir_choose(pk_ir *ir, pk_ref condition, pk_ref if_true, pk_ref if_false);

/* LEADING_ZEROS or TRAILING_ZEROS of a value that may be 0, which has 64. */
pk_ref pk_ir_count_zeros(pk_ir *ir, pk_ir_operation operation, pk_ref value);

#endif
