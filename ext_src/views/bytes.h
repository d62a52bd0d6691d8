/* An argument of type string|Buffer. */
#ifndef PK_VIEWS_BYTES_H
#define PK_VIEWS_BYTES_H

#include "views/factory.h"

/* Exactly one is set, and the call's frame keeps it alive. */
typedef struct pk_bytes {
    zend_object *buffer;
    zend_string *string;
} pk_bytes;

#define PK_PARAM_BYTES(bytes) Z_PARAM_OBJ_OF_CLASS_OR_STR((bytes).buffer, pk_buffer_ce, (bytes).string)

PK_INLINE size_t pk_bytes_size(const pk_bytes *bytes)
{
    return bytes->string ? ZSTR_LEN(bytes->string) : pk_view_of(bytes->buffer)->span.count;
}

/* Throws a BoundsException and returns false unless `length` bytes at `offset` lie within `size`. */
bool pk_require_range(zend_long offset, size_t length, size_t size);

/* The address of a range, as pk_storage_readable() gives it. */
const uint8_t *pk_bytes_readable(const pk_bytes *bytes, zend_long offset, size_t length);

/*
 * A span of `*count` elements from `offset`, with its own reference to the bytes. A NULL `count` takes
 * all that remain, and they must then end on a whole element. Returns false after throwing.
 */
bool pk_bytes_span(const pk_bytes *bytes, zend_long offset, const size_t *count, const pk_ctype *element,
                   size_t stride, pk_span *span);

/* How many elements fill `size` bytes. Throws a DecodeException and returns false for a partial one. */
bool pk_count_whole_elements(size_t size, const pk_ctype *element, size_t stride, size_t *count);

/*
 * Copies what pk_bytes_readable() gave, and nothing from a lost page. Returns false after throwing. `to` has
 * the target, or is pk_no_storage if no storage does.
 */
bool pk_bytes_copy(const pk_bytes *bytes, const uint8_t *source, size_t length, const pk_storage *to,
                   uint8_t *target);

#endif
