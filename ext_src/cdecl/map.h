/* A hash table from byte strings to pointers, in scratch memory. */
#ifndef PK_CDECL_MAP_H
#define PK_CDECL_MAP_H

#include "cdecl/context.h"

typedef struct pk_map_entry pk_map_entry;

/* An empty map is all zeros. */
typedef struct pk_map {
    pk_map_entry *entries;
    size_t capacity;
    size_t count;
} pk_map;

/* Returns the key's value, or NULL if it has none. Reports nothing. */
void *pk_map_find(const pk_map *map, pk_slice key);

/* Adds a key that is not in the map. Its bytes are not copied, and `value` is not NULL. */
bool pk_map_add(pk_context *context, pk_map *map, pk_slice key, void *value);

/* Gives an empty map room for `count` keys that lives as long as the schema. No more may be added. */
bool pk_map_reserve_kept(pk_context *context, pk_map *map, size_t count);

#endif
