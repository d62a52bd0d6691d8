/* Writing runs of bytes: strings, structs and arrays. */
#include "streams/writer.h"

#include "layouts/layout.h"
#include "views/bytes.h"
#include "views/codec.h"
#include "views/factory.h"

/* A mapped file can be cut short during the copy. */
static void advance_unless_cut(pk_writer *writer, size_t length)
{
    writer->cursor += EG(exception) ? 0 : length;
}

static void write_bytes(pk_writer *writer, const void *bytes, size_t length)
{
    uint8_t *at = pk_writer_reserve(writer, length);
    if (at) {
        memcpy(at, bytes, length);
        advance_unless_cut(writer, length);
    }
}

ZEND_METHOD(Packed_Writer, bytes)
{
    pk_bytes bytes;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        PK_PARAM_BYTES(bytes)
    ZEND_PARSE_PARAMETERS_END();

    const uint8_t *source = pk_bytes_readable(&bytes, 0, pk_bytes_size(&bytes));
    if (source) {
        write_bytes(pk_writer_of(Z_OBJ_P(ZEND_THIS)), source, pk_bytes_size(&bytes));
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
    zend_string *joined =
        zend_string_concat2(ZSTR_VAL(value), ZSTR_LEN(value), ZSTR_VAL(delimiter), ZSTR_LEN(delimiter));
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

static void write_view(pk_writer *writer, const pk_view *view)
{
    size_t element_size;
    const uint8_t *source = pk_view_require_initialised(view) ? pk_view_measure(view, &element_size) : NULL;
    uint8_t *at = source ? pk_writer_reserve(writer, view->span.count * element_size) : NULL;
    if (at) {
        pk_view_copy_elements(view, source, element_size, writer->endian, at);
        advance_unless_cut(writer, view->span.count * element_size);
    }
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
