/* Writes columns as an Arrow file or stream of one batch. It allocates nothing. */
#ifndef PK_IPC_WRITE_H
#define PK_IPC_WRITE_H

#include "ipc/encode.h"

typedef struct pk_ipc_output_column {
    pk_text name;
    pk_column_type type;
    pk_array_plan values;
    /* If the type is a dictionary. */
    pk_array_plan dictionary;
} pk_ipc_output_column;

typedef struct pk_ipc_output {
    /* All of one length. */
    const pk_ipc_output_column *columns;
    size_t column_count;
    bool is_file;
    /* pk_ipc_measure() sets these two: of everything, and of the room that the metadata of a message needs.
     */
    size_t size;
    size_t scratch_size;
} pk_ipc_output;

/* Returns false if it is too large. */
bool pk_ipc_measure(pk_ipc_output *output);

/* Returns false as pk_encode_array() does. What the sink holds at the end is not flushed. */
bool pk_ipc_write(const pk_ipc_output *output, uint8_t *scratch, pk_sink *sink);

#endif
