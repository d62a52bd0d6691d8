/* The sum and the extremes of a Column, without its nulls. */
#include "tables/column_rows.h"

#include "engine/stack.h"
#include "ipc/fixed_point.h"
#include "kernels/reduce.h"
#include "memory/bus_error.h"
#include "views/runs.h"

typedef struct fold {
    bool wants_bounds;
    pk_scalar scalar;
    pk_total total;
    bool has_bounds;
    pk_bounds bounds;
} fold;

static void fold_run(fold *work, const uint8_t *bytes, size_t count)
{
    pk_run run = {(uint8_t *)bytes, count, pk_scalar_width(work->scalar), work->scalar};
    if (!work->wants_bounds) {
        pk_total more = pk_sum(pk_active_kernels, &run);
        pk_wide_add(&work->total.integer, more.integer);
        pk_add_compensated(&work->total.sum, &work->total.error, more.sum);
        work->total.error += more.error;
    } else if (count != 0) {
        pk_bounds more = pk_find_bounds(pk_active_kernels, &run);
        work->bounds =
            work->has_bounds ? pk_join_bounds(pk_active_kernels, work->scalar, work->bounds, more) : more;
        work->has_bounds = true;
    }
}

PK_INLINE void replace_nulls(uint8_t *lanes, const uint8_t *validity, size_t count, size_t width,
                             uint64_t filler)
{
    for (size_t done = 0; done < count; done += 64) {
        for (uint64_t nulls = pk_nulls_in_word(validity + done / 8, count - done); nulls != 0;
             nulls &= nulls - 1) {
            pk_store_bits(width, PK_LITTLE, lanes + (done + pk_trailing_zeros(nulls)) * width, filler);
        }
    }
}

/* In a copy, each null becomes what changes nothing: 0 in a sum, and another of the values for the bounds. */
static void fold_block(fold *work, const uint8_t *values, const uint8_t *validity, size_t count,
                       pk_block *copy)
{
    size_t width = pk_scalar_width(work->scalar);
    size_t first = 0;
    while (first < count && !pk_bit_at(validity, first)) {
        first++;
    }
    if (first == count) {
        return;
    }
    uint64_t filler = work->wants_bounds ? pk_load_bits(width, PK_LITTLE, values + first * width) : 0;
    memcpy(copy->bytes, values, count * width);
    if (width == 8) {
        replace_nulls(copy->bytes, validity, count, 8, filler);
    } else if (width == 4) {
        replace_nulls(copy->bytes, validity, count, 4, filler);
    } else {
        replace_nulls(copy->bytes, validity, count, width, filler);
    }
    fold_run(work, copy->bytes, count);
}

static void fold_chunks(fold *work, const pk_column *column)
{
    size_t width = pk_scalar_width(work->scalar);
    size_t most = PK_BLOCK_SIZE / width;
    pk_block copy;
    for (size_t i = 0; i < column->chunks.count; i++) {
        const pk_chunk *chunk = &column->chunks.list[i];
        const uint8_t *values = column->storage->bytes + chunk->values;
        if (chunk->is_dense) {
            fold_run(work, values, chunk->count);
        }
        for (size_t done = 0; !chunk->is_dense && done < chunk->count; done += most) {
            fold_block(work, values + done * width, column->storage->bytes + chunk->validity + done / 8,
                       MIN(most, chunk->count - done), &copy);
        }
    }
}

/* For bools, and for numbers in a dictionary. */
static void fold_cells(fold *work, const pk_column *column)
{
    size_t width = pk_scalar_width(work->scalar);
    pk_block gathered;
    size_t used = 0;
    pk_text cell;
    for (size_t row = 0; row < column->chunks.row_count; row++) {
        if (!pk_column_cell(column, row, &cell)) {
            pk_throw_damaged_row(column, row);
            return;
        }
        if (cell.bytes) {
            pk_store_bits(width, PK_LITTLE, gathered.bytes + used,
                          pk_load_bits(width, PK_LITTLE, cell.bytes));
            used += width;
        }
        if (used == PK_BLOCK_SIZE || row + 1 == column->chunks.row_count) {
            fold_run(work, gathered.bytes, used / width);
            used = 0;
        }
    }
}

