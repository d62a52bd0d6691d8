#include "core/arena.h"

#include <string.h>

#include "core/size.h"

/* Blocks start small, because most schemas hold one short struct. */
#define FIRST_BLOCK_SIZE ((size_t)1 << 10)
#define LARGEST_BLOCK_SIZE ((size_t)1 << 16)

struct pk_arena_block {
    pk_arena_block *previous;
    _Alignas(uint64_t) unsigned char bytes[];
};

static bool add_block(pk_arena *arena, size_t needed)
{
    size_t capacity = arena->newest == NULL ? FIRST_BLOCK_SIZE : arena->capacity * 2;
    if (capacity > LARGEST_BLOCK_SIZE) {
        capacity = LARGEST_BLOCK_SIZE;
    }
    if (capacity < needed) {
        capacity = needed;
    }
    pk_arena_block *block = arena->allocator->reallocate(NULL, sizeof(*block) + capacity);
    if (block == NULL) {
        return false;
    }
    block->previous = arena->newest;
    arena->newest = block;
    arena->used = 0;
    arena->capacity = capacity;
    arena->total += sizeof(*block) + capacity;
    return true;
}

void *pk_arena_allocate(pk_arena *arena, size_t count, size_t item_size)
{
    size_t size;
    if (!pk_size_multiply(count, item_size, &size)) {
        return NULL;
    }
    size = (size + sizeof(uint64_t) - 1) & ~(sizeof(uint64_t) - 1);
    if ((arena->newest == NULL || size > arena->capacity - arena->used) && !add_block(arena, size)) {
        return NULL;
    }
    void *piece = arena->newest->bytes + arena->used;
    arena->used += size;
    return memset(piece, 0, size);
}

void pk_arena_release(pk_arena *arena)
{
    while (arena->newest != NULL) {
        pk_arena_block *block = arena->newest;
        arena->newest = block->previous;
        arena->allocator->release(block);
    }
    arena->used = 0;
    arena->capacity = 0;
    arena->total = 0;
}
