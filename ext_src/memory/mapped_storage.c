#include "memory/mapped_storage.h"

#include "engine/errors.h"
#include "engine/globals.h"
#include "memory/bus_error.h"
#include "memory/signal_mask.h"
#include "memory/watch.h"

#define MOVED_AT_ONCE 4096

bool pk_are_aliases(const pk_storage *left, const pk_storage *right)
{
    if (left == right || left->kind != PK_STORAGE_MAPPED || right->kind != PK_STORAGE_MAPPED) {
        return false;
    }
    const pk_shared_mapping *ours = left->mapped.shared;
    const pk_shared_mapping *theirs = right->mapped.shared;
    return ours->path[0] != '\0' && theirs->path[0] != '\0' &&
           ours->mapping.file.device == theirs->mapping.file.device &&
           ours->mapping.file.number == theirs->mapping.file.number;
}

static pk_storage **list_by_file(const pk_storage *storage)
{
    return &PACKED_G(mapped_by_file)[storage->mapped.shared->mapping.file.number % PK_MAPPED_FILE_LISTS];
}

static pk_storage *first_alias_from(pk_storage *other, const pk_storage *storage)
{
    while (other && !pk_are_aliases(storage, other)) {
        other = other->mapped.next_by_file;
    }
    return other;
}

pk_storage *pk_next_alias(const pk_storage *storage, const pk_storage *previous)
{
    if (!storage->has_alias) {
        return NULL;
    }
    return first_alias_from(previous ? previous->mapped.next_by_file : *list_by_file(storage), storage);
}

void pk_move_bytes(const pk_storage *to, uint8_t *target, const pk_storage *from, const uint8_t *source,
                   size_t size)
{
    if (!pk_are_aliases(to, from)) {
        memmove(target, source, size);
        return;
    }
    /* Each piece is read whole before it is written, and in the order that overwrites only what has been
     * read. */
    bool is_backwards = target - to->bytes > source - from->bytes;
    uint8_t piece[MOVED_AT_ONCE];
    for (size_t done = 0; done < size; done += sizeof(piece)) {
        size_t length = MIN(sizeof(piece), size - done);
        size_t at = is_backwards ? size - done - length : done;
        memcpy(piece, source + at, length);
        /* Else the C compiler may join the two copies. */
        pk_keep_order();
        memcpy(target + at, piece, length);
    }
}

static void join_aliases(pk_storage *storage)
{
    pk_storage **list = list_by_file(storage);
    /* One is enough: any further ones were marked when that one came. */
    pk_storage *alias = first_alias_from(*list, storage);
    if (alias) {
        storage->has_alias = alias->has_alias = true;
        storage->mapped.watched_aliases = alias->mapped.watched_aliases + (alias->watches != NULL);
    }
    storage->mapped.next_by_file = *list;
    storage->mapped.link_by_file = list;
    if (*list) {
        (*list)->mapped.link_by_file = &storage->mapped.next_by_file;
    }
    *list = storage;
}

static void leave_aliases(pk_storage *storage)
{
    *storage->mapped.link_by_file = storage->mapped.next_by_file;
    if (storage->mapped.next_by_file) {
        storage->mapped.next_by_file->mapped.link_by_file = storage->mapped.link_by_file;
    }
}

/* The storage is allocated before the mapping is made, which running into memory_limit would leak. */
static pk_storage *attach(pk_storage *storage, pk_shared_mapping *shared)
{
    if (!shared) {
        efree(storage);
        return NULL;
    }
    pk_unpark_mappings();
    *storage = (pk_storage){
        .bytes = shared->mapping.bytes ? shared->mapping.bytes : pk_no_storage.bytes,
        .size = shared->mapping.size,
        .references = 1,
        .kind = PK_STORAGE_MAPPED,
        .mapped = {.shared = shared, .next = PACKED_G(mapped_storage), .link = &PACKED_G(mapped_storage)},
    };
    if (storage->mapped.next) {
        storage->mapped.next->mapped.link = &storage->mapped.next;
    }
    PACKED_G(mapped_storage) = storage;
    if (shared->path[0] != '\0') {
        join_aliases(storage);
    }
    storage->writable_size = shared->is_writable && !pk_is_watched(storage) ? storage->size : 0;
    return storage;
}

pk_storage *pk_storage_map_file(const zend_string *path, bool writable)
{
    pk_storage *storage = emalloc(sizeof(pk_storage));
    return attach(storage, pk_map_file(path, writable));
}

pk_storage *pk_storage_map_shared(size_t size)
{
    pk_storage *storage = emalloc(sizeof(pk_storage));
    return attach(storage, pk_map_shared_memory(size));
}

void pk_storage_unmap(pk_storage *storage)
{
    *storage->mapped.link = storage->mapped.next;
    if (storage->mapped.next) {
        storage->mapped.next->mapped.link = storage->mapped.link;
    }
    if (storage->mapped.link_by_file) {
        leave_aliases(storage);
    }
    pk_shared_mapping_release(storage->mapped.shared);
}

void pk_unmap_leftovers(void)
{
    while (PACKED_G(mapped_storage)) {
        pk_storage_close(PACKED_G(mapped_storage));
    }
}

pk_shared_mapping *pk_mapping_at(const void *address)
{
    for (const pk_storage *storage = PACKED_G(mapped_storage); storage; storage = storage->mapped.next) {
        const pk_mapping *mapping = &storage->mapped.shared->mapping;
        if ((uintptr_t)address - (uintptr_t)mapping->bytes < mapping->size) {
            return storage->mapped.shared;
        }
    }
    return NULL;
}

void pk_set_mapped_sizes(void)
{
    for (pk_storage *storage = PACKED_G(mapped_storage); storage; storage = storage->mapped.next) {
        const pk_shared_mapping *shared = storage->mapped.shared;
        storage->size = PACKED_G(mappings_are_parked) ? 0 : shared->intact_size;
        storage->writable_size = shared->is_writable && !pk_is_watched(storage) ? storage->size : 0;
    }
}

void pk_throw_pages_gone(const pk_shared_mapping *shared)
{
    pk_throw(pk_io_exception_ce,
             "Part of the mapped file \"%s\" is gone: it was cut short or overwritten in place, or its disk "
             "is full or failing. Map it again",
             shared->path);
}
