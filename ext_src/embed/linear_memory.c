#include "embed/linear_memory.h"

#include "embed/trap.h"
#include "engine/allocate.h"
#include "engine/globals.h"
#include "views/factory.h"

typedef struct pk_linear_memory {
    pk_lender lender;
    pk_wasm_memory memory;
    /* The Buffer that follows its growth. This is only compared, as windows may outlive it. */
    const zend_object *buffer;
    /* A block of PHP's that is as large and is never touched, so that PHP counts the pages without having
     * them. */
    void *ballast;
    size_t ballast_size;
    struct pk_linear_memory *next;
    struct pk_linear_memory **link;
} pk_linear_memory;

static void close_memory(pk_lender *lender)
{
    pk_linear_memory *linear = (pk_linear_memory *)lender;
    *linear->link = linear->next;
    if (linear->next) {
        linear->next->link = linear->link;
    }
    pk_wasm_memory_close(&linear->memory);
    if (linear->ballast) {
        efree(linear->ballast);
    }
    efree(linear);
}

void pk_close_leftover_memories(void)
{
    while (PACKED_G(linear_memories)) {
        close_memory(&PACKED_G(linear_memories)->lender);
    }
}

/* PHP maps each large block by itself, so those grow in steps. */
static size_t ballast_for(size_t size)
{
    return size < ZEND_MM_CHUNK_SIZE / 2 ? size : ZEND_MM_ALIGNED_SIZE_EX(size, ZEND_MM_CHUNK_SIZE);
}

static void weigh(pk_linear_memory *linear)
{
    size_t size = ballast_for(linear->memory.size);
    if (size == linear->ballast_size) {
        return;
    }
    if (linear->ballast) {
        efree(linear->ballast);
        linear->ballast = NULL;
    }
    linear->ballast = pk_allocate(size, 1);
    linear->ballast_size = size;
}

void pk_collect_memories(void)
{
    if (gc_enabled()) {
        gc_collect_cycles();
    }
}

static bool fits_memory_limit(size_t size)
{
    if (!pk_fits_memory_limit(size)) {
        pk_collect_memories();
    }
    return pk_fits_memory_limit(size);
}

zend_object *pk_linear_memory_new(pk_wasm_limits limits, size_t most_bytes)
{
    size_t size = (size_t)limits.least * PK_WASM_PAGE_SIZE;
    const char *obstacle = size > most_bytes                       ? "maxMemory"
                           : !fits_memory_limit(ballast_for(size)) ? "memory_limit"
                                                                   : NULL;
    pk_linear_memory *linear = ecalloc(1, sizeof(pk_linear_memory));
    if (obstacle || !pk_wasm_memory_open(&linear->memory, limits, most_bytes / PK_WASM_PAGE_SIZE)) {
        efree(linear);
        pk_throw_trap(PK_WASM_TRAP_OUT_OF_MEMORY, 0,
                      "The module starts with %zu bytes of memory, which %s does not allow", size,
                      obstacle ? obstacle : "the system, asked to reserve maxMemory,");
        return NULL;
    }
    linear->lender.take_back = close_memory;
    linear->link = &PACKED_G(linear_memories);
    linear->next = *linear->link;
    if (linear->next) {
        linear->next->link = &linear->next;
    }
    *linear->link = linear;
    weigh(linear);
    zend_object *buffer =
        pk_buffer_new(pk_storage_lend(&linear->lender, linear->memory.bytes, size), 0, size);
    linear->buffer = buffer;
    return buffer;
}

static pk_linear_memory *linear_of(const pk_view *view)
{
    return (pk_linear_memory *)view->span.storage->lender;
}

pk_wasm_memory *pk_linear_memory_of(zend_object *object)
{
    const pk_view *view = object->ce == pk_buffer_ce ? pk_view_of(object) : NULL;
    bool is_whole = view && view->span.storage->kind == PK_STORAGE_LENT &&
                    linear_of(view)->buffer == object && view->span.count == linear_of(view)->memory.size;
    return is_whole ? &linear_of(view)->memory : NULL;
}

bool pk_linear_memory_grow(zend_object *buffer, uint32_t pages)
{
    pk_view *view = pk_view_of(buffer);
    pk_linear_memory *linear = linear_of(view);
    size_t more = ballast_for(linear->memory.size + (size_t)pages * PK_WASM_PAGE_SIZE) - linear->ballast_size;
    /* A small block does not give its chunk back. */
    more += more != 0 && linear->ballast_size < ZEND_MM_CHUNK_SIZE ? linear->ballast_size : 0;
    if ((more != 0 && !pk_fits_memory_limit(more)) || !pk_wasm_memory_grow(&linear->memory, pages)) {
        return false;
    }
    view->span.count = linear->memory.size;
    pk_storage_lend_more(view->span.storage, linear->memory.size);
    weigh(linear);
    return true;
}
