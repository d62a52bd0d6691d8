#include "embed/calls.h"

#include "embed/export_methods.h"
#include "embed/host.h"
#include "embed/trap.h"
#include "embed/values.h"
#include "engine/allocate.h"
#include "engine/stack.h"

#define INITIALIZER "_initialize"

/* An import or a signal's handler may be called at the deepest point, so PHP keeps a part of the stack. */
PK_INLINE uintptr_t floor_for_module(void)
{
    const size_t least = (size_t)32 << 10;
    const size_t most = (size_t)512 << 10;
    pk_stack usable = PACKED_G(usable_thread_stack);
    if (PK_UNLIKELY(!pk_is_on_stack(usable))) {
        usable.bottom = pk_stack_floor();
        usable.top = usable.bottom + pk_stack_size();
    }
    return usable.bottom + MIN(MAX((usable.top - usable.bottom) / 4, least), most);
}

static PK_COLD bool may_call_again(pk_exports *exports)
{
    /* A fatal error has left the calls without returning, and shutdown functions run. */
    if (exports->trap == PK_WASM_NO_TRAP && CG(unclean_shutdown) && !exports->began_in_shutdown) {
        exports->trap = PK_WASM_TRAP_HOST;
    }
    if (exports->trap != PK_WASM_NO_TRAP) {
        pk_throw_trap(PK_WASM_TRAP_HOST, 0, "This instance takes no more calls, since %s: make a new one",
                      pk_cause_of_trap(exports->trap));
    } else if (exports->is_interrupted) {
        zend_throw_error(
            NULL, "A signal's handler or a destructor cannot call the instance that it has interrupted");
    } else if (exports->fiber != EG(current_fiber_context)) {
        zend_throw_error(
            NULL, "This instance is in the middle of a call in another fiber: give each fiber its own");
    } else {
        return true;
    }
    return false;
}

/* Returns false after throwing. */
PK_INLINE bool begin_call(pk_exports *exports)
{
    if (PK_UNLIKELY(exports->depth != 0 || exports->trap != PK_WASM_NO_TRAP)) {
        if (!may_call_again(exports)) {
            return false;
        }
    } else {
        exports->instance->stack_floor = floor_for_module();
        exports->fiber = EG(current_fiber_context);
        exports->began_in_shutdown = CG(unclean_shutdown);
        if (PK_UNLIKELY(exports->timeout != 0)) {
            exports->deadline = pk_nanoseconds() + exports->timeout;
        }
    }
    exports->depth++;
    return true;
}

static PK_COLD void stop(pk_exports *exports, pk_wasm_trap trap, const char *name)
{
    const pk_wasm_instance *instance = exports->instance;
    exports->trap = trap;
    if (EG(exception)) {
        return;
    }
    if (trap == PK_WASM_TRAP_EXIT) {
        pk_throw_trap(trap, (int32_t)exports->exit_status,
                      "The module stopped in %s: it exited with status %d", name,
                      (int32_t)exports->exit_status);
    } else if (trap == PK_WASM_TRAP_NOT_COMPILED) {
        pk_throw_trap(trap, 0, "The module stopped in %s: function %u could not be compiled, as %s", name,
                      instance->failed_function, instance->failure);
    } else {
        pk_throw_trap(trap, 0, "The module stopped in %s: %s", name, pk_cause_of_trap(trap));
    }
}

/* Returns false after throwing. */
PK_INLINE bool end_call(pk_exports *exports, pk_wasm_trap trap, const char *name)
{
    exports->depth--;
    pk_return_to_php(exports);
    if (PK_UNLIKELY(trap != PK_WASM_NO_TRAP)) {
        stop(exports, trap, name);
    }
    return trap == PK_WASM_NO_TRAP;
}

static const pk_wasm_signature *signature_of(const pk_exports *exports, const pk_wasm_item *item)
{
    return exports->instance->module->functions[item->index].signature;
}

static const pk_wasm_item *find_initializer(const pk_exports *exports)
{
    const pk_wasm_item *item = pk_wasm_find_export(exports->instance->module, ZEND_STRL(INITIALIZER));
    const pk_wasm_signature *signature =
        item && item->kind == PK_WASM_FUNCTION ? signature_of(exports, item) : NULL;
    return signature && signature->parameter_count + signature->result_count == 0 ? item : NULL;
}

bool pk_start_instance(pk_exports *exports)
{
    const pk_wasm_item *initializer = find_initializer(exports);
    return begin_call(exports) && end_call(exports, pk_wasm_instance_start(exports->instance), "its start") &&
           (!initializer ||
            (begin_call(exports) &&
             end_call(exports, pk_wasm_call(exports->instance, initializer->index), INITIALIZER)));
}

static PK_NOINLINE void list_results(const pk_wasm_signature *signature, const uint64_t *values, zval *list)
{
    ZVAL_ARR(list, pk_array_allocate(signature->result_count, true));
    for (uint32_t i = 0; i < signature->result_count; i++) {
        zval result;
        pk_word_to_zval(signature->results[i], values[i], &result);
        zend_hash_next_index_insert_new(Z_ARR_P(list), &result);
    }
}

