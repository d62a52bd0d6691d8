/* From a valid function to optimised IR. */
#ifndef PK_WASM_TRANSLATE_TRANSLATE_H
#define PK_WASM_TRANSLATE_TRANSLATE_H

#include "wasm/module.h"

/* The result is ready for pk_generate(), and holds addresses within the module. */
void pk_wasm_translate(pk_ir *ir, const pk_wasm_module *module, const pk_wasm_function *function);

#endif
