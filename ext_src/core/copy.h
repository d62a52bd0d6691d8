/* Copies of evenly spaced elements. */
#ifndef PK_CORE_COPY_H
#define PK_CORE_COPY_H

#include <string.h>

#include "core/scalar.h"

/*
 * Copies `count` elements of `width` bytes; strides are in bytes, and the two sides must not overlap.
 * `swap` reverses the bytes of each element, and needs a width of at most PK_MAX_WIDTH.
 */
void pk_copy_elements(uint8_t *target, size_t target_stride, const uint8_t *source, size_t source_stride,
                      size_t count, size_t width, bool swap);

#define PK_SHORT_COPY 2048

void pk_copy_long_bytes(uint8_t *target, const uint8_t *source, size_t size);

/* As memcpy(), but without a slow case that some CPUs have for long blocks. */
PK_INLINE void pk_copy_bytes(void *target, const void *source, size_t size)
{
    if (size <= PK_SHORT_COPY) {
        memcpy(target, source, size);
    } else {
        pk_copy_long_bytes(target, source, size);
    }
}

#endif
