#include "tables/column_rows.h"

#include "objects/sequence.h"

bool pk_find_picked_row(const pk_row_source *source, size_t position, size_t *row)
{
    const pk_run *picks = &source->numbers;
    *row =
        picks->bytes ? (size_t)pk_load_int(picks->scalar, picks->bytes + position * picks->stride) : position;
    if (PK_LIKELY(*row < source->column->chunks.row_count)) {
        return true;
    }
    zval index;
    ZVAL_LONG(&index, (zend_long)*row);
    pk_throw_bad_index(&source->column->std, source->column->chunks.row_count, &index);
    return false;
}

static bool read_values(pk_rows *rows, size_t first, size_t count, pk_text *cells)
{
    const pk_row_source *source = (pk_row_source *)rows;
    for (size_t i = 0, row; i < count; i++) {
        if (!pk_find_picked_row(source, first + i, &row) ||
            !pk_require_cell(source->column, row, &cells[i])) {
            return false;
        }
    }
    return !EG(exception);
}

static bool read_indexes(pk_rows *rows, size_t first, size_t count, pk_text *cells)
{
    const pk_row_source *source = (pk_row_source *)rows;
    const pk_chunks *chunks = &source->column->chunks;
    for (size_t i = 0, row, entry; i < count; i++) {
        if (!pk_find_picked_row(source, first + i, &row)) {
            return false;
        }
        const pk_chunk *chunk = pk_chunk_of(chunks, row);
        pk_read_cell(chunks, source->column->storage->bytes, chunk, row - chunk->first_row, &cells[i]);
        if (cells[i].bytes && !pk_find_entry(chunks, chunk, cells[i], &entry)) {
            return pk_throw_damaged_row(source->column, row);
        }
    }
    return !EG(exception);
}

pk_rows *pk_rows_of_values(pk_row_source *source, const pk_column *column, const pk_run *picks)
{
    bool may_have_nulls =
        column->chunks.has_nulls || (column->dictionary && column->dictionary->chunks.has_nulls);
    source->rows = (pk_rows){picks ? picks->count : column->chunks.row_count, may_have_nulls, read_values};
    source->column = column;
    source->numbers = picks ? *picks : (pk_run){0};
    return &source->rows;
}

pk_rows *pk_rows_as_stored(pk_row_source *source, const pk_column *column, const pk_run *picks)
{
    pk_rows_of_values(source, column, picks)->read = column->dictionary ? read_indexes : read_values;
    return &source->rows;
}

static bool read_numbers(pk_rows *rows, size_t first, size_t count, pk_text *cells)
{
    pk_row_source *source = (pk_row_source *)rows;
    const pk_run *run = &source->numbers;
    size_t width = pk_scalar_width(run->scalar);
    size_t saved_width = width == 3 ? 4 : width;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *at = run->bytes + (first + i) * run->stride;
        uint8_t *converted = source->converted + i * saved_width;
        if (width == 3 || pk_scalar_endian(run->scalar) != PK_LITTLE) {
            pk_store_bits(saved_width, PK_LITTLE, converted, (uint64_t)pk_load_int(run->scalar, at));
            at = converted;
        }
        cells[i] = (pk_text){at, saved_width};
    }
    return !EG(exception);
}

pk_rows *pk_rows_of_numbers(pk_row_source *source, const pk_run *numbers)
{
    source->rows = (pk_rows){numbers->count, false, read_numbers};
    source->numbers = *numbers;
    return &source->rows;
}

static bool read_strings(pk_rows *rows, size_t first, size_t count, pk_text *cells)
{
    for (size_t i = 0; i < count; i++) {
        if (!pk_require_string(&((pk_row_source *)rows)->strings, first + i, &cells[i])) {
            return false;
        }
    }
    return !EG(exception);
}

pk_rows *pk_rows_of_strings(pk_row_source *source, const pk_string_table *strings)
{
    source->rows = (pk_rows){strings->count, false, read_strings};
    source->strings = *strings;
    return &source->rows;
}

pk_string_array *pk_start_staging(void)
{
    pk_string_array *staged = pk_string_array_create();
    pk_string_array_start(staged, 0, 0);
    return staged;
}

void pk_stage_cell(pk_string_array *staged, pk_text cell)
{
    uint8_t *room = pk_string_array_reserve(staged, cell.length + 1);
    room[cell.length] = 0;
    if (cell.bytes) {
        memcpy(room, cell.bytes, cell.length);
    }
    pk_string_array_commit(staged, cell.bytes ? cell.length + 1 : 0);
}

static bool read_staged(pk_rows *rows, size_t first, size_t count, pk_text *cells)
{
    for (size_t i = 0; i < count; i++) {
        pk_string_at(&((pk_row_source *)rows)->strings, first + i, &cells[i]);
        cells[i] = cells[i].length != 0 ? (pk_text){cells[i].bytes, cells[i].length - 1} : (pk_text){NULL, 0};
    }
    return true;
}

pk_rows *pk_rows_of_staged(pk_row_source *source, const pk_string_array *staged)
{
    pk_peek_strings(staged, &source->strings);
    source->rows = (pk_rows){pk_string_count(staged), true, read_staged};
    return &source->rows;
}
