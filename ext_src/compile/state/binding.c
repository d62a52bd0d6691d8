#include "compile/state/binding.h"

#include "compile/bytecode/marks.h"
#include "compile/state/counters.h"
#include "compile/state/settings.h"
#include "compile/state/trial.h"
#include "engine/globals.h"

static void free_binding(zval *entry)
{
    pk_binding *binding = Z_PTR_P(entry);
    zend_string_release(binding->name);
    zend_string_release(binding->file);
    zend_string_release(binding->ir);
    zend_string_release(binding->machine_code);
    efree(binding);
}

void pk_bindings_begin_request(void)
{
    PACKED_G(request_number)++;
    PACKED_G(keeps_code) = false;
    pk_trial_begin_request();
    PACKED_G(jit_may_be_on) = pk_jit_may_be_on();
    /* A fatal error may have ended the last request within machine code. */
    PACKED_G(running_versions) = 0;
    pk_free_retired_versions();
    zend_hash_init(&PACKED_G(bindings), 0, NULL, free_binding, false);
    zend_hash_init(&PACKED_G(adopted_functions), 0, NULL, NULL, false);
}

void pk_bindings_end_request(void)
{
    zend_hash_destroy(&PACKED_G(bindings));
    zend_hash_destroy(&PACKED_G(adopted_functions));
}

static zend_string *name_of(const zend_op_array *code)
{
    if (!code->scope || (code->fn_flags & (ZEND_ACC_CLOSURE | ZEND_ACC_FAKE_CLOSURE)) == ZEND_ACC_CLOSURE) {
        return zend_string_init(ZSTR_VAL(code->function_name), ZSTR_LEN(code->function_name), false);
    }
    return zend_strpprintf(0, "%s::%s", ZSTR_VAL(code->scope->name), ZSTR_VAL(code->function_name));
}

static pk_binding *new_binding(const zend_op_array *code, pk_routine *routine, const char *failure)
{
    uint32_t site_count = routine ? code->last : 0;
    pk_binding *binding = ecalloc(1, sizeof(pk_binding) + site_count * sizeof(pk_slow_site) +
                                         (routine ? routine->call_count + 1 : 0) * sizeof(pk_call_cache));
    binding->routine = routine;
    binding->failure = failure;
    /* Copies, since opcache's strings may go before the binding does. */
    binding->name = name_of(code);
    binding->file = zend_string_init(ZSTR_VAL(code->filename), ZSTR_LEN(code->filename), false);
    binding->line = code->line_start;
    binding->ir = binding->machine_code = ZSTR_EMPTY_ALLOC();
    for (uint32_t pc = 0; pc < site_count; pc++) {
        binding->slow_sites[pc] =
            (pk_slow_site){.line = code->opcodes[pc].lineno, .opcode = code->opcodes[pc].opcode};
    }
    return binding;
}

/* Each closure object may come here, and all of one source share a binding. */
static pk_binding *find_or_add_binding(const zend_op_array *code, pk_routine *routine, const char *failure)
{
    zend_string *key = routine ? zend_strpprintf(0, "%p", (void *)routine)
                               : zend_strpprintf(0, "%s:%u:%s", ZSTR_VAL(code->filename), code->line_start,
                                                 ZSTR_VAL(code->function_name));
    pk_binding *binding = zend_hash_find_ptr(&PACKED_G(bindings), key);
    if (!binding) {
        binding = zend_hash_add_new_ptr(&PACKED_G(bindings), key, new_binding(code, routine, failure));
    }
    zend_string_release(key);
    return binding;
}

void pk_bind_failure(const zend_op_array *code, const char *failure)
{
    find_or_add_binding(code, NULL, failure);
}

static pk_binding *bind_function(const zend_op_array *code, const pk_prologue *prologue)
{
    uint64_t start = pk_nanoseconds();
    const char *failure = pk_obstacle_for(code);
    pk_routine *routine = failure ? NULL : pk_routine_for(code, prologue, &failure);
    pk_binding *binding = find_or_add_binding(code, routine, failure);
    pk_count_time(PK_COUNTER_BINDING_TIME, start);
    if (!prologue || prologue->is_on_trial) {
        pk_trial_pay(PK_COST_OF_BINDING +
                     (routine ? (int64_t)routine->op_count * PK_COST_OF_BINDING_AN_OPCODE : 0));
    }
    return binding;
}

/* The address is a safe key: only a closure is freed before the request ends, and none is adopted. */
static pk_binding *adopt(const zend_op_array *code)
{
    zend_ulong key = (uintptr_t)code / sizeof(void *);
    pk_binding *binding = zend_hash_index_find_ptr(&PACKED_G(adopted_functions), key);
    return binding
               ? binding
               : zend_hash_index_add_new_ptr(&PACKED_G(adopted_functions), key, bind_function(code, NULL));
}

pk_binding *pk_binding_of(const zend_op_array *code, void **cache, bool adopts)
{
    pk_prologue prologue;
    if (!pk_find_prologue(code, &prologue)) {
        return adopts ? adopt(code) : NULL;
    }
    const zend_op *test = &code->opcodes[prologue.pc + PK_PROLOGUE_BINDING_TEST];
    pk_binding *binding = pk_binding_in_test(cache, test);
    if (!binding && (!prologue.is_on_trial || pk_trial_admits_newcomer())) {
        binding = bind_function(code, &prologue);
        *pk_test_slot(cache, test) = (char *)binding + PK_BINDING_TAG;
    }
    return binding;
}
