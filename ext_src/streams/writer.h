/* Writer: growing bytes, and a position in them. */
#ifndef PK_STREAMS_WRITER_H
#define PK_STREAMS_WRITER_H

#include "engine/compat.h"

#include "core/scalar.h"

typedef struct pk_writer {
    uint8_t *bytes;
    size_t cursor;
    /* `capacity`, or 0 while whole bytes may not be written: one comparison then covers both. */
    size_t fast_capacity;
    size_t capacity;
    /* The size is the larger of this and the cursor, so that a write has only the cursor to move. */
    size_t earlier_size;
    pk_endian endian;
    /* The bits already written of the byte at the cursor. */
    uint8_t bit_offset;
    bool is_constructed;
    zend_object std;
} pk_writer;

extern zend_class_entry *pk_writer_ce;

void pk_register_writer(void);

PK_INLINE pk_writer *pk_writer_of(zend_object *object)
{
    return (pk_writer *)((char *)object - offsetof(pk_writer, std));
}

PK_INLINE size_t pk_writer_size(const pk_writer *writer)
{
    return MAX(writer->earlier_size, writer->cursor + (writer->bit_offset != 0));
}

/* Moves the cursor to `bit_offset` bits into a byte. */
PK_INLINE void pk_writer_move(pk_writer *writer, size_t cursor, size_t bit_offset)
{
    writer->earlier_size = pk_writer_size(writer);
    writer->cursor = cursor;
    writer->bit_offset = (uint8_t)bit_offset;
    writer->fast_capacity = bit_offset == 0 ? writer->capacity : 0;
}

void pk_writer_clear(zend_object *object);

/* Makes room for `length` whole bytes at the cursor, and gives their address. Returns NULL after throwing. */
uint8_t *pk_writer_reserve(pk_writer *writer, size_t length);

/* The same within a run of bits. Those of the bytes that are new are zero. */
uint8_t *pk_writer_reserve_zeros(pk_writer *writer, size_t length);

/*
 * Writer::bits(), which machine code calls too. It may allocate, but never throws. Returns 0, and changes
 * nothing, unless the count is 1 to 64, the value fits it, and the size stays within its limit.
 */
uint64_t pk_writer_put_bits(zend_object *object, uint64_t value, uint64_t count);

#endif
