/* A counted block of bytes that views share. It can move and shrink, so nobody keeps a pointer into it. */
#ifndef PK_MEMORY_STORAGE_H
#define PK_MEMORY_STORAGE_H

#include "engine/compat.h"

#include "core/size.h"

typedef enum pk_storage_kind {
    PK_STORAGE_NONE,
    PK_STORAGE_HEAP,
    PK_STORAGE_STRING,
    /* On the heap, but read-only like the strings that a Reader has joined into it. */
    PK_STORAGE_INPUT,
    PK_STORAGE_MAPPED,
    /* A WebAssembly memory. It neither moves nor shrinks, and its module writes it unseen. */
    PK_STORAGE_LENT,
    PK_STORAGE_CLOSED,
    /* Empty, for the views of records that their array has dropped. */
    PK_STORAGE_DROPPED,
} pk_storage_kind;

typedef struct pk_lender {
    void (*take_back)(struct pk_lender *lender);
} pk_lender;

typedef struct pk_storage {
    uint8_t *bytes; /* never NULL */
    size_t size;
    /* `size`, or 0 if read-only or watched: one comparison then covers both bounds and permission. */
    size_t writable_size;
    size_t references;
    pk_storage_kind kind;
    /* Whether another storage may map the same file. */
    bool has_alias;
    /* See views/tracking.h. */
    struct pk_view *unfiled_views;
    struct pk_view_file *filed_views;
    /* See watch.h. */
    struct pk_watch *watches;
    union {
        size_t capacity;
        zend_string *string;
        pk_lender *lender;
        /* See mapped_storage.h. */
        struct {
            struct pk_shared_mapping *shared;
            struct pk_storage *next;
            struct pk_storage **link; /* what points to this one */
            struct pk_storage *next_by_file;
            struct pk_storage **link_by_file; /* NULL if there is no file */
            size_t watched_aliases;
        } mapped;
    };
} pk_storage;

/* Empty and never counted. Objects start with it, so that no fast path has to test for NULL. */
extern pk_storage pk_no_storage;

/* Each returns one reference. Sizes must not pass PK_MAX_SIZE. */
pk_storage *pk_storage_allocate(size_t size); /* the caller fills the bytes */
pk_storage *pk_storage_allocate_input(size_t size);
pk_storage *pk_storage_zeros(size_t size);
pk_storage *pk_storage_borrow(zend_string *string);
pk_storage *pk_storage_lend(pk_lender *lender, uint8_t *bytes, size_t size);

void pk_storage_lend_more(pk_storage *storage, size_t size);

/* Lets go of the bytes, though views still refer to the storage. */
void pk_storage_close(pk_storage *storage);

void pk_storage_free(pk_storage *storage);

PK_INLINE pk_storage *pk_storage_retain(pk_storage *storage)
{
    storage->references++;
    return storage;
}

PK_INLINE void pk_storage_release(pk_storage *storage)
{
    if (storage != &pk_no_storage && --storage->references == 0) {
        pk_storage_free(storage);
    }
}

/* Changes the size of heap storage in amortised constant time. The caller fills any new bytes. */
void pk_storage_resize(pk_storage *storage, size_t size);

/* Cuts heap storage down, and gives the rest of its memory back. */
void pk_storage_truncate(pk_storage *storage, size_t size);

/* Whether its bytes can ever be written, be it through another mapping. */
PK_INLINE bool pk_storage_may_change(const pk_storage *storage)
{
    return storage->kind == PK_STORAGE_HEAP || storage->kind == PK_STORAGE_MAPPED ||
           storage->kind == PK_STORAGE_LENT;
}

bool pk_storage_is_read_only(const pk_storage *storage);

/* Whether a range is there. Only a fast path may compare with `size` itself: see signal_mask.h. */
bool pk_storage_has(const pk_storage *storage, size_t offset, size_t length);

/*
 * The address of a range, or NULL after throwing. It is good only until PHP code next runs, which
 * converting or releasing a value can cause.
 */
const uint8_t *pk_storage_readable(const pk_storage *storage, size_t offset, size_t length);
uint8_t *pk_storage_writable(const pk_storage *storage, size_t offset, size_t length);

#endif
