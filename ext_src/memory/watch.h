/*
 * Tells whether some elements may have changed, at no cost to storage that nobody watches. Watched storage
 * and its aliases have a `writable_size` of 0, which sends every write through pk_storage_writable(), and so
 * to pk_note_write().
 *
 * A watch stops after a few writes with no question between, so a loop that only writes gets its fast paths
 * back. All the elements must then be read again, so it waits longer each time, until waiting would cost
 * more than that.
 */
#ifndef PK_MEMORY_WATCH_H
#define PK_MEMORY_WATCH_H

#include "memory/span.h"

/* Set `span`, `width` and `seed`, and the rest to zero. The owner keeps the storage alive. */
typedef struct pk_watch {
    pk_span span;
    size_t width; /* up to 8 */
    uint64_t seed;
    /* A read-only mapping is read for it only at the first write through an alias, which seldom comes. */
    uint64_t fingerprint;
    bool has_fingerprint;
    struct pk_watch *next;
    /* What points to this watch, or NULL if it has stopped. */
    struct pk_watch **link;
    /* The writes and the elements that were noted since the last question. */
    size_t effort;
    size_t patience;
    /* What the elements held that a write has covered. Writing a whole record often leaves them the same. */
    struct pk_old_element *covered;
    size_t covered_count;
    size_t covered_capacity;
} pk_watch;

/* All the elements must be there, in storage that may change. */
void pk_watch_start(pk_watch *watch);

void pk_watch_copy(pk_watch *copy, const pk_watch *original);

/* Whether the elements are sure to be as they were at the start. It changes nothing in the storage. */
bool pk_watch_saw_no_change(pk_watch *watch);

/* The same, but it settles any doubt by reading the elements, which must all be there. */
bool pk_watch_finds_no_change(pk_watch *watch);

void pk_watch_free(pk_watch *watch);

PK_INLINE bool pk_is_watched(const pk_storage *storage)
{
    return storage->watches || (storage->has_alias && storage->mapped.watched_aliases != 0);
}

/* Machine code that appends sets `writable_size`, and writes after that are not noted. */
PK_INLINE bool pk_watches_were_bypassed(const pk_storage *storage)
{
    return storage->writable_size != 0;
}

/* Call it before the bytes change. It throws if it meets a lost page. */
void pk_note_write(const pk_storage *storage, size_t offset, size_t length);

/* For storage that is about to shrink or go. */
void pk_stop_watches(pk_storage *storage);

#endif