static fold fold_numbers(const pk_column *column, bool wants_bounds)
{
    pk_cell_format format = column->type.format;
    fold work = {.wants_bounds = wants_bounds,
                 .scalar = format.form == PK_CELL_NUMBER ? format.scalar : PK_SCALAR(PK_UINT8, PK_LITTLE)};
    if (format.form != PK_CELL_NULL && pk_require_stack(PK_KERNEL_STACK + sizeof(pk_block))) {
        (format.form == PK_CELL_NUMBER && !column->dictionary ? fold_chunks : fold_cells)(&work, column);
    }
    return work;
}

/* The sum is exact, and is rounded once. */
static double sum_decimals(const pk_column *column)
{
    pk_fixed_point sum = {{0}};
    pk_text cell;
    for (size_t row = 0; row < column->chunks.row_count && pk_require_cell(column, row, &cell); row++) {
        pk_add_fixed_point(&sum, pk_load_fixed_point(cell));
    }
    char room[PK_DECIMAL_TEXT_SIZE];
    return zend_strtod((const char *)pk_spell_fixed_point(sum, column->type.scale, room).bytes, NULL);
}

ZEND_METHOD(Packed_Column, sum)
{
    ZEND_PARSE_PARAMETERS_NONE();
    const pk_column *column = pk_column_of(Z_OBJ_P(ZEND_THIS));
    if (!pk_column_require_readable(column)) {
        RETURN_THROWS();
    }
    if (column->type.format.form > PK_CELL_DECIMAL) {
        char name[PK_TYPE_NAME_SIZE];
        zend_type_error("sum() needs numbers, and this Column holds %s",
                        pk_spell_column_type(&column->type, name));
    } else if (column->type.format.form == PK_CELL_DECIMAL) {
        RETURN_DOUBLE(sum_decimals(column));
    } else {
        fold work = fold_numbers(column, false);
        pk_total_to_zval(&work.total, pk_scalar_is_integer(work.scalar), return_value);
    }
}

static int compare_texts(pk_text left, pk_text right)
{
    int order = memcmp(left.bytes, right.bytes, MIN(left.length, right.length));
    return order != 0 ? order : (left.length > right.length) - (left.length < right.length);
}

static void find_extreme_cell(const pk_column *column, bool highest, zval *result)
{
    int (*compare)(pk_text, pk_text) =
        column->type.format.form == PK_CELL_DECIMAL ? pk_compare_decimals : compare_texts;
    pk_text best = {NULL, 0};
    pk_text cell;
    for (size_t row = 0; row < column->chunks.row_count && pk_require_cell(column, row, &cell); row++) {
        if (cell.bytes && (!best.bytes || (highest ? compare(cell, best) : compare(best, cell)) > 0)) {
            best = cell;
        }
    }
    if (!EG(exception) && !pk_try_cell_value(&column->type, best, result)) {
        pk_resume_bus_errors();
    }
}

static void find_extreme(INTERNAL_FUNCTION_PARAMETERS, bool highest)
{
    ZEND_PARSE_PARAMETERS_NONE();
    const pk_column *column = pk_column_of(Z_OBJ_P(ZEND_THIS));
    if (!pk_column_require_readable(column)) {
        RETURN_THROWS();
    }
    if (column->type.format.form > PK_CELL_NUMBER) {
        find_extreme_cell(column, highest, return_value);
        return;
    }
    fold work = fold_numbers(column, true);
    pk_value value = highest ? work.bounds.highest : work.bounds.lowest;
    if (work.has_bounds && column->type.format.form == PK_CELL_BIT) {
        RETURN_BOOL(value.integer);
    }
    if (work.has_bounds) {
        pk_value_to_zval(work.scalar, value, return_value);
    }
}

ZEND_METHOD(Packed_Column, min)
{
    find_extreme(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

ZEND_METHOD(Packed_Column, max)
{
    find_extreme(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}
