#include "wasm/memory.h"

#ifdef _WIN32

/* There is no machine code here either. */
bool pk_wasm_memory_open(pk_wasm_memory *memory, pk_wasm_limits limits, size_t most_pages)
{
    return false;
}

void pk_wasm_memory_close(pk_wasm_memory *memory)
{
}

bool pk_wasm_memory_grow(pk_wasm_memory *memory, uint32_t pages)
{
    return false;
}

#else

#include <string.h>
#include <sys/mman.h>

/* It holds the limits. No system's pages are larger, so the memory starts on one. */
#define HEADER_SIZE PK_WASM_PAGE_SIZE

static bool set_size(pk_wasm_memory *memory, size_t size)
{
    if (size > memory->reserved ||
        mprotect(memory->bytes - HEADER_SIZE, HEADER_SIZE + size, PROT_READ | PROT_WRITE) != 0) {
        return false;
    }
    memory->size = size;
    for (uint32_t extent = 0; extent < PK_WASM_LIMIT_COUNT; extent++) {
        int64_t limit = (int64_t)size - extent;
        memcpy(memory->bytes + pk_wasm_limit_offset(extent), &limit, sizeof(limit));
    }
    return true;
}

bool pk_wasm_memory_open(pk_wasm_memory *memory, pk_wasm_limits limits, size_t most_pages)
{
    most_pages = most_pages < limits.most ? most_pages : limits.most;
    most_pages = most_pages < PK_WASM_MAX_USABLE_PAGES ? most_pages : PK_WASM_MAX_USABLE_PAGES;
    size_t reserved = most_pages * PK_WASM_PAGE_SIZE;
    uint8_t *start = mmap(NULL, HEADER_SIZE + reserved, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        return false;
    }
    *memory = (pk_wasm_memory){start + HEADER_SIZE, 0, reserved, limits};
    if (!set_size(memory, (size_t)limits.least * PK_WASM_PAGE_SIZE)) {
        pk_wasm_memory_close(memory);
        return false;
    }
    return true;
}

void pk_wasm_memory_close(pk_wasm_memory *memory)
{
    munmap(memory->bytes - HEADER_SIZE, HEADER_SIZE + memory->reserved);
}

bool pk_wasm_memory_grow(pk_wasm_memory *memory, uint32_t pages)
{
    return pages == 0 || set_size(memory, memory->size + (size_t)pages * PK_WASM_PAGE_SIZE);
}

#endif
