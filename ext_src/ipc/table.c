#include "ipc/table.h"

#include <stdlib.h>

#include "ipc/codecs.h"

/* Fields may share a name, but their names cannot be many times as long as the whole schema. */
#define BUDGET_FOR_EACH_BYTE 4
/* For values that take no bytes, and so could be any number. */
#define MOST_EMPTY_ENTRIES 65536

static bool require_memory(pk_ipc_table *table, bool was_there)
{
    return was_there || pk_ipc_refuse(&table->input, PK_IPC_NO_MEMORY);
}

static bool add_column(pk_ipc_table *table, pk_flat_table field, pk_text name)
{
    pk_ipc_column column = {.values.name = name, .skipped = table->rest};
    if (!pk_read_field_type(&table->input, field, &column.values.type)) {
        return false;
    }
    if (!table->is_rest_known) {
        return pk_ipc_refuse(&table->input, "column \"%.*s\" follows one with a type of a later Arrow",
                             PK_SHOWN_NAME(name));
    }
    column.values.chunks.format = pk_stored_format(&column.values.type);
    column.dictionary_id = pk_flat_number(pk_flat_child(field, PK_FIELD_DICTIONARY), PK_ENCODING_ID, 8, 0);
    table->rest = (pk_ipc_share){0};
    if (!require_memory(
            table, pk_grow_list(table->allocator, &table->columns, table->column_count, sizeof(column)))) {
        return false;
    }
    table->columns[table->column_count++] = column;
    return true;
}

static bool read_schema(pk_ipc_table *table)
{
    pk_ipc_input *input = &table->input;
    pk_flat_vector fields = pk_flat_list(input->schema, PK_SCHEMA_FIELDS, PK_FLAT_OFFSET_SIZE);
    size_t budget = BUDGET_FOR_EACH_BYTE * input->schema.bytes.length;
    table->rest = (pk_ipc_share){0};
    table->is_rest_known = true;
    for (size_t i = 0; i < fields.count && pk_ipc_is_sound(input); i++) {
        pk_flat_table field = pk_flat_table_at(fields, i);
        pk_text name = pk_flat_text(field, PK_FIELD_NAME);
        pk_ipc_share share = table->rest;
        bool is_known = pk_measure_field(input, field, &budget, &share);
        if (pk_ipc_is_sound(input) && table->is_wanted(name, table->context)) {
            add_column(table, field, name);
        } else {
            table->rest = share;
            table->is_rest_known &= is_known;
        }
    }
    return pk_ipc_is_sound(input);
}

/* A dictionary starts with its id. */
static int compare_ids(const void *left, const void *right)
{
    return (*(const int64_t *)left > *(const int64_t *)right) -
           (*(const int64_t *)left < *(const int64_t *)right);
}

static pk_ipc_dictionary *find_dictionary(const pk_ipc_table *table, int64_t id)
{
    return table->dictionary_count == 0 ? NULL
                                        : bsearch(&id, table->dictionaries, table->dictionary_count,
                                                  sizeof(pk_ipc_dictionary), compare_ids);
}

static void merge_dictionaries(pk_ipc_table *table)
{
    size_t count = table->dictionary_count;
    if (count > 1) {
        qsort(table->dictionaries, count, sizeof(pk_ipc_dictionary), compare_ids);
        table->dictionary_count = 1;
    }
    for (size_t i = 1; i < count; i++) {
        if (table->dictionaries[i].id != table->dictionaries[table->dictionary_count - 1].id) {
            table->dictionaries[table->dictionary_count++] = table->dictionaries[i];
        }
    }
}

static bool list_dictionaries(pk_ipc_table *table)
{
    for (size_t i = 0; i < table->column_count; i++) {
        const pk_ipc_array *indexes = &table->columns[i].values;
        if (!indexes->type.indexes) {
            continue;
        }
        if (!require_memory(table, pk_grow_list(table->allocator, &table->dictionaries,
                                                table->dictionary_count, sizeof(pk_ipc_dictionary)))) {
            return false;
        }
        table->dictionaries[table->dictionary_count++] = (pk_ipc_dictionary){
            .id = table->columns[i].dictionary_id,
            .values = {
                indexes->name, pk_plain_type(indexes->type), {.format = indexes->type.format}, NULL, 0}};
    }
    merge_dictionaries(table);
    for (size_t i = 0; i < table->column_count; i++) {
        pk_ipc_column *column = &table->columns[i];
        pk_column_type type = pk_plain_type(column->values.type);
        column->dictionary =
            column->values.type.indexes ? find_dictionary(table, column->dictionary_id) : NULL;
        if (column->dictionary && !pk_column_types_are_equal(&column->dictionary->values.type, &type)) {
            return pk_ipc_refuse(&table->input, "it is damaged: columns of two types share a dictionary");
        }
    }
    return true;
}

