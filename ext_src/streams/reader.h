/* Reader: a position in bytes that may still be arriving. */
#ifndef PK_STREAMS_READER_H
#define PK_STREAMS_READER_H

#include "core/scalar.h"
#include "engine/arguments.h"
#include "memory/bus_error.h"
#include "memory/span.h"
#include "streams/source.h"
#include "streams/reader_pools.h"

typedef enum pk_reader_kind {
    PK_READER_FRESH, /* not constructed yet */
    PK_READER_FED,
    PK_READER_WINDOW,
    PK_READER_STREAM,
} pk_reader_kind;

typedef struct pk_reader {
    /* Offsets into the storage, with start <= cursor <= end. What lies before `start` was dropped. */
    pk_storage *storage;
    size_t cursor;
    /* `end`, or 0 while whole bytes may not be read: one comparison then covers every case. */
    size_t fast_end;
    size_t start;
    size_t end;
    /* The position that `start` has. */
    size_t start_position;
    /* Where position 0 lies in the whole input, for messages. It is 0 except in a window. */
    size_t origin;
    pk_endian endian;
    pk_reader_kind kind;
    /* The bits already read of the byte at the cursor. */
    uint8_t bit_offset;
    /* A stream wrapper's PHP code is running. */
    bool is_busy;
    /* How many Readers above it hold one another in their pools. */
    uint8_t pool_depth;
    pk_pool *pools; /* PK_READER_POOL_COUNT of them */
    /* What until() has searched in vain, by delimiter; NULL until it first fails. */
    HashTable *searches;
    pk_source source;
    zend_object std;
} pk_reader;

PK_ASSERT_POOLABLE(pk_reader);

extern zend_class_entry *pk_reader_ce;

void pk_register_reader(void);

PK_INLINE pk_reader *pk_reader_of(zend_object *object)
{
    return (pk_reader *)((char *)object - offsetof(pk_reader, std));
}

PK_INLINE size_t pk_reader_position(const pk_reader *reader)
{
    return reader->start_position + (reader->cursor - reader->start);
}

PK_INLINE size_t pk_reader_at_hand(const pk_reader *reader)
{
    return reader->end - reader->cursor;
}

/* Whether `length` whole bytes can be read at once. */
PK_INLINE bool pk_reader_is_ready(const pk_reader *reader, size_t length)
{
    size_t end = reader->cursor + length;
    return PK_LIKELY(end <= reader->fast_end) && PK_LIKELY(end <= reader->storage->size);
}

/* Whether a read that ran out can succeed later. On a stream it runs out only at the end. */
PK_INLINE bool pk_reader_takes_more(const pk_reader *reader)
{
    return reader->kind == PK_READER_FED;
}

/* Moves the cursor to `bit_offset` bits into a byte. */
PK_INLINE void pk_reader_move(pk_reader *reader, size_t cursor, size_t bit_offset)
{
    reader->cursor = cursor;
    reader->bit_offset = (uint8_t)bit_offset;
    reader->fast_end = bit_offset == 0 ? reader->end : 0;
}

/* Moves past bytes that were just read, unless they were on a lost page of a mapped file. */
PK_INLINE void pk_reader_consume(pk_reader *reader, size_t length)
{
    if (pk_pages_were_there()) {
        reader->cursor += length;
    }
}

#define PK_POSITION_TEXT_SIZE 96

/* Spells "position 3", or in a window "position 3 (45 in the whole input)". Returns `text`. */
PK_COLD const char *pk_reader_spell_position(const pk_reader *reader, char text[PK_POSITION_TEXT_SIZE]);

/* Adds the position to an error that was just thrown by code that knows of no reader. */
PK_COLD void pk_reader_locate_error(const pk_reader *reader);

/* As pk_require_between() and pk_length_argument(), with the position in the message. */
PK_INLINE bool pk_reader_require_between(const pk_reader *reader, uint32_t argument, zend_long value,
                                         zend_long least, zend_long most)
{
    if (pk_require_between(argument, value, least, most)) {
        return true;
    }
    pk_reader_locate_error(reader);
    return false;
}

PK_INLINE bool pk_reader_length_argument(const pk_reader *reader, zend_execute_data *execute_data,
                                         size_t *length)
{
    if (pk_length_argument(execute_data, pk_length_error_ce, length)) {
        return true;
    }
    pk_reader_locate_error(reader);
    return false;
}

/*
 * Reader::bits(), which machine code calls too. It never throws. Returns 0, and changes nothing, unless the
 * count is 1 to 64 and the bits are at hand outside a mapped file.
 */
uint64_t pk_reader_take_bits(zend_object *object, uint64_t count, uint64_t *result);

/* An empty window on the same storage. */
pk_reader *pk_reader_new_window(const pk_reader *reader);

/* A reader of the next `length` bytes, which must be at hand. Moves past them. */
pk_reader *pk_reader_take_window(pk_reader *reader, size_t length);

/* Each throws and returns false unless the reader may be used now; the second, to read whole bytes. */
bool pk_reader_require_idle(const pk_reader *reader);
bool pk_reader_require_aligned(const pk_reader *reader);

/* Adds bytes at the end, and drops those before the cursor. Returns false after throwing. */
bool pk_reader_append(pk_reader *reader, zend_string *bytes);

/* Reads the stream, if there is one, until `length` bytes are at hand. It can run PHP code. */
pk_source_status pk_reader_fill(pk_reader *reader, size_t length);

/* Throws what goes with a status other than PK_SOURCE_READY. */
PK_COLD void pk_reader_throw_shortage(const pk_reader *reader, pk_source_status status, size_t length);

/* The address of the next `length` bytes, or NULL after throwing. The first is for whole bytes only. */
const uint8_t *pk_reader_peek(pk_reader *reader, size_t length);
const uint8_t *pk_reader_peek_unaligned(pk_reader *reader, size_t length);

/* As pk_reader_peek() on an aligned reader, but a mere shortage gives NULL without throwing. */
PK_INLINE const uint8_t *pk_reader_peek_if_complete(pk_reader *reader, size_t length)
{
    return pk_reader_fill(reader, length) == PK_SOURCE_READY ? pk_reader_peek(reader, length) : NULL;
}

#endif
