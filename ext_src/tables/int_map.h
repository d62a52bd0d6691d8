/* IntMap: ints by int, in one table with linear probing. A removal closes its gap, so there are no
 * tombstones. */
#ifndef PK_TABLES_INT_MAP_H
#define PK_TABLES_INT_MAP_H

#include "memory/storage.h"
#include "objects/iterator.h"

#define PK_INT_MAP_MIXER 0x9e3779b97f4a7c15U
#define PK_MAX_INT_MAP_CAPACITY (PK_MAX_SIZE / 64)

typedef struct pk_int_slot {
    /* The key XOR the map's seed, or 0 if the slot is empty. No key of the map equals its seed. */
    uint64_t code;
    int64_t value;
} pk_int_slot;

typedef struct pk_int_map {
    /* Never NULL. There are 2^(64 - shift), and some are always empty. */
    pk_int_slot *slots;
    size_t shift;
    uint64_t seed;
    uint64_t multiplier;
    size_t count;
    /* Holds the slots, unless the map has never had a key. */
    pk_storage *block;
    /* The capacity that was asked for. */
    size_t least_capacity;
    /* Loops start near the last removal, so that taking the first key again and again stays quick. */
    size_t origin;
    /* How far insertions have lately probed beyond the usual. */
    size_t excess_probes;
    /* The loops that walk the slots themselves. */
    struct pk_int_map_iterator *iterators;
    zend_object std;
} pk_int_map;

extern zend_class_entry *pk_int_map_ce;

void pk_register_int_map(void);

PK_INLINE pk_int_map *pk_int_map_of(zend_object *object)
{
    return (pk_int_map *)((char *)object - offsetof(pk_int_map, std));
}

PK_INLINE size_t pk_int_map_mask(const pk_int_map *map)
{
    return UINT64_MAX >> map->shift;
}

PK_INLINE int64_t pk_key_in_slot(const pk_int_map *map, const pk_int_slot *slot)
{
    return (int64_t)(slot->code ^ map->seed);
}

/* Makes it empty, with no memory. The object must be zeros, or a map. */
void pk_int_map_reset(pk_int_map *map);

/* Makes room for so many keys. */
void pk_int_map_reserve(pk_int_map *map, size_t capacity);

/* Gives memory back if most slots are empty, unless a loop is walking them. */
void pk_int_map_shrink(pk_int_map *map);

/* The first two give a slot that is good until a key is added or removed. None of them throws. */
pk_int_slot *pk_int_map_find(zend_object *object, int64_t key);  /* or NULL */
pk_int_slot *pk_int_map_place(zend_object *object, int64_t key); /* adds a missing key, with 0 */
void pk_int_map_remove(zend_object *object, int64_t key);

/*
 * A walk goes down through the slots, and round, from an empty one. Closing a gap moves keys only down, and
 * never past an empty slot, so removing a key that a walk has passed does not disturb it.
 */
typedef struct pk_slot_walk {
    size_t start;
    size_t steps;
} pk_slot_walk;

pk_slot_walk pk_start_walk(const pk_int_map *map);

/* NULL at the end. */
PK_INLINE const pk_int_slot *pk_next_slot(const pk_int_map *map, pk_slot_walk *walk)
{
    while (walk->steps < pk_int_map_mask(map)) {
        const pk_int_slot *slot = &map->slots[(walk->start - ++walk->steps) & pk_int_map_mask(map)];
        if (slot->code != 0) {
            return slot;
        }
    }
    return NULL;
}

/* The array is empty after throwing. */
HashTable *pk_int_map_to_array(const pk_int_map *map, size_t most);

/* int_map_iterator.c. A loop visits the keys that were there at its start, unless they have gone since. */
extern const zend_object_iterator_funcs pk_int_map_iterator_functions;
zend_object_iterator *pk_get_int_map_iterator(zend_class_entry *class_entry, zval *object, int by_reference);

/* The key, as `code`, and the value for this round of a loop; NULL at the end. Asking again changes nothing.
 */
const pk_int_slot *pk_int_map_round(zend_object_iterator *base, size_t position);

/* Call it before keys move. Loops that have not passed `slot`, or all for SIZE_MAX, list their further keys.
 */
void pk_warn_iterators(pk_int_map *map, size_t slot);

#endif
