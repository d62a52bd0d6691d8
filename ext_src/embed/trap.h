/* The class Trap. */
#ifndef PK_EMBED_TRAP_H
#define PK_EMBED_TRAP_H

#include "engine/compat.h"

#include "wasm/traps.h"

void pk_register_trap(void);

/* As the end of a sentence about a module. */
const char *pk_cause_of_trap(pk_wasm_trap trap);

PK_COLD void pk_throw_trap(pk_wasm_trap trap, zend_long code, const char *format, ...) PK_PRINTF(3, 4);

#endif
