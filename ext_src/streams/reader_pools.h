/* The windows and Structs that a Reader has handed to machine code, and may hand out again. */
#ifndef PK_STREAMS_READER_POOLS_H
#define PK_STREAMS_READER_POOLS_H

#include "views/pool.h"

/* The calls in a function take these in turn. */
#define PK_POOLS_PER_KIND 4

typedef enum pk_pool_kind {
    PK_POOL_OF_WINDOWS,
    PK_POOL_OF_STRUCTS,
    PK_POOL_KINDS,
} pk_pool_kind;

#define PK_READER_POOL_COUNT ((size_t)PK_POOL_KINDS * PK_POOLS_PER_KIND)

PK_INLINE size_t pk_reader_pool_index(pk_pool_kind kind, size_t call_number)
{
    return (size_t)kind * PK_POOLS_PER_KIND + call_number % PK_POOLS_PER_KIND;
}

/* Never written after start-up. Every Reader starts with these. */
extern pk_pool pk_empty_pools[PK_READER_POOL_COUNT];

void pk_start_reader_pools(void);
void pk_reader_pools_free(pk_pool *pools);

#endif
