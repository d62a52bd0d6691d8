/* Filling, copying and rearranging. */
#include "bulk/bulk.h"

#include "core/copy.h"
#include "engine/allocate.h"
#include "engine/errors.h"
#include "engine/number.h"
#include "kernels/move.h"
#include "memory/bus_error.h"
#include "memory/mapped_storage.h"
#include "objects/sequence.h"
#include "views/encode.h"
#include "views/factory.h"
#include "views/replacement.h"

ZEND_METHOD(Packed_TypedArray, fill)
{
    zval *value;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ZVAL(value)
    ZEND_PARSE_PARAMETERS_END();

    pk_place place = {.name = pk_short_name(Z_OBJCE_P(ZEND_THIS))};
    uint8_t element[PK_MAX_WIDTH];
    pk_run run;
    if (pk_writable_run(pk_view_of(Z_OBJ_P(ZEND_THIS)), &run) &&
        pk_number_write(run.scalar, element, value, &place)) {
        PK_STOP_AT_LOST_PAGE(pk_fill(&run, element));
    }
}

ZEND_METHOD(Packed_TypedArray, reverse)
{
    ZEND_PARSE_PARAMETERS_NONE();
    pk_run run;
    if (pk_writable_run(pk_view_of(Z_OBJ_P(ZEND_THIS)), &run)) {
        PK_STOP_AT_LOST_PAGE(pk_reverse(&run));
    }
}

static void copy_run(const pk_view *view, const pk_run *target, const pk_run *source,
                     const pk_view *source_view, const pk_place *place, size_t offset)
{
    size_t width = pk_scalar_width(target->scalar);
    if (source->scalar == target->scalar && source->stride == width && target->stride == width) {
        PK_STOP_AT_LOST_PAGE(pk_move_bytes(view->span.storage, target->bytes, source_view->span.storage,
                                           source->bytes, source->count * width));
    } else if (pk_run_type(source) == pk_run_type(target) &&
               !pk_runs_share_bytes(source_view, source, view, target)) {
        PK_STOP_AT_LOST_PAGE(pk_copy_elements(target->bytes, target->stride, source->bytes, source->stride,
                                              source->count, width, source->scalar != target->scalar));
    } else {
        uint8_t *converted = pk_allocate(source->count, width);
        if (pk_encode_numbers(target->scalar, converted, source_view, place, offset) &&
            pk_pages_were_there()) {
            pk_copy_elements(target->bytes, target->stride, converted, width, source->count, width, false);
        }
        efree(converted);
    }
}

ZEND_METHOD(Packed_TypedArray, copyFrom)
{
    zend_object *source_object;
    zend_long offset = 0;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_OBJ_OF_CLASS(source_object, pk_typed_array_ce)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(offset)
    ZEND_PARSE_PARAMETERS_END();

    const pk_view *view = pk_view_of(Z_OBJ_P(ZEND_THIS));
    pk_run target;
    pk_run source;
    if (!pk_view_require_initialised(view) || !pk_view_writable(view) || !pk_readable_run(view, &target) ||
        !pk_readable_run(pk_view_of(source_object), &source)) {
        RETURN_THROWS();
    }
    pk_place place = {.name = pk_short_name(Z_OBJCE_P(ZEND_THIS))};
    if (!pk_range_fits(offset, source.count, target.count)) {
        pk_throw(pk_bounds_exception_ce,
                 "Cannot copy %zu element%s to offset " ZEND_LONG_FMT " of this %s of %zu", source.count,
                 pk_plural(source.count), offset, place.name, target.count);
    } else if (source.count != 0) {
        target.bytes += offset * target.stride;
        target.count = source.count;
        if (pk_touch_run(view, &target, true) && pk_touch_run(pk_view_of(source_object), &source, false)) {
            copy_run(view, &target, &source, pk_view_of(source_object), &place, offset);
        }
    }
}

static void swap_bytes(uint8_t *restrict left, uint8_t *restrict right, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = left[i];
        left[i] = right[i];
        right[i] = byte;
    }
}

static PK_NOINLINE void swap_mapped(uint8_t *left, uint8_t *right, size_t size)
{
    if (pk_touch_mapped_pages(left, 1, 0, size, true) && pk_touch_mapped_pages(right, 1, 0, size, true)) {
        PK_STOP_AT_LOST_PAGE(swap_bytes(left, right, size));
    }
}

/* Returns NULL after throwing. */
static uint8_t *writable_record(const pk_view *view, zend_long index)
{
    if ((zend_ulong)index >= view->span.count) {
        pk_throw_index_outside(view, index);
        return NULL;
    }
    return pk_storage_writable(view->span.storage, pk_span_position(&view->span, index), view->type->size);
}

ZEND_METHOD(Packed_StructArray, swap)
{
    zend_long first;
    zend_long second;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_LONG(first)
        Z_PARAM_LONG(second)
    ZEND_PARSE_PARAMETERS_END();
    PK_THIS_VIEW(view);

    uint8_t *left = writable_record(view, first);
    uint8_t *right = left ? writable_record(view, second) : NULL;
    if (right && right != left) {
        (view->span.storage->kind == PK_STORAGE_MAPPED ? swap_mapped : swap_bytes)(left, right,
                                                                                   view->type->size);
        if (pk_pages_were_there()) {
            pk_follow_swap(view, first, second);
        }
    }
}

/* Also StructArray::take(). */
ZEND_METHOD(Packed_TypedArray, take)
{
    const pk_view *view = pk_view_of(Z_OBJ_P(ZEND_THIS));
    pk_run indexes;
    pk_run source;
    size_t size;
    if (!pk_run_argument(execute_data, &indexes) || !pk_readable_run(view, &source) ||
        !pk_array_size(indexes.count, view->type->size, &size)) {
        RETURN_THROWS();
    }
    if (!pk_scalar_is_integer(indexes.scalar)) {
        zend_argument_type_error(1, "must hold integers, an array of %s given",
                                 pk_scalar_name(indexes.scalar));
        RETURN_THROWS();
    }
    pk_storage *storage = pk_storage_allocate(size);
    size_t taken = pk_take(pk_active_kernels, storage->bytes, &source, view->type->size, &indexes);
    if (taken < indexes.count) {
        pk_storage_release(storage);
        pk_throw_index_outside(view, pk_load_int(indexes.scalar, indexes.bytes + taken * indexes.stride));
        RETURN_THROWS();
    }
    if (view->layout) {
        RETURN_OBJ(&pk_struct_array_own(view->layout, storage, indexes.count)->std);
    }
    /* An array that owns its bytes is little-endian. */
    for (size_t at = 0; pk_scalar_endian(source.scalar) == PK_BIG && at < size; at += view->type->size) {
        pk_store_bits(view->type->size, PK_LITTLE, storage->bytes + at,
                      pk_load_bits(view->type->size, PK_BIG, storage->bytes + at));
    }
    RETURN_OBJ(&pk_typed_array_own(pk_run_type(&source), storage)->std);
}
