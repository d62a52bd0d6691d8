#include "wasm/code.h"

#include <stdlib.h>
#include <string.h>

#include "codegen/executable.h"
#include "core/stack.h"
#include "wasm/translate/translate.h"

/* No engine can take over a function that passes them, so they are far above those for PHP's. */
static const pk_ir_limits limits = {
    .instructions = 1000000, .memory = (size_t)256 << 20, .frame_size = 64 << 10};

static uint64_t call_import(void *context, uint64_t *results, void *arguments, uint64_t function)
{
    pk_wasm_instance *instance = context;
    return pk_wasm_outcome(instance, instance->host->call_import(instance, (uint32_t)function));
}

/* Compiling takes this much of the stack, and its passes ask if they need more. */
#define STACK_TO_COMPILE ((uintptr_t)8 << 10)

/* It stays the entry of a function whose frame could step over the guard below the stack. */
static uint64_t compile_and_call(void *context, uint64_t *results, void *arguments, uint64_t index)
{
    pk_wasm_instance *instance = context;
    const pk_wasm_function *function = &instance->module->functions[index];
    if (!function->code && pk_is_above_floor(instance->stack_floor + STACK_TO_COMPILE)) {
        instance->failed_function = (uint32_t)index;
        instance->failure = pk_wasm_compile(instance->module, (uint32_t)index, instance->stack_floor);
        if (instance->failure) {
            return pk_wasm_outcome(instance, PK_WASM_TRAP_NOT_COMPILED);
        }
    }
    if (!function->code || !pk_is_above_floor(instance->stack_floor + function->frame_size)) {
        return pk_wasm_outcome(instance, PK_WASM_TRAP_STACK_OVERFLOW);
    }
    return function->code(instance, results, arguments, index);
}

void pk_wasm_start_entries(pk_wasm_module *module)
{
    for (uint32_t i = 0; i < module->counts[PK_WASM_FUNCTION]; i++) {
        module->entries[i] = i < module->imported[PK_WASM_FUNCTION] ? call_import : compile_and_call;
    }
}

static void build(pk_ir *ir, pk_wasm_module *module, uint32_t index)
{
    pk_wasm_function *function = &module->functions[index];
    pk_wasm_translate(ir, module, function);
    pk_machine_code code = pk_generate(ir, pk_host_target());
    function->code = (pk_code_entry)pk_executable_new(code.bytes, code.size);
    if (!function->code) {
        pk_ir_fail(ir, "the system refuses executable memory");
    }
    function->code_size = (uint32_t)code.size;
    function->frame_size = (uint32_t)code.frame_size;
    module->code_size += pk_executable_size(code.size);
    if (code.frame_size <= PK_IR_SMALL_FRAME) {
        module->entries[index] = function->code;
    }
}

const char *pk_wasm_compile(pk_wasm_module *module, uint32_t function, uintptr_t stack_floor)
{
    if (module->functions[function].code || module->functions[function].failure) {
        return module->functions[function].failure;
    }
    /* Not on the stack, where longjmp() need not keep changes. */
    pk_ir *ir = malloc(sizeof(pk_ir));
    if (!ir) {
        return "memory ran out";
    }
    pk_ir_start(ir);
    ir->limits = limits;
    ir->stack_floor = stack_floor;
    if (setjmp(ir->on_failure) == 0) {
        build(ir, module, function);
    }
    const char *failure = ir->failure;
    if (failure && (strcmp(failure, PK_TOO_LARGE) == 0 || strcmp(failure, PK_TOO_MANY_VALUES) == 0)) {
        module->functions[function].failure = failure;
    }
    pk_ir_free(ir);
    free(ir);
    return failure;
}

void pk_wasm_free_code(pk_wasm_module *module)
{
    for (uint32_t i = 0; i < module->counts[PK_WASM_FUNCTION]; i++) {
        if (module->functions[i].code) {
            pk_executable_free((void *)module->functions[i].code, module->functions[i].code_size);
        }
    }
}
