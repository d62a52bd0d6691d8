#include "compile/state/routine.h"

#include "codegen/executable.h"
#include "compile/bytecode/size_limits.h"
#include "compile/state/counters.h"
#include "compile/state/settings.h"
#include "core/size.h"
#include "engine/globals.h"

#define MAX_CACHE_SIZE ((size_t)32 << 20)
#define MAX_ROUTINE_SIZE (MAX_CACHE_SIZE / 8)

struct pk_routine_cache {
    HashTable routines; /* by their keys, the least recently used first */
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
        pefree(cache, true);
    }
}

pk_cache_use pk_routine_cache_use(void)
{
    const pk_routine_cache *cache = PACKED_G(routines);
    return (pk_cache_use){cache ? zend_hash_num_elements(&cache->routines) : 0, cache ? cache->size : 0,
                          MAX_CACHE_SIZE};
}

/* A routine that this request has used may be running. */
static int drop_if_needed(zval *entry, void *wanted)
{
    const pk_routine *routine = Z_PTR_P(entry);
    pk_routine_cache *cache = PACKED_G(routines);
    if (cache->size + *(size_t *)wanted <= MAX_CACHE_SIZE ||
        routine->last_request == PACKED_G(request_number)) {
        return ZEND_HASH_APPLY_STOP;
    }
    cache->size -= routine->size;
    pk_count(PK_COUNTER_EVICTIONS);
    return ZEND_HASH_APPLY_REMOVE;
}

static bool make_room(size_t size)
{
    pk_routine_cache *cache = PACKED_G(routines);
    zend_hash_apply_with_argument(&cache->routines, drop_if_needed, &size);
    return cache->size + size <= MAX_CACHE_SIZE;
}

uint64_t pk_no_code(void *frame, uint64_t *exit_values, void *binding, uint64_t nesting)
{
    static const pk_side_exit exit = {.reason = PK_BECAUSE_NO_CODE};
    return (uintptr_t)&exit;
}

void pk_set_version(pk_routine *routine, pk_entry *entry, pk_version *version)
{
    if (entry->version) {
        entry->version->next_retired = PACKED_G(routines)->retired;
        PACKED_G(routines)->retired = entry->version;
    }
    entry->version = version;
    routine->code = routine->start.version ? routine->start.version->run : pk_no_code;
}

void pk_drop_versions(pk_routine *routine)
{
    pk_set_version(routine, &routine->start, NULL);
    for (uint32_t pc = 0; routine->osr_entries && pc < routine->op_count; pc++) {
        if (routine->osr_entries[pc]) {
            pk_set_version(routine, routine->osr_entries[pc], NULL);
        }
    }
}

