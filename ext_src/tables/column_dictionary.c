/* Making the dictionary of a Column: from its values, or from the versions that a stream had. */
#include "tables/column_rows.h"

#include "engine/allocate.h"
#include "tables/hash_index.h"

#define NO_ENTRY UINT32_MAX

typedef struct numbering {
    /* All three are staged. */
    pk_string_array *values;
    pk_string_array *entries;
    pk_string_array *indexes;
    /* For each of the values, its entry; or NO_ENTRY for a null. */
    uint32_t *numbers;
} numbering;

static numbering start(void)
{
    return (numbering){pk_start_staging(), pk_start_staging(), pk_start_staging(), NULL};
}

static bool stage_rows(const numbering *work, pk_rows *rows, size_t first, size_t end)
{
    pk_text cell;
    for (size_t row = first; row < end && rows->read(rows, row, 1, &cell); row++) {
        pk_stage_cell(work->values, cell);
    }
    return !EG(exception);
}

/* The different values become entries in the order in which they first come. */
static bool number_values(numbering *work)
{
    pk_hash_index *index = pk_hash_index_create();
    pk_string_table table = {0};
    if (pk_hash_index_build(index, &work->values->std) && pk_peek_strings(work->values, &table)) {
        work->numbers = pk_allocate(table.count + 1, sizeof(uint32_t));
    }
    for (size_t row = 0; work->numbers && row < table.count; row++) {
        pk_text cell;
        pk_string_at(&table, row, &cell);
        size_t first = (size_t)pk_find_text_key(index, cell);
        work->numbers[row] = cell.length == 0 ? NO_ENTRY
                             : first == row   ? (uint32_t)pk_string_count(work->entries)
                                              : work->numbers[first];
        if (first == row && cell.length != 0) {
            pk_string_array_append(work->entries, cell);
        }
    }
    OBJ_RELEASE(&index->std);
    return work->numbers != NULL;
}

static bool can_name_entries(const numbering *work, const pk_type_family *indexes)
{
    return pk_int_fits(indexes->format.scalar, (int64_t)MAX(pk_string_count(work->entries), 1) - 1);
}

static void stage_index(const numbering *work, const pk_column_type *type, uint32_t number)
{
    uint8_t bytes[PK_MAX_WIDTH];
    pk_store_bits(sizeof(bytes), PK_LITTLE, bytes, number);
    pk_stage_cell(work->indexes,
                  number != NO_ENTRY ? (pk_text){bytes, type->indexes->format.width} : (pk_text){NULL, 0});
}

/* Fills the column, unless something was thrown, and frees the rest. */
static bool finish(const numbering *work, pk_column *column, const pk_column_type *type)
{
    pk_row_source sources[2];
    bool is_filled =
        !EG(exception) && pk_fill_with_dictionary(column, type, pk_rows_of_staged(&sources[0], work->entries),
                                                  pk_rows_of_staged(&sources[1], work->indexes));
    OBJ_RELEASE(&work->values->std);
    OBJ_RELEASE(&work->entries->std);
    OBJ_RELEASE(&work->indexes->std);
    if (work->numbers) {
        efree(work->numbers);
    }
    return is_filled;
}

bool pk_fill_with_new_dictionary(pk_column *column, const pk_column_type *type, pk_rows *values)
{
    numbering work = start();
    if (stage_rows(&work, values, 0, values->count) && number_values(&work) &&
        !can_name_entries(&work, type->indexes)) {
        zend_value_error("There are more different values than a dictionary with indices of %s can hold",
                         type->indexes->name);
    }
    for (size_t row = 0; work.numbers && !EG(exception) && row < values->count; row++) {
        stage_index(&work, type, work.numbers[row]);
    }
    return finish(&work, column, type);
}

/* The last version was staged first, so that its order counts. */
static uint32_t number_of(const numbering *work, const pk_column *original, size_t entry)
{
    size_t count = original->dictionary->chunks.row_count;
    return work
        ->numbers[(entry + count - original->chunks.list[original->chunks.count - 1].first_part) % count];
}

/* Whether the last version has the values of all others, and in the same order. */
static bool keeps_every_order(const numbering *work, const pk_column *original)
{
    const pk_chunk *chunks = original->chunks.list;
    uint32_t known = 0;
    for (size_t i = 0;
         i < original->dictionary->chunks.row_count - chunks[original->chunks.count - 1].first_part; i++) {
        known += work->numbers[i] == known;
    }
    for (size_t i = 0; i + 1 < original->chunks.count; i++) {
        uint32_t highest = 0;
        for (size_t j = 0; chunks[i].first_part != chunks[i + 1].first_part && j < chunks[i].part_count;
             j++) {
            uint32_t number = number_of(work, original, chunks[i].first_part + j);
            if (number < highest || (number >= known && number != NO_ENTRY)) {
                return false;
            }
            highest = number != NO_ENTRY ? number : highest;
        }
    }
    return true;
}

static void stage_merged_indexes(const numbering *work, const pk_column_type *type,
                                 const pk_row_source *source)
{
    const pk_column *original = source->column;
    for (size_t i = 0, row, entry = 0; i < source->rows.count && pk_find_picked_row(source, i, &row); i++) {
        const pk_chunk *chunk = pk_chunk_of(&original->chunks, row);
        pk_text cell;
        pk_read_cell(&original->chunks, original->storage->bytes, chunk, row - chunk->first_row, &cell);
        if (cell.bytes && !pk_find_entry(&original->chunks, chunk, cell, &entry)) {
            pk_throw_damaged_row(original, row);
            return;
        }
        stage_index(work, type, cell.bytes ? number_of(work, original, entry) : NO_ENTRY);
    }
}

bool pk_fill_with_merged_dictionary(pk_column *column, const pk_column *original, const pk_run *picks)
{
    numbering work = start();
    pk_column_type type = original->type;
    pk_row_source source;
    pk_rows *entries = pk_rows_of_values(&source, original->dictionary, NULL);
    size_t last_version = original->chunks.list[original->chunks.count - 1].first_part;
    if (stage_rows(&work, entries, last_version, entries->count) &&
        stage_rows(&work, entries, 0, last_version) && number_values(&work)) {
        type.indexes = can_name_entries(&work, type.indexes)
                           ? type.indexes
                           : pk_family_of_scalar(PK_SCALAR(PK_INT32, PK_LITTLE));
        type.is_ordered = type.is_ordered && keeps_every_order(&work, original);
        pk_rows_of_values(&source, original, picks);
        stage_merged_indexes(&work, &type, &source);
    }
    return finish(&work, column, &type);
}
