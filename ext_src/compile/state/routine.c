#include "compile/state/routine.h"

#include "compile/bytecode/size_limits.h"
#include "compile/state/cache.h"
#include "engine/globals.h"

/* It doubles with each retry, up to this many times. */
#define REQUESTS_BEFORE_RETRY 100
#define MAX_DOUBLINGS 20

uint64_t pk_no_code(void *frame, uint64_t *exit_values, void *binding, uint64_t nesting)
{
    static const pk_side_exit exit = {.reason = PK_BECAUSE_NO_CODE};
    return (uintptr_t)&exit;
}

void pk_set_version(pk_routine *routine, pk_entry *entry, pk_version *version)
{
    if (entry->version) {
        pk_retire_version(entry->version);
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

void pk_plan_retry(pk_routine *routine)
{
    routine->retry_request =
        PACKED_G(request_number) + (REQUESTS_BEFORE_RETRY << MIN(routine->retries, MAX_DOUBLINGS));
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

bool pk_describe_routine(pk_routine *routine, const zend_op_array *running, size_t image_size)
{
    routine->is_oversized = pk_is_oversized(running);
    const zend_op_array *code = routine->image = keep_image(routine, running, image_size);
    if (!code) {
        return false;
    }
    uint32_t parameter_count = code->num_args + ((code->fn_flags & ZEND_ACC_VARIADIC) != 0);
    pk_prologue prologue;
    routine->has_prologue = pk_find_prologue(running, &prologue);
    routine->prologue_pc = routine->has_prologue ? prologue.pc : parameter_count;
    routine->body_pc = routine->has_prologue ? prologue.body_pc : parameter_count;
    routine->is_generator = (code->fn_flags & ZEND_ACC_GENERATOR) != 0;
    routine->op_count = code->last;
    routine->has_dynamic_variables = pk_has_dynamic_variables(code);
    routine->facts = pk_routine_allocate(routine, code->last, sizeof(pk_op_facts));
    routine->profile = pk_routine_allocate(routine, code->last, sizeof(pk_observation));
    pk_entry **osr_entries = pk_routine_allocate(routine, code->last, sizeof(pk_entry *));
    bool has_memory = routine->facts && routine->profile && osr_entries &&
                      start_entry(routine, &routine->start, code, routine->body_pc);
    if (has_memory) {
        routine->call_count = pk_find_op_facts(code, routine->body_pc, routine->facts);
        routine->row_count = pk_choose_opcodes(code, routine->facts);
    }
    for (uint32_t pc = 0; has_memory && pc < code->last; pc++) {
        bool is_resumed = pc > 0 && pk_suspends(code->opcodes[pc - 1].opcode);
        if ((routine->facts[pc].is_loop_head || is_resumed) && !routine->facts[pc].is_skipped) {
            osr_entries[pc] = pk_routine_allocate(routine, 1, sizeof(pk_entry));
            has_memory = start_entry(routine, osr_entries[pc], code, pc);
        }
    }
    routine->osr_entries = has_memory ? osr_entries : NULL;
    return has_memory;
}
