/* Reading the values of a Column. */
#include "tables/column.h"

#include "engine/allocate.h"
#include "engine/errors.h"
#include "engine/lists.h"
#include "engine/number.h"
#include "ipc/fixed_point.h"
#include "layouts/scope.h"
#include "memory/quiet_access.h"

/* Never written. */
static zval untouched_page[PK_ENTRIES_IN_A_PAGE];

static size_t page_count(const pk_column *dictionary)
{
    return dictionary->chunks.row_count / PK_ENTRIES_IN_A_PAGE + 1;
}

static uint32_t shape_of(const pk_column *column)
{
    pk_cell_format format = column->chunks.format;
    uint32_t kind = column->dictionary              ? PK_SHAPE_INDEXES
                    : format.form == PK_CELL_NUMBER ? PK_SHAPE_NUMBERS
                    : format.form == PK_CELL_BIT    ? PK_SHAPE_BOOLS
                                                    : PK_SHAPE_OTHER;
    uint32_t traits = column->storage->kind == PK_STORAGE_MAPPED ? PK_SHAPE_MAPPED : 0;
    for (size_t i = 0; i < column->chunks.count; i++) {
        const pk_chunk *chunk = &column->chunks.list[i];
        traits |= (chunk->is_dense ? PK_SHAPE_DENSE : PK_SHAPE_NULLS) | (i != 0 ? PK_SHAPE_BATCHES : 0) |
                  (chunk->first_row % ((size_t)1 << column->chunks.shift) != 0 ? PK_SHAPE_UNEVEN : 0);
    }
    return kind | format.scalar | traits;
}

void pk_column_attach(pk_column *column, const pk_column_type *type, pk_chunks *chunks, pk_storage *storage,
                      pk_column *dictionary)
{
    if (dictionary && !dictionary->entry_pages) {
        zval **pages = pk_allocate(page_count(dictionary), sizeof(zval *));
        for (size_t i = 0; i < page_count(dictionary); i++) {
            pages[i] = untouched_page;
        }
        dictionary->entry_pages = pages;
    }
    char name[PK_TYPE_NAME_SIZE];
    zval *property = OBJ_PROP_NUM(&column->std, 0);
    zval_ptr_dtor_str(property);
    ZVAL_STRING(property, pk_spell_column_type(type, name));
    Z_PROP_FLAG_P(property) = 0;
    if (dictionary) {
        GC_ADDREF(&dictionary->std);
    }
    column->dictionary = dictionary;
    column->type = *type;
    column->chunks = *chunks;
    *chunks = (pk_chunks){0};
    column->storage = pk_storage_retain(storage);
    column->shape = shape_of(column);
}

void pk_column_detach(pk_column *column)
{
    for (size_t i = 0; column->entry_pages && i < page_count(column); i++) {
        zval *page = column->entry_pages[i];
        for (size_t j = 0; page != untouched_page && j < PK_ENTRIES_IN_A_PAGE; j++) {
            zval_ptr_dtor_str(&page[j]);
        }
        pk_request_allocator.release(page != untouched_page ? page : NULL);
    }
    pk_request_allocator.release((void *)column->entry_pages);
    pk_free_chunks(&pk_request_allocator, &column->chunks);
    pk_storage_release(column->storage);
    if (column->dictionary) {
        OBJ_RELEASE(&column->dictionary->std);
    }
}

bool pk_column_require_readable(const pk_column *column)
{
    if (column->shape == 0) {
        zend_throw_error(NULL, "This Column is not initialised");
        return false;
    }
    return pk_storage_readable(column->storage, 0, column->chunks.end) && !EG(exception) &&
           (!column->dictionary || pk_column_require_readable(column->dictionary));
}

bool pk_throw_damaged_row(const pk_column *column, size_t row)
{
    /* If a mapped file was cut short, that is the real cause. */
    if (!EG(exception)) {
        pk_throw(pk_decode_exception_ce, "Row %zu of this Column is damaged: it points outside its %s", row,
                 column->dictionary ? "dictionary" : "text");
    }
    return false;
}

