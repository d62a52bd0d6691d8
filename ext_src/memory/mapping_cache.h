/* Counted mappings. Read-only ones are kept across requests, in a bounded cache of each thread. */
#ifndef PK_MEMORY_MAPPING_CACHE_H
#define PK_MEMORY_MAPPING_CACHE_H

#include "engine/compat.h"

#include "core/file.h"

typedef struct pk_shared_mapping {
    pk_mapping mapping;
    size_t references;
    bool is_writable;
    /* The size, or where the first page starts that was found gone. */
    size_t intact_size;
    /* Of an archive: the offsets of the members whose checksums were right, as keys. */
    HashTable sound_members;
    /* Absolute, but with its links; empty for memory with no file. */
    char path[];
} pk_shared_mapping;

typedef struct pk_mapping_cache pk_mapping_cache;

/* Both return one reference, or NULL after throwing. */
pk_shared_mapping *pk_map_file(const zend_string *path, bool writable);
pk_shared_mapping *pk_map_shared_memory(size_t size);

void pk_shared_mapping_release(pk_shared_mapping *shared);

/* Whether mapping the path again would give another file, or another size. */
bool pk_shared_mapping_is_stale(const pk_shared_mapping *shared);

/* Accepts NULL. */
void pk_mapping_cache_free(pk_mapping_cache *cache);

#endif
