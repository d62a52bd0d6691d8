/*
 * Where the values of a column lie, in one block of bytes. Each of Arrow's batches is a chunk. The buffers
 * are known to be large enough, but what they hold is untrusted, and is checked at each read.
 */
#ifndef PK_IPC_CHUNKS_H
#define PK_IPC_CHUNKS_H

#include "core/allocator.h"
#include "core/size.h"
#include "ipc/column_type.h"

typedef struct pk_extent {
    size_t offset;
    size_t size;
} pk_extent;

typedef struct pk_chunk {
    size_t first_row;
    size_t count;
    /* The offsets of two buffers. Without nulls, `validity` is `values`, whose bits `is_dense` overrides. */
    size_t validity;
    size_t values;
    size_t is_dense;
    /* Its part of the buffers of text; or of the dictionary, which holds every version that a stream had. */
    size_t first_part;
    size_t part_count;
} pk_chunk;

typedef struct pk_chunks {
    pk_cell_format format;
    size_t row_count;
    /* No buffer ends after this offset. */
    size_t end;
    bool has_nulls;
    pk_chunk *list;
    size_t count;
    pk_extent *texts;
    size_t text_count;
    /* For every 2^shift rows, the chunk of the first. */
    const pk_chunk **directory;
    size_t shift;
} pk_chunks;

/* Gives a list of `count` items room for one more. Returns false if memory ran out. */
bool pk_grow_list(const pk_allocator *allocator, void *list_address, size_t count, size_t item_size);

/* Each returns false if memory ran out. The first sets `first_row`, and the last makes the rows readable. */
bool pk_add_chunk(const pk_allocator *allocator, pk_chunks *chunks, pk_chunk chunk);
bool pk_add_text(const pk_allocator *allocator, pk_chunks *chunks, pk_extent text);
bool pk_finish_chunks(const pk_allocator *allocator, pk_chunks *chunks);

void pk_free_chunks(const pk_allocator *allocator, pk_chunks *chunks);

/* The least size of the buffer of values, offsets or views. Returns false if no buffer can be that large. */
bool pk_size_of_values(pk_cell_format format, size_t count, size_t *size);

PK_INLINE size_t pk_size_of_bits(size_t count)
{
    return count / 8 + (count % 8 != 0);
}

PK_INLINE size_t pk_padded_size(size_t size)
{
    return (size + PK_ARROW_ALIGNMENT - 1) / PK_ARROW_ALIGNMENT * PK_ARROW_ALIGNMENT;
}

/* Both take a row that the column has. */
const pk_chunk *pk_search_chunks(const pk_chunks *chunks, size_t row);

PK_INLINE const pk_chunk *pk_chunk_of(const pk_chunks *chunks, size_t row)
{
    const pk_chunk *chunk = chunks->directory[row >> chunks->shift];
    return PK_LIKELY(row - chunk->first_row < chunk->count) ? chunk : pk_search_chunks(chunks, row);
}

PK_INLINE bool pk_bit_at(const uint8_t *bits, size_t index)
{
    return bits[index / 8] >> index % 8 & 1;
}

/* A bit for each null among the next 64 rows of a bitmap, or among `count` if those are fewer. */
PK_INLINE uint64_t pk_nulls_in_word(const uint8_t *validity, size_t count)
{
    return count >= 64
               ? ~pk_load_bits(8, PK_LITTLE, validity)
               : ~pk_load_bits(pk_size_of_bits(count), PK_LITTLE, validity) & (((uint64_t)1 << count) - 1);
}

/*
 * A cell is the bytes of one value, or has none at all for a null. Numbers are little-endian, and a bool is
 * one of these two bytes.
 */
extern const uint8_t pk_bool_cells[2];

PK_INLINE bool pk_cell_in_text(const pk_chunks *chunks, const uint8_t *bytes, size_t part, uint64_t start,
                               uint64_t length, pk_text *cell)
{
    pk_extent text = chunks->texts[part];
    if (!pk_range_fits(start, length, text.size)) {
        return false;
    }
    *cell = (pk_text){bytes + text.offset + start, length};
    return true;
}

/* Reads row `index` of a chunk. Returns false if its offsets are damaged. */
PK_NOT_NULL PK_INLINE bool pk_read_cell(const pk_chunks *chunks, const uint8_t *bytes, const pk_chunk *chunk,
                                        size_t index, pk_text *cell)
{
    pk_cell_format format = chunks->format;
    *cell = (pk_text){NULL, 0};
    if (format.form == PK_CELL_NULL || !(chunk->is_dense || pk_bit_at(bytes + chunk->validity, index))) {
        return true;
    }
    const uint8_t *at = bytes + chunk->values + index * format.width;
    if (format.form == PK_CELL_OFFSETS) {
        uint64_t start = (uint64_t)pk_load_int_of_width(format.width, PK_SIGNED, PK_LITTLE, at);
        uint64_t end = (uint64_t)pk_load_int_of_width(format.width, PK_SIGNED, PK_LITTLE, at + format.width);
        return pk_cell_in_text(chunks, bytes, chunk->first_part, start, end - start, cell);
    }
    if (format.form != PK_CELL_VIEW) {
        *cell = format.form == PK_CELL_BIT ? (pk_text){&pk_bool_cells[pk_bit_at(at, index)], 1}
                                           : (pk_text){at, format.width};
        return true;
    }
    size_t length = pk_load_bits(4, PK_LITTLE, at);
    if (length <= PK_ARROW_SHORT_VIEW) {
        *cell = (pk_text){at + 4, length};
        return true;
    }
    size_t part = pk_load_bits(4, PK_LITTLE, at + 8);
    return part < chunk->part_count && pk_cell_in_text(chunks, bytes, chunk->first_part + part,
                                                       pk_load_bits(4, PK_LITTLE, at + 12), length, cell);
}

/* The row of the dictionary that an index in a cell stands for. Returns false if there is none. */
PK_INLINE bool pk_find_entry(const pk_chunks *chunks, const pk_chunk *chunk, pk_text cell, size_t *entry)
{
    uint64_t index = (uint64_t)pk_load_int(chunks->format.scalar, cell.bytes);
    *entry = chunk->first_part + index;
    return index < chunk->part_count;
}

#endif
