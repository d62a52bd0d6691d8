/* Columns and arrays as rows for ipc/encode.h, and new Columns from such rows. No PHP code may run meanwhile.
 */
#ifndef PK_TABLES_COLUMN_ROWS_H
#define PK_TABLES_COLUMN_ROWS_H

#include "ipc/encode.h"
#include "kernels/run.h"
#include "tables/column.h"
#include "tables/string_array.h"

/* The C stack that reading rows and laying them out takes. */
#define PK_STACK_FOR_ROWS ((size_t)8 << 10)

/* Its rows give up only after throwing. */
typedef struct pk_row_source {
    pk_rows rows;
    const pk_column *column;
    pk_string_table strings;
    /* The numbers themselves; or the rows to take from a column, if it has bytes. */
    pk_run numbers;
    uint8_t converted[PK_ROWS_AT_ONCE * PK_MAX_WIDTH];
} pk_row_source;

/* `picks` may be NULL for all rows. The column must be readable. The second gives a dictionary's indexes. */
pk_rows *pk_rows_of_values(pk_row_source *source, const pk_column *column, const pk_run *picks);
pk_rows *pk_rows_as_stored(pk_row_source *source, const pk_column *column, const pk_run *picks);

/* The row of a column that a position stands for. Returns false after throwing. */
bool pk_find_picked_row(const pk_row_source *source, size_t position, size_t *row);

/* In the format of pk_family_of_scalar(). */
pk_rows *pk_rows_of_numbers(pk_row_source *source, const pk_run *numbers);
pk_rows *pk_rows_of_strings(pk_row_source *source, const pk_string_table *strings);

/* A StringArray serves to gather cells of any type. Each takes one more byte, so that a null can be told. */
pk_string_array *pk_start_staging(void);
void pk_stage_cell(pk_string_array *staged, pk_text cell);
pk_rows *pk_rows_of_staged(pk_row_source *source, const pk_string_array *staged);

/* pk_plan_array(), which throws a LengthError for too much. */
bool pk_require_plan(pk_array_plan *plan, const pk_column_type *type);

/* For an encoder that has failed. If nothing was thrown, its rows differ from those that were planned. */
PK_COLD void pk_throw_rows_changed(void);

/* Each initialises `column`, or returns false after throwing. A dictionary type gets a new dictionary. */
bool pk_column_fill(pk_column *column, const pk_column_type *type, pk_rows *values);
/* With a dictionary, the rows are its indexes. */
bool pk_column_store(pk_column *column, const pk_column_type *type, pk_rows *rows, pk_column *dictionary);
bool pk_fill_with_dictionary(pk_column *column, const pk_column_type *type, pk_rows *entries,
                             pk_rows *indexes);
/* column_dictionary.c. The second may have to widen the indexes, or to give up an order that versions
 * disagree on. */
bool pk_fill_with_new_dictionary(pk_column *column, const pk_column_type *type, pk_rows *values);
bool pk_fill_with_merged_dictionary(pk_column *column, const pk_column *original, const pk_run *picks);
/* The copy shares the original's dictionary, unless it is to stand alone. */
bool pk_column_copy(pk_column *column, const pk_column *original, const pk_run *picks, bool stands_alone);

/* Whether a stream replaced its dictionary, so that an index does not mean the same in all chunks. */
bool pk_has_replaced_dictionary(const pk_column *column);

#endif