static bool has_room(const pk_routine *routine, size_t size)
{
    return size <= MAX_ROUTINE_SIZE && routine->size <= MAX_ROUTINE_SIZE - size && make_room(size);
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

bool pk_routine_retain(pk_routine *routine, pk_shared_schema *schema)
{
    for (size_t i = 0; i < routine->schema_count; i++) {
        if (routine->schemas[i] == schema) {
            return true;
        }
    }
    /* Many routines share one schema, so each pays a part. */
    if (routine->schema_count == PK_MAX_RETAINED_SCHEMAS || !pk_routine_charge(routine, schema->memory / 4)) {
        return false;
    }
    schema->references++;
    routine->schemas[routine->schema_count++] = schema;
    return true;
}

static bool start_entry(pk_routine *routine, pk_entry *entry, const zend_op_array *code, uint32_t pc)
{
    if (entry) {
        entry->pc = pc;
        entry->types = pk_routine_allocate(routine, code->last_var + 1, sizeof(pk_type_set));
        entry->is_dead = pk_routine_allocate(routine, code->last_var + 1, sizeof(bool));
    }
    return entry && entry->types && entry->is_dead;
}

static const zend_op_array *keep_image(pk_routine *routine, const zend_op_array *code, size_t size)
{
    void *place = pk_routine_allocate(routine, 1, size);
    if (place) {
        zend_string *bytes = pk_write_image(code, (uintptr_t)place);
        memcpy(place, ZSTR_VAL(bytes), size);
        zend_string_release(bytes);
    }
    return place;
}

static bool describe(pk_routine *routine)
{
    const zend_op_array *code = routine->image;
    routine->op_count = code->last;
    routine->has_dynamic_variables = pk_has_dynamic_variables(code);
    routine->facts = pk_routine_allocate(routine, code->last, sizeof(pk_op_facts));
    routine->profile = pk_routine_allocate(routine, code->last, sizeof(pk_observation));
    routine->osr_entries = pk_routine_allocate(routine, code->last, sizeof(pk_entry *));
    bool has_memory = routine->facts && routine->profile && routine->osr_entries &&
                      start_entry(routine, &routine->start, code, routine->body_pc);
    if (has_memory) {
        routine->call_count = pk_find_op_facts(code, routine->body_pc, routine->facts);
    }
    for (uint32_t pc = 0; has_memory && pc < code->last; pc++) {
        if (routine->facts[pc].is_loop_head) {
            routine->osr_entries[pc] = pk_routine_allocate(routine, 1, sizeof(pk_entry));
            has_memory = start_entry(routine, routine->osr_entries[pc], code, pc);
        }
    }
    return has_memory;
}

static pk_routine *add_routine(const zend_op_array *code, const pk_prologue *prologue, const zend_string *key,
                               uint32_t retries)
{
    uint32_t parameter_count = code->num_args + ((code->fn_flags & ZEND_ACC_VARIADIC) != 0);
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
                            .is_on_trial = !prologue || prologue->is_on_trial,
                            .prologue_pc = prologue ? prologue->pc : parameter_count,
                            .body_pc = prologue ? prologue->body_pc : parameter_count,
                            .code = pk_no_code,
                            .failure = PK_CACHE_IS_FULL,
                            .retries = retries,
                            .retry_request = PACKED_G(request_number) + 1};
    zend_hash_str_add_new_ptr(&PACKED_G(routines)->routines, ZSTR_VAL(key), ZSTR_LEN(key), routine);
    add_size(routine, memory.total + ZSTR_LEN(key));
    routine->image = keep_image(routine, code, ZSTR_LEN(key));
    if (routine->image && describe(routine)) {
        routine->failure = NULL;
    }
    return routine;
}

/* Moves it to the end of the order of use, or drops it if it is due for another try. */
static pk_routine *take_up(zval *entry, uint32_t *retries)
{
    pk_routine_cache *cache = PACKED_G(routines);
    pk_routine *routine = Z_PTR_P(entry);
    if (routine->last_request == PACKED_G(request_number)) {
        return routine;
    }
    if (routine->failure && (int32_t)(PACKED_G(request_number) - routine->retry_request) >= 0) {
        *retries = routine->retries + 1;
        cache->size -= routine->size;
        zend_hash_del_bucket(&cache->routines, (Bucket *)entry);
        return NULL;
    }
    zend_string *key = zend_string_copy(((Bucket *)entry)->key);
    cache->routines.pDestructor = NULL;
    zend_hash_del_bucket(&cache->routines, (Bucket *)entry);
    cache->routines.pDestructor = free_routine;
    zend_hash_add_new_ptr(&cache->routines, key, routine);
    zend_string_release(key);
    routine->last_request = PACKED_G(request_number);
    /* Its machine code was kept for the calls that were under way when it failed. */
    if (routine->failure) {
        pk_drop_versions(routine);
    }
    return routine;
}

pk_routine *pk_routine_for(const zend_op_array *code, const pk_prologue *prologue, const char **failure)
{
    *failure = pk_exceeded_limit(code);
    if (*failure) {
        return NULL;
    }
    if (!PACKED_G(routines)) {
        PACKED_G(routines) = pecalloc(1, sizeof(pk_routine_cache), true);
        zend_hash_init(&PACKED_G(routines)->routines, 0, NULL, free_routine, true);
    }
    zend_string *key = pk_write_image(code, 0);
    zval *entry = zend_hash_find(&PACKED_G(routines)->routines, key);
    uint32_t retries = 0;
    pk_routine *routine = entry ? take_up(entry, &retries) : NULL;
    bool is_allowed = entry || PACKED_G(routines)->routines_made < pk_routine_limit();
    routine = routine || !is_allowed ? routine : add_routine(code, prologue, key, retries);
    zend_string_release(key);
    *failure = routine ? routine->failure : is_allowed ? PK_CACHE_IS_FULL : "it is past PACKED_COMPILE_LIMIT";
    return *failure ? NULL : routine;
}
