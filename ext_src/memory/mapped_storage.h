/* Storage whose bytes are a mapping. Each thread lists all such storage, to trace a fault to its file. */
#ifndef PK_MEMORY_MAPPED_STORAGE_H
#define PK_MEMORY_MAPPED_STORAGE_H

#include "memory/mapping_cache.h"
#include "memory/storage.h"

/* Both return one reference, or NULL after throwing. */
pk_storage *pk_storage_map_file(const zend_string *path, bool writable);
pk_storage *pk_storage_map_shared(size_t size);

/* Whether these are two storages that map one file, so that equal offsets in them are the same byte. */
bool pk_are_aliases(const pk_storage *left, const pk_storage *right);

/* The alias that follows `previous`, or the first if that is NULL. Gives NULL after the last. */
pk_storage *pk_next_alias(const pk_storage *storage, const pk_storage *previous);

/* memmove() between any two storages, which aliases would mislead. It may stop at a lost page. */
void pk_move_bytes(const pk_storage *to, uint8_t *target, const pk_storage *from, const uint8_t *source,
                   size_t size);

/* Lets go of the mapping, and of nothing else. */
void pk_storage_unmap(pk_storage *storage);

/* Lets go of the mappings that a fatal error left behind, after the request's objects were freed. */
void pk_unmap_leftovers(void);

/* The mapping of this thread that has this address, or NULL. */
pk_shared_mapping *pk_mapping_at(const void *address);

/* Gives each storage the size that is intact of its mapping, or 0 while mappings are parked. */
void pk_set_mapped_sizes(void);

PK_COLD void pk_throw_pages_gone(const pk_shared_mapping *shared);

#endif
