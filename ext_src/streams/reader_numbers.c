/* Reading fixed-size numbers, varints and bits. */
#include "streams/reader.h"

#include "core/bit_field.h"
#include "core/size.h"
#include "core/varint.h"
#include "engine/arguments.h"
#include "engine/errors.h"
#include "engine/number.h"

static PK_NOINLINE void read_number_checked(INTERNAL_FUNCTION_PARAMETERS, pk_type type)
{
    zend_object *endian = NULL;
    ZEND_PARSE_PARAMETERS_START(0, 1)
        Z_PARAM_OPTIONAL
        Z_PARAM_OBJ_OF_CLASS_OR_NULL(endian, pk_endian_ce)
    ZEND_PARSE_PARAMETERS_END();

    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    const uint8_t *at = pk_reader_peek(reader, pk_types[type].width);
    if (at) {
        pk_number_read(PK_SCALAR(type, endian ? pk_endian_of(endian) : reader->endian), at, return_value);
        pk_reader_consume(reader, pk_types[type].width);
    }
}

PK_INLINE void read_number(INTERNAL_FUNCTION_PARAMETERS, pk_type type)
{
    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    pk_endian endian = reader->endian;
    if (PK_UNLIKELY(!pk_plain_endian_argument(execute_data, 0, &endian)) ||
        !pk_reader_is_ready(reader, pk_types[type].width)) {
        read_number_checked(INTERNAL_FUNCTION_PARAM_PASSTHRU, type);
        return;
    }
    pk_number_load_as(type, endian, reader->storage->bytes + reader->cursor, return_value);
    pk_reader_consume(reader, pk_types[type].width);
}

#define DEFINE_READ(name, Name, ID, width, kind)           \
    ZEND_METHOD(Packed_Reader, name)                       \
    {                                                      \
        read_number(INTERNAL_FUNCTION_PARAM_PASSTHRU, ID); \
    }
PK_SCALAR_TYPES(DEFINE_READ)

static void read_integer(INTERNAL_FUNCTION_PARAMETERS, pk_kind kind)
{
    zend_long width;
    zend_object *endian = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_LONG(width)
        Z_PARAM_OPTIONAL
        Z_PARAM_OBJ_OF_CLASS_OR_NULL(endian, pk_endian_ce)
    ZEND_PARSE_PARAMETERS_END();

    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    const uint8_t *at =
        pk_reader_require_between(reader, 1, width, 0, PK_MAX_WIDTH) ? pk_reader_peek(reader, width) : NULL;
    if (at) {
        RETVAL_LONG(pk_load_int_of_width(width, kind, endian ? pk_endian_of(endian) : reader->endian, at));
        pk_reader_consume(reader, width);
    }
}

ZEND_METHOD(Packed_Reader, int)
{
    read_integer(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_SIGNED);
}

ZEND_METHOD(Packed_Reader, uint)
{
    read_integer(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_UNSIGNED);
}

ZEND_METHOD(Packed_Reader, peekUint)
{
    zend_long width;
    zend_long offset = 0;
    zend_object *endian = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_LONG(width)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(offset)
        Z_PARAM_OBJ_OF_CLASS_OR_NULL(endian, pk_endian_ce)
    ZEND_PARSE_PARAMETERS_END();

    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    if (!pk_reader_require_between(reader, 1, width, 0, PK_MAX_WIDTH) ||
        !pk_reader_require_between(reader, 2, offset, 0, PK_MAX_SIZE) || !pk_reader_require_aligned(reader)) {
        RETURN_THROWS();
    }
    const uint8_t *at = pk_reader_peek_if_complete(reader, offset + width);
    if (at) {
        RETURN_LONG(
            (zend_long)pk_load_bits(width, endian ? pk_endian_of(endian) : reader->endian, at + offset));
    }
}

