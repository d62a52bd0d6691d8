/* Column::from(): PHP values as cells. */
#include "tables/column_rows.h"

#include "ext/spl/spl_iterators.h"

#include "core/utf8.h"
#include "engine/errors.h"
#include "engine/number.h"
#include "ipc/fixed_point.h"
#include "views/encode.h"

#define SECONDS_OF_A_DAY INT64_C(86400)

typedef struct collector {
    pk_column_type type;
    const char *type_name;
    pk_string_array *staged;
} collector;

/* Other readers refuse a time outside the day, and a date64 that is no midnight. */
static bool require_calendar_value(const collector *work, const uint8_t *bytes, const pk_place *place)
{
    static const int64_t ticks_of_a_second[] = {1, 1000, 1000000, 1000000000};
    const pk_type_family *family = work->type.family;
    int64_t ticks_of_a_day = SECONDS_OF_A_DAY * ticks_of_a_second[family->unit];
    int64_t ticks = pk_load_int(family->format.scalar, bytes);
    if (family->tag == PK_ARROW_TIME && (ticks < 0 || ticks >= ticks_of_a_day)) {
        pk_throw_at(zend_ce_value_error, place, "must lie within a day to be a %s", family->name);
    } else if (family->tag == PK_ARROW_DATE && family->unit != 0 && ticks % ticks_of_a_day != 0) {
        pk_throw_at(zend_ce_value_error, place, "must be a whole number of days to be a %s", family->name);
    }
    return !EG(exception);
}

static void add_number(const collector *work, zval *value, const pk_place *place)
{
    pk_cell_format format = work->type.format;
    uint8_t bytes[PK_MAX_WIDTH];
    int64_t truth;
    if (format.form == PK_CELL_BIT && pk_bool_from_value(value, place, &truth)) {
        pk_stage_cell(work->staged, (pk_text){&pk_bool_cells[truth != 0], 1});
    } else if (format.form == PK_CELL_NUMBER && pk_number_write(format.scalar, bytes, value, place) &&
               require_calendar_value(work, bytes, place)) {
        pk_stage_cell(work->staged, (pk_text){bytes, format.width});
    }
}

static void add_text(const collector *work, pk_text text, const pk_place *place)
{
    pk_cell_format format = work->type.format;
    uint8_t decimal[PK_MAX_DECIMAL_WIDTH];
    if (format.form == PK_CELL_DECIMAL && !pk_parse_fixed_point(text, &work->type, decimal)) {
        pk_throw_at(zend_ce_value_error, place, "must be digits that %s holds exactly, \"%.100s\" given",
                    work->type_name, (const char *)text.bytes);
    } else if (format.form == PK_CELL_FIXED && text.length != format.width) {
        pk_throw_at(zend_ce_value_error, place, "must have %zu bytes, %zu given", format.width, text.length);
    } else if (pk_type_is_utf8(&work->type) && !pk_utf8_is_valid(text.bytes, text.length)) {
        pk_throw_at(zend_ce_value_error, place, "must be valid UTF-8: for other bytes, use the type binary");
    } else {
        pk_stage_cell(work->staged, format.form == PK_CELL_DECIMAL ? (pk_text){decimal, format.width} : text);
    }
}

/* A float is no exact decimal. */
static bool is_text_for(pk_cell_form form, const zval *value)
{
    return form == PK_CELL_DECIMAL
               ? Z_TYPE_P(value) == IS_LONG || (Z_TYPE_P(value) >= IS_STRING && pk_converts_to_string(value))
               : form != PK_CELL_NULL && pk_converts_to_string(value);
}

static bool add_value(const collector *work, zval *given)
{
    pk_cell_form form = work->type.format.form;
    const pk_place whole = {.name = "Column"};
    const pk_place place = {.parent = &whole, .index = pk_string_count(work->staged)};
    /* A conversion can run PHP code, which may drop the value. */
    zval value;
    ZVAL_COPY_DEREF(&value, given);
    if (Z_TYPE(value) == IS_NULL) {
        pk_stage_cell(work->staged, (pk_text){NULL, 0});
    } else if (form == PK_CELL_BIT || form == PK_CELL_NUMBER) {
        add_number(work, &value, &place);
    } else if (!is_text_for(form, &value)) {
        pk_throw_wrong_type(&place,
                            form == PK_CELL_NULL      ? "null"
                            : form == PK_CELL_DECIMAL ? "string|int"
                                                      : "string",
                            &value);
    } else if (try_convert_to_string(&value)) {
        add_text(work, (pk_text){(const uint8_t *)Z_STRVAL(value), Z_STRLEN(value)}, &place);
    }
    zval_ptr_dtor(&value);
    return !EG(exception);
}

static int add_next(zend_object_iterator *iterator, void *work)
{
    zval *value = iterator->funcs->get_current_data(iterator);
    return value && !EG(exception) && add_value(work, value) ? ZEND_HASH_APPLY_KEEP : ZEND_HASH_APPLY_STOP;
}

static void add_all(collector *work, zval *values)
{
    if (Z_TYPE_P(values) != IS_ARRAY) {
        spl_iterator_apply(values, add_next, work);
        return;
    }
    zval *value;
    ZEND_HASH_FOREACH_VAL (Z_ARR_P(values), value) {
        if (!add_value(work, value)) {
            break;
        }
    }
    ZEND_HASH_FOREACH_END();
}

ZEND_METHOD(Packed_Column, from)
{
    zval *values;
    zend_string *name;
    ZEND_PARSE_PARAMETERS_START(2, 2)
        Z_PARAM_ITERABLE(values)
        Z_PARAM_PATH_STR(name)
    ZEND_PARSE_PARAMETERS_END();

    collector work = {.type_name = ZSTR_VAL(name)};
    if (!pk_parse_column_type(work.type_name, &work.type)) {
        zend_argument_value_error(2,
                                  "must be a type as pyarrow prints it, such as int32, double, string, "
                                  "timestamp[us, tz=UTC] or decimal128(10, 2), \"%.200s\" given",
                                  work.type_name);
        RETURN_THROWS();
    }
    work.staged = pk_start_staging();
    add_all(&work, values);
    if (!EG(exception)) {
        pk_row_source source;
        RETVAL_OBJ(&pk_column_create()->std);
        pk_column_fill(pk_column_of(Z_OBJ_P(return_value)), &work.type,
                       pk_rows_of_staged(&source, work.staged));
    }
    OBJ_RELEASE(&work.staged->std);
}
