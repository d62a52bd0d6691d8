#include "ipc/flatbuffer_writer.h"

#include "core/bit_length.h"

static void store(pk_flat_writer *writer, size_t position, size_t width, uint64_t value)
{
    if (writer->bytes) {
        pk_store_bits(width, PK_LITTLE, writer->bytes + position, value);
    }
}

size_t pk_flat_start(pk_flat_writer *writer)
{
    writer->size += 8;
    return writer->size - 8;
}

/* Room for a word of 4 bytes, and for `size` bytes after it that start at a multiple of 8. */
static size_t add(pk_flat_writer *writer, size_t link, size_t size)
{
    size_t first = writer->size + 8;
    writer->size = first + (size + 7) / 8 * 8;
    store(writer, link, 4, first - 4 - link);
    return first;
}

size_t pk_flat_add_table(pk_flat_writer *writer, size_t link, unsigned present)
{
    size_t count = pk_bit_length(present);
    size_t vtable = writer->size;
    writer->size += (4 + 2 * count + 7) / 8 * 8;
    store(writer, vtable, 2, 4 + 2 * count);
    store(writer, vtable + 2, 2, 4 + 8 * count);
    for (size_t i = 0; i < count; i++) {
        store(writer, vtable + 4 + 2 * i, 2, present >> i & 1 ? 4 + 8 * i : 0);
    }
    size_t first = add(writer, link, 8 * count);
    store(writer, first - 4, 4, first - 4 - vtable);
    return first;
}

size_t pk_flat_add_list(pk_flat_writer *writer, size_t link, size_t count, size_t element_size)
{
    /* A text needs a NUL after it. */
    size_t first = add(writer, link, count * element_size + (element_size == 1));
    store(writer, first - 4, 4, count);
    return first;
}

void pk_flat_add_text(pk_flat_writer *writer, size_t link, pk_text text)
{
    size_t first = pk_flat_add_list(writer, link, text.length, 1);
    if (writer->bytes) {
        memcpy(writer->bytes + first, text.bytes, text.length);
    }
}

void pk_flat_set(pk_flat_writer *writer, size_t first, size_t index, uint64_t value)
{
    store(writer, pk_flat_slot(first, index), 8, value);
}
