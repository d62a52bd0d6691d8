#include "compile/routine.h"

#include "zend_smart_str.h"

#include "codegen/executable.h"
#include "engine/globals.h"

#define MAX_CACHE_SIZE ((size_t)32 << 20)
#define MAX_OPCODES 5000
#define MAX_VARIABLES 300

struct pk_routine_cache {
    HashTable routines; /* by their keys, the least recently used first */
    size_t size;
    uintptr_t routines_made;
};

static const pk_allocator process_allocator = {realloc, free};

static void free_routine(zval *entry)
{
    pk_routine *routine = Z_PTR_P(entry);
    for (const pk_version *version = routine->versions; version; version = version->older) {
        pk_executable_free((void *)version->run, version->code_size);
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
        zend_hash_destroy(&cache->routines);
        pefree(cache, true);
    }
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
    static const pk_exit exit = {.reason = PK_BECAUSE_NO_CODE};
    return (uintptr_t)&exit;
}

void pk_set_version(pk_routine *routine, pk_entry *entry, pk_version *version)
{
    entry->version = version;
    routine->code = routine->start.version ? routine->start.version->run : pk_no_code;
}

bool pk_routine_charge(pk_routine *routine, size_t size)
{
    if (!make_room(size)) {
        return false;
    }
    routine->size += size;
    PACKED_G(routines)->size += size;
    return true;
}

