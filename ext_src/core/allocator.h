/* How the engine-free code gets memory. */
#ifndef PK_CORE_ALLOCATOR_H
#define PK_CORE_ALLOCATOR_H

#include <stddef.h>

typedef struct pk_allocator {
    /* As realloc(): a NULL block allocates, and NULL means that memory ran out. */
    void *(*reallocate)(void *block, size_t size);
    /* As free(): accepts NULL. */
    void (*release)(void *block);
} pk_allocator;

#endif
