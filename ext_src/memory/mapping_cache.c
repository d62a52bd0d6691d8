#include "memory/mapping_cache.h"

#include "engine/errors.h"
#include "engine/globals.h"
#include "memory/bus_error.h"
#include "memory/file_path.h"

#define MAX_ENTRIES 32

/* The most recently used come first. */
struct pk_mapping_cache {
    size_t count;
    pk_shared_mapping *entries[MAX_ENTRIES];
};

static pk_shared_mapping *share(const pk_mapping *mapping, const char *path, bool writable)
{
    size_t path_size = strlen(path) + 1;
    pk_shared_mapping *shared = pemalloc(sizeof(pk_shared_mapping) + path_size, true);
    *shared = (pk_shared_mapping){
        .mapping = *mapping, .references = 1, .is_writable = writable, .intact_size = mapping->size};
    zend_hash_init(&shared->sound_members, 0, NULL, NULL, true);
    memcpy(shared->path, path, path_size);
    return shared;
}

void pk_shared_mapping_release(pk_shared_mapping *shared)
{
    if (--shared->references == 0) {
        pk_mapping_close(&shared->mapping);
        zend_hash_destroy(&shared->sound_members);
        pefree(shared, true);
    }
}

static bool shows_file(const pk_shared_mapping *shared, const pk_file_identity *file)
{
    const pk_file_identity *mapped = &shared->mapping.file;
    return shared->intact_size == shared->mapping.size && mapped->device == file->device &&
           mapped->number == file->number && mapped->size == file->size;
}

bool pk_shared_mapping_is_stale(const pk_shared_mapping *shared)
{
    pk_file_identity file;
    pk_file_fault fault;
    return shared->path[0] != '\0' &&
           !(pk_file_identify(shared->path, &file, &fault) && shows_file(shared, &file));
}

static pk_shared_mapping *take_out(pk_mapping_cache *cache, size_t index)
{
    pk_shared_mapping *shared = cache->entries[index];
    for (cache->count--; index < cache->count; index++) {
        cache->entries[index] = cache->entries[index + 1];
    }
    return shared;
}

static void put_first(pk_mapping_cache *cache, pk_shared_mapping *shared)
{
    if (cache->count == MAX_ENTRIES) {
        pk_shared_mapping_release(take_out(cache, MAX_ENTRIES - 1));
    }
    for (size_t index = cache->count++; index > 0; index--) {
        cache->entries[index] = cache->entries[index - 1];
    }
    cache->entries[0] = shared;
    shared->references++;
}

void pk_mapping_cache_free(pk_mapping_cache *cache)
{
    while (cache && cache->count > 0) {
        pk_shared_mapping_release(take_out(cache, cache->count - 1));
    }
    pefree(cache, true);
}

/* Takes the path's entry out, and returns it if it is still good. `file` is NULL if the path names none. */
static pk_shared_mapping *take_cached(pk_mapping_cache *cache, const char *path, const pk_file_identity *file)
{
    for (size_t i = 0; i < cache->count; i++) {
        if (strcmp(cache->entries[i]->path, path) != 0) {
            continue;
        }
        pk_shared_mapping *shared = take_out(cache, i);
        /* Any change counts, so that a file whose permissions were withdrawn has to be opened again. */
        if (file && shows_file(shared, file) && shared->mapping.file.changed == file->changed) {
            return shared;
        }
        pk_shared_mapping_release(shared);
        break;
    }
    return NULL;
}

/* A mapping keeps a deleted file's disk space in use, and nobody may ever ask for its path again. */
static void drop_stale(pk_mapping_cache *cache)
{
    for (size_t i = cache->count; i-- > 0;) {
        if (pk_shared_mapping_is_stale(cache->entries[i])) {
            pk_shared_mapping_release(take_out(cache, i));
        }
    }
}

pk_shared_mapping *pk_map_file(const zend_string *path, bool writable)
{
    char absolute[PK_PATH_SIZE];
    char resolved[PK_PATH_SIZE];
    const char *opened = pk_path_to_open("map", path, absolute, resolved);
    if (!opened) {
        return NULL;
    }
    if (!PACKED_G(mappings)) {
        PACKED_G(mappings) = pecalloc(1, sizeof(pk_mapping_cache), true);
    }
    pk_mapping_cache *cache = PACKED_G(mappings);
    pk_file_identity file;
    pk_file_fault fault;
    bool exists = pk_file_identify(opened, &file, &fault);
    pk_shared_mapping *shared = writable ? NULL : take_cached(cache, absolute, exists ? &file : NULL);
    if (!shared) {
        drop_stale(cache);
        pk_mapping mapping;
        if (!exists || !pk_mapping_open(opened, writable, &mapping, &fault)) {
            pk_throw_file_fault("map", absolute, fault.cause);
            return NULL;
        }
        shared = share(&mapping, absolute, writable);
    }
    if (!writable) {
        put_first(cache, shared);
    }
    /* On a hit too: an earlier request may have replaced the handler. */
    pk_catch_bus_errors();
    return shared;
}

pk_shared_mapping *pk_map_shared_memory(size_t size)
{
    pk_mapping mapping;
    pk_file_fault fault;
    if (!pk_mapping_share(size, &mapping, &fault)) {
        pk_throw(pk_io_exception_ce, "Cannot map %zu bytes of shared memory: %s", size, fault.cause);
        return NULL;
    }
    return share(&mapping, "", true);
}
