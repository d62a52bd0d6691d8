/* Making a Column with bytes of its own, in one chunk. */
#include "tables/column_rows.h"

#include "engine/errors.h"
#include "engine/stack.h"
#include "layouts/scope.h"

bool pk_require_plan(pk_array_plan *plan, const pk_column_type *type)
{
    if (pk_require_stack(PK_STACK_FOR_ROWS) && pk_plan_array(plan) && plan->is_too_large) {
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

bool pk_column_store(pk_column *column, const pk_column_type *type, pk_rows *rows, pk_column *dictionary)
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

bool pk_column_fill(pk_column *column, const pk_column_type *type, pk_rows *values)
{
    return type->indexes ? pk_fill_with_new_dictionary(column, type, values)
                         : pk_column_store(column, type, values, NULL);
}

bool pk_fill_with_dictionary(pk_column *column, const pk_column_type *type, pk_rows *entries,
                             pk_rows *indexes)
{
    pk_column *dictionary = pk_column_create();
    pk_column_type plain = pk_plain_type(*type);
    bool is_filled = pk_column_store(dictionary, &plain, entries, NULL) &&
                     pk_column_store(column, type, indexes, dictionary);
    OBJ_RELEASE(&dictionary->std);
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
        return pk_fill_with_merged_dictionary(column, original, picks);
    }
    pk_rows *stored = pk_rows_as_stored(&sources[0], original, picks);
    return original->dictionary && stands_alone
               ? pk_fill_with_dictionary(column, &original->type,
                                         pk_rows_of_values(&sources[1], original->dictionary, NULL), stored)
               : pk_column_store(column, &original->type, stored, original->dictionary);
}
