#include "compile/state/binding.h"

#include "compile/bytecode/marks.h"
#include "compile/bytecode/serial.h"
#include "compile/state/counters.h"
#include "compile/state/settings.h"
#include "compile/state/budget.h"
#include "engine/globals.h"

static void free_binding(zval *entry)
{
    pk_binding *binding = Z_PTR_P(entry);
    if (!binding->routine) {
        zend_string_release(binding->name);
        zend_string_release(binding->file);
    }
    if (binding->callees) {
        zend_hash_destroy(binding->callees);
        FREE_HASHTABLE(binding->callees);
    }
    zend_string_release(binding->ir);
    zend_string_release(binding->machine_code);
    efree(binding);
}

void pk_bindings_begin_request(void)
{
    PACKED_G(request_number)++;
    PACKED_G(keeps_code) = false;
    pk_budget_begin_request();
    PACKED_G(jit_may_be_on) = pk_jit_may_be_on();
    /* A fatal error may have ended the last request within machine code. */
    PACKED_G(running_versions) = 0;
    pk_free_retired_versions();
    zend_hash_init(&PACKED_G(bindings), 0, NULL, free_binding, false);
}

void pk_bindings_end_request(void)
{
    zend_hash_destroy(&PACKED_G(bindings));
    pk_arena_release(&PACKED_G(compiler_memory));
}

/* Both give copies, since opcache's strings may go before a binding does, and an image's have no count. */
static zend_string *name_of(const zend_op_array *code, const zend_string *class_name)
{
    return class_name ? zend_strpprintf(0, "%s::%s", ZSTR_VAL(class_name), ZSTR_VAL(code->function_name))
                      : zend_string_init(ZSTR_VAL(code->function_name), ZSTR_LEN(code->function_name), false);
}

static zend_string *file_of(const zend_op_array *code)
{
    return zend_string_init(ZSTR_VAL(code->filename), ZSTR_LEN(code->filename), false);
}

zend_string *pk_name_of_binding(const pk_binding *binding)
{
    const pk_image *image = binding->routine ? (const pk_image *)binding->routine->image : NULL;
    return image ? name_of(&image->code, image->class_name) : zend_string_copy(binding->name);
}

zend_string *pk_file_of_binding(const pk_binding *binding)
{
    return binding->routine ? file_of(binding->routine->image) : zend_string_copy(binding->file);
}

uint32_t pk_line_of_binding(const pk_binding *binding)
{
    return binding->routine ? binding->routine->image->line_start : binding->line;
}

static pk_binding *new_binding(size_t extra_size)
{
    pk_binding *binding = ecalloc(1, sizeof(pk_binding) + extra_size);
    binding->ir = binding->machine_code = ZSTR_EMPTY_ALLOC();
    return binding;
}

pk_binding *pk_bind_routine(pk_routine *routine)
{
    if (!routine->binding) {
        pk_binding *binding = new_binding(routine->op_count * sizeof(pk_slow_site) +
                                          (routine->call_count + 1) * sizeof(pk_call_cache));
        binding->routine = routine;
        routine->binding = zend_hash_next_index_insert_ptr(&PACKED_G(bindings), binding);
    }
    return routine->binding;
}

/* Each closure object may come here, and all of one source share a binding. */
pk_binding *pk_bind_failure(const zend_op_array *code, const char *failure)
{
    zend_string *key = zend_strpprintf(0, "%s:%u:%s", ZSTR_VAL(code->filename), code->line_start,
                                       ZSTR_VAL(code->function_name));
    pk_binding *binding = zend_hash_find_ptr(&PACKED_G(bindings), key);
    if (!binding) {
        binding = new_binding(0);
        binding->failure = failure;
        binding->name = name_of(code, pk_class_name_of(code));
        binding->file = file_of(code);
        binding->line = code->line_start;
        zend_hash_add_new_ptr(&PACKED_G(bindings), key, binding);
    }
    zend_string_release(key);
    return binding;
}

static PK_NOINLINE pk_routine *find_by_image(const zend_op_array *code, bool is_on_trial,
                                             const char **failure)
{
    uint64_t start = pk_nanoseconds();
    *failure = pk_obstacle_for(code);
    pk_routine *routine = *failure ? NULL : pk_routine_for(code, 0, failure);
    pk_count_time(PK_COUNTER_BINDING_TIME, start);
    if (routine && routine->steps == 0) {
        routine->is_on_trial = is_on_trial;
    }
    if (routine && is_on_trial) {
        pk_pay_for_binding(routine);
    }
    return routine;
}

pk_binding *pk_bind(const zend_op_array *code, bool is_on_trial)
{
    const char *failure = NULL;
    pk_routine *routine = pk_obstacle_in_process() ? NULL : pk_known_routine(code, 0);
    routine = routine ? routine : find_by_image(code, is_on_trial, &failure);
    return routine ? pk_bind_routine(routine) : pk_bind_failure(code, failure);
}

static pk_binding *bind_by_prologue(const zend_op_array *code, void **cache, bool may_wait)
{
    pk_prologue prologue;
    if (!pk_find_prologue(code, &prologue)) {
        return NULL;
    }
    const zend_op *test = &code->opcodes[prologue.pc + PK_PROLOGUE_BINDING_TEST];
    pk_binding *binding = pk_binding_in_test(cache, test);
    if (!binding && !(may_wait && prologue.is_on_trial && pk_waits_for_budget(code))) {
        binding = pk_bind(code, prologue.is_on_trial);
        *pk_test_slot(cache, test) = (char *)binding + PK_BINDING_TAG;
    }
    return binding;
}

pk_binding *pk_binding_of(const zend_op_array *code, void **cache)
{
    return bind_by_prologue(code, cache, false);
}

pk_binding *pk_binding_within_budget(const zend_op_array *code, void **cache)
{
    return bind_by_prologue(code, cache, true);
}

pk_binding *pk_adopt(const zend_op_array *code, void **cache, const pk_routine *caller)
{
    pk_binding *binding = pk_binding_of(code, cache);
    if (binding || pk_serial_of(code) == 0) {
        return binding;
    }
    pk_routine *routine = pk_known_routine(code, 0);
    if (routine) {
        return pk_bind_routine(routine);
    }
    bool is_on_trial = caller->is_on_trial && !pk_is_marked(code);
    const char *failure = NULL;
    routine =
        !is_on_trial || pk_tries_file(code->filename) ? find_by_image(code, is_on_trial, &failure) : NULL;
    return routine                         ? pk_bind_routine(routine)
           : failure && pk_is_marked(code) ? pk_bind_failure(code, failure)
                                           : NULL;
}
