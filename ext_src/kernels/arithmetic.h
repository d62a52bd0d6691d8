/* Element-wise changes of a whole run, which happen entirely or not at all. */
#ifndef PK_KERNELS_ARITHMETIC_H
#define PK_KERNELS_ARITHMETIC_H

#include "kernels/run.h"

/*
 * Applies the operation in place, and returns the run's count. If a result does not fit, it changes
 * nothing and returns the index of the first such element.
 *
 * The operand has the same count; a stride of 0 repeats one number. It holds integers if the target does,
 * and either overlaps nothing of the target or is the very same run.
 */
size_t pk_apply(const pk_kernels *kernels, pk_operation operation, const pk_run *target,
                const pk_run *operand);

/*
 * Converts a run into another of the same count that it does not overlap. Returns false, with part of the
 * target written, if a value does not fit or needs the care of a conversion one by one.
 */
bool pk_try_convert(const pk_kernels *kernels, const pk_run *target, const pk_run *source);

#endif
