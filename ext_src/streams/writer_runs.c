/* Writing runs of bytes: strings, structs and arrays. */
#include "streams/writer.h"

#include "engine/allocate.h"
#include "layouts/layout.h"
#include "memory/bus_error.h"
#include "views/bytes.h"
#include "views/codec.h"
#include "views/factory.h"

static void write_bytes(pk_writer *writer, const void *bytes, size_t length)
{
    uint8_t *at = pk_writer_reserve(writer, length);
    if (at) {
        memcpy(at, bytes, length);
        writer->cursor += length;
    }
}

ZEND_METHOD(Packed_Writer, bytes)
{
    pk_bytes bytes;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        PK_PARAM_BYTES(bytes)
    ZEND_PARSE_PARAMETERS_END();

    pk_writer *writer = pk_writer_of(Z_OBJ_P(ZEND_THIS));
    size_t length = pk_bytes_size(&bytes);
    const uint8_t *source = pk_bytes_readable(&bytes, 0, length);
    uint8_t *at = source ? pk_writer_reserve(writer, length) : NULL;
    if (at && pk_bytes_copy(&bytes, source, length, &pk_no_storage, at)) {
        writer->cursor += length;
    }
}

ZEND_METHOD(Packed_Writer, until)
{
    zend_string *value;
    zend_string *delimiter;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_STR(value)
        Z_PARAM_STR(delimiter)
    ZEND_PARSE_PARAMETERS_END();

    if (ZSTR_LEN(delimiter) == 0) {
        zend_argument_value_error(2, "must not be empty");
        RETURN_THROWS();
    }
    /* Joined, since the delimiter could also start within the value and end after it. */
    zend_string *joined = pk_string_allocate(ZSTR_LEN(value) + ZSTR_LEN(delimiter));
    memcpy(ZSTR_VAL(joined), ZSTR_VAL(value), ZSTR_LEN(value));
    memcpy(ZSTR_VAL(joined) + ZSTR_LEN(value), ZSTR_VAL(delimiter), ZSTR_LEN(delimiter));
    const char *start = ZSTR_VAL(joined);
    size_t found =
        (size_t)(zend_memnstr(start, ZSTR_VAL(delimiter), ZSTR_LEN(delimiter), start + ZSTR_LEN(joined)) -
                 start);
    if (found == ZSTR_LEN(value)) {
        write_bytes(pk_writer_of(Z_OBJ_P(ZEND_THIS)), start, ZSTR_LEN(joined));
    } else {
        zend_argument_value_error(1, "must not contain the delimiter, which starts at its offset %zu", found);
    }
    zend_string_efree(joined);
}

/* After a seek() the target holds earlier output, which a failed copy must leave as it is. */
static PK_NOINLINE void copy_mapped(const pk_view *view, const uint8_t *source, size_t element_size,
                                    pk_endian endian, uint8_t *target)
{
    if (pk_touch_mapped_pages(source, view->span.count, view->span.stride, element_size, false)) {
        PK_STOP_AT_LOST_PAGE(pk_view_copy_elements(view, source, element_size, endian, target));
    }
}

static void write_view(pk_writer *writer, const pk_view *view)
{
    size_t element_size;
    const uint8_t *source = pk_view_require_initialised(view) ? pk_view_measure(view, &element_size) : NULL;
    uint8_t *at = source ? pk_writer_reserve(writer, view->span.count * element_size) : NULL;
    if (!at) {
        return;
    }
    (view->span.storage->kind == PK_STORAGE_MAPPED ? copy_mapped : pk_view_copy_elements)(
        view, source, element_size, writer->endian, at);
    writer->cursor += EG(exception) ? 0 : view->span.count * element_size;
}

ZEND_METHOD(Packed_Writer, struct)
{
    zval *value;
    zend_object *layout_object = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_ZVAL(value)
        Z_PARAM_OPTIONAL
        Z_PARAM_OBJ_OF_CLASS_OR_NULL(layout_object, pk_layout_ce)
    ZEND_PARSE_PARAMETERS_END();

    pk_writer *writer = pk_writer_of(Z_OBJ_P(ZEND_THIS));
    if (layout_object) {
        const pk_layout *layout = pk_layout_of(layout_object);
        zend_string *bytes = layout ? pk_layout_encode(layout, value) : NULL;
        if (bytes) {
            write_bytes(writer, ZSTR_VAL(bytes), ZSTR_LEN(bytes));
            zend_string_efree(bytes);
        }
    } else if (Z_TYPE_P(value) == IS_OBJECT && Z_OBJCE_P(value) == pk_struct_ce) {
        write_view(writer, pk_view_of(Z_OBJ_P(value)));
    } else {
        zend_argument_type_error(1, "must be a Packed\\Struct, or an array with a layout beside it, %s given",
                                 zend_zval_type_name(value));
    }
}

static void write_array(INTERNAL_FUNCTION_PARAMETERS, zend_class_entry *class_entry)
{
    zend_object *array;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_OBJ_OF_CLASS(array, class_entry)
    ZEND_PARSE_PARAMETERS_END();
    write_view(pk_writer_of(Z_OBJ_P(ZEND_THIS)), pk_view_of(array));
}

ZEND_METHOD(Packed_Writer, structs)
{
    write_array(INTERNAL_FUNCTION_PARAM_PASSTHRU, pk_struct_array_ce);
}

ZEND_METHOD(Packed_Writer, array)
{
    write_array(INTERNAL_FUNCTION_PARAM_PASSTHRU, pk_typed_array_ce);
}
