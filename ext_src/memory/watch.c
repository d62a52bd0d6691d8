#include "memory/watch.h"

#include "core/access.h"

/* About how many elements can be read in the time of one write that is noted. */
#define ELEMENTS_PER_WRITE 16
#define LEAST_PATIENCE 8

typedef struct pk_old_element {
    size_t position;
    uint64_t bits;
} pk_old_element;

static uint64_t bits_at(const pk_watch *watch, size_t position)
{
    return pk_load_bits(watch->width, PK_LITTLE, watch->span.storage->bytes + position);
}

static void stop(pk_watch *watch)
{
    pk_storage *storage = watch->span.storage;
    pk_watch **link = &storage->watches;
    while (*link != watch) {
        link = &(*link)->next;
    }
    *link = watch->next;
    watch->is_on = false;
    if (!storage->watches) {
        storage->writable_size = storage->size;
    }
}

void pk_stop_watches(pk_storage *storage)
{
    while (storage->watches) {
        stop(storage->watches);
    }
}

/* The fast paths for appending set `writable_size`, and writes after that are not noted. */
static bool was_bypassed(const pk_storage *storage)
{
    return storage->writable_size != 0;
}

void pk_watch_start(pk_watch *watch)
{
    pk_storage *storage = watch->span.storage;
    if (was_bypassed(storage)) {
        pk_stop_watches(storage);
    }
    if (!watch->is_on) {
        watch->next = storage->watches;
        storage->watches = watch;
    }
    watch->is_on = true;
    watch->effort = 0;
    watch->covered_count = 0;
    storage->writable_size = 0;
}

bool pk_watch_saw_no_change(pk_watch *watch)
{
    if (!watch->is_on || was_bypassed(watch->span.storage)) {
        return false;
    }
    for (size_t i = 0; i < watch->covered_count; i++) {
        pk_old_element old = watch->covered[i];
        if (old.position + watch->width > watch->span.storage->size ||
            bits_at(watch, old.position) != old.bits) {
            return false;
        }
    }
    watch->effort = 0;
    watch->covered_count = 0;
    return true;
}

void pk_watch_free(pk_watch *watch)
{
    if (watch->is_on) {
        stop(watch);
    }
    if (watch->covered) {
        efree(watch->covered);
    }
}

/* How many of the elements start before a position in the storage. */
static size_t count_before(const pk_span *span, size_t position)
{
    size_t count = position <= span->offset ? 0 : (position - span->offset - 1) / span->stride + 1;
    return MIN(count, span->count);
}

static void note(pk_watch *watch, size_t offset, size_t length)
{
    size_t first = count_before(&watch->span, offset - MIN(offset, watch->width - 1));
    size_t end = count_before(&watch->span, offset + length);
    watch->effort += 1 + end - first;
    if (watch->effort > LEAST_PATIENCE + watch->patience) {
        /* A bulk write costs as much as reading the elements again, and is no reason to wait longer. */
        if (end - first <= 1) {
            watch->patience = MIN(2 * watch->patience + 1, watch->span.count / ELEMENTS_PER_WRITE);
        }
        stop(watch);
        return;
    }
    if (watch->covered_count + (end - first) > watch->covered_capacity) {
        size_t capacity = 2 * (watch->covered_count + (end - first));
        watch->covered = safe_erealloc(watch->covered, capacity, sizeof(pk_old_element), 0);
        watch->covered_capacity = capacity;
    }
    for (size_t i = first; i < end; i++) {
        size_t position = pk_span_position(&watch->span, i);
        watch->covered[watch->covered_count++] = (pk_old_element){position, bits_at(watch, position)};
    }
}

void pk_note_write(const pk_storage *storage, size_t offset, size_t length)
{
    /* A watch that stops keeps its `next`. */
    for (pk_watch *watch = storage->watches; watch && length != 0; watch = watch->next) {
        note(watch, offset, length);
    }
}
