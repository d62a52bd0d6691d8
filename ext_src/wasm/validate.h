/* Checks the types in a function's body, by the algorithm in the standard's appendix. */
#ifndef PK_WASM_VALIDATE_H
#define PK_WASM_VALIDATE_H

#include "wasm/reader.h"

/* Room for the largest function. It starts as zeros, and serves one module. */
typedef struct pk_wasm_validator pk_wasm_validator;
extern const size_t pk_wasm_validator_size;

/*
 * The reader covers the body, and all sections before the code have been read. `data_count` is that of the
 * data count section, or PK_WASM_NONE.
 */
void pk_wasm_validate(pk_wasm_validator *work, pk_wasm_reader *in, pk_wasm_function *function,
                      uint32_t data_count);

/* Reads a function's locals, writes the type of each after those of its parameters, and returns the count. */
uint32_t pk_wasm_read_locals(pk_wasm_reader *in, const pk_wasm_signature *signature, uint8_t *types);

#endif
