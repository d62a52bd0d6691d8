#include "compile/translate/columns.h"

#include "compile/translate/bytes.h"

#define ZVAL_SHIFT 4
#define POINTER_SHIFT 3
#define CELL_TYPES (MAY_BE_NULL | MAY_BE_BOOL | PK_NUMBER_TYPES | MAY_BE_STRING)

static const zval null_entry = {.u1.type_info = IS_NULL};

/* A row within its chunk. */
typedef struct place {
    pk_ref column;
    pk_ref chunk;
    pk_ref index;
    pk_address bytes;
} place;

static int64_t seen_shape(const pk_translator *t)
{
    return t->seen->subject.number;
}

static bool is_read_by_helper(const pk_translator *t)
{
    int64_t kind = seen_shape(t) & PK_SHAPE_KIND;
    return kind != PK_SHAPE_NUMBERS && kind != PK_SHAPE_BOOLS && kind != PK_SHAPE_INDEXES;
}

/* Code for a trait also suits a column without it. */
static pk_ref require_column(pk_translator *t, const pk_php_value *column, bool needs_shape)
{
    pk_ref object = pk_require_class(t, column, pk_column_ce);
    pk_ref shape = pk_load_field(t, object, PK_COLUMN_SHAPE);
    pk_ref with_traits = pk_emit_with(t, PK_IR_OR, shape, seen_shape(t) & PK_SHAPE_TRAITS);
    return pk_guarded(t, needs_shape ? pk_emit_with(t, PK_IR_EQUAL, with_traits, seen_shape(t)) : shape,
                      PK_BECAUSE_CLASS, object);
}

pk_ref pk_count_rows(pk_translator *t, const pk_php_value *column)
{
    return pk_load_field(t, require_column(t, column, false), PK_COLUMN_COUNT);
}

static pk_ref load_pointer(pk_translator *t, pk_ref table, pk_ref index, uint8_t region)
{
    return pk_load(t, PK_IR_LOAD,
                   (pk_address){table, pk_emit_with(t, PK_IR_SHIFT_LEFT, index, POINTER_SHIFT), 0, region},
                   0);
}

/* As pk_chunk_of(). */
static void find_chunk(pk_translator *t, pk_ref row, place *at)
{
    pk_ref entry = pk_emit(t, PK_IR_SHIFT_RIGHT, row, pk_load_field(t, at->column, PK_COLUMN_SHIFT));
    pk_ref guess = load_pointer(t, pk_load_field(t, at->column, PK_COLUMN_DIRECTORY), entry, PK_IR_IMMUTABLE);
    pk_ref index = pk_emit(t, PK_IR_SUBTRACT, row, pk_load_field(t, guess, PK_CHUNK_FIELD(first_row)));
    if (!(seen_shape(t) & PK_SHAPE_UNEVEN)) {
        at->chunk = guess;
        at->index = index;
        return;
    }
    pk_detour later = pk_begin_if(
        t, pk_emit(t, PK_IR_NOT_ABOVE, pk_load_field(t, guess, PK_CHUNK_FIELD(count)), index), true);
    pk_ref chunks = pk_emit_with(t, PK_IR_ADD, at->column,
                                 (int64_t)offsetof(pk_column, chunks) - (int64_t)offsetof(pk_column, std));
    pk_ref found = PK_CALL(t, PK_HELPER_SEARCH_CHUNKS, chunks, row);
    pk_ref found_index = pk_emit(t, PK_IR_SUBTRACT, row, pk_load_field(t, found, PK_CHUNK_FIELD(first_row)));
    pk_end_if(t, &later);
    at->chunk = pk_either(t, &later, found, guess);
    at->index = pk_either(t, &later, found_index, index);
}

static place find_row(pk_translator *t, pk_ref column, pk_ref row)
{
    pk_ref storage = pk_load_field(t, column, PK_COLUMN_STORAGE);
    pk_ref is_there = pk_emit(t, PK_IR_AT_MOST, pk_load_field(t, column, PK_COLUMN_END),
                              pk_load_field(t, storage, PK_STORAGE_SIZE));
    place at = {column,
                pk_load_field(t, column, PK_COLUMN_CHUNKS),
                row,
                {pk_guarded(t, is_there, PK_BECAUSE_STORAGE, pk_load_field(t, storage, PK_STORAGE_START)), 0,
                 0, seen_shape(t) & PK_SHAPE_MAPPED ? PK_IR_VOLATILE : PK_IN_STORAGE_BYTES}};
    if (seen_shape(t) & PK_SHAPE_BATCHES) {
        find_chunk(t, row, &at);
    }
    return at;
}

static pk_address in_buffer(pk_translator *t, const place *at, pk_field buffer, pk_ref offset)
{
    return (pk_address){pk_emit(t, PK_IR_ADD, at->bytes.base, pk_load_field(t, at->chunk, buffer)), offset, 0,
                        at->bytes.region};
}

/* The row's bit is the lowest of the result. The caller brackets the access. */
static pk_ref load_bits(pk_translator *t, const place *at, pk_field buffer)
{
    pk_ref byte = pk_load(t, PK_IR_LOAD_U8,
                          in_buffer(t, at, buffer, pk_emit_with(t, PK_IR_SHIFT_RIGHT, at->index, 3)), 0);
    return pk_emit(t, PK_IR_SHIFT_RIGHT, byte, pk_emit_with(t, PK_IR_AND, at->index, 7));
}

