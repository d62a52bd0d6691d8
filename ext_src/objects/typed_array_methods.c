/* Making, growing and converting typed arrays. */
#include "engine/arguments.h"
#include "views/factory.h"

#include "ext/spl/spl_iterators.h"

#include "core/copy.h"
#include "engine/endian.h"
#include "engine/errors.h"
#include "engine/lists.h"
#include "engine/number.h"
#include "views/bytes.h"
#include "views/element.h"
#include "views/encode.h"

static bool require_final_class(const zend_class_entry *class_entry, pk_type *type)
{
    if (pk_typed_array_type(class_entry, type)) {
        return true;
    }
    zend_throw_error(NULL, "%s has no element type: use a class such as Int32Array",
                     pk_short_name(class_entry));
    return false;
}

typedef struct collector {
    pk_scalar scalar;
    pk_storage *storage;
    pk_place place;
} collector;

static int collect_one(zend_object_iterator *iterator, void *context)
{
    collector *state = context;
    const zval *value = iterator->funcs->get_current_data(iterator);
    if (!value || EG(exception)) {
        return ZEND_HASH_APPLY_STOP;
    }
    size_t end = state->storage->size;
    pk_storage_resize(state->storage, end + pk_scalar_width(state->scalar));
    bool stored = pk_number_write(state->scalar, state->storage->bytes + end, value, &state->place);
    state->place.index++;
    return stored ? ZEND_HASH_APPLY_KEEP : ZEND_HASH_APPLY_STOP;
}

/* Converts an iterable into new storage, which no PHP code can reach yet. Returns NULL after throwing. */
static pk_storage *collect(const zend_class_entry *class_entry, pk_scalar scalar, zval *values,
                           size_t first_index)
{
    size_t width = pk_scalar_width(scalar);
    pk_place array = {.name = pk_short_name(class_entry)};
    const pk_view *source = Z_TYPE_P(values) == IS_OBJECT ? pk_view_if(Z_OBJ_P(values)) : NULL;
    pk_storage *storage;
    if (Z_TYPE_P(values) == IS_ARRAY) {
        storage = pk_storage_allocate(zend_hash_num_elements(Z_ARRVAL_P(values)) * width);
        pk_numbers_from_array(scalar, storage->bytes, Z_ARRVAL_P(values), &array, first_index);
    } else if (source && source->type && source->type->kind == PK_CTYPE_SCALAR) {
        size_t size;
        if (!pk_array_size(source->span.count, width, &size)) {
            return NULL;
        }
        storage = pk_storage_allocate(size);
        pk_encode_numbers(scalar, storage->bytes, source, &array, first_index);
    } else {
        storage = pk_storage_allocate(0);
        collector state = {scalar, storage, {.parent = &array, .index = first_index}};
        spl_iterator_apply(values, collect_one, &state);
    }
    if (EG(exception)) {
        pk_storage_release(storage);
        return NULL;
    }
    return storage;
}

ZEND_METHOD(Packed_TypedArray, __construct)
{
    zend_long count = 0;
    ZEND_PARSE_PARAMETERS_START(0, 1)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(count)
    ZEND_PARSE_PARAMETERS_END();

    if (!pk_require_at_least(1, count, 0)) {
        RETURN_THROWS();
    }
    pk_view *view = pk_view_of(Z_OBJ_P(ZEND_THIS));
    pk_type type;
    size_t size;
    if (pk_view_require_fresh(view) && require_final_class(view->std.ce, &type) &&
        pk_array_size(count, pk_types[type].width, &size)) {
        pk_view_own(view, pk_storage_zeros(size), count, pk_ctype_of_scalar(PK_SCALAR(type, PK_LITTLE)),
                    NULL);
    }
}

ZEND_METHOD(Packed_TypedArray, from)
{
    zval *values;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ITERABLE(values)
    ZEND_PARSE_PARAMETERS_END();

    const zend_class_entry *class_entry = zend_get_called_scope(execute_data);
    pk_type type;
    if (!require_final_class(class_entry, &type)) {
        RETURN_THROWS();
    }
    pk_storage *storage = collect(class_entry, PK_SCALAR(type, PK_LITTLE), values, 0);
    if (storage) {
        RETURN_OBJ(&pk_typed_array_own(type, storage)->std);
    }
}

