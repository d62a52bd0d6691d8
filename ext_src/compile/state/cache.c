#include "compile/state/cache.h"

#include "codegen/executable.h"
#include "compile/bytecode/serial.h"
#include "compile/bytecode/size_limits.h"
#include "compile/state/counters.h"
#include "compile/state/settings.h"
#include "core/size.h"
#include "engine/globals.h"

#define MAX_CACHE_SIZE ((size_t)32 << 20)
#define MAX_ROUTINE_SIZE (MAX_CACHE_SIZE / 8)
/* Serial numbers and identities both count up, so their plain sums would collide. */
#define OWNER_SPREAD 0x9e3779b97f4a7c15

struct pk_routine_cache {
    HashTable routines;  /* by their images */
    HashTable shortcuts; /* the same, by the `shortcut` of each */
    size_t size;
    uintptr_t routines_made;
    pk_version *retired;
};

static const pk_allocator process_allocator = {realloc, free};

static void free_version(pk_version *version)
{
    if (version) {
        pk_executable_free((void *)version->run, version->code_size);
        pk_arena memory = version->memory;
        pk_arena_release(&memory);
    }
}

static void free_retired(pk_routine_cache *cache)
{
    while (cache->retired) {
        pk_version *version = cache->retired;
        cache->retired = version->next_retired;
        version->routine->size -= version->size;
        cache->size -= version->size;
        free_version(version);
    }
}

void pk_free_retired_versions(void)
{
    if (PACKED_G(routines)) {
        free_retired(PACKED_G(routines));
    }
}

void pk_retire_version(pk_version *version)
{
    version->next_retired = PACKED_G(routines)->retired;
    PACKED_G(routines)->retired = version;
}

/* It has no retired version: those are freed before each request, and then only its own can retire any. */
static void free_routine(zval *entry)
{
    pk_routine *routine = Z_PTR_P(entry);
    free_version(routine->start.version);
    for (uint32_t pc = 0; routine->osr_entries && pc < routine->op_count; pc++) {
        free_version(routine->osr_entries[pc] ? routine->osr_entries[pc]->version : NULL);
    }
    for (size_t i = 0; i < routine->schema_count; i++) {
        pk_shared_schema_release(routine->schemas[i]);
    }
    pk_arena memory = routine->memory;
    pk_arena_release(&memory);
}

void pk_routine_cache_free(pk_routine_cache *cache)
{
    if (cache) {
        free_retired(cache);
        zend_hash_destroy(&cache->routines);
        zend_hash_destroy(&cache->shortcuts);
        pefree(cache, true);
    }
}

pk_cache_use pk_routine_cache_use(void)
{
    const pk_routine_cache *cache = PACKED_G(routines);
    return (pk_cache_use){cache ? zend_hash_num_elements(&cache->routines) : 0, cache ? cache->size : 0,
                          MAX_CACHE_SIZE};
}

static void drop_shortcut(const pk_routine *routine)
{
    HashTable *shortcuts = &PACKED_G(routines)->shortcuts;
    if (zend_hash_index_find_ptr(shortcuts, routine->shortcut) == routine) {
        zend_hash_index_del(shortcuts, routine->shortcut);
    }
}

static void remove_routine(zval *entry)
{
    const pk_routine *routine = Z_PTR_P(entry);
    drop_shortcut(routine);
    PACKED_G(routines)->size -= routine->size;
    zend_hash_del_bucket(&PACKED_G(routines)->routines, (Bucket *)entry);
}

static uint32_t age_of(const zval *entry)
{
    return PACKED_G(request_number) - ((const pk_routine *)Z_PTR_P(entry))->last_request;
}

/* Evicts the least recently used routines. One that this request has used may be running, and stays. */
static bool make_room(size_t size)
{
    pk_routine_cache *cache = PACKED_G(routines);
    while (cache->size + size > MAX_CACHE_SIZE) {
        uint32_t oldest = 0;
        zval *entry;
        ZEND_HASH_FOREACH_VAL (&cache->routines, entry) {
            oldest = MAX(oldest, age_of(entry));
        }
        ZEND_HASH_FOREACH_END();
        if (oldest == 0) {
            return false;
        }
        ZEND_HASH_FOREACH_VAL (&cache->routines, entry) {
            if (age_of(entry) == oldest && cache->size + size > MAX_CACHE_SIZE) {
                pk_count(PK_COUNTER_EVICTIONS);
                remove_routine(entry);
            }
        }
        ZEND_HASH_FOREACH_END();
    }
    return true;
}

static bool has_room(const pk_routine *routine, size_t size)
{
    size_t share = routine->is_oversized ? 2 * MAX_ROUTINE_SIZE : MAX_ROUTINE_SIZE;
    return size <= share && routine->size <= share - size && make_room(size);
}

static void add_size(pk_routine *routine, size_t size)
{
    routine->size += size;
    PACKED_G(routines)->size += size;
}

bool pk_routine_charge(pk_routine *routine, size_t size)
{
    bool fits = has_room(routine, size);
    add_size(routine, fits ? size : 0);
    return fits;
}

void *pk_routine_allocate(pk_routine *routine, size_t count, size_t size)
{
    size_t total;
    if (!pk_size_multiply(count, size, &total) || !has_room(routine, total)) {
        return NULL;
    }
    size_t before = routine->memory.total;
    void *memory = pk_arena_allocate(&routine->memory, count, size);
    add_size(routine, routine->memory.total - before);
    return memory;
}

