/* Evenly spaced elements in storage. Every array, struct and buffer is one. */
#ifndef PK_MEMORY_SPAN_H
#define PK_MEMORY_SPAN_H

#include "memory/storage.h"

/* It lay within its storage when it was made, so arithmetic on its indexes cannot overflow. */
typedef struct pk_span {
    pk_storage *storage;
    size_t offset;
    size_t count;
    size_t stride;
} pk_span;

PK_INLINE size_t pk_span_position(const pk_span *span, size_t index)
{
    return span->offset + index * span->stride;
}

/* Bytes from the start of the first element to the end of the last. */
PK_INLINE size_t pk_span_extent(const pk_span *span, size_t element_size)
{
    return span->count == 0 ? 0 : (span->count - 1) * span->stride + element_size;
}

PK_INLINE bool pk_span_is_contiguous(const pk_span *span, size_t element_size)
{
    return span->stride == element_size || span->count <= 1;
}

#endif
