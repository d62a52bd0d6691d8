/* Finds the schema and the batches of an Arrow file or stream. */
#ifndef PK_IPC_MESSAGES_H
#define PK_IPC_MESSAGES_H

#include "ipc/chunks.h"
#include "ipc/flatbuffer.h"

#define PK_IPC_FAULT_SIZE 512
#define PK_IPC_NO_MEMORY "its columns and batches are too many for the memory that is left"

typedef struct pk_ipc_input {
    pk_text bytes;
    /* The first fault, as the end of a sentence; or empty. */
    char fault[PK_IPC_FAULT_SIZE];
    bool has_damaged_metadata;
    bool is_file;
    pk_flat_table schema;
    /* Of a file. Its dictionaries all come first. */
    pk_flat_vector dictionary_blocks;
    pk_flat_vector batch_blocks;
    /* The number of the next block, or the offset of a stream's next message. */
    size_t next;
    /* The sum of the messages' sizes. It passes the size of the input only if some overlap. */
    size_t bytes_read;
} pk_ipc_input;

typedef struct pk_ipc_message {
    int64_t version;
    int64_t kind;
    pk_flat_table header;
    pk_extent body;
} pk_ipc_message;

/* Notes a fault, unless there was one before. Returns false. */
PK_COLD bool pk_ipc_refuse(pk_ipc_input *input, const char *format, ...) PK_PRINTF(2, 3);

/* Whether there was no fault so far, in the metadata or elsewhere. */
bool pk_ipc_is_sound(pk_ipc_input *input);

/* Finds the schema. `input` must not move afterwards. */
bool pk_ipc_start(pk_ipc_input *input, pk_text bytes);

/* Returns false at the end, or after a fault. */
bool pk_ipc_next_batch(pk_ipc_input *input, pk_ipc_message *message);

#endif
