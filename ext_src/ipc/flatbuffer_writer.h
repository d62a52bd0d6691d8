/* Writing FlatBuffers front to back: a table comes first, and what it points to is linked to it afterwards.
 */
#ifndef PK_IPC_FLATBUFFER_WRITER_H
#define PK_IPC_FLATBUFFER_WRITER_H

#include "core/string_table.h"

typedef struct pk_flat_writer {
    /* Zeros, with room for everything; or NULL to learn the size. */
    uint8_t *bytes;
    size_t size;
} pk_flat_writer;

/* The position of the offset of the root. */
size_t pk_flat_start(pk_flat_writer *writer);

/*
 * Each adds something, and points the offset at position `link` to it. A table has the fields whose bits are
 * set in `present`, and each takes 8 bytes, whatever its type. They return the position of the first field or
 * element.
 */
size_t pk_flat_add_table(pk_flat_writer *writer, size_t link, unsigned present);
size_t pk_flat_add_list(pk_flat_writer *writer, size_t link, size_t count, size_t element_size);
void pk_flat_add_text(pk_flat_writer *writer, size_t link, pk_text text);

/* The position of a table's field, or of a word in a list. */
PK_INLINE size_t pk_flat_slot(size_t first, size_t index)
{
    return first + 8 * index;
}

void pk_flat_set(pk_flat_writer *writer, size_t first, size_t index, uint64_t value);

#endif
