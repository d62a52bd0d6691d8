/* Reads any bytes as Arrow. Every cell must lie within its bytes, and survive being written and read again.
 */
#include "ipc/fixed_point.h"
#include "ipc/table.h"
#include "ipc/write.h"

#include <stdlib.h>

#define MOST_ROWS 4096
#define MOST_BYTES ((size_t)1 << 20)

static const pk_allocator allocator = {realloc, free};

typedef struct array_rows {
    pk_rows rows;
    const pk_chunks *chunks;
    const uint8_t *bytes;
} array_rows;

static void require(bool condition)
{
    if (!condition) {
        abort();
    }
}

static bool is_wanted(pk_text name, void *context)
{
    return name.length == 0 || name.bytes[0] != 't';
}

static bool read_cells(pk_rows *rows, size_t first, size_t count, pk_text *cells)
{
    const array_rows *array = (array_rows *)rows;
    for (size_t i = 0; i < count; i++) {
        const pk_chunk *chunk = pk_chunk_of(array->chunks, first + i);
        require(first + i - chunk->first_row < chunk->count);
        if (!pk_read_cell(array->chunks, array->bytes, chunk, first + i - chunk->first_row, &cells[i])) {
            return false;
        }
        require(!cells[i].bytes || array->chunks->format.form == PK_CELL_BIT ||
                pk_range_fits((size_t)(cells[i].bytes - array->bytes), cells[i].length, array->chunks->end));
    }
    return true;
}

static void check_decimal(const pk_column_type *type, pk_text cell)
{
    char room[PK_DECIMAL_TEXT_SIZE];
    uint8_t bytes[PK_MAX_DECIMAL_WIDTH];
    pk_text text = pk_spell_fixed_point(pk_load_fixed_point(cell), type->scale, room);
    require(!pk_parse_fixed_point(text, type, bytes) || memcmp(bytes, cell.bytes, cell.length) == 0);
}

static void compare(array_rows *original, const pk_column_type *type, pk_text written)
{
    pk_ipc_table table = {.allocator = &allocator, .is_wanted = is_wanted};
    require(pk_ipc_read_table(&table, written) && table.column_count == 1);
    const pk_ipc_array *array = &table.columns->values;
    require(pk_column_types_are_equal(&array->type, type) && array->chunks.row_count == original->rows.count);
    array_rows copy = {.chunks = &array->chunks, .bytes = written.bytes};
    for (size_t row = 0; row < original->rows.count; row++) {
        pk_text cells[2];
        require(read_cells(&original->rows, row, 1, &cells[0]) && read_cells(&copy.rows, row, 1, &cells[1]));
        require(cells[0].bytes ? cells[1].bytes && pk_same_text(cells[0], cells[1]) : !cells[1].bytes);
        if (cells[0].bytes && type->format.form == PK_CELL_DECIMAL) {
            check_decimal(type, cells[0]);
        }
    }
    pk_ipc_free_table(&table);
}

static void check_round_trip(const pk_ipc_array *array, const uint8_t *bytes)
{
    array_rows rows = {{array->chunks.row_count, true, read_cells}, &array->chunks, bytes};
    pk_ipc_output_column column = {.name = {(const uint8_t *)"c", 1},
                                   .type = array->type.indexes ? pk_type_of_family(array->type.indexes)
                                                               : array->type,
                                   .values = {.rows = &rows.rows, .format = array->chunks.format}};
    pk_ipc_output output = {.columns = &column, .column_count = 1, .is_file = rows.rows.count % 2};
    if (!pk_plan_array(&column.values) || !pk_ipc_measure(&output) || output.size > MOST_BYTES) {
        return;
    }
    uint8_t *scratch = malloc(output.scratch_size);
    pk_sink sink = {.bytes = malloc(output.size), .capacity = output.size};
    require(pk_ipc_write(&output, scratch, &sink) && sink.used == output.size);
    compare(&rows, &column.type, (pk_text){sink.bytes, sink.used});
    free(sink.bytes);
    free(scratch);
}

static void check_array(pk_ipc_table *table, const pk_ipc_array *array)
{
    char name[PK_TYPE_NAME_SIZE];
    pk_column_type parsed;
    require(pk_parse_column_type(pk_spell_column_type(&array->type, name), &parsed) &&
            pk_column_types_are_equal(&parsed, &array->type));
    require(table->has_pieces || array->chunks.end <= table->input.bytes.length);
    if (array->chunks.row_count > MOST_ROWS || array->chunks.end > MOST_BYTES) {
        return;
    }
    uint8_t *own = table->has_pieces ? malloc(array->chunks.end + 1) : NULL;
    if (!own || pk_ipc_fill(table, array, own)) {
        check_round_trip(array, own ? own : table->input.bytes.bytes);
    }
    free(own);
}

static void check_entries(const pk_ipc_column *column)
{
    for (size_t i = 0; column->dictionary && i < column->values.chunks.count; i++) {
        const pk_chunk *chunk = &column->values.chunks.list[i];
        require(
            pk_range_fits(chunk->first_part, chunk->part_count, column->dictionary->values.chunks.row_count));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pk_ipc_table table = {.allocator = &allocator, .is_wanted = is_wanted};
    bool is_read = pk_ipc_read_table(&table, (pk_text){data, size});
    require(is_read == (table.input.fault[0] == '\0'));
    for (size_t i = 0; is_read && i < table.column_count; i++) {
        check_entries(&table.columns[i]);
        check_array(&table, &table.columns[i].values);
    }
    for (size_t i = 0; is_read && i < table.dictionary_count; i++) {
        check_array(&table, &table.dictionaries[i].values);
    }
    pk_ipc_free_table(&table);
    return 0;
}
