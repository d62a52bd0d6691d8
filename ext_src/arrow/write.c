/* Handing Columns and arrays to ipc/write.h. Nothing here may run PHP code, which could move their bytes. */
#include "arrow/arrow.h"

#include "core/utf8.h"
#include "engine/allocate.h"
#include "engine/errors.h"
#include "ipc/write.h"
#include "memory/file_path.h"
#include "tables/column_rows.h"
#include "views/factory.h"
#include "views/runs.h"

#define FILE_BUFFER_SIZE ((size_t)256 << 10)

typedef struct source {
    zend_string *name;
    /* A copy with one dictionary for all its rows, if the column needs one. */
    pk_column *copy;
    pk_row_source values;
    pk_row_source dictionary;
} source;

typedef struct writing {
    /* First, so that `flush` can find the rest. */
    pk_sink sink;
    pk_file_writer *file;
    /* 0 for serialize(), which keeps even text that is not UTF-8. */
    uint32_t argument;
    pk_ipc_output output;
    pk_ipc_output_column *columns;
    source *sources;
    uint8_t *scratch;
} writing;

static bool plan_values(const writing *work, const pk_ipc_output_column *out, pk_array_plan *plan,
                        pk_rows *rows)
{
    *plan = (pk_array_plan){.rows = rows, .format = out->type.format};
    plan->checks_utf8 = work->argument != 0 && pk_type_is_utf8(&out->type);
    if (pk_require_plan(plan, &out->type) && plan->first_not_utf8 != rows->count) {
        zend_argument_value_error(
            work->argument,
            "must have valid UTF-8 in its text, but \"%s\" has other bytes: convert it with "
            "Column::from($column, 'binary')",
            (const char *)out->name.bytes);
    }
    return !EG(exception);
}

static bool plan_column(const writing *work, source *from, const pk_column *column, pk_ipc_output_column *out)
{
    if (!pk_column_require_readable(column)) {
        return false;
    }
    if (pk_has_replaced_dictionary(column)) {
        from->copy = pk_column_create();
        return pk_column_copy(from->copy, column, NULL, false) && plan_column(work, from, from->copy, out);
    }
    out->type = column->type;
    pk_rows *stored = pk_rows_as_stored(&from->values, column, NULL);
    if (!column->dictionary) {
        return plan_values(work, out, &out->values, stored);
    }
    out->values = (pk_array_plan){.rows = stored, .format = pk_stored_format(&out->type)};
    return pk_require_plan(&out->values, &out->type) &&
           plan_values(work, out, &out->dictionary,
                       pk_rows_of_values(&from->dictionary, column->dictionary, NULL));
}

/* Its strings may hold any bytes, and be of any size, so they decide on the type. */
static bool plan_strings(source *from, const pk_string_array *array, pk_ipc_output_column *out)
{
    pk_string_table table;
    pk_text used;
    if (!pk_readable_strings(array, &table) || !pk_require_sound_strings(&table, &used)) {
        return false;
    }
    bool is_large = used.length > INT32_MAX;
    out->type =
        pk_type_of_family(pk_find_family(is_large ? PK_ARROW_LARGE_UTF8 : PK_ARROW_UTF8, 0, 0, false));
    out->values = (pk_array_plan){
        .rows = pk_rows_of_strings(&from->values, &table), .format = out->type.format, .checks_utf8 = true};
    if (pk_require_plan(&out->values, &out->type) && out->values.first_not_utf8 != table.count) {
        out->type.family = pk_find_family(is_large ? PK_ARROW_LARGE_BINARY : PK_ARROW_BINARY, 0, 0, false);
    }
    return !EG(exception);
}

static bool plan_numbers(const writing *work, source *from, const pk_view *array, pk_ipc_output_column *out)
{
    pk_run run;
    if (!pk_readable_run(array, &run)) {
        return false;
    }
    out->type = pk_type_of_family(pk_family_of_scalar(run.scalar));
    return plan_values(work, out, &out->values, pk_rows_of_numbers(&from->values, &run));
}

static bool plan_any(const writing *work, source *from, const zval *value, pk_ipc_output_column *out)
{
    ZVAL_DEREF(value);
    const zend_class_entry *class_entry = Z_TYPE_P(value) == IS_OBJECT ? Z_OBJCE_P(value) : NULL;
    if (class_entry == pk_column_ce) {
        return plan_column(work, from, pk_column_of(Z_OBJ_P(value)), out);
    }
    if (class_entry == pk_string_array_ce) {
        return plan_strings(from, pk_string_array_of(Z_OBJ_P(value)), out);
    }
    if (class_entry && instanceof_function(class_entry, pk_typed_array_ce)) {
        return plan_numbers(work, from, pk_view_of(Z_OBJ_P(value)), out);
    }
    zend_argument_type_error(
        work->argument, "must hold only Columns, typed arrays and string arrays, but \"%s\" is %s",
        ZSTR_VAL(from->name), class_entry ? ZSTR_VAL(class_entry->name) : zend_zval_type_name(value));
    return false;
}

