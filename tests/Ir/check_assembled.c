/* Random functions as WebAssembly, which our own engine validates and runs, against the interpreter. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "interpreter.h"
#include "random_function.h"
#include "wasm/assemble/assemble.h"
#include "wasm/instance.h"
#include "world.h"

#define INPUTS 3
/* After the values of an exit. */
#define MEMORY_ADDRESS 1024

static pk_wasm_trap go_on(pk_wasm_instance *instance)
{
    return PK_WASM_NO_TRAP;
}

static const pk_wasm_host host = {.allocator = &(pk_allocator){realloc, free}, .poll = go_on};

/* Fills the memory, and returns the third parameter. */
static uint64_t prepare(uint64_t seed, size_t input)
{
    uint64_t state = seed * INPUTS + input;
    fill_memory(state);
    return (uint64_t)awkward_integer(&state);
}

/* No exit of a random function is 0, so each run ends in a trap. */
static uint64_t run(pk_ir *ir, pk_wasm_module *module, uint64_t third_parameter)
{
    pk_wasm_memory linear;
    if (!pk_wasm_memory_open(&linear, module->memory, 1)) {
        pk_ir_fail(ir, "memory ran out");
    }
    pk_wasm_instance *instance = pk_wasm_instance_new(module, NULL, &linear, &host, NULL);
    memcpy(linear.bytes + MEMORY_ADDRESS, memory, sizeof(memory));
    instance->values[0] = MEMORY_ADDRESS;
    instance->values[2] = third_parameter;
    bool has_exited = pk_wasm_call(instance, 0) == PK_WASM_TRAP_UNREACHABLE;
    memcpy(memory, linear.bytes + MEMORY_ADDRESS, sizeof(memory));
    uint64_t outcome =
        has_exited ? outcome_of((uint32_t)instance->globals[0], (const uint64_t *)linear.bytes) : 0;
    pk_wasm_instance_free(instance);
    pk_wasm_memory_close(&linear);
    return outcome;
}

static pk_wasm_output assemble(pk_ir *ir)
{
    static const uint8_t types[] = {PK_WASM_I64, PK_WASM_I64, PK_WASM_I64};
    pk_wasm_routine routine = {.signature = {types, types, PK_COUNT_OF(types), 0}};
    pk_wasm_assembly assembly = {&routine, 1, {.ir = ir}};
    pk_wasm_assemble_function(ir, &assembly, 0, true);
    return pk_wasm_assemble_module(ir, &assembly);
}

static void save(pk_ir *ir, const char *folder, uint64_t seed, pk_wasm_output bytes)
{
    char path[4096];
    snprintf(path, sizeof(path), "%s/%" PRIu64 ".wasm", folder, seed);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes.bytes, 1, bytes.size, file) != bytes.size || fclose(file) != 0) {
        pk_ir_fail(ir, "a module cannot be saved");
    }
}

/* Returns whether a loop needed a dispatching head. */
static bool check_seed(pk_ir *ir, uint64_t seed, const char *folder)
{
    make_portable_function(ir, seed);
    trace expected[INPUTS];
    for (size_t input = 0; input < INPUTS; input++) {
        expected[input] = interpret(ir, prepare(seed, input));
    }
    uint32_t block_count = ir->block_count;
    pk_wasm_output bytes = assemble(ir);
    save(ir, folder, seed, bytes);
    static pk_wasm_fault fault;
    pk_wasm_module *module = pk_wasm_decode(bytes.bytes, bytes.size, &fault);
    if (!module) {
        pk_ir_fail(ir, fault.message);
    }
    bool agrees = true;
    for (size_t input = 0; input < INPUTS; input++) {
        agrees &= is_allowed(&expected[input], run(ir, module, prepare(seed, input)));
    }
    pk_wasm_module_free(module);
    if (!agrees) {
        pk_ir_fail(ir, "the module and the interpreter disagree");
    }
    return ir->block_count != block_count;
}

void check_assembled_functions(pk_ir *ir, char **arguments)
{
    static pk_ir own;
    static uint64_t seed;
    static size_t irreducible;
    const uint64_t count = strtoull(arguments[0], NULL, 10);
    for (seed = 0; seed < count; seed++) {
        pk_ir_start(&own);
        own.limits.memory *= 8;
        if (setjmp(own.on_failure) != 0) {
            fprintf(stderr, "seed %" PRIu64 "\n", seed);
            pk_ir_fail(ir, own.failure);
        }
        irreducible += check_seed(&own, seed, arguments[1]);
        pk_ir_free(&own);
    }
    printf("%" PRIu64 " functions, %zu of them irreducible\n", count, irreducible);
}
