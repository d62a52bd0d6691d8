/* Reading runs of bytes: as strings, windows, frames, structs and arrays. */
#include "streams/reader.h"

#include "core/access.h"
#include "engine/allocate.h"
#include "engine/arguments.h"
#include "engine/errors.h"
#include "layouts/layout.h"
#include "layouts/member.h"
#include "views/construction.h"
#include "views/factory.h"

static void read_string(INTERNAL_FUNCTION_PARAMETERS, bool consume)
{
    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    size_t length;
    const uint8_t *at =
        pk_reader_length_argument(reader, execute_data, &length) ? pk_reader_peek(reader, length) : NULL;
    if (at) {
        pk_bytes_to_zval(at, length, return_value);
        pk_reader_consume(reader, consume ? length : 0);
    }
}

ZEND_METHOD(Packed_Reader, bytes)
{
    read_string(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}

ZEND_METHOD(Packed_Reader, peek)
{
    read_string(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

ZEND_METHOD(Packed_Reader, window)
{
    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    size_t length;
    if (pk_reader_length_argument(reader, execute_data, &length) && pk_reader_peek(reader, length)) {
        RETURN_OBJ(&pk_reader_take_window(reader, length)->std);
    }
}

ZEND_METHOD(Packed_Reader, frame)
{
    zend_long width;
    zend_long max_length;
    zend_long adjust = 0;
    zend_long offset = 0;
    ZEND_PARSE_PARAMETERS_START(2, 4)
        Z_PARAM_LONG(width)
        Z_PARAM_LONG(max_length)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(adjust)
        Z_PARAM_LONG(offset)
    ZEND_PARSE_PARAMETERS_END();

    const zend_long largest = (zend_long)PK_MAX_SIZE;
    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    if (!pk_require_between(1, width, 1, PK_MAX_WIDTH) || !pk_require_at_least(2, max_length, 0) ||
        !pk_require_between(3, adjust, -largest, largest) || !pk_require_between(4, offset, 0, largest)) {
        pk_reader_locate_error(reader);
        RETURN_THROWS();
    }
    if (!pk_reader_require_aligned(reader)) {
        RETURN_THROWS();
    }
    size_t header_size = offset + width;
    const uint8_t *header = pk_reader_peek_if_complete(reader, header_size);
    if (!header) {
        RETURN_NULL();
    }
    uint64_t length = pk_load_bits(width, reader->endian, header + offset);
    if (!pk_pages_were_there()) {
        RETURN_THROWS();
    }
    char position[PK_POSITION_TEXT_SIZE];
    if (length > (uint64_t)max_length) {
        pk_throw(pk_decode_exception_ce,
                 "The frame at %s has a length of %" PRIu64 ", and the maximum is " ZEND_LONG_FMT,
                 pk_reader_spell_position(reader, position), length, max_length);
        RETURN_THROWS();
    }
    if ((zend_long)length < -adjust) {
        pk_throw(pk_decode_exception_ce,
                 "The frame at %s has a length of %" PRIu64
                 ", which is negative once adjusted by " ZEND_LONG_FMT,
                 pk_reader_spell_position(reader, position), length, adjust);
        RETURN_THROWS();
    }
    size_t size = header_size + length + (size_t)adjust;
    if (pk_reader_peek_if_complete(reader, size)) {
        pk_reader *frame = pk_reader_take_window(reader, size);
        frame->cursor += header_size;
        RETURN_OBJ(&frame->std);
    }
}

/* The size of the next record, which is at hand on success. Returns false after throwing. */
static bool peek_record(pk_reader *reader, const pk_ctype *record, size_t *size)
{
    const uint8_t *at = pk_reader_peek(reader, record->size);
    *size = record->size;
    if (!at || !record->is_open) {
        return at != NULL;
    }
    if (!pk_require_walkable(record, 1, record->size) || !pk_claimed_size(record, at, size) ||
        !pk_pages_were_there()) {
        pk_reader_locate_error(reader);
        return false;
    }
    if (*size == PK_ALL_REMAINING) {
        pk_source_status status = pk_reader_fill(reader, PK_ALL_REMAINING);
        if (status != PK_SOURCE_ENDED) {
            pk_reader_throw_shortage(reader, status, PK_ALL_REMAINING);
            return false;
        }
        *size = pk_reader_at_hand(reader);
    }
    at = pk_reader_peek(reader, *size);
    if (at && !pk_real_size(record, at, *size, size)) {
        pk_reader_locate_error(reader);
        return false;
    }
    return at != NULL;
}

ZEND_METHOD(Packed_Reader, struct)
{
    zend_object *layout_object;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_OBJ_OF_CLASS(layout_object, pk_layout_ce)
    ZEND_PARSE_PARAMETERS_END();

    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    pk_layout *layout = pk_layout_of(layout_object);
    size_t size;
    if (layout && peek_record(reader, layout->type, &size)) {
        RETVAL_OBJ(pk_struct_new(layout, pk_storage_retain(reader->storage), reader->cursor, size));
        reader->cursor += size;
    }
}

ZEND_METHOD(Packed_Reader, object)
{
    zend_object *layout_object;
    zend_string *class_name;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_OBJ_OF_CLASS(layout_object, pk_layout_ce)
        Z_PARAM_STR(class_name)
    ZEND_PARSE_PARAMETERS_END();

    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    pk_layout *layout = pk_layout_of(layout_object);
    pk_construction construction;
    if (!layout || !pk_construction_begin(&construction, layout, class_name)) {
        RETURN_THROWS();
    }
    size_t size;
    if (!peek_record(reader, layout->type, &size)) {
        pk_construction_abandon(&construction);
    } else if (!pk_construction_decode(&construction, reader->storage->bytes + reader->cursor, size)) {
        pk_reader_locate_error(reader);
        pk_construction_abandon(&construction);
    } else {
        /* First, as the constructor may use this reader. */
        reader->cursor += size;
        pk_construction_finish(&construction, return_value);
    }
}

static bool take_span(pk_reader *reader, zend_long count, size_t element_size, pk_span *span)
{
    if (!pk_require_at_least(2, count, 0)) {
        pk_reader_locate_error(reader);
        return false;
    }
    /* A count from the data can be absurd, and is then just more than there is. */
    size_t size = (size_t)count > ZEND_LONG_MAX / element_size ? ZEND_LONG_MAX : count * element_size;
    if (!pk_reader_peek(reader, size)) {
        return false;
    }
    *span = (pk_span){pk_storage_retain(reader->storage), reader->cursor, count, element_size};
    reader->cursor += size;
    return true;
}

ZEND_METHOD(Packed_Reader, structs)
{
    zend_object *layout_object;
    zend_long count;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_OBJ_OF_CLASS(layout_object, pk_layout_ce)
        Z_PARAM_LONG(count)
    ZEND_PARSE_PARAMETERS_END();

    const pk_layout *layout = pk_layout_of(layout_object);
    pk_span span;
    if (layout && pk_require_array_element(layout->type) &&
        take_span(pk_reader_of(Z_OBJ_P(ZEND_THIS)), count, layout->type->size, &span)) {
        RETURN_OBJ(&pk_struct_array_view(layout, span)->std);
    }
}

ZEND_METHOD(Packed_Reader, array)
{
    zend_string *class_name;
    zend_long count;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_STR(class_name)
        Z_PARAM_LONG(count)
    ZEND_PARSE_PARAMETERS_END();

    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    pk_type type;
    pk_span span;
    if (!pk_typed_array_type(zend_lookup_class_ex(class_name, NULL, ZEND_FETCH_CLASS_NO_AUTOLOAD), &type)) {
        zend_argument_value_error(1, "must name a class such as Packed\\Int32Array, \"%.300s\" given",
                                  ZSTR_VAL(class_name));
    } else if (take_span(reader, count, pk_types[type].width, &span)) {
        RETURN_OBJ(&pk_typed_array_view(PK_SCALAR(type, reader->endian), span)->std);
    }
}
