/* foreach over an IntMap that may change meanwhile. */
#include "tables/int_map.h"

#include "engine/allocate.h"

typedef struct pk_int_map_iterator {
    pk_iterator counted;
    /* How many rounds it has found a key for, or found none for. */
    size_t rounds;
    bool has_ended;
    pk_int_slot found;
    pk_slot_walk walk;
    /* While it walks, it is in the map's list, and `link` is what points to it. */
    struct pk_int_map_iterator *next;
    struct pk_int_map_iterator **link;
    /* Once keys have moved: those still to come, the next one last. */
    int64_t *keys;
    size_t key_count;
} iterator;

static iterator *iterator_of(zend_object_iterator *base)
{
    return (iterator *)base;
}

static void stop_walking(iterator *loop)
{
    if (loop->link) {
        *loop->link = loop->next;
    }
    if (loop->link && loop->next) {
        loop->next->link = loop->link;
    }
    loop->link = NULL;
}

static void list_further_keys(const pk_int_map *map, iterator *loop)
{
    size_t count = 0;
    for (pk_slot_walk walk = loop->walk; pk_next_slot(map, &walk);) {
        count++;
    }
    loop->keys = pk_allocate(count + 1, sizeof(int64_t));
    loop->key_count = count;
    while (count > 0) {
        loop->keys[--count] = pk_key_in_slot(map, pk_next_slot(map, &loop->walk));
    }
    stop_walking(loop);
}

void pk_warn_iterators(pk_int_map *map, size_t slot)
{
    for (iterator *loop = map->iterators; loop; loop = loop->next) {
        if (slot == SIZE_MAX || ((loop->walk.start - slot) & pk_int_map_mask(map)) > loop->walk.steps) {
            list_further_keys(map, loop);
        }
    }
}

static void start_walking(pk_int_map *map, iterator *loop)
{
    loop->walk = pk_start_walk(map);
    loop->next = map->iterators;
    loop->link = &map->iterators;
    if (loop->next) {
        loop->next->link = &loop->next;
    }
    map->iterators = loop;
}

static void advance(pk_int_map *map, iterator *loop)
{
    loop->rounds++;
    const pk_int_slot *slot = loop->link ? pk_next_slot(map, &loop->walk) : NULL;
    while (!slot && loop->key_count > 0) {
        slot = pk_int_map_find(&map->std, loop->keys[--loop->key_count]);
    }
    if (slot) {
        loop->found = (pk_int_slot){(uint64_t)pk_key_in_slot(map, slot), slot->value};
    } else {
        loop->has_ended = true;
        stop_walking(loop);
    }
}

const pk_int_slot *pk_int_map_round(zend_object_iterator *base, size_t position)
{
    iterator *loop = iterator_of(base);
    while (loop->rounds <= position && !loop->has_ended) {
        advance(pk_int_map_of(Z_OBJ(base->data)), loop);
    }
    return loop->has_ended ? NULL : &loop->found;
}

static const pk_int_slot *present_round(zend_object_iterator *base)
{
    return pk_int_map_round(base, iterator_of(base)->counted.position);
}

static pk_iterator_status is_valid(zend_object_iterator *base)
{
    return present_round(base) ? SUCCESS : FAILURE;
}

static zval *get_value(zend_object_iterator *base)
{
    const pk_int_slot *found = present_round(base);
    ZVAL_LONG(&iterator_of(base)->counted.current, found ? found->value : 0);
    return found ? &iterator_of(base)->counted.current : &EG(uninitialized_zval);
}

static void get_key(zend_object_iterator *base, zval *key)
{
    const pk_int_slot *found = present_round(base);
    if (found) {
        ZVAL_LONG(key, (zend_long)found->code);
    } else {
        ZVAL_NULL(key);
    }
}

static void move_forward(zend_object_iterator *base)
{
    iterator_of(base)->counted.position++;
}

static void forget_loop(zend_object_iterator *base)
{
    iterator *loop = iterator_of(base);
    stop_walking(loop);
    if (loop->keys) {
        efree(loop->keys);
    }
    loop->keys = NULL;
    loop->counted.position = loop->rounds = loop->key_count = 0;
    loop->has_ended = false;
}

static void rewind_to_start(zend_object_iterator *base)
{
    forget_loop(base);
    start_walking(pk_int_map_of(Z_OBJ(base->data)), iterator_of(base));
}

static void destroy(zend_object_iterator *base)
{
    forget_loop(base);
    /* At the end of a request, the map may have been freed first. */
    if (!(OBJ_FLAGS(Z_OBJ(base->data)) & IS_OBJ_FREE_CALLED) && !CG(unclean_shutdown)) {
        pk_int_map_shrink(pk_int_map_of(Z_OBJ(base->data)));
    }
    zval_ptr_dtor(&base->data);
}

const zend_object_iterator_funcs pk_int_map_iterator_functions = {
    .dtor = destroy,
    .valid = is_valid,
    .get_current_data = get_value,
    .get_current_key = get_key,
    .move_forward = move_forward,
    .rewind = rewind_to_start,
};

zend_object_iterator *pk_get_int_map_iterator(zend_class_entry *class_entry, zval *object, int by_reference)
{
    return pk_new_iterator(sizeof(iterator), object, by_reference, &pk_int_map_iterator_functions);
}
