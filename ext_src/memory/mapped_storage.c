#include "memory/mapped_storage.h"

#include "engine/errors.h"
#include "engine/globals.h"

pk_storage *pk_storage_of_mapping(pk_shared_mapping *shared)
{
    if (!shared) {
        return NULL;
    }
    pk_storage *storage = emalloc(sizeof(pk_storage));
    *storage = (pk_storage){
        .bytes = shared->mapping.bytes ? shared->mapping.bytes : pk_no_storage.bytes,
        .size = shared->mapping.size,
        .writable_size = shared->is_writable ? shared->mapping.size : 0,
        .references = 1,
        .kind = PK_STORAGE_MAPPED,
        .mapped = {shared, PACKED_G(mapped_storage), &PACKED_G(mapped_storage)},
    };
    if (storage->mapped.next) {
        storage->mapped.next->mapped.link = &storage->mapped.next;
    }
    PACKED_G(mapped_storage) = storage;
    return storage;
}

void pk_storage_unmap(pk_storage *storage)
{
    *storage->mapped.link = storage->mapped.next;
    if (storage->mapped.next) {
        storage->mapped.next->mapped.link = storage->mapped.link;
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

void pk_mapping_cut(pk_shared_mapping *shared, size_t size)
{
    shared->is_damaged = true;
    for (pk_storage *storage = PACKED_G(mapped_storage); storage; storage = storage->mapped.next) {
        if (storage->mapped.shared == shared) {
            storage->size = MIN(storage->size, size);
            storage->writable_size = MIN(storage->writable_size, size);
        }
    }
}

void pk_throw_pages_gone(const pk_shared_mapping *shared)
{
    pk_throw(pk_io_exception_ce,
             "Part of the mapped file \"%s\" is gone: it was cut short or overwritten in place, or its disk "
             "is full or failing. Map it again",
             shared->path);
}