/* What the column itself stores, which for a dictionary is an index. */
static pk_php_value load_cell(pk_translator *t, const place *at, pk_ref *is_valid)
{
    pk_scalar scalar = (pk_scalar)(seen_shape(t) & PK_SHAPE_SCALAR);
    bool is_bit = (seen_shape(t) & PK_SHAPE_KIND) == PK_SHAPE_BOOLS;
    pk_address number =
        in_buffer(t, at, PK_CHUNK_FIELD(values),
                  pk_emit_with(t, PK_IR_MULTIPLY, at->index, (int64_t)pk_scalar_width(scalar)));
    *is_valid = pk_number(t, 1);
    pk_begin_access(t, at->bytes);
    if (seen_shape(t) & PK_SHAPE_NULLS) {
        pk_ref is_dense = seen_shape(t) & PK_SHAPE_DENSE
                              ? pk_load_field(t, at->chunk, PK_CHUNK_FIELD(is_dense))
                              : pk_number(t, 0);
        pk_ref bits = pk_emit(t, PK_IR_OR, load_bits(t, at, PK_CHUNK_FIELD(validity)), is_dense);
        *is_valid = pk_emit_with(t, PK_IR_AND, bits, 1);
    }
    pk_php_value cell =
        is_bit ? pk_bool_value(pk_emit_with(t, PK_IR_AND, load_bits(t, at, PK_CHUNK_FIELD(values)), 1))
               : pk_load_scalar_within_access(t, number, scalar);
    pk_end_access(t, at->bytes);
    return cell;
}

static pk_php_value read_entry(pk_translator *t, const place *at, pk_ref index, pk_ref is_valid)
{
    pk_ref is_known = pk_emit(t, PK_IR_BELOW, index, pk_load_field(t, at->chunk, PK_CHUNK_FIELD(part_count)));
    pk_ref row = pk_emit(t, PK_IR_ADD, index, pk_load_field(t, at->chunk, PK_CHUNK_FIELD(first_part)));
    row = pk_guarded(t, pk_select(t, is_valid, is_known, pk_number(t, 1)), PK_BECAUSE_BOUNDS,
                     pk_select(t, is_valid, row, pk_number(t, 0)));
    pk_ref dictionary = pk_load_field(t, at->column, PK_COLUMN_DICTIONARY);
    pk_ref page = load_pointer(t, pk_load_field(t, dictionary, PK_DICTIONARY_PAGES),
                               pk_emit_with(t, PK_IR_SHIFT_RIGHT, row, PK_ENTRY_PAGE_SHIFT), PK_IN_ENGINE);
    pk_ref within = pk_emit_with(t, PK_IR_AND, row, PK_ENTRIES_IN_A_PAGE - 1);
    pk_ref entry = pk_select(
        t, is_valid, pk_emit(t, PK_IR_ADD, page, pk_emit_with(t, PK_IR_SHIFT_LEFT, within, ZVAL_SHIFT)),
        PK_ADDRESS(t, &null_entry));
    pk_ref tag = pk_load(t, PK_IR_LOAD_U32, (pk_address){entry, 0, 0, PK_IN_ELEMENT + 1},
                         offsetof(zval, u1.type_info));
    pk_detour unread = pk_begin_if(t, pk_not(t, tag), true);
    pk_ref made = PK_CALL(t, PK_HELPER_DICTIONARY_ENTRY, dictionary, row);
    pk_guard(t, made, PK_BECAUSE_STORAGE);
    pk_end_if(t, &unread);
    return pk_load_zval(t, (pk_address){pk_either(t, &unread, made, entry), 0, 0, PK_IN_ELEMENT}, CELL_TYPES,
                        t->seen->contents & CELL_TYPES, PK_BECAUSE_TYPE);
}

static pk_php_value read_by_helper(pk_translator *t, pk_ref column, pk_ref row)
{
    pk_ref value = PK_CALL(t, PK_HELPER_COLUMN_AT, column, row, t->exit_values);
    /* A guard that is made to fail, under stress, must not lose the string. */
    t->guards_outcome = true;
    pk_guard(t, value, PK_BECAUSE_STORAGE);
    pk_address address = {t->exit_values, 0, 0, PK_IR_VOLATILE};
    return (pk_php_value){.form = PK_MIXED,
                          .types = CELL_TYPES,
                          .payload = pk_load(t, PK_IR_LOAD, address, 0),
                          .tag = pk_load(t, PK_IR_LOAD_U32, address, offsetof(zval, u1.type_info))};
}

pk_php_value pk_read_column(pk_translator *t, const pk_php_value *column, pk_ref row)
{
    pk_ref object = require_column(t, column, !is_read_by_helper(t));
    row = pk_guarded(t, pk_emit(t, PK_IR_BELOW, row, pk_count_rows(t, column)), PK_BECAUSE_BOUNDS, row);
    if (is_read_by_helper(t)) {
        return read_by_helper(t, object, row);
    }
    place at = find_row(t, object, row);
    pk_ref is_valid;
    pk_php_value cell = load_cell(t, &at, &is_valid);
    if ((seen_shape(t) & PK_SHAPE_KIND) == PK_SHAPE_INDEXES) {
        return read_entry(t, &at, cell.payload, is_valid);
    }
    if (!(seen_shape(t) & PK_SHAPE_NULLS)) {
        return cell;
    }
    return (pk_php_value){.form = PK_MIXED,
                          .types = cell.types | MAY_BE_NULL,
                          .payload = pk_payload_of(t, &cell),
                          .tag = pk_select(t, is_valid, pk_tag_of(t, &cell), pk_number(t, IS_NULL))};
}
