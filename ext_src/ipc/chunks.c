#include "ipc/chunks.h"

/* With so many entries for each chunk, few rows share one with the start of another chunk. */
#define ENTRIES_FOR_EACH_CHUNK 64
#define MOST_SPARE_ENTRIES 2048

const uint8_t pk_bool_cells[2] = {0, 1};

bool pk_grow_list(const pk_allocator *allocator, void *list_address, size_t count, size_t item_size)
{
    if ((count & (count - 1)) != 0) {
        return true;
    }
    void *list;
    size_t size;
    memcpy(&list, list_address, sizeof(list));
    list = pk_size_multiply(count == 0 ? 1 : 2 * count, item_size, &size) ? allocator->reallocate(list, size)
                                                                          : NULL;
    if (list) {
        memcpy(list_address, &list, sizeof(list));
    }
    return list != NULL;
}

bool pk_add_chunk(const pk_allocator *allocator, pk_chunks *chunks, pk_chunk chunk)
{
    if (!pk_grow_list(allocator, &chunks->list, chunks->count, sizeof(chunk))) {
        return false;
    }
    chunk.first_row = chunks->row_count;
    chunk.validity = chunk.is_dense ? chunk.values : chunk.validity;
    chunks->list[chunks->count++] = chunk;
    chunks->row_count += chunk.count;
    chunks->has_nulls |= !chunk.is_dense;
    return true;
}

bool pk_add_text(const pk_allocator *allocator, pk_chunks *chunks, pk_extent text)
{
    if (!pk_grow_list(allocator, &chunks->texts, chunks->text_count, sizeof(text))) {
        return false;
    }
    chunks->texts[chunks->text_count++] = text;
    return true;
}

/* Writers often give all chunks the same power of two, and then one entry for each is enough. */
static size_t choose_shift(const pk_chunks *chunks)
{
    size_t starts = 2 * PK_MAX_SIZE;
    for (size_t i = 0; i < chunks->count; i++) {
        starts |= chunks->list[i].first_row;
    }
    size_t spare = ENTRIES_FOR_EACH_CHUNK * chunks->count;
    size_t most = 2 * chunks->count + (spare < MOST_SPARE_ENTRIES ? spare : MOST_SPARE_ENTRIES);
    size_t shift = pk_trailing_zeros(starts);
    while (chunks->row_count >> shift > most) {
        shift++;
    }
    return shift;
}

bool pk_finish_chunks(const pk_allocator *allocator, pk_chunks *chunks)
{
    if (chunks->count == 0 && !pk_add_chunk(allocator, chunks, (pk_chunk){.is_dense = true})) {
        return false;
    }
    chunks->shift = choose_shift(chunks);
    size_t entry_count = (chunks->row_count >> chunks->shift) + 1;
    chunks->directory = allocator->reallocate(NULL, entry_count * sizeof(void *));
    const pk_chunk *chunk = chunks->list;
    for (size_t i = 0; chunks->directory && i < entry_count; i++) {
        while (chunk + 1 != chunks->list + chunks->count && chunk[1].first_row <= i << chunks->shift) {
            chunk++;
        }
        chunks->directory[i] = chunk;
    }
    return chunks->directory != NULL;
}

void pk_free_chunks(const pk_allocator *allocator, pk_chunks *chunks)
{
    allocator->release(chunks->list);
    allocator->release(chunks->texts);
    allocator->release((void *)chunks->directory);
    *chunks = (pk_chunks){0};
}

bool pk_size_of_values(pk_cell_format format, size_t count, size_t *size)
{
    *size = pk_size_of_bits(count);
    return format.form == PK_CELL_BIT ||
           pk_size_multiply(count + (format.form == PK_CELL_OFFSETS), format.width, size);
}

const pk_chunk *pk_search_chunks(const pk_chunks *chunks, size_t row)
{
    const pk_chunk *chunk = chunks->list;
    for (size_t count = chunks->count; count > 1; count -= count / 2) {
        chunk += chunk[count / 2].first_row <= row ? count / 2 : 0;
    }
    return chunk;
}
