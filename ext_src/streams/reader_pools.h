/*
 * The windows and Structs that a Reader has handed to machine code, and may hand out again. Making an object
 * costs more than reading a short message, so one that the program has let go of is pointed at the next.
 */
#ifndef PK_STREAMS_READER_POOLS_H
#define PK_STREAMS_READER_POOLS_H

#include "engine/compat.h"

/* The calls in a function take these in turn. */
#define PK_POOLS_PER_KIND 4

typedef enum pk_pool_kind {
    PK_POOL_OF_WINDOWS,
    PK_POOL_OF_STRUCTS,
    PK_POOL_KINDS,
} pk_pool_kind;

/*
 * The older of a pair comes first. It takes two: in `$r = $feed->frame(…)`, the variable still holds the
 * previous one. An empty place has a dummy with a count of 0, so that machine code need not test for NULL.
 */
typedef struct pk_reader_pools {
    zend_object *objects[PK_POOL_KINDS * PK_POOLS_PER_KIND * 2];
} pk_reader_pools;

PK_INLINE size_t pk_place_of_pair(pk_pool_kind kind, size_t call_number)
{
    return 2 * ((size_t)kind * PK_POOLS_PER_KIND + call_number % PK_POOLS_PER_KIND);
}

/* All empty, and never written. Every Reader starts with it. */
extern pk_reader_pools pk_empty_pools;

PK_INLINE bool pk_is_dummy(const zend_object *pooled)
{
    return pooled->ce == NULL;
}

void pk_start_reader_pools(void);
void pk_reader_pools_free(pk_reader_pools *pools);

#endif
