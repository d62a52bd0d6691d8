/* Takes the buffers of one batch, field by field. */
#ifndef PK_IPC_BATCH_H
#define PK_IPC_BATCH_H

#include "ipc/fields.h"

/* A buffer that has to be decompressed or copied. */
typedef struct pk_ipc_piece {
    pk_codec codec;
    pk_extent source;
    pk_extent target;
} pk_ipc_piece;

/* The values of a column or a dictionary. */
typedef struct pk_ipc_array {
    pk_text name;
    pk_column_type type;
    pk_chunks chunks;
    pk_ipc_piece *pieces;
    size_t piece_count;
} pk_ipc_array;

typedef struct pk_ipc_batch {
    pk_ipc_input *input;
    const pk_allocator *allocator;
    /* Each array gets a block of bytes of its own, which its pieces fill. Otherwise it lies in the input. */
    bool makes_pieces;
    int64_t version;
    pk_codec codec;
    size_t length;
    pk_extent body;
    pk_flat_vector nodes;
    pk_flat_vector buffers;
    pk_flat_vector variadic_counts;
    pk_ipc_share taken;
    size_t bytes_taken;
} pk_ipc_batch;

/* The caller has set the first three members. `table` is a RecordBatch. */
bool pk_start_batch(pk_ipc_batch *batch, const pk_ipc_message *message, pk_flat_table table);

bool pk_skip_fields(pk_ipc_batch *batch, pk_ipc_share share);

/* Adds a chunk to the array, unless the batch is empty. `entries` are those that its indexes may name. */
bool pk_take_field(pk_ipc_batch *batch, pk_ipc_array *array, pk_extent entries);

bool pk_require_all_taken(pk_ipc_batch *batch);

#endif