static pk_routine *add_routine(const zend_op_array *code, const zend_string *key, uintptr_t owner,
                               uint32_t retries)
{
    pk_arena memory = {.allocator = &process_allocator};
    bool fits = ZSTR_LEN(key) < MAX_ROUTINE_SIZE / 2 && make_room(sizeof(pk_routine) + ZSTR_LEN(key));
    pk_routine *routine = fits ? pk_arena_allocate(&memory, 1, sizeof(pk_routine)) : NULL;
    if (!routine) {
        return NULL;
    }
    /* Until it is complete, a fatal error may leave it behind for the next request to replace. */
    *routine = (pk_routine){.memory = memory,
                            .last_request = PACKED_G(request_number),
                            .identity = 2 * PACKED_G(routines)->routines_made++ + 1,
                            .owner = owner,
                            .code = pk_no_code,
                            .failure = PK_CACHE_IS_FULL,
                            .retries = retries,
                            .retry_request = PACKED_G(request_number) + 1};
    zend_hash_str_add_new_ptr(&PACKED_G(routines)->routines, ZSTR_VAL(key), ZSTR_LEN(key), routine);
    add_size(routine, memory.total + ZSTR_LEN(key));
    if (pk_describe_routine(routine, code, ZSTR_LEN(key) - sizeof(owner))) {
        routine->failure = NULL;
    }
    return routine;
}

/* Returns false if it has failed, and is due to be replaced for another try. */
static bool take_up(pk_routine *routine)
{
    if (routine->last_request == PACKED_G(request_number)) {
        return true;
    }
    bool is_due = (int32_t)(PACKED_G(request_number) - routine->retry_request) >= 0;
    if (routine->failure && is_due) {
        return false;
    }
    routine->last_request = PACKED_G(request_number);
    routine->binding = NULL;
    if (routine->failure) {
        /* Its machine code was kept for the calls that were under way when it failed. */
        pk_drop_versions(routine);
    } else if (routine->is_abandoned && is_due) {
        routine->is_abandoned = false;
        routine->balance = 0;
        routine->retries++;
    }
    return true;
}

/* The copies of a trait's method share a serial number, and each has a routine of its own. */
static zend_ulong shortcut_of(const zend_op_array *code, uintptr_t owner)
{
    zend_string *class_name = code->scope ? code->scope->name : NULL;
    zend_ulong names =
        zend_string_hash_val(code->function_name) + (class_name ? 3 * zend_string_hash_val(class_name) : 0);
    return pk_serial_of(code) + names + (code->fn_flags & PK_IMAGE_FLAGS) + owner * OWNER_SPREAD;
}

pk_routine *pk_known_routine(const zend_op_array *code, uintptr_t owner)
{
    pk_routine *routine = PACKED_G(routines) ? zend_hash_index_find_ptr(&PACKED_G(routines)->shortcuts,
                                                                        shortcut_of(code, owner))
                                             : NULL;
    return routine && routine->owner == owner && routine->serial == pk_serial_of(code) &&
                   pk_matches_image(code, routine->image) && take_up(routine)
               ? routine
               : NULL;
}

static void add_shortcut(pk_routine *routine, const zend_op_array *code)
{
    /* Preloading optimises a function once more, after it may have run. */
    if (routine->image && pk_serial_of(code) != 0 && !(CG(compiler_options) & ZEND_COMPILE_PRELOAD)) {
        drop_shortcut(routine);
        routine->serial = pk_serial_of(code);
        routine->shortcut = shortcut_of(code, routine->owner);
        zend_hash_index_update_ptr(&PACKED_G(routines)->shortcuts, routine->shortcut, routine);
    }
}

pk_routine *pk_routine_for(const zend_op_array *code, uintptr_t owner, const char **failure)
{
    *failure = pk_exceeded_limit(code);
    if (*failure) {
        return NULL;
    }
    if (!PACKED_G(routines)) {
        PACKED_G(routines) = pecalloc(1, sizeof(pk_routine_cache), true);
        zend_hash_init(&PACKED_G(routines)->routines, 0, NULL, free_routine, true);
        zend_hash_init(&PACKED_G(routines)->shortcuts, 0, NULL, NULL, true);
    }
    zend_string *image = pk_write_image(code, 0);
    zend_string *key =
        zend_string_concat2(ZSTR_VAL(image), ZSTR_LEN(image), (const char *)&owner, sizeof(owner));
    zend_string_release(image);
    zval *entry = zend_hash_find(&PACKED_G(routines)->routines, key);
    pk_routine *routine = entry ? Z_PTR_P(entry) : NULL;
    bool is_allowed = entry || PACKED_G(routines)->routines_made < pk_routine_limit();
    if (routine && !take_up(routine)) {
        uint32_t retries = routine->retries + 1;
        remove_routine(entry);
        routine = add_routine(code, key, owner, retries);
    } else if (!routine && is_allowed) {
        routine = add_routine(code, key, owner, 0);
    }
    zend_string_release(key);
    /* One that there was no room to describe only holds its place. */
    if (!routine || !routine->osr_entries) {
        *failure = is_allowed ? PK_CACHE_IS_FULL : "it is past PACKED_COMPILE_LIMIT";
        return NULL;
    }
    add_shortcut(routine, code);
    return routine;
}
