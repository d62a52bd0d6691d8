/* Reading FlatBuffers, in which Arrow writes its metadata. No offset is trusted. */
#ifndef PK_IPC_FLATBUFFER_H
#define PK_IPC_FLATBUFFER_H

#include "core/string_table.h"

/* A read outside `bytes` gives 0 and sets `*is_damaged`, so a caller checks once, after many reads. */
typedef struct pk_flat_table {
    pk_text bytes;
    bool *is_damaged;
    /* 0 if the table is absent. All its fields are then absent too. */
    size_t position;
} pk_flat_table;

typedef struct pk_flat_vector {
    /* Its position is that of the first element. */
    pk_flat_table start;
    size_t count;
    size_t element_size;
} pk_flat_vector;

#define PK_FLAT_OFFSET_SIZE 4

pk_flat_table pk_flat_root(pk_text bytes, bool *is_damaged);

/* A signed field of 1 to 8 bytes. */
int64_t pk_flat_number(pk_flat_table table, size_t field, size_t width, int64_t if_absent);
pk_flat_table pk_flat_child(pk_flat_table table, size_t field);
pk_flat_vector pk_flat_list(pk_flat_table table, size_t field, size_t element_size);
pk_text pk_flat_text(pk_flat_table table, size_t field);

pk_flat_table pk_flat_table_at(pk_flat_vector tables, size_t index);

/* The 8 bytes at `offset` in an element. An index past the end counts as damage. */
uint64_t pk_flat_word_at(pk_flat_vector structs, size_t index, size_t offset);

#endif
