#include "core/arena.h"

#include <string.h>

#include "core/size.h"

/* Blocks start small, because most schemas hold one short struct. */
#define FIRST_BLOCK_SIZE ((size_t)1 << 10)
#define LARGEST_BLOCK_SIZE ((size_t)1 << 16)

struct pk_arena_block {
    pk_arena_block *previous;
    size_t capacity;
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
    bool reuses = arena->spare != NULL && capacity == LARGEST_BLOCK_SIZE;
    pk_arena_block *block =
        reuses ? arena->spare : arena->allocator->reallocate(NULL, sizeof(*block) + capacity);
    if (block == NULL) {
        return false;
    }
    arena->spare = reuses ? block->previous : arena->spare;
    block->capacity = capacity;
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

void pk_arena_empty(pk_arena *arena, size_t most)
{
    pk_arena_block *lists[] = {arena->newest, arena->spare};
    *arena = (pk_arena){.allocator = arena->allocator};
    for (size_t i = 0; i < 2; i++) {
        while (lists[i] != NULL) {
            pk_arena_block *block = lists[i];
            lists[i] = block->previous;
            if (block->capacity == LARGEST_BLOCK_SIZE && most >= LARGEST_BLOCK_SIZE) {
                most -= LARGEST_BLOCK_SIZE;
                block->previous = arena->spare;
                arena->spare = block;
            } else {
                arena->allocator->release(block);
            }
        }
    }
}

void pk_arena_release(pk_arena *arena)
{
    pk_arena_empty(arena, 0);
}