void *pk_routine_allocate(pk_routine *routine, size_t count, size_t size)
{
    return pk_routine_charge(routine, count * size) ? pk_arena_allocate(&routine->memory, count, size) : NULL;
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

static void append_number(smart_str *key, uint64_t number)
{
    smart_str_appendl(key, (const char *)&number, sizeof(number));
}

static void append_text(smart_str *key, const zend_string *text)
{
    append_number(key, text ? ZSTR_LEN(text) : 0);
    smart_str_append(key, text ? text : ZSTR_EMPTY_ALLOC());
}

static void append_table(smart_str *key, HashTable *table)
{
    zend_ulong number;
    zend_string *name;
    const zval *target;
    ZEND_HASH_FOREACH_KEY_VAL (table, number, name, target) {
        append_text(key, name);
        append_number(key, name ? 0 : number);
        append_number(key, (uint64_t)Z_LVAL_P(target) << 1 | (name != NULL));
    }
    ZEND_HASH_FOREACH_END();
}

/* All that translation takes for granted. The rest is read from the running function. */
static zend_string *key_of(const zend_op_array *code)
{
    smart_str key = {0};
    append_text(&key, code->filename);
    append_text(&key, code->function_name);
    append_text(&key, code->scope ? code->scope->name : NULL);
    append_number(&key, (uint64_t)code->last << 32 | (uint32_t)code->last_var);
    append_number(&key, (uint64_t)code->T << 32 | code->num_args);
    append_number(&key, (uint64_t)code->last_try_catch << 32 |
                            (code->fn_flags & (ZEND_ACC_STATIC | ZEND_ACC_PRIVATE | ZEND_ACC_CLOSURE |
                                               ZEND_ACC_VARIADIC | ZEND_ACC_STRICT_TYPES)));
    for (uint32_t i = 0; i < code->num_args; i++) {
        append_number(&key, ZEND_TYPE_FULL_MASK(code->arg_info[i].type) & ~_ZEND_TYPE_ARENA_BIT);
    }
    append_number(
        &key, code->fn_flags & ZEND_ACC_HAS_RETURN_TYPE ? ZEND_TYPE_PURE_MASK(code->arg_info[-1].type) : 0);
    append_number(&key, (uint64_t)code->last_live_range << 1 | pk_has_dynamic_variables(code));
    smart_str_appendl(&key, code->live_range ? (const char *)code->live_range : "",
                      code->last_live_range * sizeof(zend_live_range));
    for (uint32_t pc = 0; pc < code->last; pc++) {
        smart_str_appendl(&key, (const char *)&code->opcodes[pc].op1,
                          sizeof(zend_op) - offsetof(zend_op, op1));
        HashTable *table = pk_successors_of(code, pc).table;
        if (table) {
            append_table(&key, table);
        }
    }
    for (const zval *literal = code->literals; literal != code->literals + code->last_literal; literal++) {
        smart_str_appendc(&key, (char)Z_TYPE_P(literal));
        if (Z_TYPE_P(literal) == IS_STRING) {
            append_text(&key, Z_STR_P(literal));
        } else if (Z_TYPE_P(literal) == IS_LONG || Z_TYPE_P(literal) == IS_DOUBLE) {
            append_number(&key, (uint64_t)Z_LVAL_P(literal));
        }
    }
    return smart_str_extract(&key);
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

static bool describe(pk_routine *routine, const zend_op_array *code)
{
    routine->op_count = code->last;
    routine->has_dynamic_variables = pk_has_dynamic_variables(code);
    routine->facts = pk_routine_allocate(routine, code->last, sizeof(pk_op_facts));
    routine->profile = pk_routine_allocate(routine, code->last, sizeof(pk_observation));
    routine->loops = pk_routine_allocate(routine, code->last, sizeof(pk_entry *));
    bool has_memory = routine->facts && routine->profile && routine->loops &&
                      start_entry(routine, &routine->start, code, routine->body_pc);
    if (has_memory) {
        routine->call_count = pk_find_op_facts(code, routine->body_pc, routine->facts);
    }
    for (uint32_t pc = 0; has_memory && pc < code->last; pc++) {
        if (routine->facts[pc].is_loop_head) {
            routine->loops[pc] = pk_routine_allocate(routine, 1, sizeof(pk_entry));
            has_memory = start_entry(routine, routine->loops[pc], code, pc);
        }
    }
    return has_memory;
}

static pk_routine *add_routine(const zend_op_array *code, const pk_prologue *prologue, const zend_string *key)
{
    uint32_t parameter_count = code->num_args + ((code->fn_flags & ZEND_ACC_VARIADIC) != 0);
    pk_arena memory = {.allocator = &process_allocator};
    size_t size = sizeof(pk_routine) + ZSTR_LEN(key);
    pk_routine *routine = make_room(size) ? pk_arena_allocate(&memory, 1, sizeof(pk_routine)) : NULL;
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
                            .retry_request = PACKED_G(request_number) + 1};
    zend_hash_str_add_new_ptr(&PACKED_G(routines)->routines, ZSTR_VAL(key), ZSTR_LEN(key), routine);
    pk_routine_charge(routine, size);
    if (describe(routine, code)) {
        routine->failure = NULL;
    }
    return routine;
}

/* Moves it to the end of the order of use, or drops it if it is due for another try. */
static pk_routine *take_up(zval *entry)
{
    pk_routine_cache *cache = PACKED_G(routines);
    pk_routine *routine = Z_PTR_P(entry);
    if (routine->last_request == PACKED_G(request_number)) {
        return routine;
    }
    if (routine->failure && (int32_t)(PACKED_G(request_number) - routine->retry_request) >= 0) {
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
    return routine;
}

pk_routine *pk_routine_for(const zend_op_array *code, const pk_prologue *prologue, const char **failure)
{
    if (code->last > MAX_OPCODES || code->last_var > MAX_VARIABLES) {
        *failure =
            "it has more than " ZEND_TOSTR(MAX_OPCODES) " opcodes or " ZEND_TOSTR(MAX_VARIABLES) " variables";
        return NULL;
    }
    if (!PACKED_G(routines)) {
        PACKED_G(routines) = pecalloc(1, sizeof(pk_routine_cache), true);
        zend_hash_init(&PACKED_G(routines)->routines, 0, NULL, free_routine, true);
    }
    zend_string *key = key_of(code);
    zval *entry = zend_hash_find(&PACKED_G(routines)->routines, key);
    pk_routine *routine = entry ? take_up(entry) : NULL;
    routine = routine ? routine : add_routine(code, prologue, key);
    zend_string_release(key);
    *failure = routine ? routine->failure : PK_CACHE_IS_FULL;
    return *failure ? NULL : routine;
}
