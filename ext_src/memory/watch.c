#include "memory/watch.h"

#include "core/access.h"
#include "core/key_hash.h"
#include "memory/mapped_storage.h"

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

static uint64_t fingerprint_of(const pk_watch *watch)
{
    const pk_span *span = &watch->span;
    if (pk_span_is_contiguous(span, watch->width)) {
        return pk_hash_key(watch->seed, span->storage->bytes + span->offset, span->count * watch->width);
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < span->count; i++) {
        uint64_t bits = bits_at(watch, pk_span_position(span, i));
        sum = pk_hash_step(sum, watch->seed, (uint32_t)bits);
        sum = watch->width > 4 ? pk_hash_step(sum, watch->seed, bits >> 32) : sum;
    }
    return sum;
}

static void take_fingerprint(pk_watch *watch)
{
    watch->fingerprint = fingerprint_of(watch);
    watch->has_fingerprint = true;
}

static void set_writable_size(pk_storage *storage)
{
    storage->writable_size = pk_is_watched(storage) || pk_storage_is_read_only(storage) ? 0 : storage->size;
}

/* For storage that has just got its first watch, or lost its last. */
static void tell_writers(pk_storage *storage)
{
    set_writable_size(storage);
    for (pk_storage *alias = pk_next_alias(storage, NULL); alias; alias = pk_next_alias(storage, alias)) {
        if (storage->watches) {
            alias->mapped.watched_aliases++;
        } else {
            alias->mapped.watched_aliases--;
        }
        set_writable_size(alias);
    }
}

/* The watch keeps its `next`, so a loop can go on. */
static void stop(pk_watch *watch)
{
    *watch->link = watch->next;
    if (watch->next) {
        watch->next->link = watch->link;
    }
    watch->link = NULL;
    if (!watch->span.storage->watches) {
        tell_writers(watch->span.storage);
    }
}

void pk_stop_watches(pk_storage *storage)
{
    for (pk_watch *watch = storage->watches; watch; watch = watch->next) {
        stop(watch);
    }
}

static void resume(pk_watch *watch)
{
    pk_storage *storage = watch->span.storage;
    if (pk_watches_were_bypassed(storage)) {
        pk_stop_watches(storage);
    }
    watch->effort = 0;
    watch->covered_count = 0;
    if (watch->link) {
        return;
    }
    watch->next = storage->watches;
    watch->link = &storage->watches;
    storage->watches = watch;
    if (watch->next) {
        watch->next->link = &watch->next;
    } else {
        tell_writers(storage);
    }
}

void pk_watch_start(pk_watch *watch)
{
    if (!pk_storage_is_read_only(watch->span.storage)) {
        take_fingerprint(watch);
    }
    resume(watch);
}

void pk_watch_copy(pk_watch *copy, const pk_watch *original)
{
    *copy = (pk_watch){.span = original->span,
                       .width = original->width,
                       .seed = original->seed,
                       .fingerprint = original->fingerprint,
                       .has_fingerprint = original->has_fingerprint};
    /* With a fingerprint, it can wait for the first question. */
    if (original->link && !original->has_fingerprint) {
        resume(copy);
    }
}

bool pk_watch_saw_no_change(pk_watch *watch)
{
    if (!watch->link || pk_watches_were_bypassed(watch->span.storage)) {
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

bool pk_watch_finds_no_change(pk_watch *watch)
{
    if (pk_watch_saw_no_change(watch)) {
        return true;
    }
    if (fingerprint_of(watch) != watch->fingerprint) {
        return false;
    }
    resume(watch);
    return true;
}

void pk_watch_free(pk_watch *watch)
{
    if (watch->link) {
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
    /* The file was cut short, so the elements will never be there again. */
    if (watch->span.offset + pk_span_extent(&watch->span, watch->width) > watch->span.storage->size) {
        stop(watch);
        return;
    }
    if (!watch->has_fingerprint) {
        take_fingerprint(watch);
    }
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

static void note_for_all(const pk_storage *storage, size_t offset, size_t length)
{
    for (pk_watch *watch = storage->watches; watch && length != 0; watch = watch->next) {
        note(watch, offset, length);
    }
}

void pk_note_write(const pk_storage *storage, size_t offset, size_t length)
{
    if (!pk_is_watched(storage)) {
        return;
    }
    note_for_all(storage, offset, length);
    for (pk_storage *alias = pk_next_alias(storage, NULL); alias; alias = pk_next_alias(storage, alias)) {
        note_for_all(alias, offset, length);
    }
}
