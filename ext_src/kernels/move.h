/* Operations that move elements about without looking at their values. */
#ifndef PK_KERNELS_MOVE_H
#define PK_KERNELS_MOVE_H

#include "kernels/run.h"

/* `element` is already in the run's type and byte order. */
void pk_fill(const pk_run *run, const uint8_t *element);

void pk_reverse(const pk_run *run);

/*
 * Copies the elements of `size` bytes that integer `indexes` name, side by side into `target`; the source's
 * scalar plays no part. Returns the place of the first index that is outside it, or else their count.
 */
size_t pk_take(const pk_kernels *kernels, uint8_t *target, const pk_run *source, size_t size,
               const pk_run *indexes);

#endif
