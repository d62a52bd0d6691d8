/* Writing fixed-size numbers, varints and bits. */
#include "streams/writer.h"

#include "core/bit_field.h"
#include "core/size.h"
#include "core/varint.h"
#include "engine/arguments.h"
#include "engine/number.h"

static PK_NOINLINE void write_number_checked(INTERNAL_FUNCTION_PARAMETERS, pk_type type)
{
    zval *value;
    zend_object *endian = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_ZVAL(value)
        Z_PARAM_OPTIONAL
        Z_PARAM_OBJ_OF_CLASS_OR_NULL(endian, pk_endian_ce)
    ZEND_PARSE_PARAMETERS_END();

    pk_writer *writer = pk_writer_of(Z_OBJ_P(ZEND_THIS));
    pk_place place = {.name = pk_types[type].name};
    uint8_t *at = pk_writer_reserve(writer, pk_types[type].width);
    if (at &&
        pk_number_write(PK_SCALAR(type, endian ? pk_endian_of(endian) : writer->endian), at, value, &place)) {
        writer->cursor += pk_types[type].width;
    }
}

PK_INLINE void write_number(INTERNAL_FUNCTION_PARAMETERS, pk_type type)
{
    pk_writer *writer = pk_writer_of(Z_OBJ_P(ZEND_THIS));
    pk_endian endian = writer->endian;
    size_t end = writer->cursor + pk_types[type].width;
    if (PK_LIKELY(pk_plain_endian_argument(execute_data, 1, &endian)) &&
        PK_LIKELY(end <= writer->fast_capacity) &&
        PK_LIKELY(pk_number_try_store_as(type, endian, writer->bytes + writer->cursor,
                                         ZEND_CALL_ARG(execute_data, 1)))) {
        writer->cursor = end;
    } else {
        write_number_checked(INTERNAL_FUNCTION_PARAM_PASSTHRU, type);
    }
}

#define DEFINE_WRITE(name, Name, ID, width, kind)           \
    ZEND_METHOD(Packed_Writer, name)                        \
    {                                                       \
        write_number(INTERNAL_FUNCTION_PARAM_PASSTHRU, ID); \
    }
PK_SCALAR_TYPES(DEFINE_WRITE)

static bool integer_from_value(const zval *value, size_t bit_count, pk_kind kind, int64_t *number)
{
    if (PK_LIKELY(Z_TYPE_P(value) == IS_LONG && pk_fits_in_bits(Z_LVAL_P(value), bit_count, kind))) {
        *number = Z_LVAL_P(value);
        return true;
    }
    char name[32];
    snprintf(name, sizeof(name), "An integer of %d bits", (int)bit_count);
    pk_place place = {.name = name};
    return pk_int_from_value(value, bit_count, kind, &place, number);
}

static void write_integer(INTERNAL_FUNCTION_PARAMETERS, pk_kind kind)
{
    zval *value;
    zend_long width;
    zend_object *endian = NULL;
    ZEND_PARSE_PARAMETERS_START(2, 3)
        Z_PARAM_ZVAL(value)
        Z_PARAM_LONG(width)
        Z_PARAM_OPTIONAL
        Z_PARAM_OBJ_OF_CLASS_OR_NULL(endian, pk_endian_ce)
    ZEND_PARSE_PARAMETERS_END();

    pk_writer *writer = pk_writer_of(Z_OBJ_P(ZEND_THIS));
    int64_t number;
    if (!pk_require_between_or(zend_ce_value_error, 2, width, 0, PK_MAX_WIDTH) ||
        !integer_from_value(value, 8 * width, width == 0 ? PK_UNSIGNED : kind, &number)) {
        RETURN_THROWS();
    }
    uint8_t *at = pk_writer_reserve(writer, width);
    if (at) {
        pk_store_bits(width, endian ? pk_endian_of(endian) : writer->endian, at, (uint64_t)number);
        writer->cursor += width;
    }
}

ZEND_METHOD(Packed_Writer, int)
{
    write_integer(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_SIGNED);
}

ZEND_METHOD(Packed_Writer, uint)
{
    write_integer(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_UNSIGNED);
}

PK_INLINE void write_varint(INTERNAL_FUNCTION_PARAMETERS, pk_varint_kind kind)
{
    zval *value;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ZVAL(value)
    ZEND_PARSE_PARAMETERS_END();

    pk_writer *writer = pk_writer_of(Z_OBJ_P(ZEND_THIS));
    int64_t number = Z_LVAL_P(value);
    if ((PK_LIKELY(Z_TYPE_P(value) == IS_LONG) ||
         integer_from_value(value, 64, kind == PK_VARUINT ? PK_UNSIGNED : PK_SIGNED, &number)) &&
        (PK_LIKELY(writer->cursor + PK_VARINT_MAX_SIZE <= writer->fast_capacity) ||
         pk_writer_reserve(writer, PK_VARINT_MAX_SIZE))) {
        writer->cursor += pk_varint_write(kind, writer->bytes + writer->cursor, number);
    }
}

ZEND_METHOD(Packed_Writer, varuint)
{
    write_varint(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_VARUINT);
}

ZEND_METHOD(Packed_Writer, zigzag)
{
    write_varint(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_ZIGZAG);
}

ZEND_METHOD(Packed_Writer, sleb128)
{
    write_varint(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_SLEB128);
}

uint64_t pk_writer_put_bits(zend_object *object, uint64_t value, uint64_t count)
{
    pk_writer *writer = pk_writer_of(object);
    size_t end = writer->bit_offset + count;
    size_t length = (end + 7) / 8;
    if (count == 0 || count > 64 || value >> (count - 1) > 1 || writer->cursor + length > PK_MAX_SIZE) {
        return 0;
    }
    pk_store_bit_field(pk_writer_reserve_zeros(writer, length), writer->bit_offset, count, writer->endian,
                       value);
    pk_writer_move(writer, writer->cursor + end / 8, end % 8);
    return 1;
}

ZEND_METHOD(Packed_Writer, bits)
{
    zval *value;
    zend_long count;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_ZVAL(value)
        Z_PARAM_LONG(count)
    ZEND_PARSE_PARAMETERS_END();

    pk_writer *writer = pk_writer_of(Z_OBJ_P(ZEND_THIS));
    int64_t number;
    if (!pk_require_between_or(zend_ce_value_error, 2, count, 0, 64) ||
        !integer_from_value(value, count, PK_UNSIGNED, &number)) {
        RETURN_THROWS();
    }
    if (!pk_writer_put_bits(&writer->std, number, count)) {
        /* There are no bits, or no room for them: this throws in the second case. */
        pk_writer_reserve_zeros(writer, (writer->bit_offset + count + 7) / 8);
    }
}
