#include "tables/key_guard.h"

#include "tables/string_array.h"
#include "views/view.h"

static void add_part(pk_key_guard *guard, pk_watch watch, bool may_grow)
{
    const pk_storage *storage = watch.span.storage;
    size_t end_of_next = pk_span_position(&watch.span, watch.span.count) + watch.width;
    /* A window that ends before its array does gains no keys. */
    bool gains_keys = may_grow && end_of_next > storage->size;
    bool may_change = watch.span.count != 0 && pk_storage_may_change(storage);
    if (!gains_keys && !may_change) {
        return;
    }
    pk_key_part *part = &guard->parts[guard->part_count++];
    *part = (pk_key_part){watch, may_change, gains_keys ? end_of_next - 1 : SIZE_MAX};
    if (may_change) {
        pk_watch_start(&part->watch);
    }
}

void pk_key_guard_start(pk_key_guard *guard, zend_object *keys, uint64_t seed)
{
    if (keys->ce == pk_string_array_ce) {
        const pk_string_array *strings = pk_string_array_of(keys);
        size_t width = pk_scalar_width(strings->scalar);
        /* The text counts too, since the offsets move to other storage when it passes 4 GiB. */
        add_part(guard, (pk_watch){.span = strings->offsets, .width = width, .seed = seed},
                 strings->resizable);
        add_part(guard, (pk_watch){.span = strings->text, .width = 1, .seed = seed}, strings->resizable);
    } else {
        const pk_view *view = pk_view_of(keys);
        /* An array of numbers is tracked if it is a field, and a further record adds nothing to that. */
        bool may_grow = view->span.storage->kind == PK_STORAGE_HEAP && !view->link;
        add_part(guard, (pk_watch){.span = view->span, .width = view->type->size, .seed = seed}, may_grow);
    }
}

void pk_key_guard_copy(pk_key_guard *copy, const pk_key_guard *original)
{
    *copy = *original;
    for (size_t i = 0; i < copy->part_count; i++) {
        pk_watch_copy(&copy->parts[i].watch, &original->parts[i].watch);
    }
}

void pk_key_guard_free(pk_key_guard *guard)
{
    for (size_t i = 0; i < guard->part_count; i++) {
        pk_watch_free(&guard->parts[i].watch);
    }
}

static bool has_grown(const pk_key_part *part)
{
    return part->watch.span.storage->size > part->largest_size;
}

bool pk_key_guard_is_sure(pk_key_guard *guard)
{
    for (pk_key_part *part = guard->parts; part != guard->parts + guard->part_count; part++) {
        if (has_grown(part) || (part->may_change && !pk_watch_saw_no_change(&part->watch))) {
            return false;
        }
    }
    return true;
}

static bool refuse(const char *change)
{
    /* If a mapped file was cut short, that is the real cause. */
    if (!EG(exception)) {
        zend_throw_error(
            NULL, "This HashIndex is out of date: keys were %s after it was built. Build a new one", change);
    }
    return false;
}

bool pk_key_guard_require_same(pk_key_guard *guard)
{
    if (pk_key_guard_is_sure(guard)) {
        return true;
    }
    for (size_t i = 0; i < guard->part_count; i++) {
        if (has_grown(&guard->parts[i])) {
            return refuse("appended");
        }
    }
    for (pk_key_part *part = guard->parts; part != guard->parts + guard->part_count; part++) {
        if (part->may_change && !pk_watch_finds_no_change(&part->watch)) {
            return refuse("changed");
        }
    }
    return !EG(exception);
}
