#include "memory/storage.h"

#ifndef _WIN32
#include <sys/mman.h>
#endif

#include "engine/allocate.h"
#include "engine/errors.h"
#include "engine/globals.h"
#include "memory/mapped_storage.h"
#include "memory/signal_mask.h"
#include "memory/watch.h"

#define SMALLEST_GROWTH 32

pk_storage pk_no_storage = {.bytes = (uint8_t *)&pk_no_storage, .kind = PK_STORAGE_NONE};

/*
 * PHP maps a block this large afresh each time. Taking its pages in small faults costs several times as much
 * as filling them, so ask for huge ones, as NumPy does. It is a hint, and may fail.
 */
static void prefer_huge_pages(uint8_t *bytes, size_t size)
{
#ifdef MADV_HUGEPAGE
    if (size >= ZEND_MM_CHUNK_SIZE && (uintptr_t)bytes % ZEND_MM_CHUNK_SIZE == 0) {
        (void)madvise(bytes, size, MADV_HUGEPAGE);
    }
#endif
}

/* What is too short for a huge page comes in one call instead of a fault for each page. It may fail too. */
static void take_last_pages(uint8_t *bytes, size_t size)
{
#ifdef MADV_POPULATE_WRITE
    size_t rest = size % ZEND_MM_CHUNK_SIZE;
    if (size > ZEND_MM_CHUNK_SIZE && (uintptr_t)bytes % ZEND_MM_CHUNK_SIZE == 0) {
        (void)madvise(bytes + (size - rest), rest, MADV_POPULATE_WRITE);
    }
#endif
}

pk_storage *pk_storage_allocate(size_t size)
{
    pk_storage *storage = emalloc(sizeof(pk_storage));
    *storage = (pk_storage){
        .bytes = pk_allocate(MAX(size, 1), 1),
        .size = size,
        .writable_size = size,
        .references = 1,
        .kind = PK_STORAGE_HEAP,
        .capacity = size,
    };
    prefer_huge_pages(storage->bytes, size);
    take_last_pages(storage->bytes, size);
    return storage;
}

pk_storage *pk_storage_allocate_input(size_t size)
{
    pk_storage *storage = pk_storage_allocate(size);
    storage->kind = PK_STORAGE_INPUT;
    storage->writable_size = 0;
    return storage;
}

pk_storage *pk_storage_zeros(size_t size)
{
    pk_storage *storage = pk_storage_allocate(size);
    memset(storage->bytes, 0, size);
    return storage;
}

pk_storage *pk_storage_borrow(zend_string *string)
{
    pk_storage *storage = emalloc(sizeof(pk_storage));
    *storage = (pk_storage){
        .bytes = (uint8_t *)ZSTR_VAL(string),
        .size = ZSTR_LEN(string),
        .references = 1,
        .kind = PK_STORAGE_STRING,
        .string = zend_string_copy(string),
    };
    return storage;
}

pk_storage *pk_storage_lend(pk_lender *lender, uint8_t *bytes, size_t size)
{
    pk_storage *storage = emalloc(sizeof(pk_storage));
    *storage = (pk_storage){.references = 1, .kind = PK_STORAGE_LENT, .lender = lender};
    storage->bytes = bytes;
    pk_storage_lend_more(storage, size);
    return storage;
}

void pk_storage_lend_more(pk_storage *storage, size_t size)
{
    storage->size = size;
    storage->writable_size = storage->watches ? 0 : size;
}

static void release_bytes(pk_storage *storage)
{
    if (PK_UNLIKELY(storage->watches)) {
        pk_stop_watches(storage);
    }
    if (storage->kind == PK_STORAGE_STRING) {
        zend_string_release(storage->string);
    } else if (storage->kind == PK_STORAGE_MAPPED) {
        pk_storage_unmap(storage);
    } else if (storage->kind == PK_STORAGE_LENT) {
        storage->lender->take_back(storage->lender);
    } else if (storage->kind != PK_STORAGE_CLOSED) {
        efree(storage->bytes);
    }
}

void pk_storage_close(pk_storage *storage)
{
    /* A Reader that was never constructed hands out empty views of it. */
    if (storage == &pk_no_storage) {
        return;
    }
    release_bytes(storage);
    *storage = (pk_storage){
        .bytes = pk_no_storage.bytes,
        .references = storage->references,
        .kind = PK_STORAGE_CLOSED,
        .unfiled_views = storage->unfiled_views,
        .filed_views = storage->filed_views,
    };
}

void pk_storage_free(pk_storage *storage)
{
    release_bytes(storage);
    if (storage->filed_views) {
        efree(storage->filed_views);
    }
    efree(storage);
}

