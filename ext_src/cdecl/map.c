#include "cdecl/map.h"

#define FIRST_CAPACITY 8

struct pk_map_entry {
    pk_slice key;
    void *value;
};

/* After a single multiplication, a flipped top bit could be cancelled by the next word under any seed. */
static uint64_t mix(uint64_t state, uint64_t word)
{
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    state = (state ^ word) * golden_ratio;
    state = (state ^ state >> 32) * golden_ratio;
    return state ^ state >> 32;
}

/* The table's address seeds the hash, so that no source can be written to make its names collide. */
static size_t hash(const pk_map *map, pk_slice key)
{
    uint64_t state = mix((uintptr_t)map->entries, key.length);
    uint64_t word = 0;
    if (key.length < sizeof(word)) {
        for (size_t i = 0; i < key.length; i++) {
            word = word << 8 | (unsigned char)key.start[i];
        }
        return mix(state, word);
    }
    size_t last = key.length - sizeof(word);
    for (size_t i = 0; i < last; i += sizeof(word)) {
        memcpy(&word, key.start + i, sizeof(word));
        state = mix(state, word);
    }
    /* The last word may overlap the one before it. */
    memcpy(&word, key.start + last, sizeof(word));
    return mix(state, word);
}

/* The entry that holds the key, or the free one where it belongs. */
static pk_map_entry *entry_for(const pk_map *map, pk_slice key)
{
    for (size_t index = hash(map, key);; index++) {
        pk_map_entry *entry = &map->entries[index & (map->capacity - 1)];
        if (entry->value == NULL || pk_slices_equal(entry->key, key)) {
            return entry;
        }
    }
}

static bool grow(pk_context *context, pk_map *map)
{
    pk_map grown = {.capacity = map->capacity == 0 ? FIRST_CAPACITY : map->capacity * 2, .count = map->count};
    grown.entries = pk_allocate_scratch(context, grown.capacity, sizeof(pk_map_entry));
    if (grown.entries == NULL) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].value != NULL) {
            *entry_for(&grown, map->entries[i].key) = map->entries[i];
        }
    }
    *map = grown;
    return true;
}

bool pk_map_reserve_kept(pk_context *context, pk_map *map, size_t count)
{
    while (count > map->capacity / 4 * 3) {
        map->capacity = map->capacity == 0 ? 4 : map->capacity * 2;
    }
    map->entries = pk_allocate_kept(context, map->capacity, sizeof(pk_map_entry));
    return map->entries != NULL;
}

void *pk_map_find(const pk_map *map, pk_slice key)
{
    return map->count == 0 ? NULL : entry_for(map, key)->value;
}

bool pk_map_add(pk_context *context, pk_map *map, pk_slice key, void *value)
{
    if (map->count >= map->capacity / 4 * 3 && !grow(context, map)) {
        return false;
    }
    *entry_for(map, key) = (pk_map_entry){key, value};
    map->count++;
    return true;
}