static bool add_column(writing *work, zend_string *name, const zval *value)
{
    source *from = &work->sources[work->output.column_count];
    pk_ipc_output_column *out = &work->columns[work->output.column_count++];
    from->name = name;
    from->copy = NULL;
    *out = (pk_ipc_output_column){.name = {(const uint8_t *)ZSTR_VAL(name), ZSTR_LEN(name)}};
    if (!pk_utf8_is_valid(out->name.bytes, out->name.length)) {
        zend_argument_value_error(work->argument, "must have names in UTF-8");
    } else if (plan_any(work, from, value, out) &&
               out->values.rows->count != work->columns->values.rows->count) {
        zend_argument_value_error(work->argument,
                                  "must be of one length, but \"%s\" has %zu rows and \"%s\" has %zu",
                                  ZSTR_VAL(work->sources->name), work->columns->values.rows->count,
                                  ZSTR_VAL(name), out->values.rows->count);
    }
    return !EG(exception);
}

static bool plan_output(writing *work, HashTable *columns)
{
    work->output.columns = work->columns =
        pk_allocate(columns->nNumOfElements + 1, sizeof(pk_ipc_output_column));
    work->sources = pk_allocate(columns->nNumOfElements + 1, sizeof(source));
    zend_ulong number;
    zend_string *key;
    const zval *value;
    ZEND_HASH_FOREACH_KEY_VAL (columns, number, key, value) {
        if (!add_column(work, key ? zend_string_copy(key) : zend_long_to_str((zend_long)number), value)) {
            return false;
        }
    }
    ZEND_HASH_FOREACH_END();
    if (!pk_ipc_measure(&work->output)) {
        zend_argument_error(pk_length_error_ce, work->argument, "is too large for one batch");
        return false;
    }
    work->scratch = pk_allocate(work->output.scratch_size, 1);
    return true;
}

static void free_writing(const writing *work)
{
    for (size_t i = 0; i < work->output.column_count; i++) {
        zend_string_release(work->sources[i].name);
        if (work->sources[i].copy) {
            OBJ_RELEASE(&work->sources[i].copy->std);
        }
    }
    efree(work->sources);
    efree(work->columns);
    if (work->scratch) {
        efree(work->scratch);
    }
}

static bool flush_to_file(pk_sink *sink)
{
    return pk_file_write(((writing *)sink)->file, sink->flushed, sink->bytes, sink->used);
}

static bool fill_file(pk_file_writer *file, void *context)
{
    writing *work = context;
    work->file = file;
    bool is_written = pk_ipc_write(&work->output, work->scratch, &work->sink);
    if (!is_written && !work->sink.has_failed) {
        pk_throw_rows_changed();
    }
    return is_written && !EG(exception) && flush_to_file(&work->sink);
}

void pk_arrow_save(const zend_string *path, HashTable *columns, uint32_t argument)
{
    writing work = {.argument = argument, .output.is_file = true};
    if (plan_output(&work, columns)) {
        size_t size = MIN(work.output.size, FILE_BUFFER_SIZE);
        work.sink = (pk_sink){.bytes = pk_allocate(size, 1), .capacity = size, .flush = flush_to_file};
        pk_save_file(path, fill_file, &work);
        efree(work.sink.bytes);
    }
    free_writing(&work);
}

zend_string *pk_arrow_encode(HashTable *columns, uint32_t argument)
{
    writing work = {.argument = argument};
    zend_string *stream = plan_output(&work, columns) ? pk_string_allocate(work.output.size) : NULL;
    if (stream) {
        ZSTR_VAL(stream)[ZSTR_LEN(stream)] = '\0';
        work.sink = (pk_sink){.bytes = (uint8_t *)ZSTR_VAL(stream), .capacity = ZSTR_LEN(stream)};
    }
    if (stream && (!pk_ipc_write(&work.output, work.scratch, &work.sink) || EG(exception))) {
        pk_throw_rows_changed();
        zend_string_efree(stream);
        stream = NULL;
    }
    free_writing(&work);
    return stream;
}
