/* What the files of the back end share. */
#ifndef PK_WASM_ASSEMBLE_ASSEMBLER_H
#define PK_WASM_ASSEMBLE_ASSEMBLER_H

#include "wasm/assemble/assemble.h"

typedef struct pk_wasm_assembler {
    pk_ir *ir;
    const pk_wasm_assembly *assembly;
    const pk_wasm_signature *signature;
    pk_wasm_output *out;
    /* By value: its local plus 1, or 0 if it needs none. */
    uint32_t *locals;
} pk_wasm_assembler;

/* sections.c */
void pk_wasm_put_byte(pk_wasm_output *out, unsigned byte);
void pk_wasm_put_unsigned(pk_wasm_output *out, uint64_t number);
void pk_wasm_put_opcode(pk_wasm_output *out, pk_wasm_opcode opcode);
/* An opcode and one number after it. */
void pk_wasm_put_with(pk_wasm_output *out, pk_wasm_opcode opcode, int64_t number);

/* legalise.c: spells out the operations that WebAssembly lacks. */
void pk_wasm_legalise(pk_ir *ir);

/* operations.c */
/* Gives the values their locals, and writes the declaration of those. */
void pk_wasm_declare_locals(pk_wasm_assembler *work);
void pk_wasm_put_value(const pk_wasm_assembler *work, pk_ref value);
/* An i32 that is 0 unless the first operand of a guard, a branch or a select is as wanted. */
void pk_wasm_put_condition(const pk_wasm_assembler *work, pk_ref user, bool is_wanted);
void pk_wasm_put_exit(const pk_wasm_assembler *work, pk_ref exit);
/* Any instruction that does not end a block. */
void pk_wasm_put_instruction(const pk_wasm_assembler *work, pk_ref ref);

#endif
