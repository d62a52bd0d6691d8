/* Decodes any bytes as a WebAssembly module. A valid one must compile, and runs briefly if it imports
 * nothing. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/stack.h"
#include "wasm/code.h"

#define MOST_PAGES 4
#define LARGEST_BLOCK (64 << 10)
#define MOST_POLLS 2
#define MOST_CALLS 16
/* To compile, and then to run, where endless recursion should end soon. */
#define COMPILING_STACK (4 << 20)
#define RUNNING_STACK (128 << 10)

static unsigned polls;

static void require(bool condition, const char *problem)
{
    if (!condition) {
        fprintf(stderr, "%s\n", problem);
        abort();
    }
}

/* Refusing large tables keeps table.fill quick, and reaches the paths for a lack of memory. */
static void *reallocate(void *block, size_t size)
{
    return size > LARGEST_BLOCK ? NULL : realloc(block, size);
}

static pk_wasm_trap stop_soon(pk_wasm_instance *instance)
{
    return ++polls >= MOST_POLLS ? PK_WASM_TRAP_TIMEOUT : PK_WASM_NO_TRAP;
}

static bool grow_memory(pk_wasm_instance *instance, uint32_t pages)
{
    return pk_wasm_memory_grow(instance->memory, pages);
}

static const pk_allocator allocator = {reallocate, free};
static const pk_wasm_host host = {.allocator = &allocator, .poll = stop_soon, .grow_memory = grow_memory};

/* Returns false if a function is beyond a limit that the manual states. */
static bool compile(pk_wasm_module *module)
{
    for (uint32_t i = module->imported[PK_WASM_FUNCTION]; i < module->counts[PK_WASM_FUNCTION]; i++) {
        const char *failure = pk_wasm_compile(module, i, pk_stack_position() - COMPILING_STACK);
        if (failure != NULL) {
            require(strcmp(failure, "it is too large") == 0 ||
                        strcmp(failure, "it has too many values at once") == 0,
                    failure);
            return false;
        }
    }
    return true;
}

static void check_trap(pk_wasm_trap trap)
{
    require(trap < PK_WASM_TRAP_NOT_COMPILED || trap == PK_WASM_TRAP_TIMEOUT, "a trap has no cause");
}

static bool is_narrow(pk_wasm_type type)
{
    return type == PK_WASM_I32 || type == PK_WASM_F32;
}

static void call(pk_wasm_instance *instance, uint32_t function, uint64_t argument)
{
    const pk_wasm_signature *signature = instance->module->functions[function].signature;
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        pk_wasm_type type = signature->parameters[i];
        bool is_reference = type == PK_WASM_FUNCREF || type == PK_WASM_EXTERNREF;
        instance->values[i] = is_reference ? 0 : is_narrow(type) ? (uint32_t)argument : argument;
    }
    polls = 0;
    pk_wasm_trap trap = pk_wasm_call(instance, function);
    check_trap(trap);
    for (uint32_t i = 0; trap == PK_WASM_NO_TRAP && i < signature->result_count; i++) {
        require(!is_narrow(signature->results[i]) || instance->values[i] <= UINT32_MAX,
                "a narrow result has high bits");
    }
}

static void run(pk_wasm_module *module, pk_wasm_memory *memory)
{
    static const uint64_t arguments[] = {0, 3, PK_WASM_PAGE_SIZE - 4, UINT64_MAX};
    pk_wasm_instance *instance = pk_wasm_instance_new(module, NULL, memory, &host, NULL);
    if (instance == NULL) {
        return;
    }
    instance->stack_floor = pk_stack_position() - RUNNING_STACK;
    polls = 0;
    check_trap(pk_wasm_instance_start(instance));
    for (uint32_t i = 0; i < module->export_count && i < MOST_CALLS; i++) {
        const pk_wasm_item *export = &module->exports[i];
        require(pk_wasm_find_export(module, export->name.bytes, export->name.length) == export,
                "an export is not found by its name");
        for (size_t j = 0; export->kind == PK_WASM_FUNCTION && j < sizeof(arguments) / sizeof(*arguments);
             j++) {
            call(instance, export->index, arguments[j]);
        }
    }
    pk_wasm_instance_free(instance);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pk_wasm_fault fault = {0};
    pk_wasm_module *module = pk_wasm_decode(data, size, &fault);
    if (module == NULL) {
        require(fault.message[0] != '\0', "a refusal has no message");
        for (const char *byte = fault.message; *byte != '\0'; byte++) {
            require((unsigned char)*byte >= ' ', "a message has a control character");
        }
        return 0;
    }
    pk_wasm_memory memory;
    if (compile(module) && module->import_count == 0) {
        if (module->counts[PK_WASM_MEMORY] == 0) {
            run(module, NULL);
        } else if (pk_wasm_memory_open(&memory, module->memory, MOST_PAGES)) {
            run(module, &memory);
            pk_wasm_memory_close(&memory);
        }
    }
    pk_wasm_module_free(module);
    return 0;
}
