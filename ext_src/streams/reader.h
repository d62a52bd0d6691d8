/* Reader: a position in bytes that may still be arriving. */
#ifndef PK_STREAMS_READER_H
#define PK_STREAMS_READER_H

#include "core/scalar.h"
#include "memory/bus_error.h"
#include "memory/span.h"
#include "streams/source.h"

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
    pk_endian endian;
    pk_reader_kind kind;
    /* The bits already read of the byte at the cursor. */
    uint8_t bit_offset;
    /* A stream wrapper's PHP code is running. */
    bool is_busy;
    /* What until() has searched in vain, by delimiter; NULL until it first fails. */
    HashTable *searches;
    pk_source source;
    zend_object std;
} pk_reader;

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

#endif
