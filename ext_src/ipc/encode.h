/* Lays out any rows as the buffers of one Arrow array. It allocates nothing. */
#ifndef PK_IPC_ENCODE_H
#define PK_IPC_ENCODE_H

#include "ipc/chunks.h"

#define PK_ROWS_AT_ONCE 64

/* Cells from anywhere: see chunks.h. They are read once for the plan, and once for each buffer. */
typedef struct pk_rows {
    size_t count;
    bool may_have_nulls;
    /* Gives up to PK_ROWS_AT_ONCE cells, which are good until the next call. Returns false to give up. */
    bool (*read)(struct pk_rows *rows, size_t first, size_t count, pk_text *cells);
} pk_rows;

/* Where bytes go. It has failed if they pass its capacity and there is no `flush`. */
typedef struct pk_sink {
    uint8_t *bytes;
    size_t capacity;
    /* Takes the `used` bytes, or returns false. */
    bool (*flush)(struct pk_sink *sink);
    size_t used;
    size_t flushed;
    bool has_failed;
} pk_sink;

/* NULL stands for zeros. */
void pk_sink_put(pk_sink *sink, const void *bytes, size_t size);

enum {
    PK_VALIDITY_BUFFER,
    PK_VALUE_BUFFER,
    PK_TEXT_BUFFER,
    PK_MOST_BUFFERS
};

typedef struct pk_array_plan {
    pk_rows *rows;
    pk_cell_format format;
    /* The caller sets the above, and whether `first_not_utf8` is wanted. */
    bool checks_utf8;
    size_t first_not_utf8; /* or the count of rows */
    size_t null_count;
    size_t buffer_count;
    size_t sizes[PK_MOST_BUFFERS];
    /* Its offsets cannot reach all its text, or a buffer would pass PK_MAX_SIZE. */
    bool is_too_large;
} pk_array_plan;

/* Returns false if the rows gave up. */
bool pk_plan_array(pk_array_plan *plan);

/* With the padding after each buffer. */
size_t pk_array_plan_size(const pk_array_plan *plan);

/* Each returns false if the rows gave up or have changed, or the sink failed. Nulls get zeros. */
bool pk_encode_buffer(const pk_array_plan *plan, size_t buffer, pk_sink *sink);
bool pk_encode_array(const pk_array_plan *plan, pk_sink *sink);

#endif