static bool try_decimal(pk_text cell, int32_t scale, zval *value)
{
    pk_begin_quiet_access();
    pk_fixed_point number = pk_load_fixed_point(cell);
    if (!pk_end_quiet_access()) {
        return false;
    }
    char room[PK_DECIMAL_TEXT_SIZE];
    pk_text text = pk_spell_fixed_point(number, scale, room);
    pk_bytes_to_zval(text.bytes, text.length, value);
    return true;
}

bool pk_try_cell_value(const pk_column_type *type, pk_text cell, zval *value)
{
    if (!cell.bytes) {
        ZVAL_NULL(value);
        return true;
    }
    if (type->format.form == PK_CELL_BIT) {
        ZVAL_BOOL(value, cell.bytes[0]);
        return true;
    }
    if (type->format.form == PK_CELL_NUMBER) {
        pk_begin_quiet_access();
        pk_number_read(type->format.scalar, cell.bytes, value);
        return pk_end_quiet_access();
    }
    if (type->format.form == PK_CELL_DECIMAL) {
        return try_decimal(cell, type->scale, value);
    }
    zend_string *string = pk_try_copy_bytes(cell.bytes, cell.length);
    if (string) {
        ZVAL_STR(value, string);
    }
    return string != NULL;
}

const zval *pk_try_dictionary_entry(const pk_column *dictionary, size_t row)
{
    zval **page = &dictionary->entry_pages[row / PK_ENTRIES_IN_A_PAGE];
    if (*page == untouched_page) {
        *page = ecalloc(PK_ENTRIES_IN_A_PAGE, sizeof(zval));
    }
    zval *entry = &(*page)[row % PK_ENTRIES_IN_A_PAGE];
    if (Z_ISUNDEF_P(entry) && !pk_try_column_value(dictionary, row, entry)) {
        ZVAL_UNDEF(entry);
        return NULL;
    }
    return entry;
}

bool pk_try_column_value(const pk_column *column, size_t row, zval *value)
{
    const pk_chunks *chunks = &column->chunks;
    if (chunks->end > column->storage->size) {
        return false;
    }
    const pk_chunk *chunk = pk_chunk_of(chunks, row);
    pk_text cell;
    pk_begin_quiet_access();
    bool is_sound = pk_read_cell(chunks, column->storage->bytes, chunk, row - chunk->first_row, &cell);
    bool is_index = is_sound && cell.bytes && column->dictionary;
    is_sound = is_index ? pk_find_entry(chunks, chunk, cell, &row) : is_sound;
    if (!pk_end_quiet_access() || !is_sound) {
        return false;
    }
    if (!is_index) {
        return pk_try_cell_value(&column->type, cell, value);
    }
    const zval *entry = pk_try_dictionary_entry(column->dictionary, row);
    if (entry) {
        ZVAL_COPY(value, entry);
    }
    return entry != NULL;
}

bool pk_column_value(const pk_column *column, size_t row, zval *value)
{
    /* Asking why brings back a mapping that was parked: see memory/signal_mask.h. */
    bool is_read = PK_LIKELY(pk_try_column_value(column, row, value)) ||
                   (pk_resume_bus_errors() && pk_column_require_readable(column) &&
                    (pk_try_column_value(column, row, value) ||
                     (pk_resume_bus_errors() && pk_throw_damaged_row(column, row))));
    if (!is_read) {
        ZVAL_NULL(value);
    }
    return is_read;
}

HashTable *pk_column_to_list(const pk_column *column, bool is_packed)
{
    size_t count = column->chunks.row_count;
    if (!pk_column_require_readable(column) || !pk_require_list_size(count)) {
        return zend_new_array(0);
    }
    HashTable *list = pk_array_allocate((uint32_t)count, is_packed);
    zval value;
    for (size_t row = 0; row < count && pk_column_value(column, row, &value); row++) {
        zend_hash_next_index_insert_new(list, &value);
    }
    if (list->nNumOfElements < count) {
        zend_hash_clean(list);
    }
    return list;
}
