/* Copies of evenly spaced elements. */
#ifndef PK_CORE_COPY_H
#define PK_CORE_COPY_H

#include "core/scalar.h"

/*
 * Copies `count` elements of `width` bytes; strides are in bytes, and the two sides must not overlap.
 * `swap` reverses the bytes of each element, and needs a width of at most PK_MAX_WIDTH.
 */
void pk_copy_elements(uint8_t *target, size_t target_stride, const uint8_t *source, size_t source_stride,
                      size_t count, size_t width, bool swap);

#endif
