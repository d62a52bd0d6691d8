#include "tables/key_guard.h"

#include "core/key_hash.h"
#include "tables/string_array.h"
#include "views/view.h"

static void add_part(pk_key_guard *guard, pk_span span, size_t width, bool may_grow)
{
    size_t end_of_next = pk_span_position(&span, span.count) + width;
    /* A window that ends before its array does gains no keys. */
    bool gains_keys = may_grow && end_of_next > span.storage->size;
    bool is_writable = span.count != 0 && !pk_storage_is_read_only(span.storage);
    if (gains_keys || is_writable) {
        guard->parts[guard->part_count++] =
            (pk_key_part){.watch = {.span = span, .width = width},
                          .is_writable = is_writable,
                          .largest_size = gains_keys ? end_of_next - 1 : SIZE_MAX};
    }
}

static uint64_t fingerprint_of(const pk_key_guard *guard)
{
    uint64_t sum = 0;
    for (const pk_key_part *part = guard->parts; part != guard->parts + guard->part_count; part++) {
        const pk_span *span = &part->watch.span;
        size_t width = part->watch.width;
        const uint8_t *bytes = span->storage->bytes + span->offset;
        if (part->is_writable && pk_span_is_contiguous(span, width)) {
            sum = pk_hash_step(sum, guard->seed, pk_hash_key(guard->seed, bytes, span->count * width) >> 4);
            continue;
        }
        for (size_t i = 0; part->is_writable && i < span->count; i++) {
            uint64_t bits = pk_load_bits(width, PK_LITTLE, bytes + i * span->stride);
            sum = pk_hash_step(sum, guard->seed, (uint32_t)bits);
            sum = width > 4 ? pk_hash_step(sum, guard->seed, bits >> 32) : sum;
        }
    }
    return sum;
}

static void start_watches(pk_key_guard *guard)
{
    for (pk_key_part *part = guard->parts; part != guard->parts + guard->part_count; part++) {
        if (part->is_writable) {
            pk_watch_start(&part->watch);
        }
    }
}

void pk_key_guard_start(pk_key_guard *guard, zend_object *keys, uint64_t seed)
{
    if (keys->ce == pk_string_array_ce) {
        const pk_string_array *strings = pk_string_array_of(keys);
        /* The text counts too, since the offsets move to other storage when it passes 4 GiB. */
        add_part(guard, strings->offsets, pk_scalar_width(strings->scalar), strings->resizable);
        add_part(guard, strings->text, 1, strings->resizable);
    } else {
        const pk_view *view = pk_view_of(keys);
        add_part(guard, view->span, view->type->size, view->span.storage->kind == PK_STORAGE_HEAP);
    }
    guard->seed = seed;
    guard->fingerprint = fingerprint_of(guard);
    start_watches(guard);
}

void pk_key_guard_copy(pk_key_guard *copy, const pk_key_guard *original)
{
    *copy = *original;
    for (pk_key_part *part = copy->parts; part != copy->parts + copy->part_count; part++) {
        part->watch = (pk_watch){.span = part->watch.span, .width = part->watch.width};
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
        if (has_grown(part) || (part->is_writable && !pk_watch_saw_no_change(&part->watch))) {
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
    if (fingerprint_of(guard) != guard->fingerprint) {
        return refuse("changed");
    }
    start_watches(guard);
    return !EG(exception);
}
