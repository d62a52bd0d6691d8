/* Making a Column with bytes of its own, in one chunk. */
#include "tables/column_rows.h"

#include "engine/allocate.h"
#include "engine/errors.h"
#include "layouts/scope.h"
#include "tables/hash_index.h"

bool pk_require_plan(pk_array_plan *plan, const pk_column_type *type)
{
    if (pk_plan_array(plan) && plan->is_too_large) {
        char name[PK_TYPE_NAME_SIZE];
        pk_throw(
            pk_length_error_ce,
            "These values are too large for one batch of %s: more than 2 GiB of text needs large_string or "
            "large_binary",
            pk_spell_column_type(type, name));
    }
    return !EG(exception);
}

void pk_throw_rows_changed(void)
{
    if (!EG(exception)) {
        pk_throw(pk_decode_exception_ce, "The values were changed by another process while they were copied");
    }
}

/* The rows are indexes, if there is a dictionary. */
static bool fill(pk_column *column, const pk_column_type *type, pk_rows *rows, pk_column *dictionary)
{
    pk_array_plan plan = {.rows = rows, .format = pk_stored_format(type)};
    if (!pk_require_plan(&plan, type)) {
        return false;
    }
    pk_storage *storage = pk_storage_allocate_input(pk_array_plan_size(&plan));
    if (!pk_encode_array(&plan, &(pk_sink){.bytes = storage->bytes, .capacity = storage->size}) ||
        EG(exception)) {
        pk_storage_release(storage);
        pk_throw_rows_changed();
        return false;
    }
    pk_chunks chunks = {.format = plan.format, .end = storage->size};
    size_t values = plan.buffer_count == 0 ? 0 : pk_padded_size(plan.sizes[PK_VALIDITY_BUFFER]);
    if (plan.buffer_count == PK_MOST_BUFFERS) {
        pk_add_text(
            &pk_request_allocator, &chunks,
            (pk_extent){values + pk_padded_size(plan.sizes[PK_VALUE_BUFFER]), plan.sizes[PK_TEXT_BUFFER]});
    }
    pk_add_chunk(&pk_request_allocator, &chunks,
                 (pk_chunk){.count = rows->count,
                            .values = values,
                            .is_dense = plan.null_count == 0,
                            .part_count = dictionary ? dictionary->chunks.row_count : chunks.text_count});
    pk_finish_chunks(&pk_request_allocator, &chunks);
    pk_column_attach(column, type, &chunks, storage, dictionary);
    pk_storage_release(storage);
    return true;
}

static bool stage_all(pk_string_array *staged, pk_rows *rows)
{
    pk_text cell;
    for (size_t row = 0; row < rows->count && rows->read(rows, row, 1, &cell); row++) {
        pk_stage_cell(staged, cell);
    }
    return !EG(exception);
}

/* Numbers the different values in the order in which they first come. */
static bool split_values(pk_string_array *values, const pk_column_type *type, pk_string_array *entries,
                         pk_string_array *indexes)
{
    pk_cell_format format = type->indexes->format;
    pk_hash_index *index = pk_hash_index_create();
    pk_string_table table = {0};
    bool fits = pk_hash_index_build(index, &values->std) && pk_peek_strings(values, &table);
    uint32_t *numbers = pk_allocate(table.count + 1, sizeof(uint32_t));
    for (size_t row = 0; fits && row < table.count; row++) {
        pk_text cell;
        pk_string_at(&table, row, &cell);
        size_t first = (size_t)pk_find_text_key(index, cell);
        numbers[row] = first == row ? (uint32_t)pk_string_count(entries) : numbers[first];
        if (first == row && cell.length != 0) {
            pk_string_array_append(entries, cell);
            fits = pk_int_fits(format.scalar, numbers[row]);
        }
        uint8_t bytes[PK_MAX_WIDTH];
        pk_store_bits(sizeof(bytes), PK_LITTLE, bytes, numbers[row]);
        pk_stage_cell(indexes, cell.length != 0 ? (pk_text){bytes, format.width} : (pk_text){NULL, 0});
    }
    efree(numbers);
    OBJ_RELEASE(&index->std);
    if (!fits && !EG(exception)) {
        zend_value_error("There are more different values than a dictionary with indices of %s can hold",
                         type->indexes->name);
    }
    return fits;
}

static bool fill_with_dictionary(pk_column *column, const pk_column_type *type, pk_rows *entries,
                                 pk_rows *indexes)
{
    pk_column *dictionary = pk_column_create();
    pk_column_type plain = pk_plain_type(*type);
    bool is_filled = fill(dictionary, &plain, entries, NULL) && fill(column, type, indexes, dictionary);
    OBJ_RELEASE(&dictionary->std);
    return is_filled;
}

bool pk_column_fill(pk_column *column, const pk_column_type *type, pk_rows *values)
{
    if (!type->indexes) {
        return fill(column, type, values, NULL);
    }
    pk_string_array *staged = pk_start_staging();
    pk_string_array *entries = pk_start_staging();
    pk_string_array *indexes = pk_start_staging();
    pk_row_source sources[2];
    bool is_filled = stage_all(staged, values) && split_values(staged, type, entries, indexes) &&
                     fill_with_dictionary(column, type, pk_rows_of_staged(&sources[0], entries),
                                          pk_rows_of_staged(&sources[1], indexes));
    OBJ_RELEASE(&staged->std);
    OBJ_RELEASE(&entries->std);
    OBJ_RELEASE(&indexes->std);
    return is_filled;
}

bool pk_has_replaced_dictionary(const pk_column *column)
{
    return column->dictionary && column->chunks.list[column->chunks.count - 1].first_part != 0;
}

bool pk_column_copy(pk_column *column, const pk_column *original, const pk_run *picks, bool stands_alone)
{
    pk_row_source sources[2];
    if (!pk_column_require_readable(original)) {
        return false;
    }
    if (pk_has_replaced_dictionary(original)) {
        return pk_column_fill(column, &original->type, pk_rows_of_values(&sources[0], original, picks));
    }
    pk_rows *stored = pk_rows_as_stored(&sources[0], original, picks);
    return original->dictionary && stands_alone
               ? fill_with_dictionary(column, &original->type,
                                      pk_rows_of_values(&sources[1], original->dictionary, NULL), stored)
               : fill(column, &original->type, stored, original->dictionary);
}
