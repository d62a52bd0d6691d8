/* A module's memory as a Buffer. Its pages count against memory_limit. */
#ifndef PK_EMBED_LINEAR_MEMORY_H
#define PK_EMBED_LINEAR_MEMORY_H

#include "engine/compat.h"

#include "wasm/memory.h"

/* Returns a Buffer, or NULL after throwing a Trap. */
zend_object *pk_linear_memory_new(pk_wasm_limits limits, size_t most_bytes);

/* NULL unless the object came from pk_linear_memory_new(). */
pk_wasm_memory *pk_linear_memory_of(zend_object *object);

bool pk_linear_memory_grow(zend_object *buffer, uint32_t pages);

/* Instances whose imports refer to them wait for the cycle collector, which does not know their size. */
void pk_collect_memories(void);

/* Unmaps what a fatal error left behind, after the request's objects were freed. */
void pk_close_leftover_memories(void);

#endif
