/* What machine code calls. Unless it says otherwise, each returns as a function of the module does. */
#ifndef PK_WASM_RUNTIME_H
#define PK_WASM_RUNTIME_H

#include "wasm/code.h"

/* Between two polls. A round of a loop takes one unit, and so do a call, so many bytes of code, and 1 << the
 * shift bytes in bulk. */
#define PK_WASM_FUEL 16384
#define PK_WASM_CODE_PER_FUEL 512
#define PK_WASM_FUEL_SHIFT 6

/* Returns new fuel, or -1 for a trap. */
int64_t pk_wasm_refuel(pk_wasm_instance *instance);

/* For a call_indirect whose function is of another instance, or has another entry in the list of types. */
uint64_t pk_wasm_call_reference(pk_wasm_instance *instance, uint64_t *results, const uint64_t *arguments,
                                const pk_wasm_reference *callee, const pk_wasm_signature *expected);

/* Runs an instruction on a table or a segment, or memory.grow. Its operands and result are in `values`. */
uint64_t pk_wasm_run_instruction(pk_wasm_instance *instance, pk_wasm_opcode opcode, uint32_t index,
                                 uint32_t second);

uint64_t pk_wasm_evaluate(pk_wasm_instance *instance, pk_wasm_constant constant);

/* These return their result. Where the name has 32, that is the bits of an f32. */
double pk_wasm_minimum(double left, double right);
double pk_wasm_maximum(double left, double right);
double pk_wasm_unsigned_to_float(uint64_t value);
uint64_t pk_wasm_to_float32(uint64_t value, uint64_t is_signed);

#endif
