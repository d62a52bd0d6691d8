/* Storage whose bytes are a mapping. Each thread lists all such storage, to trace a fault to its file. */
#ifndef PK_MEMORY_MAPPED_STORAGE_H
#define PK_MEMORY_MAPPED_STORAGE_H

#include "memory/mapping_cache.h"
#include "memory/storage.h"

/* Takes over one reference to the mapping. Passes NULL on. */
pk_storage *pk_storage_of_mapping(pk_shared_mapping *shared);

/* Lets go of the mapping, and of nothing else. */
void pk_storage_unmap(pk_storage *storage);

/* Lets go of the mappings that a fatal error left behind, after the request's objects were freed. */
void pk_unmap_leftovers(void);

/* The mapping of this thread that has this address, or NULL. */
pk_shared_mapping *pk_mapping_at(const void *address);

/* Makes all storage of a mapping end at `size`. */
void pk_mapping_cut(pk_shared_mapping *shared, size_t size);

PK_COLD void pk_throw_pages_gone(const pk_shared_mapping *shared);

#endif
