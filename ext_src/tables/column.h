/* Column: values of one of Arrow's types, with nulls. It never changes, though the bytes under it may. */
#ifndef PK_TABLES_COLUMN_H
#define PK_TABLES_COLUMN_H

#include "ipc/chunks.h"
#include "memory/storage.h"

/* A column's shape is what machine code needs to know of it: the scalar that it stores, a kind, and traits.
 */
enum {
    PK_SHAPE_SCALAR = 0xff,
    PK_SHAPE_NUMBERS = 1 << 8,
    PK_SHAPE_BOOLS = 2 << 8,
    PK_SHAPE_INDEXES = 3 << 8,
    PK_SHAPE_OTHER = 4 << 8,
    PK_SHAPE_KIND = 7 << 8,
    /* Some chunk has nulls; some chunk has none. */
    PK_SHAPE_NULLS = 1 << 11,
    PK_SHAPE_DENSE = 1 << 12,
    /* It has several chunks; some entry of its directory covers more than one. */
    PK_SHAPE_BATCHES = 1 << 13,
    PK_SHAPE_UNEVEN = 1 << 14,
    PK_SHAPE_MAPPED = 1 << 15,
    PK_SHAPE_TRAITS = PK_SHAPE_NULLS | PK_SHAPE_DENSE | PK_SHAPE_BATCHES | PK_SHAPE_UNEVEN | PK_SHAPE_MAPPED,
};

#define PK_ENTRY_PAGE_SHIFT 8
#define PK_ENTRIES_IN_A_PAGE (1 << PK_ENTRY_PAGE_SHIFT)

typedef struct pk_column {
    pk_chunks chunks;
    /* All its chunks lie in this. */
    pk_storage *storage;
    /* 0 until the object is initialised. */
    uint32_t shape;
    /* The column of the values that its indexes stand for, or NULL. It holds a reference. */
    struct pk_column *dictionary;
    /* Of a dictionary: its PHP values, each undefined until it is first read. Untouched pages are all one. */
    zval **entry_pages;
    pk_column_type type;
    /* What functions such as http_build_query() see, once one has asked. */
    HashTable *snapshot;
    zend_object std;
} pk_column;

extern zend_class_entry *pk_column_ce;

void pk_register_column(void);

PK_INLINE pk_column *pk_column_of(zend_object *object)
{
    return (pk_column *)((char *)object - offsetof(pk_column, std));
}

/* An object that is not initialised yet. */
pk_column *pk_column_create(void);

/* Initialises it. It takes over the finished chunks, and retains the storage and any dictionary. */
void pk_column_attach(pk_column *column, const pk_column_type *type, pk_chunks *chunks, pk_storage *storage,
                      pk_column *dictionary);
void pk_column_detach(pk_column *column);

/* Whether it is initialised, and all its bytes are there until PHP code next runs. If not, it throws. */
bool pk_column_require_readable(const pk_column *column);

/* The cell of a row's value, in a readable column. Returns false if it is damaged. */
PK_INLINE bool pk_column_cell(const pk_column *column, size_t row, pk_text *cell)
{
    for (;; column = column->dictionary) {
        const pk_chunk *chunk = pk_chunk_of(&column->chunks, row);
        if (!pk_read_cell(&column->chunks, column->storage->bytes, chunk, row - chunk->first_row, cell)) {
            return false;
        }
        if (!column->dictionary || !cell->bytes) {
            return true;
        }
        if (!pk_find_entry(&column->chunks, chunk, *cell, &row)) {
            return false;
        }
    }
}

/* Returns false. */
PK_COLD bool pk_throw_damaged_row(const pk_column *column, size_t row);

/* pk_column_cell(), which throws why not. */
PK_INLINE bool pk_require_cell(const pk_column *column, size_t row, pk_text *cell)
{
    return pk_column_cell(column, row, cell) || pk_throw_damaged_row(column, row);
}

/*
 * These three never throw, and fail where bytes are damaged or not at hand: see memory/quiet_access.h. The
 * row must exist. An entry lives as long as its dictionary.
 */
bool pk_try_cell_value(const pk_column_type *type, pk_text cell, zval *value);
bool pk_try_column_value(const pk_column *column, size_t row, zval *value);
const zval *pk_try_dictionary_entry(const pk_column *dictionary, size_t row);

/* pk_try_column_value(), which throws why not, and then gives null. */
bool pk_column_value(const pk_column *column, size_t row, zval *value);

/* The list is empty after throwing. */
HashTable *pk_column_to_list(const pk_column *column, bool is_packed);

/* A typed array or a StringArray, with zeros or empty strings for nulls; or NULL after throwing. */
zend_object *pk_column_values(const pk_column *column);

/* Returns false after throwing. */
bool pk_count_nulls(const pk_column *column, size_t *count);

#endif