void pk_storage_resize(pk_storage *storage, size_t size)
{
    ZEND_ASSERT((storage->kind == PK_STORAGE_HEAP || storage->kind == PK_STORAGE_INPUT) &&
                size <= PK_MAX_SIZE);
    if (PK_UNLIKELY(storage->watches) && (size < storage->size || pk_watches_were_bypassed(storage))) {
        pk_stop_watches(storage);
    }
    size_t capacity = storage->capacity;
    if (size > capacity) {
        capacity = MAX(size, capacity + capacity / 2 + SMALLEST_GROWTH);
    } else if (size + SMALLEST_GROWTH < capacity / 4) {
        capacity = size + size / 2;
    }
    if (capacity != storage->capacity) {
        storage->bytes = pk_reallocate(storage->bytes, MAX(capacity, 1), MIN(size, storage->size));
        storage->capacity = capacity;
    }
    storage->size = size;
    storage->writable_size = storage->kind == PK_STORAGE_HEAP && !storage->watches ? size : 0;
}

void pk_storage_truncate(pk_storage *storage, size_t size)
{
    ZEND_ASSERT((storage->kind == PK_STORAGE_HEAP || storage->kind == PK_STORAGE_INPUT) &&
                size <= storage->size);
    storage->bytes = pk_reallocate(storage->bytes, MAX(size, 1), size);
    storage->capacity = size;
    storage->size = size;
    storage->writable_size = storage->kind == PK_STORAGE_HEAP ? size : 0;
}

/* Files shrink from the end, so this finds a loss before the caller has begun, and nothing is half done. */
static bool last_page_is_there(const pk_storage *storage, size_t end)
{
    const volatile pk_storage *watched = storage;
    (void)((const volatile uint8_t *)watched->bytes)[end - 1];
    return end <= watched->size;
}

static PK_COLD void throw_gone(const pk_storage *storage, size_t offset, size_t length)
{
    if (storage->kind == PK_STORAGE_CLOSED) {
        zend_throw_error(NULL, "The bytes of this view are gone: their Buffer was closed");
    } else if (storage->kind == PK_STORAGE_DROPPED) {
        pk_throw(pk_bounds_exception_ce,
                 "The bytes of this view are gone: their owner has shrunk, and dropped its record");
    } else if (storage->kind == PK_STORAGE_MAPPED) {
        pk_throw_pages_gone(storage->mapped.shared);
    } else {
        pk_throw(
            pk_bounds_exception_ce,
            "The bytes of this view are gone: it needs %zu at offset %zu, but their owner has shrunk to %zu",
            length, offset, storage->size);
    }
}

bool pk_storage_has(const pk_storage *storage, size_t offset, size_t length)
{
    if (storage->kind == PK_STORAGE_MAPPED && PACKED_G(mappings_are_parked)) {
        pk_unpark_mappings();
    }
    return pk_range_fits(offset, length, storage->size);
}

const uint8_t *pk_storage_readable(const pk_storage *storage, size_t offset, size_t length)
{
    if (PK_LIKELY(length != 0 && pk_storage_has(storage, offset, length))) {
        bool is_there = storage->kind != PK_STORAGE_MAPPED || last_page_is_there(storage, offset + length);
        return is_there ? storage->bytes + offset : NULL;
    }
    if (length == 0 && storage->kind != PK_STORAGE_CLOSED) {
        return storage->bytes;
    }
    throw_gone(storage, offset, length);
    return NULL;
}

bool pk_storage_is_read_only(const pk_storage *storage)
{
    return storage->kind == PK_STORAGE_STRING || storage->kind == PK_STORAGE_INPUT ||
           (storage->kind == PK_STORAGE_MAPPED && !storage->mapped.shared->is_writable);
}

uint8_t *pk_storage_writable(const pk_storage *storage, size_t offset, size_t length)
{
    if (PK_LIKELY(!pk_storage_is_read_only(storage))) {
        uint8_t *bytes = (uint8_t *)pk_storage_readable(storage, offset, length);
        if (PK_UNLIKELY(pk_is_watched(storage)) && bytes) {
            pk_note_write(storage, offset, length);
            return EG(exception) ? NULL : bytes;
        }
        return bytes;
    }
    if (storage->kind == PK_STORAGE_MAPPED) {
        zend_throw_error(NULL, "This file was mapped read-only: clone the view to get a writable copy, or "
                               "pass writable: true to change the file");
    } else {
        zend_throw_error(NULL, "A view of a string is read-only: clone the view or use Buffer::fromBytes() "
                               "to get a writable copy");
    }
    return NULL;
}
