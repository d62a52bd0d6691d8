/* The methods of Column that give arrays, and counting its nulls. */
#include "tables/column_rows.h"

#include "core/bit_length.h"
#include "engine/errors.h"
#include "ipc/fixed_point.h"
#include "views/factory.h"
#include "views/runs.h"

#define THIS_COLUMN pk_column_of(Z_OBJ_P(ZEND_THIS))

static size_t count_zero_bits(const uint8_t *bits, size_t count)
{
    size_t zeros = 0;
    for (size_t done = 0; done < count; done += 64) {
        zeros += pk_count_ones(pk_nulls_in_word(bits + done / 8, count - done));
    }
    return zeros;
}

bool pk_count_nulls(const pk_column *column, size_t *count)
{
    if (!pk_column_require_readable(column)) {
        return false;
    }
    if (column->type.format.form == PK_CELL_NULL) {
        *count = column->chunks.row_count;
        return true;
    }
    if (column->dictionary && column->dictionary->chunks.has_nulls) {
        pk_row_source source;
        pk_array_plan plan = {.rows = pk_rows_of_values(&source, column, NULL), .format.form = PK_CELL_BIT};
        bool is_sound = pk_plan_array(&plan);
        *count = plan.null_count;
        return is_sound;
    }
    *count = 0;
    for (size_t i = 0; i < column->chunks.count; i++) {
        const pk_chunk *chunk = &column->chunks.list[i];
        *count +=
            chunk->is_dense ? 0 : count_zero_bits(column->storage->bytes + chunk->validity, chunk->count);
    }
    return !EG(exception);
}

ZEND_METHOD(Packed_Column, nullCount)
{
    ZEND_PARSE_PARAMETERS_NONE();
    size_t count;
    if (pk_count_nulls(THIS_COLUMN, &count)) {
        RETURN_LONG((zend_long)count);
    }
}

static zend_object *share_values(const pk_column *column)
{
    pk_cell_format format = column->chunks.format;
    const pk_chunk *chunk = column->chunks.list;
    pk_span values = {column->storage, chunk->values, chunk->count, format.width};
    if (format.form == PK_CELL_NUMBER) {
        pk_storage_retain(column->storage);
        return &pk_typed_array_view(format.scalar, values)->std;
    }
    pk_extent text = column->chunks.texts[chunk->first_part];
    pk_string_array *strings = pk_string_array_create();
    values.count++;
    pk_string_array_attach(strings, values, PK_SCALAR(format.width == 4 ? PK_INT32 : PK_INT64, PK_LITTLE),
                           (pk_span){column->storage, text.offset, text.size, 1});
    return &strings->std;
}

/* A bool becomes a byte. */
static zend_object *copy_numbers(const pk_column *column, pk_rows *rows)
{
    pk_scalar scalar = column->type.format.form == PK_CELL_NUMBER ? column->type.format.scalar
                                                                  : PK_SCALAR(PK_UINT8, PK_LITTLE);
    pk_array_plan plan = {.rows = rows, .format = {PK_CELL_NUMBER, scalar, pk_scalar_width(scalar)}};
    size_t *size = &plan.sizes[PK_VALUE_BUFFER];
    if (!pk_array_size(rows->count, plan.format.width, size)) {
        return NULL;
    }
    pk_storage *storage = pk_storage_allocate(*size);
    if (!pk_encode_buffer(&plan, PK_VALUE_BUFFER, &(pk_sink){.bytes = storage->bytes, .capacity = *size}) ||
        EG(exception)) {
        pk_storage_release(storage);
        return NULL;
    }
    return &pk_typed_array_own(pk_scalar_type(scalar), storage)->std;
}

static zend_object *copy_strings(const pk_column *column, pk_rows *rows)
{
    pk_string_array *strings = pk_string_array_create();
    pk_string_array_start(strings, rows->count, 0);
    pk_text cell;
    for (size_t row = 0; row < rows->count && rows->read(rows, row, 1, &cell); row++) {
        char room[PK_DECIMAL_TEXT_SIZE];
        if (cell.bytes && column->type.format.form == PK_CELL_DECIMAL) {
            cell = pk_spell_fixed_point(pk_load_fixed_point(cell), column->type.scale, room);
        }
        pk_string_array_append(strings, cell.bytes ? cell : (pk_text){pk_bool_cells, 0});
    }
    return pk_string_array_finish(strings);
}

zend_object *pk_column_values(const pk_column *column)
{
    size_t null_count;
    if (!pk_count_nulls(column, &null_count)) {
        return NULL;
    }
    pk_cell_form form = column->type.format.form;
    if (column->chunks.count == 1 && column->chunks.row_count != 0 && !column->dictionary &&
        null_count == 0 && (form == PK_CELL_NUMBER || form == PK_CELL_OFFSETS)) {
        return share_values(column);
    }
    pk_row_source source;
    return (form <= PK_CELL_NUMBER ? copy_numbers : copy_strings)(column,
                                                                  pk_rows_of_values(&source, column, NULL));
}

ZEND_METHOD(Packed_Column, values)
{
    ZEND_PARSE_PARAMETERS_NONE();
    size_t null_count;
    if (pk_count_nulls(THIS_COLUMN, &null_count) && null_count != 0) {
        zend_value_error("This Column has %zu null%s, which an array cannot hold", null_count,
                         pk_plural(null_count));
    }
    zend_object *values = EG(exception) ? NULL : pk_column_values(THIS_COLUMN);
    if (values) {
        RETURN_OBJ(values);
    }
}

ZEND_METHOD(Packed_Column, take)
{
    zend_object *indexes;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_OBJ_OF_CLASS(indexes, pk_typed_array_ce)
    ZEND_PARSE_PARAMETERS_END();

    pk_run picks;
    if (!pk_require_integer_run(indexes, &picks) || !pk_column_require_readable(THIS_COLUMN)) {
        RETURN_THROWS();
    }
    /* Values that take no bytes are copied without a look at the rows. */
    pk_row_source source;
    pk_rows *rows = pk_rows_of_values(&source, THIS_COLUMN, &picks);
    pk_text cell;
    for (size_t i = 0; THIS_COLUMN->chunks.format.width == 0 && i < picks.count; i++) {
        if (!rows->read(rows, i, 1, &cell)) {
            RETURN_THROWS();
        }
    }
    RETVAL_OBJ(&pk_column_create()->std);
    pk_column_copy(pk_column_of(Z_OBJ_P(return_value)), THIS_COLUMN, &picks, false);
}

ZEND_METHOD(Packed_Column, toArray)
{
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_ARR(pk_column_to_list(THIS_COLUMN, true));
}
