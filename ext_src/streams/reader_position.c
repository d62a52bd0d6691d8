/* Where a Reader stands, and moving it. */
#include "streams/reader.h"

#include "engine/arguments.h"
#include "engine/errors.h"

/* A stream is skipped in steps of this size, so that memory stays bounded. */
#define LONGEST_BUFFERED_SKIP ((size_t)1 << 20)

static void advance(pk_reader *reader, size_t length)
{
    while (pk_reader_at_hand(reader) < length) {
        size_t step = reader->kind == PK_READER_STREAM ? MIN(length, LONGEST_BUFFERED_SKIP) : length;
        pk_source_status status = pk_reader_fill(reader, step);
        if (status != PK_SOURCE_READY) {
            pk_reader_throw_shortage(reader, status, length);
            return;
        }
        pk_reader_move(reader, reader->cursor + step, 0);
        length -= step;
    }
    pk_reader_move(reader, reader->cursor + length, 0);
}

ZEND_METHOD(Packed_Reader, position)
{
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_LONG((zend_long)pk_reader_position(pk_reader_of(Z_OBJ_P(ZEND_THIS))));
}

static PK_NOINLINE void seek_checked(INTERNAL_FUNCTION_PARAMETERS)
{
    zend_long position;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_LONG(position)
    ZEND_PARSE_PARAMETERS_END();

    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    size_t last = reader->start_position + (reader->end - reader->start);
    if (!pk_reader_require_idle(reader)) {
        RETURN_THROWS();
    }
    if ((size_t)position >= reader->start_position && (size_t)position <= last) {
        pk_reader_move(reader, reader->start + (position - reader->start_position), 0);
    } else if (position > (zend_long)last && reader->kind == PK_READER_STREAM) {
        advance(reader, position - pk_reader_position(reader));
    } else if (reader->kind == PK_READER_WINDOW) {
        pk_throw(pk_bounds_exception_ce,
                 "Cannot seek to position " ZEND_LONG_FMT
                 ": this Reader has positions 0 to %zu (%zu to %zu in the whole input)",
                 position, last, reader->origin, reader->origin + last);
    } else {
        pk_throw(pk_bounds_exception_ce,
                 "Cannot seek to position " ZEND_LONG_FMT ": this Reader has positions %zu to %zu%s",
                 position, reader->start_position, last,
                 (size_t)position < reader->start_position ? ", and has dropped the earlier bytes" : "");
    }
}

/* For a fast path: the only argument, or SIZE_MAX, which is past every end, if it is no plain int. */
PK_INLINE size_t plain_size_argument(const zend_execute_data *execute_data)
{
    const zval *argument = ZEND_CALL_ARG(execute_data, 1);
    return PK_LIKELY(ZEND_NUM_ARGS() == 1) && PK_LIKELY(Z_TYPE_P(argument) == IS_LONG)
               ? (size_t)Z_LVAL_P(argument)
               : SIZE_MAX;
}

ZEND_METHOD(Packed_Reader, seek)
{
    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    /* A position before the start wraps to a distance past the end. */
    size_t distance = plain_size_argument(execute_data) - reader->start_position;
    if (PK_LIKELY(reader->fast_end != 0) && PK_LIKELY(distance <= reader->end - reader->start)) {
        reader->cursor = reader->start + distance;
    } else {
        seek_checked(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }
}

static PK_NOINLINE void skip_checked(INTERNAL_FUNCTION_PARAMETERS)
{
    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    size_t length;
    if (pk_reader_length_argument(reader, execute_data, &length) && pk_reader_require_aligned(reader)) {
        advance(reader, length);
    }
}

ZEND_METHOD(Packed_Reader, skip)
{
    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    size_t length = plain_size_argument(execute_data);
    if (PK_LIKELY(reader->fast_end != 0) && PK_LIKELY(length <= pk_reader_at_hand(reader))) {
        reader->cursor += length;
    } else {
        skip_checked(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }
}

ZEND_METHOD(Packed_Reader, align)
{
    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    zend_long boundary;
    if (!pk_boundary_argument(execute_data, pk_length_error_ce, &boundary)) {
        pk_reader_locate_error(reader);
    } else if (pk_reader_require_idle(reader)) {
        advance(reader, pk_distance_to_boundary(pk_reader_position(reader), reader->bit_offset, boundary));
    }
}

ZEND_METHOD(Packed_Reader, remaining)
{
    ZEND_PARSE_PARAMETERS_NONE();
    const pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    size_t unread = reader->kind == PK_READER_STREAM ? pk_source_remaining(&reader->source) : 0;
    RETURN_LONG((zend_long)(pk_reader_at_hand(reader) + unread));
}

PK_INLINE bool has(pk_reader *reader, size_t length)
{
    if (PK_LIKELY(pk_reader_at_hand(reader) >= length)) {
        return true;
    }
    pk_source_status status =
        pk_reader_require_idle(reader) ? pk_reader_fill(reader, length) : PK_SOURCE_FAILED;
    return status == PK_SOURCE_READY;
}

ZEND_METHOD(Packed_Reader, has)
{
    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    size_t length;
    if (pk_reader_length_argument(reader, execute_data, &length)) {
        RETURN_BOOL(has(reader, length));
    }
}

ZEND_METHOD(Packed_Reader, atEnd)
{
    ZEND_PARSE_PARAMETERS_NONE();
    pk_reader *reader = pk_reader_of(Z_OBJ_P(ZEND_THIS));
    RETURN_BOOL(pk_reader_at_hand(reader) == 0 && pk_reader_require_idle(reader) &&
                pk_reader_fill(reader, 1) == PK_SOURCE_ENDED);
}
