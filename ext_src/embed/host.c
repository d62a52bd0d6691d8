#include "embed/host.h"

#include "embed/linear_memory.h"
#include "embed/values.h"
#include "embed/wasi.h"
#include "engine/allocate.h"
#include "engine/interrupt.h"
#include "layouts/scope.h"

/* Whether the module may go on after PHP code has run, which may have thrown, or caught a trap of its own. */
static pk_wasm_trap verdict(const pk_exports *exports)
{
    if (EG(exception) || exports->trap != PK_WASM_NO_TRAP) {
        return exports->trap != PK_WASM_NO_TRAP ? exports->trap : PK_WASM_TRAP_HOST;
    }
    return exports->timeout != 0 && pk_nanoseconds() > exports->deadline ? PK_WASM_TRAP_TIMEOUT
                                                                         : PK_WASM_NO_TRAP;
}

static pk_wasm_trap poll_php(pk_wasm_instance *instance)
{
    pk_exports *exports = instance->context;
    if (pk_is_interrupted()) {
        pk_return_to_php(exports);
        /* A call that is refused has written its arguments by then, perhaps over the result of WASI. */
        uint64_t result = instance->values[0];
        exports->is_interrupted = true;
        pk_handle_interrupt(EG(current_execute_data));
        exports->is_interrupted = false;
        instance->values[0] = result;
    }
    return verdict(exports);
}

/* Returns false after throwing. */
static bool take_results(const pk_wasm_item *import, const pk_wasm_signature *signature, const zval *returned,
                         uint64_t *words)
{
    uint32_t count = signature->result_count;
    ZVAL_DEREF(returned);
    if (count > 1 && (Z_TYPE_P(returned) != IS_ARRAY || zend_hash_num_elements(Z_ARR_P(returned)) != count ||
                      !zend_array_is_list(Z_ARR_P(returned)))) {
        zend_type_error("Import %.*s.%.*s must return a list of %u numbers",
                        PK_NAME_ARGUMENTS(import->module), PK_NAME_ARGUMENTS(import->name), count);
        return false;
    }
    /* A copy, since converting may run PHP code that changes what a reference holds. */
    zval kept;
    ZVAL_COPY(&kept, returned);
    bool fits = true;
    for (uint32_t i = 0; fits && i < count; i++) {
        fits =
            pk_word_from_zval(signature->results[i], count > 1 ? zend_hash_index_find(Z_ARR(kept), i) : &kept,
                              &words[i], "The result of import %.*s.%.*s", PK_NAME_ARGUMENTS(import->module),
                              PK_NAME_ARGUMENTS(import->name));
    }
    zval_ptr_dtor(&kept);
    return fits;
}

static PK_NOINLINE void call_closure(pk_wasm_instance *instance, uint32_t function, zend_object *closure)
{
    const pk_wasm_signature *signature = instance->module->functions[function].signature;
    union {
        zval arguments[PK_WASM_MAX_VALUES];
        uint64_t results[PK_WASM_MAX_VALUES];
    } aside;
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        pk_word_to_zval(signature->parameters[i], instance->values[i], &aside.arguments[i]);
    }
    zval callable;
    zval returned;
    ZVAL_OBJ(&callable, closure);
    call_user_function(NULL, NULL, &callable, &returned, signature->parameter_count, aside.arguments);
    bool has_results = !EG(exception) && take_results(instance->module->function_imports[function], signature,
                                                      &returned, aside.results);
    /* Its destructor may call the instance too. */
    zval_ptr_dtor(&returned);
    if (has_results) {
        memcpy(instance->values, aside.results, signature->result_count * sizeof(uint64_t));
    }
}

static pk_wasm_trap call_import(pk_wasm_instance *instance, uint32_t function)
{
    pk_exports *exports = instance->context;
    /* Imports that only call the instance's own imports would never meet the module's check. */
    if (!pk_is_above_floor(instance->stack_floor - PK_IR_SMALL_FRAME)) {
        return PK_WASM_TRAP_STACK_OVERFLOW;
    }
    pk_return_to_php(exports);
    if (exports->functions[function].closure) {
        call_closure(instance, function, exports->functions[function].closure);
        return verdict(exports);
    }
    /* It may have waited for a stream, and no PHP code need have run. */
    pk_wasm_trap trap = pk_call_wasi(exports, exports->functions[function].wasi);
    return trap != PK_WASM_NO_TRAP ? trap : poll_php(instance);
}

static bool grow_memory(pk_wasm_instance *instance, uint32_t pages)
{
    pk_exports *exports = instance->context;
    if (pk_linear_memory_grow(exports->memory, pages)) {
        return true;
    }
    pk_return_to_php(exports);
    exports->is_interrupted = true;
    pk_collect_memories();
    exports->is_interrupted = false;
    /* A destructor may have thrown. */
    instance->fuel = 0;
    return pk_linear_memory_grow(exports->memory, pages);
}

/* So that table.grow fails, and the request goes on. Small blocks are as any other of PHP's. */
static void *reallocate_within_limit(void *block, size_t size)
{
    return size < PK_WASM_PAGE_SIZE || pk_fits_memory_limit(size)
               ? pk_request_allocator.reallocate(block, size)
               : NULL;
}

static void release(void *block)
{
    pk_request_allocator.release(block);
}

const pk_wasm_host pk_php_host = {&(pk_allocator){reallocate_within_limit, release}, call_import, poll_php,
                                  grow_memory};
