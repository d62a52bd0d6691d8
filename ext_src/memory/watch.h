/*
 * Tells whether some elements may have changed, at no cost to storage that nobody watches. Watched storage
 * has a `writable_size` of 0, which sends every write through pk_storage_writable(), and so to
 * pk_note_write().
 *
 * A watch stops after a few writes with no question between, so a loop that only writes gets its fast paths
 * back. Its owner must then read all the elements, so it waits longer each time, until waiting would cost
 * more than that.
 */
#ifndef PK_MEMORY_WATCH_H
#define PK_MEMORY_WATCH_H

#include "memory/span.h"

/* Set `span` and `width`, and the rest to zero. The owner keeps the storage alive. */
typedef struct pk_watch {
    pk_span span;
    size_t width; /* up to 8 */
    bool is_on;
    struct pk_watch *next;
    /* The writes and the elements that were noted since the last question. */
    size_t effort;
    size_t patience;
    /* What the elements held that a write has covered. Writing a whole record often leaves them the same. */
    struct pk_old_element *covered;
    size_t covered_count;
    size_t covered_capacity;
} pk_watch;

/* Starts afresh. All the elements must be there, in storage that is not read-only. */
void pk_watch_start(pk_watch *watch);

/* Whether the elements are sure to be as they were at the start. It changes nothing in the storage. */
bool pk_watch_saw_no_change(pk_watch *watch);

void pk_watch_free(pk_watch *watch);

/* Call it before the bytes change. */
void pk_note_write(const pk_storage *storage, size_t offset, size_t length);

/* For storage that is about to change its size or go. */
void pk_stop_watches(pk_storage *storage);

#endif
