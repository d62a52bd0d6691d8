/* Buffer: a span of bytes. */
#include "objects/classes.h"

#include "ext/json/php_json.h"
#include "zend_interfaces.h"

#include "engine/allocate.h"
#include "engine/arguments.h"
#include "engine/number.h"
#include "objects/iterator.h"
#include "objects/sequence.h"
#include "objects/typed_handlers.h"
#include "views/bytes.h"
#include "views/factory.h"

#include "arginfo/Buffer_arginfo.h"
#include "memory/bus_error.h"

#define BYTE PK_SCALAR(PK_UINT8, PK_LITTLE)

static zend_object *create_object(zend_class_entry *class_entry)
{
    return &pk_view_create(class_entry, &pk_buffer_handlers)->std;
}

static void write_byte(zend_object *object, zval *offset, zval *value)
{
    /* Without an offset, Uint8Array's handler would append. */
    (offset ? pk_typed_handlers[BYTE].write_dimension : pk_sequence_write_dimension)(object, offset, value);
}

void pk_register_buffer(void)
{
    pk_buffer_handlers = pk_typed_handlers[BYTE];
    pk_buffer_handlers.write_dimension = write_byte;

    pk_buffer_ce = register_class_Packed_Buffer(zend_ce_arrayaccess, zend_ce_aggregate, zend_ce_countable,
                                                php_json_serializable_ce);
    pk_buffer_ce->create_object = create_object;
    pk_buffer_ce->get_iterator = pk_get_element_iterator;
}

ZEND_METHOD(Packed_Buffer, __construct)
{
    zend_long size;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_LONG(size)
    ZEND_PARSE_PARAMETERS_END();

    if (!pk_require_between(1, size, 0, PK_MAX_SIZE)) {
        RETURN_THROWS();
    }
    pk_view *view = pk_view_of(Z_OBJ_P(ZEND_THIS));
    if (pk_view_require_fresh(view)) {
        pk_view_attach(view, (pk_span){pk_storage_zeros(size), 0, size, 1}, pk_ctype_of_scalar(BYTE), NULL);
    }
}

ZEND_METHOD(Packed_Buffer, fromBytes)
{
    zend_string *bytes;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(bytes)
    ZEND_PARSE_PARAMETERS_END();

    pk_storage *storage = pk_storage_allocate(ZSTR_LEN(bytes));
    memcpy(storage->bytes, ZSTR_VAL(bytes), ZSTR_LEN(bytes));
    RETURN_OBJ(pk_buffer_new(storage, 0, storage->size));
}

ZEND_METHOD(Packed_Buffer, wrap)
{
    zend_string *bytes;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(bytes)
    ZEND_PARSE_PARAMETERS_END();
    RETURN_OBJ(pk_buffer_new(pk_storage_borrow(bytes), 0, ZSTR_LEN(bytes)));
}

ZEND_METHOD(Packed_Buffer, window)
{
    zend_long offset;
    zend_long length = 0;
    bool length_is_null = true;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_LONG(offset)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG_OR_NULL(length, length_is_null)
    ZEND_PARSE_PARAMETERS_END();
    PK_THIS_VIEW(view);

    if (!pk_require_at_least(2, length, 0)) {
        RETURN_THROWS();
    }
    pk_span span;
    if (pk_require_range(offset, length, view->span.count) &&
        pk_sequence_window(view, offset, length_is_null ? NULL : &length, 1, &span)) {
        RETURN_OBJ(pk_buffer_new(span.storage, span.offset, span.count));
    }
}

static uint8_t *writable_range(const pk_view *buffer, zend_long offset, size_t length)
{
    if (!pk_require_range(offset, length, buffer->span.count)) {
        return NULL;
    }
    return pk_storage_writable(buffer->span.storage, buffer->span.offset + offset, length);
}

ZEND_METHOD(Packed_Buffer, setBytes)
{
    zend_long offset;
    pk_bytes bytes;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_LONG(offset)
        PK_PARAM_BYTES(bytes)
    ZEND_PARSE_PARAMETERS_END();
    PK_THIS_VIEW(view);

    size_t length = pk_bytes_size(&bytes);
    uint8_t *target = writable_range(view, offset, length);
    const uint8_t *source = target ? pk_bytes_readable(&bytes, 0, length) : NULL;
    if (source && pk_touch_pages(view->span.storage, target, 1, 0, length, true)) {
        pk_bytes_copy(&bytes, source, length, view->span.storage, target);
    }
}

ZEND_METHOD(Packed_Buffer, bytes)
{
    zend_long offset;
    zend_long length;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_LONG(offset)
        Z_PARAM_LONG(length)
    ZEND_PARSE_PARAMETERS_END();

    pk_bytes self = {.buffer = Z_OBJ_P(ZEND_THIS)};
    const uint8_t *at = pk_require_at_least(2, length, 0) ? pk_bytes_readable(&self, offset, length) : NULL;
    if (at) {
        pk_bytes_to_zval(at, length, return_value);
    }
}