/* The arguments are in place. */
PK_INLINE void call(INTERNAL_FUNCTION_PARAMETERS, pk_exports *exports, const pk_wasm_item *item,
                    const pk_wasm_signature *signature)
{
    pk_wasm_instance *instance = exports->instance;
    if (!begin_call(exports) ||
        !end_call(exports, pk_wasm_call(instance, item->index), ZSTR_VAL(EX(func)->common.function_name))) {
        return;
    }
    if (PK_LIKELY(signature->result_count == 1)) {
        pk_word_to_zval(signature->results[0], instance->values[0], return_value);
    } else if (signature->result_count > 1) {
        list_results(signature, instance->values, return_value);
    }
}

/* By name, since a call site or a closure may have found its method in another instance. */
static const pk_wasm_item *resolve(pk_exports *exports, const zend_function *method)
{
    const zend_string *name = method->common.function_name;
    const pk_wasm_item *item = pk_find_export(exports, name, PK_WASM_FUNCTION);
    if (!item) {
        zend_throw_error(NULL, "Call to undefined method %s::%s()", ZSTR_VAL(pk_exports_ce->name),
                         ZSTR_VAL(name));
    } else if (!pk_has_only_numbers(signature_of(exports, item))) {
        zend_throw_error(NULL, "The type of %s() has a reference, and " PK_ONLY_NUMBERS, ZSTR_VAL(name));
        return NULL;
    }
    return item;
}

static PK_NOINLINE void call_any(INTERNAL_FUNCTION_PARAMETERS)
{
    pk_exports *exports = pk_exports_of(Z_OBJ_P(ZEND_THIS));
    const char *name = ZSTR_VAL(EX(func)->common.function_name);
    const pk_wasm_item *item = resolve(exports, EX(func));
    if (!item) {
        RETURN_THROWS();
    }
    const pk_wasm_signature *signature = signature_of(exports, item);
    uint32_t count = signature->parameter_count;
    if (ZEND_CALL_INFO(execute_data) & ZEND_CALL_HAS_EXTRA_NAMED_PARAMS) {
        zend_argument_count_error("The parameters of %s() have no names", name);
        RETURN_THROWS();
    }
    if (ZEND_NUM_ARGS() != count) {
        zend_wrong_parameters_count_error(count, count);
        RETURN_THROWS();
    }
    /* Code for other hosts calls it, and it has run already. */
    if (item == find_initializer(exports)) {
        return;
    }
    if (pk_export_method_index(EX(func)) < PK_POOLED_METHODS) {
        exports->pooled[pk_export_method_index(EX(func))] = item;
    }
    /* Aside, as converting may run PHP code that calls the instance. */
    uint64_t words[PK_WASM_MAX_VALUES];
    for (uint32_t i = 0; i < count; i++) {
        if (!pk_word_from_zval(signature->parameters[i], ZEND_CALL_ARG(execute_data, i + 1), &words[i],
                               "%.200s(): Argument #%u", name, i + 1)) {
            RETURN_THROWS();
        }
    }
    memcpy(exports->instance->values, words, count * sizeof(uint64_t));
    call(INTERNAL_FUNCTION_PARAM_PASSTHRU, exports, item, signature);
}

ZEND_NAMED_FUNCTION(pk_call_export)
{
    pk_exports *exports = pk_exports_of(Z_OBJ_P(ZEND_THIS));
    size_t index = pk_export_method_index(EX(func));
    const pk_wasm_item *item = PK_LIKELY(index < PK_POOLED_METHODS) ? exports->pooled[index] : NULL;
    const pk_wasm_signature *signature = item ? signature_of(exports, item) : NULL;
    uint32_t count = ZEND_NUM_ARGS();
    bool is_plain = signature && count == signature->parameter_count &&
                    !(ZEND_CALL_INFO(execute_data) & ZEND_CALL_HAS_EXTRA_NAMED_PARAMS);
    for (uint32_t i = 0; is_plain && i < count; i++) {
        is_plain = pk_plain_word(signature->parameters[i], ZEND_CALL_ARG(execute_data, i + 1),
                                 &exports->instance->values[i]);
    }
    /* A call by way of an array does not hold its object, and an import may drop the last reference. */
    bool is_held = ZEND_CALL_INFO(execute_data) & ZEND_CALL_RELEASE_THIS;
    if (PK_UNLIKELY(!is_held)) {
        GC_ADDREF(&exports->std);
    }
    if (PK_LIKELY(is_plain)) {
        call(INTERNAL_FUNCTION_PARAM_PASSTHRU, exports, item, signature);
    } else {
        call_any(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }
    if (PK_UNLIKELY(!is_held)) {
        OBJ_RELEASE(&exports->std);
    }
}
