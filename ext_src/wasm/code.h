/*
 * Functions are compiled at their first call. All have one convention, that of pk_code_entry: the instance,
 * where the results go, where the arguments are, and the function's index. They return 0; or 1, with a
 * pk_wasm_trap as the first result, which each caller passes on.
 */
#ifndef PK_WASM_CODE_H
#define PK_WASM_CODE_H

#include "wasm/instance.h"

/* Points `entries` at the stubs that call an import, or that compile. */
void pk_wasm_start_entries(pk_wasm_module *module);

/* Compiles a function of the module's own for this CPU, unless that is done. Returns NULL, or why it cannot.
 */
const char *pk_wasm_compile(pk_wasm_module *module, uint32_t function, uintptr_t stack_floor);

void pk_wasm_free_code(pk_wasm_module *module);

/* What a function of the runtime returns to machine code. */
PK_INLINE uint64_t pk_wasm_outcome(pk_wasm_instance *instance, pk_wasm_trap trap)
{
    if (PK_UNLIKELY(trap != PK_WASM_NO_TRAP)) {
        instance->values[0] = trap;
    }
    return trap != PK_WASM_NO_TRAP;
}

#endif