static void get_integer(INTERNAL_FUNCTION_PARAMETERS, pk_kind kind)
{
    zend_long offset;
    zend_long width;
    zend_object *endian = NULL;
    ZEND_PARSE_PARAMETERS_START(2, 3)
        Z_PARAM_LONG(offset)
        Z_PARAM_LONG(width)
        Z_PARAM_OPTIONAL
        PK_PARAM_ENDIAN(endian)
    ZEND_PARSE_PARAMETERS_END();

    pk_bytes self = {.buffer = Z_OBJ_P(ZEND_THIS)};
    const uint8_t *at =
        pk_require_between(2, width, 0, PK_MAX_WIDTH) ? pk_bytes_readable(&self, offset, width) : NULL;
    if (at) {
        RETURN_LONG(pk_load_int_of_width(width, kind, pk_endian_of(endian), at));
    }
}

ZEND_METHOD(Packed_Buffer, int)
{
    get_integer(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_SIGNED);
}

ZEND_METHOD(Packed_Buffer, uint)
{
    get_integer(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_UNSIGNED);
}

static PK_NOINLINE void get_checked(INTERNAL_FUNCTION_PARAMETERS, pk_type type)
{
    zend_long offset;
    zend_object *endian = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_LONG(offset)
        Z_PARAM_OPTIONAL
        PK_PARAM_ENDIAN(endian)
    ZEND_PARSE_PARAMETERS_END();

    pk_bytes self = {.buffer = Z_OBJ_P(ZEND_THIS)};
    const uint8_t *at = pk_bytes_readable(&self, offset, pk_types[type].width);
    if (at) {
        pk_number_read(PK_SCALAR(type, pk_endian_of(endian)), at, return_value);
    }
}

static PK_NOINLINE void set_checked(INTERNAL_FUNCTION_PARAMETERS, pk_type type)
{
    zend_long offset;
    zval *value;
    zend_object *endian = NULL;
    ZEND_PARSE_PARAMETERS_START(2, 3)
        Z_PARAM_LONG(offset)
        Z_PARAM_ZVAL(value)
        Z_PARAM_OPTIONAL
        PK_PARAM_ENDIAN(endian)
    ZEND_PARSE_PARAMETERS_END();
    PK_THIS_VIEW(view);

    uint8_t *at = writable_range(view, offset, pk_types[type].width);
    if (at) {
        pk_place place = {.name = pk_types[type].name};
        pk_number_write(PK_SCALAR(type, pk_endian_of(endian)), at, value, &place);
    }
}

/*
 * The usual call: an int offset in range, `required` arguments and perhaps an Endian, and a number
 * that ends within the first `limit` bytes of the storage.
 */
PK_INLINE bool find_number(zend_execute_data *execute_data, uint32_t required, pk_type type, size_t limit,
                           uint8_t **at, pk_endian *endian)
{
    *endian = PK_LITTLE;
    if (!pk_plain_endian_argument(execute_data, required, endian)) {
        return false;
    }
    const pk_span *span = &pk_view_of(Z_OBJ_P(ZEND_THIS))->span;
    const zval *offset = ZEND_CALL_ARG(execute_data, 1);
    size_t width = pk_types[type].width;
    if (PK_UNLIKELY(Z_TYPE_P(offset) != IS_LONG || !pk_range_fits(Z_LVAL_P(offset), width, span->count) ||
                    span->offset + Z_LVAL_P(offset) + width > limit)) {
        return false;
    }
    *at = span->storage->bytes + span->offset + Z_LVAL_P(offset);
    return true;
}

PK_INLINE void get_number(INTERNAL_FUNCTION_PARAMETERS, pk_type type)
{
    const pk_storage *storage = pk_view_of(Z_OBJ_P(ZEND_THIS))->span.storage;
    uint8_t *at;
    pk_endian endian;
    if (!find_number(execute_data, 1, type, storage->size, &at, &endian)) {
        get_checked(INTERNAL_FUNCTION_PARAM_PASSTHRU, type);
    } else {
        pk_number_load_as(type, endian, at, return_value);
    }
}

PK_INLINE void set_number(INTERNAL_FUNCTION_PARAMETERS, pk_type type)
{
    const pk_storage *storage = pk_view_of(Z_OBJ_P(ZEND_THIS))->span.storage;
    const zval *value = ZEND_CALL_ARG(execute_data, 2);
    uint8_t *at;
    pk_endian endian;
    if (!find_number(execute_data, 2, type, storage->writable_size, &at, &endian) ||
        !pk_number_try_store_as(type, endian, at, value)) {
        set_checked(INTERNAL_FUNCTION_PARAM_PASSTHRU, type);
    }
}

#define DEFINE_ACCESSORS(name, Name, ID, width, kind)     \
    ZEND_METHOD(Packed_Buffer, name)                      \
    {                                                     \
        get_number(INTERNAL_FUNCTION_PARAM_PASSTHRU, ID); \
    }                                                     \
    ZEND_METHOD(Packed_Buffer, set##Name)                 \
    {                                                     \
        set_number(INTERNAL_FUNCTION_PARAM_PASSTHRU, ID); \
    }
PK_SCALAR_TYPES(DEFINE_ACCESSORS)
