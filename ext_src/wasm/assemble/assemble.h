/*
 * The back end that turns IR into a WebAssembly module. An address is an offset in the module's memory, and a
 * call names its function by a constant. Exit 0 returns its value. Any other stores its values from address 0
 * on, puts its number in the global PK_WASM_ERROR_NAME, and traps.
 */
#ifndef PK_WASM_ASSEMBLE_ASSEMBLE_H
#define PK_WASM_ASSEMBLE_ASSEMBLE_H

#include "wasm/module.h"

/* No function of PHP's has a dot in its name. */
#define PK_WASM_MEMORY_NAME "packed.memory"
#define PK_WASM_ERROR_NAME "packed.error"

/* In place of a function's index, a call may name memory.size, memory.grow, memory.copy or memory.fill. */
#define PK_WASM_AS_CALLEE(opcode) (-(int64_t)(opcode))

/* It starts as zeros but for `ir`, which lends its memory. */
typedef struct pk_wasm_output {
    pk_ir *ir;
    uint8_t *bytes;
    size_t size;
} pk_wasm_output;

/* In the IR, each parameter is an integer: a float arrives as its bits. There is one result at most. */
typedef struct pk_wasm_routine {
    pk_wasm_name name; /* empty unless it is exported */
    pk_wasm_signature signature;
    pk_wasm_output body;
} pk_wasm_routine;

typedef struct pk_wasm_assembly {
    pk_wasm_routine *routines;
    uint32_t routine_count;
    /* The memory's first bytes. */
    pk_wasm_output data;
} pk_wasm_assembly;

/* Optimises a function on scalars, whose graph may have any shape, and makes it the body of a routine. */
void pk_wasm_assemble_function(pk_ir *ir, pk_wasm_assembly *assembly, uint32_t index, bool verifies);

pk_wasm_output pk_wasm_assemble_module(pk_ir *ir, const pk_wasm_assembly *assembly);

void pk_wasm_put_bytes(pk_wasm_output *out, const void *bytes, size_t size);

#endif
