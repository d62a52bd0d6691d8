/* Methods that several classes share. The stubs give them to each class as aliases of TypedArray's. */
#include "engine/arguments.h"
#include "engine/compat.h"
#include "zend_interfaces.h"

#include "engine/errors.h"
#include "layouts/layout.h"
#include "objects/sequence.h"
#include "views/codec.h"
#include "views/element.h"
#include "views/factory.h"
#include "views/replacement.h"

ZEND_METHOD(Packed_TypedArray, count)
{
    ZEND_PARSE_PARAMETERS_NONE();
    zend_long count;
    Z_OBJ_HT_P(ZEND_THIS)->count_elements(Z_OBJ_P(ZEND_THIS), &count);
    RETURN_LONG(count);
}

ZEND_METHOD(Packed_TypedArray, getIterator)
{
    ZEND_PARSE_PARAMETERS_NONE();
    zend_create_internal_iterator_zval(return_value, ZEND_THIS);
}

ZEND_METHOD(Packed_TypedArray, offsetExists)
{
    zval *offset;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ZVAL(offset)
    ZEND_PARSE_PARAMETERS_END();
    RETURN_BOOL(Z_OBJ_HT_P(ZEND_THIS)->has_dimension(Z_OBJ_P(ZEND_THIS), offset, false));
}

ZEND_METHOD(Packed_TypedArray, offsetGet)
{
    zval *offset;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ZVAL(offset)
    ZEND_PARSE_PARAMETERS_END();
    Z_OBJ_HT_P(ZEND_THIS)->read_dimension(Z_OBJ_P(ZEND_THIS), offset, BP_VAR_R, return_value);
}

ZEND_METHOD(Packed_TypedArray, offsetSet)
{
    zval *offset;
    zval *value;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_ZVAL(offset)
        Z_PARAM_ZVAL(value)
    ZEND_PARSE_PARAMETERS_END();
    Z_OBJ_HT_P(ZEND_THIS)->write_dimension(Z_OBJ_P(ZEND_THIS), Z_TYPE_P(offset) == IS_NULL ? NULL : offset,
                                           value);
}

ZEND_METHOD(Packed_TypedArray, offsetUnset)
{
    zval *offset;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ZVAL(offset)
    ZEND_PARSE_PARAMETERS_END();
    Z_OBJ_HT_P(ZEND_THIS)->unset_dimension(Z_OBJ_P(ZEND_THIS), offset);
}

ZEND_METHOD(Packed_TypedArray, toArray)
{
    ZEND_PARSE_PARAMETERS_NONE();
    PK_THIS_VIEW(view);
    const uint8_t *bytes = pk_view_readable(view);
    if (bytes) {
        pk_decode_list(view->scope, view->type, bytes, view->span.stride, view->span.count, return_value);
    }
}

ZEND_METHOD(Packed_TypedArray, window)
{
    zend_long offset;
    zend_long count = 0;
    bool count_is_null = true;
    zend_long step = 1;
    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_LONG(offset)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG_OR_NULL(count, count_is_null)
        Z_PARAM_LONG(step)
    ZEND_PARSE_PARAMETERS_END();
    PK_THIS_VIEW(view);

    pk_span span;
    if (!pk_sequence_window(view, offset, count_is_null ? NULL : &count, step, &span)) {
        RETURN_THROWS();
    }
    pk_view *window = pk_view_create(view->std.ce, view->std.handlers);
    pk_view_attach(window, span, view->type, view->scope);
    RETURN_OBJ(&window->std);
}

ZEND_METHOD(Packed_TypedArray, resize)
{
    zend_long count;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_LONG(count)
    ZEND_PARSE_PARAMETERS_END();
    PK_THIS_VIEW(view);

    if (!pk_require_at_least(1, count, 0)) {
        RETURN_THROWS();
    }
    pk_storage *storage = view->span.storage;
    size_t old_size = storage->size;
    pk_search search = {0};
    if (view->layout && (size_t)count < view->span.count) {
        if (!pk_array_require_resizable(view)) {
            RETURN_THROWS();
        }
        pk_cut_off_dropped_views(view, count, &search);
    }
    if (pk_array_set_count(view, count) && storage->size > old_size) {
        memset(storage->bytes + old_size, 0, storage->size - old_size);
    }
    pk_end_search(&search);
}

ZEND_METHOD(Packed_TypedArray, buffer)
{
    ZEND_PARSE_PARAMETERS_NONE();
    PK_THIS_VIEW(view);

    const pk_span *span = &view->span;
    size_t size;
    if (!pk_view_measure(view, &size)) {
        RETURN_THROWS();
    }
    if (!pk_span_is_contiguous(span, size)) {
        zend_throw_error(
            NULL, "This %s is not contiguous: its elements of %zu byte%s lie %zu bytes apart. Clone it first",
            pk_short_name(view->std.ce), size, pk_plural(size), span->stride);
        RETURN_THROWS();
    }
    RETURN_OBJ(pk_buffer_new(pk_storage_retain(span->storage), span->offset, span->count * size));
}

ZEND_METHOD(Packed_Buffer, toBytes)
{
    ZEND_PARSE_PARAMETERS_NONE();
    PK_THIS_VIEW(view);

    const pk_storage *storage = view->span.storage;
    if (storage->kind == PK_STORAGE_STRING && !view->type->is_open &&
        view->span.count * view->type->size == storage->size) {
        RETURN_STR_COPY(storage->string);
    }
    zend_string *bytes = pk_view_to_bytes(view, PK_LITTLE);
    if (bytes) {
        RETURN_NEW_STR(bytes);
    }
}

ZEND_METHOD(Packed_Struct, layout)
{
    ZEND_PARSE_PARAMETERS_NONE();
    PK_THIS_VIEW(view);
    RETURN_OBJ(pk_layout_object(view->layout));
}
