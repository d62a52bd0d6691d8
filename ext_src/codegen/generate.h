/* From IR to machine code. */
#ifndef PK_CODEGEN_GENERATE_H
#define PK_CODEGEN_GENERATE_H

#include "codegen/target.h"

/* Returns the number of the exit that was taken, after writing its values to `exit_values`. */
typedef uint64_t (*pk_code_entry)(void *first, uint64_t *exit_values, void *third, uint64_t fourth);

/*
 * The function must have no dead code, and have no ties, no checkpoints and no phi in a branch's successor,
 * as after pk_ir_optimise(). The code may stand at any page's start.
 */
pk_machine_code pk_generate(pk_ir *ir, const pk_target *target);

#endif
