/* The fields of an Arrow schema. */
#ifndef PK_IPC_FIELDS_H
#define PK_IPC_FIELDS_H

#include "ipc/messages.h"

/* How many entries of a batch's three lists belong to a field and its children. */
typedef struct pk_ipc_share {
    size_t nodes;
    /* Without the buffers of views' text, which each batch counts. */
    size_t buffers;
    size_t views;
    /* A union has one more buffer before version 5. */
    size_t unions;
} pk_ipc_share;

/*
 * Returns false after a fault, or with none for a type from a later version of Arrow. Fields may share their
 * bytes, so the work is taken from `budget`.
 */
bool pk_measure_field(pk_ipc_input *input, pk_flat_table field, size_t *budget, pk_ipc_share *share);

/* Refuses a type that no Column has, and names the column. */
bool pk_read_field_type(pk_ipc_input *input, pk_flat_table field, pk_column_type *type);

/* For "%.*s". */
#define PK_SHOWN_NAME(name) (int)((name).length < 100 ? (name).length : 100), (const char *)(name).bytes

#endif