ZEND_METHOD(Packed_TypedArray, fromBytes)
{
    pk_bytes bytes;
    zend_object *endian = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        PK_PARAM_BYTES(bytes)
        Z_PARAM_OPTIONAL
        PK_PARAM_ENDIAN(endian)
    ZEND_PARSE_PARAMETERS_END();

    pk_type type;
    if (!require_final_class(zend_get_called_scope(execute_data), &type)) {
        RETURN_THROWS();
    }
    const pk_ctype *element = pk_ctype_of_scalar(PK_SCALAR(type, PK_LITTLE));
    size_t size = pk_bytes_size(&bytes);
    size_t count;
    const uint8_t *source = pk_bytes_readable(&bytes, 0, size);
    if (!source || !pk_count_whole_elements(size, element, element->size, &count)) {
        RETURN_THROWS();
    }
    pk_storage *storage = pk_storage_allocate(size);
    pk_copy_elements(storage->bytes, element->size, source, element->size, count, element->size,
                     pk_endian_of(endian) == PK_BIG);
    RETURN_OBJ(&pk_typed_array_own(type, storage)->std);
}

ZEND_METHOD(Packed_TypedArray, view)
{
    pk_bytes bytes;
    zend_long offset = 0;
    zend_long count = 0;
    bool count_is_null = true;
    zend_object *endian = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 4)
        PK_PARAM_BYTES(bytes)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(offset)
        Z_PARAM_LONG_OR_NULL(count, count_is_null)
        PK_PARAM_ENDIAN(endian)
    ZEND_PARSE_PARAMETERS_END();

    if (!pk_require_at_least(3, count, 0)) {
        RETURN_THROWS();
    }
    pk_type type;
    if (!require_final_class(zend_get_called_scope(execute_data), &type)) {
        RETURN_THROWS();
    }
    const pk_ctype *element = pk_ctype_of_scalar(PK_SCALAR(type, pk_endian_of(endian)));
    size_t wanted = count;
    pk_span span;
    if (pk_bytes_span(&bytes, offset, count_is_null ? NULL : &wanted, element, element->size, &span)) {
        RETURN_OBJ(&pk_typed_array_view(element->scalar, span)->std);
    }
}

ZEND_METHOD(Packed_TypedArray, toBytes)
{
    zend_object *endian = NULL;
    ZEND_PARSE_PARAMETERS_START(0, 1)
        Z_PARAM_OPTIONAL
        PK_PARAM_ENDIAN(endian)
    ZEND_PARSE_PARAMETERS_END();
    PK_THIS_VIEW(view);

    zend_string *bytes = pk_view_to_bytes(view, pk_endian_of(endian));
    if (bytes) {
        RETURN_NEW_STR(bytes);
    }
}

ZEND_METHOD(Packed_TypedArray, extend)
{
    zval *values;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ITERABLE(values)
    ZEND_PARSE_PARAMETERS_END();
    PK_THIS_VIEW(view);

    if (!pk_array_require_resizable(view)) {
        RETURN_THROWS();
    }
    pk_storage *tail = collect(view->std.ce, view->type->scalar, values, view->span.count);
    if (!tail) {
        RETURN_THROWS();
    }
    /* Only now is the end known: a generator may have changed the array. */
    const pk_storage *storage = view->span.storage;
    size_t end = storage->size;
    if (pk_array_set_count(view, view->span.count + tail->size / view->type->size)) {
        memcpy(storage->bytes + end, tail->bytes, tail->size);
    }
    pk_storage_release(tail);
}

ZEND_METHOD(Packed_TypedArray, pop)
{
    ZEND_PARSE_PARAMETERS_NONE();
    PK_THIS_VIEW(view);

    if (!pk_array_require_resizable(view)) {
        RETURN_THROWS();
    }
    if (view->span.count == 0) {
        zend_value_error("Cannot pop from an empty %s", pk_short_name(view->std.ce));
        RETURN_THROWS();
    }
    size_t last = view->span.count - 1;
    if (pk_element_read(view, view->type, pk_span_position(&view->span, last), return_value)) {
        pk_array_set_count(view, last);
    }
}
