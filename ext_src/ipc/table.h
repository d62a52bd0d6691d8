/* Reads where the columns of an Arrow file or stream lie. It looks at metadata only. */
#ifndef PK_IPC_TABLE_H
#define PK_IPC_TABLE_H

#include "ipc/batch.h"

typedef struct pk_ipc_dictionary {
    int64_t id;
    pk_ipc_array values;
    /* The row at which its latest version starts. */
    size_t first_entry;
    bool was_sent;
} pk_ipc_dictionary;

typedef struct pk_ipc_column {
    pk_ipc_array values;
    /* What the fields that are not wanted take up, between the column before and this one. */
    pk_ipc_share skipped;
    int64_t dictionary_id;
    /* NULL unless its type is a dictionary. Columns can share one. */
    pk_ipc_dictionary *dictionary;
} pk_ipc_column;

typedef struct pk_ipc_table {
    /* The caller sets these three, and the rest to zeros. */
    const pk_allocator *allocator;
    bool (*is_wanted)(pk_text name, void *context);
    void *context;

    pk_ipc_input input;
    pk_ipc_column *columns;
    size_t column_count;
    pk_ipc_dictionary *dictionaries;
    size_t dictionary_count;
    /* Some batch is compressed, so each array needs pk_ipc_fill(). */
    bool has_pieces;
    /* What the fields after the last column take up, if all their types are known. */
    pk_ipc_share rest;
    bool is_rest_known;
} pk_ipc_table;

/* Returns false with the cause in `input.fault`. The table must be freed either way. */
bool pk_ipc_read_table(pk_ipc_table *table, pk_text bytes);

/* Decompresses an array into `chunks.end` bytes. */
bool pk_ipc_fill(pk_ipc_table *table, const pk_ipc_array *array, uint8_t *target);

void pk_ipc_free_table(pk_ipc_table *table);

#endif