static bool read_dictionary(pk_ipc_table *table, pk_ipc_batch *batch, const pk_ipc_message *message)
{
    pk_ipc_dictionary *dictionary =
        find_dictionary(table, pk_flat_number(message->header, PK_DICTIONARY_ID, 8, 0));
    if (!dictionary) {
        return true;
    }
    const pk_chunks *chunks = &dictionary->values.chunks;
    if (pk_flat_number(message->header, PK_DICTIONARY_IS_DELTA, 1, 0) == 0) {
        if (dictionary->was_sent && table->input.is_file) {
            return pk_ipc_refuse(&table->input, "it is damaged: only a stream can replace a dictionary");
        }
        dictionary->first_entry = chunks->row_count;
    }
    dictionary->was_sent = true;
    return pk_take_field(batch, &dictionary->values, (pk_extent){0}) && pk_require_all_taken(batch) &&
           (chunks->format.width != 0 || chunks->format.form == PK_CELL_BIT ||
            chunks->row_count <= MOST_EMPTY_ENTRIES ||
            pk_ipc_refuse(&table->input, "a dictionary has more than %d empty values", MOST_EMPTY_ENTRIES));
}

static bool read_rows(pk_ipc_table *table, pk_ipc_batch *batch)
{
    for (size_t i = 0; i < table->column_count; i++) {
        pk_ipc_column *column = &table->columns[i];
        pk_extent entries = {0};
        if (column->dictionary) {
            entries.offset = column->dictionary->first_entry;
            entries.size = column->dictionary->values.chunks.row_count - entries.offset;
        }
        if (!pk_skip_fields(batch, column->skipped) || !pk_take_field(batch, &column->values, entries)) {
            return false;
        }
    }
    return !table->is_rest_known || (pk_skip_fields(batch, table->rest) && pk_require_all_taken(batch));
}

/* Returns false with no fault at a compressed batch, unless pieces are being made. */
static bool read_batches(pk_ipc_table *table)
{
    pk_ipc_batch batch = {
        .input = &table->input, .allocator = table->allocator, .makes_pieces = table->has_pieces};
    pk_ipc_message message;
    while (pk_ipc_next_batch(&table->input, &message)) {
        bool has_rows = message.kind == PK_ARROW_RECORD_BATCH;
        if (!pk_start_batch(&batch, &message,
                            has_rows ? message.header : pk_flat_child(message.header, PK_DICTIONARY_DATA)) ||
            (batch.codec != PK_UNCOMPRESSED && !table->has_pieces) ||
            !(has_rows ? read_rows(table, &batch) : read_dictionary(table, &batch, &message))) {
            return false;
        }
    }
    return pk_ipc_is_sound(&table->input);
}

static bool finish_arrays(pk_ipc_table *table)
{
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < table->column_count; i++) {
        has_memory = pk_finish_chunks(table->allocator, &table->columns[i].values.chunks);
    }
    for (size_t i = 0; has_memory && i < table->dictionary_count; i++) {
        has_memory = pk_finish_chunks(table->allocator, &table->dictionaries[i].values.chunks);
    }
    return require_memory(table, has_memory);
}

bool pk_ipc_read_table(pk_ipc_table *table, pk_text bytes)
{
    if (pk_ipc_start(&table->input, bytes) && read_schema(table) && list_dictionaries(table) &&
        read_batches(table)) {
        return finish_arrays(table);
    }
    if (!pk_ipc_is_sound(&table->input) || table->has_pieces) {
        return false;
    }
    pk_ipc_free_table(table);
    table->has_pieces = true;
    return pk_ipc_read_table(table, bytes);
}

bool pk_ipc_fill(pk_ipc_table *table, const pk_ipc_array *array, uint8_t *target)
{
    pk_decompressor state = {0};
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < array->piece_count; i++) {
        const pk_ipc_piece *piece = &array->pieces[i];
        pk_text data = {table->input.bytes.bytes + piece->source.offset, piece->source.size};
        is_sound =
            piece->target.size == 0 ||
            pk_decompress(&state, piece->codec, data, target + piece->target.offset, piece->target.size);
    }
    pk_free_decompressor(&state);
    return is_sound || pk_ipc_refuse(&table->input, "it is damaged: column \"%.*s\" does not decompress",
                                     PK_SHOWN_NAME(array->name));
}

static void free_array(const pk_ipc_table *table, pk_ipc_array *array)
{
    pk_free_chunks(table->allocator, &array->chunks);
    table->allocator->release(array->pieces);
}

void pk_ipc_free_table(pk_ipc_table *table)
{
    for (size_t i = 0; i < table->column_count; i++) {
        free_array(table, &table->columns[i].values);
    }
    for (size_t i = 0; i < table->dictionary_count; i++) {
        free_array(table, &table->dictionaries[i].values);
    }
    table->allocator->release(table->columns);
    table->allocator->release(table->dictionaries);
    table->columns = NULL;
    table->dictionaries = NULL;
    table->column_count = table->dictionary_count = 0;
}
