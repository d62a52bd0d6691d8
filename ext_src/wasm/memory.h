/*
 * A linear memory. Its addresses are reserved once, so it never moves. Below its first byte lie its limits,
 * so that checking an access takes one comparison and no register: see pk_wasm_limit_offset().
 */
#ifndef PK_WASM_MEMORY_H
#define PK_WASM_MEMORY_H

#include "wasm/module.h"

#define PK_WASM_LIMIT_COUNT 512

/* One less than the standard allows. A valid address plus less than a page then never wraps around. */
#define PK_WASM_MAX_USABLE_PAGES (PK_WASM_MAX_PAGES - 1)

typedef struct pk_wasm_memory {
    uint8_t *bytes;
    size_t size;
    size_t reserved;
    pk_wasm_limits limits; /* as declared */
} pk_wasm_memory;

/* Where from `bytes` the signed word lies that holds `size - extent`, for an extent below the count. */
PK_INLINE int32_t pk_wasm_limit_offset(uint32_t extent)
{
    return -8 * ((int32_t)extent + 1);
}

/* It starts with its least size, and never passes `most_pages`. Returns false if that cannot be had. */
bool pk_wasm_memory_open(pk_wasm_memory *memory, pk_wasm_limits limits, size_t most_pages);
void pk_wasm_memory_close(pk_wasm_memory *memory);

/* Returns false, and changes nothing, if there is no room. */
bool pk_wasm_memory_grow(pk_wasm_memory *memory, uint32_t pages);

#endif
