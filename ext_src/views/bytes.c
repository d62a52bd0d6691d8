#include "views/bytes.h"

#include "engine/errors.h"
#include "memory/bus_error.h"
#include "memory/mapped_storage.h"

bool pk_require_range(zend_long offset, size_t length, size_t size)
{
    if (PK_LIKELY(pk_range_fits(offset, length, size))) {
        return true;
    }
    if (length == 0) {
        pk_throw(pk_bounds_exception_ce, "Offset " ZEND_LONG_FMT " is outside %zu byte%s", offset, size,
                 pk_plural(size));
    } else {
        pk_throw(pk_bounds_exception_ce, "Cannot reach %zu byte%s at offset " ZEND_LONG_FMT " of %zu byte%s",
                 length, pk_plural(length), offset, size, pk_plural(size));
    }
    return false;
}

const uint8_t *pk_bytes_readable(const pk_bytes *bytes, zend_long offset, size_t length)
{
    if (!pk_require_range(offset, length, pk_bytes_size(bytes))) {
        return NULL;
    }
    if (bytes->string) {
        return (const uint8_t *)ZSTR_VAL(bytes->string) + offset;
    }
    const pk_view *buffer = pk_view_of(bytes->buffer);
    if (!pk_view_require_initialised(buffer)) {
        return NULL;
    }
    return pk_storage_readable(buffer->span.storage, buffer->span.offset + offset, length);
}

static PK_NOINLINE bool copy_mapped(const pk_storage *from, const uint8_t *source, size_t length,
                                    const pk_storage *to, uint8_t *target)
{
    if (pk_touch_mapped_pages(source, 1, 0, length, false)) {
        PK_STOP_AT_LOST_PAGE(pk_move_bytes(to, target, from, source, length));
    }
    return !EG(exception);
}

bool pk_bytes_copy(const pk_bytes *bytes, const uint8_t *source, size_t length, const pk_storage *to,
                   uint8_t *target)
{
    if (!bytes->string && pk_view_of(bytes->buffer)->span.storage->kind == PK_STORAGE_MAPPED) {
        return copy_mapped(pk_view_of(bytes->buffer)->span.storage, source, length, to, target);
    }
    memmove(target, source, length);
    return true;
}

bool pk_count_whole_elements(size_t size, const pk_ctype *element, size_t stride, size_t *count)
{
    /* The last element needs no gap after it. */
    size_t rest = size % stride;
    *count = size / stride + (rest != 0);
    if (rest == 0 || rest >= element->size) {
        return true;
    }
    char name[128];
    pk_ctype_spell(element, name, sizeof(name));
    pk_throw(pk_decode_exception_ce,
             "%zu byte%s end in a partial %s: it takes %zu bytes, and %zu %s left over", size,
             pk_plural(size), name, element->size, rest, rest == 1 ? "is" : "are");
    return false;
}

bool pk_bytes_span(const pk_bytes *bytes, zend_long offset, const size_t *count, const pk_ctype *element,
                   size_t stride, pk_span *span)
{
    size_t size = pk_bytes_size(bytes);
    *span = (pk_span){.stride = stride};
    if (count) {
        span->count = *count;
    } else if (!pk_require_range(offset, 0, size) ||
               !pk_count_whole_elements(size - offset, element, stride, &span->count)) {
        return false;
    }
    size_t gaps;
    if (span->count > 1 && !pk_size_multiply(span->count - 1, stride, &gaps)) {
        pk_throw(pk_bounds_exception_ce, "Cannot reach %zu elements, %zu byte%s apart, in %zu byte%s",
                 span->count, stride, pk_plural(stride), size, pk_plural(size));
        return false;
    }
    if (!pk_bytes_readable(bytes, offset, pk_span_extent(span, element->size))) {
        return false;
    }
    if (span->count <= 1) {
        span->stride = element->size;
    }
    if (!bytes->string) {
        const pk_span *outer = &pk_view_of(bytes->buffer)->span;
        span->storage = pk_storage_retain(outer->storage);
        span->offset = outer->offset + offset;
    } else {
        span->storage = pk_storage_borrow(bytes->string);
        span->offset = offset;
    }
    return true;
}
