/* Operations that turn whole runs into one number. */
#ifndef PK_KERNELS_REDUCE_H
#define PK_KERNELS_REDUCE_H

#include "kernels/run.h"

pk_total pk_sum(const pk_kernels *kernels, const pk_run *run);

/* Of two runs of one length. The total is an integer only if both hold integers. */
pk_total pk_dot(const pk_kernels *kernels, const pk_run *left, const pk_run *right);

/* The dots of `row_count` rows of floats or int8, which start the matrix, with a vector that is not empty. */
void pk_dot_rows(const pk_kernels *kernels, const pk_run *matrix, const pk_run *vector, double *results,
                 size_t row_count);

/* Of a run that is not empty. */
pk_bounds pk_find_bounds(const pk_kernels *kernels, const pk_run *run);

/* Those of two runs together. */
pk_bounds pk_join_bounds(const pk_kernels *kernels, pk_scalar scalar, pk_bounds one, pk_bounds other);

/* The index of the first element that equals a value of the run's type, or the run's count. */
size_t pk_find(const pk_kernels *kernels, const pk_run *run, pk_value value);

#endif
