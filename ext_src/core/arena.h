/* Memory that is handed out piece by piece and freed all at once. */
#ifndef PK_CORE_ARENA_H
#define PK_CORE_ARENA_H

#include "core/allocator.h"

typedef struct pk_arena_block pk_arena_block;

/* An empty arena is all zeros but for its allocator. */
typedef struct pk_arena {
    const pk_allocator *allocator;
    pk_arena_block *newest;
    size_t used;
    size_t capacity;
    size_t total; /* of all blocks */
    /* Blocks that pk_arena_empty() has kept. */
    pk_arena_block *spare;
} pk_arena;

/* Returns zeroed room for `count` items, aligned to 8 bytes, or NULL if memory ran out. */
void *pk_arena_allocate(pk_arena *arena, size_t count, size_t item_size);

/* Frees every piece, and leaves the arena empty. */
void pk_arena_release(pk_arena *arena);

/* The same, but keeps blocks of up to `most` bytes in all for the next pieces. Fresh memory is slow to touch.
 */
void pk_arena_empty(pk_arena *arena, size_t most);

#endif