static PK_NOINLINE void read_varint_checked(INTERNAL_FUNCTION_PARAMETERS, pk_varint_kind kind)
{
    ZEND_PARSE_PARAMETERS_NONE();
    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    int64_t value = 0;
    size_t size = 0;
    pk_varint_status status = PK_VARINT_UNFINISHED;
    /* What is at hand first, then a byte at a time: a stream or a shrunk array may end with the varint. */
    size_t length = MAX(1, MIN(pk_reader_at_hand(reader), PK_VARINT_MAX_SIZE));
    if (reader->cursor + length > reader->storage->size) {
        length = 1;
    }
    for (; status == PK_VARINT_UNFINISHED; length++) {
        const uint8_t *at = pk_reader_peek(reader, length);
        if (!at) {
            RETURN_THROWS();
        }
        status = pk_varint_read(kind, at, length, &value, &size);
    }
    if (status != PK_VARINT_OK) {
        char position[PK_POSITION_TEXT_SIZE];
        pk_throw(pk_decode_exception_ce, "The varint at %s %s", pk_reader_spell_position(reader, position),
                 status == PK_VARINT_OVERLONG ? "is longer than 10 bytes" : "does not fit in 64 bits");
        RETURN_THROWS();
    }
    RETVAL_LONG(value);
    pk_reader_consume(reader, size);
}

PK_INLINE void read_varint(INTERNAL_FUNCTION_PARAMETERS, pk_varint_kind kind)
{
    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    if (PK_LIKELY(ZEND_NUM_ARGS() == 0) && pk_reader_is_ready(reader, PK_MAX_WIDTH)) {
        int64_t value;
        size_t size = pk_varint_read_short(kind, reader->storage->bytes + reader->cursor, &value);
        if (PK_LIKELY(size != 0)) {
            RETVAL_LONG(value);
            pk_reader_consume(reader, size);
            return;
        }
    }
    read_varint_checked(INTERNAL_FUNCTION_PARAM_PASSTHRU, kind);
}

ZEND_METHOD(Packed_Reader, varuint)
{
    read_varint(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_VARUINT);
}

ZEND_METHOD(Packed_Reader, zigzag)
{
    read_varint(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_ZIGZAG);
}

ZEND_METHOD(Packed_Reader, sleb128)
{
    read_varint(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_SLEB128);
}

PK_INLINE size_t bytes_touched(const pk_reader *reader, size_t count)
{
    return (reader->bit_offset + count + 7) / 8;
}

/* The bits must be at hand. A lost page of a mapped file leaves the cursor where it is. */
PK_INLINE uint64_t consume_bits(pk_reader *reader, const uint8_t *at, size_t count)
{
    size_t end = reader->bit_offset + count;
    uint64_t value = pk_load_bit_field(at, reader->bit_offset, count, reader->endian);
    if (reader->storage->kind != PK_STORAGE_MAPPED || pk_pages_were_there()) {
        pk_reader_move(reader, reader->cursor + end / 8, end % 8);
    }
    return value;
}

uint64_t pk_reader_take_bits(zend_object *object, uint64_t count, uint64_t *result)
{
    pk_reader *reader = pk_reader_of(object);
    const pk_storage *storage = reader->storage;
    if (count == 0 || count > 64 || reader->is_busy || storage->kind == PK_STORAGE_MAPPED ||
        reader->cursor + bytes_touched(reader, count) > MIN(reader->end, storage->size)) {
        return 0;
    }
    *result = consume_bits(reader, storage->bytes + reader->cursor, count);
    return 1;
}

ZEND_METHOD(Packed_Reader, bits)
{
    zend_long count;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_LONG(count)
    ZEND_PARSE_PARAMETERS_END();

    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    uint64_t value;
    if (pk_reader_take_bits(&reader->std, count, &value)) {
        RETURN_LONG((zend_long)value);
    }
    const uint8_t *at = pk_reader_require_between(reader, 1, count, 0, 64)
                            ? pk_reader_peek_unaligned(reader, bytes_touched(reader, count))
                            : NULL;
    if (at) {
        RETURN_LONG((zend_long)consume_bits(reader, at, count));
    }
}
