/* The slots of an IntMap. */
#include "tables/int_map.h"

#include "ext/random/php_random.h"

#include "engine/allocate.h"
#include "engine/lists.h"

#define SMALLEST_SHIFT_OF_A_BLOCK 61
/* A table that is three quarters full takes 8.5 on average. */
#define USUAL_PROBES 24
#define TOLERATED_EXCESS 1024

/* Never written. */
static pk_int_slot no_slots[2];

/* compile/translate/int_maps.c does the same. The last step is multiply-shift hashing, which is universal. */
PK_INLINE size_t home_of(const pk_int_map *map, uint64_t code)
{
    uint64_t mixed = code * PK_INT_MAP_MIXER;
    return (mixed ^ mixed >> 32) * map->multiplier >> map->shift;
}

/* The slot with this code, or the empty one that it would take. */
PK_INLINE size_t search(const pk_int_map *map, uint64_t code, size_t index)
{
    while (map->slots[index].code != code && map->slots[index].code != 0) {
        index = (index + 1) & pk_int_map_mask(map);
    }
    return index;
}

static size_t capacity_for(size_t shift)
{
    return ((UINT64_MAX >> shift) + 1) / 4 * 3;
}

static size_t shift_for(size_t capacity)
{
    size_t shift = SMALLEST_SHIFT_OF_A_BLOCK;
    while (capacity_for(shift) < capacity) {
        shift--;
    }
    return shift;
}

void pk_int_map_reset(pk_int_map *map)
{
    pk_warn_iterators(map, SIZE_MAX);
    if (map->block) {
        pk_storage_release(map->block);
    }
    map->block = NULL;
    map->slots = no_slots;
    map->shift = 63;
    map->count = map->origin = 0;
}

static void choose_hash(pk_int_map *map)
{
    /* Should the system have no random bytes, the map is only predictable. */
    uint64_t random[2] = {1, PK_INT_MAP_MIXER};
    (void)php_random_bytes_silent(random, sizeof(random));
    map->seed += random[0];
    map->multiplier = random[1] | 1;
}

/* Returns false if a key equals the seed. */
static bool move_keys(pk_int_map *map, const pk_int_map *old)
{
    for (size_t i = 0; i <= pk_int_map_mask(old); i++) {
        uint64_t code = old->slots[i].code ^ old->seed ^ map->seed;
        if (old->slots[i].code == 0) {
            continue;
        }
        if (code == 0) {
            return false;
        }
        map->slots[search(map, code, home_of(map, code))] = (pk_int_slot){code, old->slots[i].value};
    }
    return true;
}

/* With the same hash, keys keep their order, so growing reads and writes memory straight through. */
static void rebuild(pk_int_map *map, size_t shift, bool keeps_hash)
{
    pk_warn_iterators(map, SIZE_MAX);
    /* Not a copy of the whole struct: an object without properties is allocated shorter than that. */
    const pk_int_map old = {.slots = map->slots, .shift = map->shift, .seed = map->seed, .block = map->block};
    map->block = pk_storage_allocate(((UINT64_MAX >> shift) + 1) * sizeof(pk_int_slot));
    map->slots = (pk_int_slot *)map->block->bytes;
    map->shift = shift;
    map->origin = map->excess_probes = 0;
    do {
        memset(map->slots, 0, map->block->size);
        if (!keeps_hash || !old.block) {
            choose_hash(map);
        }
    } while (!move_keys(map, &old));
    if (old.block) {
        pk_storage_release(old.block);
    }
}

void pk_int_map_reserve(pk_int_map *map, size_t capacity)
{
    if (capacity > capacity_for(map->shift)) {
        rebuild(map, shift_for(capacity), true);
    }
}

pk_int_slot *pk_int_map_find(zend_object *object, int64_t key)
{
    const pk_int_map *map = pk_int_map_of(object);
    uint64_t code = (uint64_t)key ^ map->seed;
    pk_int_slot *slot = &map->slots[search(map, code, home_of(map, code))];
    return slot->code != 0 ? slot : NULL;
}

/* Keys crowd if they come or go in the order of the slots, as when a loop evicts the first ones. */
static bool is_crowded(pk_int_map *map, size_t probes)
{
    map->excess_probes = MAX(map->excess_probes + probes, USUAL_PROBES) - USUAL_PROBES;
    return map->excess_probes > pk_int_map_mask(map) + TOLERATED_EXCESS;
}

pk_int_slot *pk_int_map_place(zend_object *object, int64_t key)
{
    pk_int_map *map = pk_int_map_of(object);
    for (;;) {
        uint64_t code = (uint64_t)key ^ map->seed;
        size_t home = home_of(map, code);
        size_t index = search(map, code, home);
        if (map->slots[index].code != 0) {
            return &map->slots[index];
        }
        if (PK_UNLIKELY(map->count == capacity_for(map->shift))) {
            rebuild(map, shift_for(MAX(map->count + 1, map->least_capacity)), true);
        } else if (PK_UNLIKELY(code == 0 || is_crowded(map, (index - home) & pk_int_map_mask(map)))) {
            rebuild(map, map->shift, false);
        } else {
            if (PK_UNLIKELY(map->iterators)) {
                pk_warn_iterators(map, SIZE_MAX);
            }
            map->count++;
            map->slots[index] = (pk_int_slot){code, 0};
            return &map->slots[index];
        }
    }
}

void pk_int_map_remove(zend_object *object, int64_t key)
{
    pk_int_map *map = pk_int_map_of(object);
    const pk_int_slot *found = pk_int_map_find(object, key);
    if (!found) {
        return;
    }
    size_t mask = pk_int_map_mask(map);
    size_t gap = (size_t)(found - map->slots);
    if (PK_UNLIKELY(map->iterators)) {
        pk_warn_iterators(map, gap);
    }
    for (size_t next = (gap + 1) & mask; map->slots[next].code != 0; next = (next + 1) & mask) {
        if (((next - home_of(map, map->slots[next].code)) & mask) >= ((next - gap) & mask)) {
            map->slots[gap] = map->slots[next];
            gap = next;
        }
    }
    map->slots[gap].code = 0;
    map->origin = gap;
    map->count--;
    pk_int_map_shrink(map);
}

void pk_int_map_shrink(pk_int_map *map)
{
    size_t wanted = MAX(2 * map->count, map->least_capacity);
    if (PK_UNLIKELY(map->count < pk_int_map_mask(map) / 16) && !map->iterators &&
        shift_for(wanted) > map->shift) {
        rebuild(map, shift_for(wanted), false);
    }
}

pk_slot_walk pk_start_walk(const pk_int_map *map)
{
    return (pk_slot_walk){search(map, 0, map->origin), 0};
}

HashTable *pk_int_map_to_array(const pk_int_map *map, size_t most)
{
    size_t count = MIN(map->count, most);
    if (!pk_require_list_size(count)) {
        return zend_new_array(0);
    }
    HashTable *array = pk_array_allocate((uint32_t)count, false);
    pk_slot_walk walk = pk_start_walk(map);
    for (size_t i = 0; i < count; i++) {
        const pk_int_slot *slot = pk_next_slot(map, &walk);
        zval value;
        ZVAL_LONG(&value, slot->value);
        zend_hash_index_add_new(array, (zend_ulong)pk_key_in_slot(map, slot), &value);
    }
    return array;
}
