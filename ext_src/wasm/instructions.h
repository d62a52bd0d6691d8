/* Reads one instruction, for the validator and the translator alike. */
#ifndef PK_WASM_INSTRUCTIONS_H
#define PK_WASM_INSTRUCTIONS_H

#include "wasm/reader.h"

/* Its indexes are in range, but for those of locals, labels and data segments. */
typedef struct pk_wasm_instruction {
    pk_wasm_opcode opcode;
    /* What it names, in the order of the format; for an access, the alignment and the offset. */
    uint32_t index;
    uint32_t second;
    /* Of a constant; or the type of a null or of a typed select. */
    uint64_t bits;
    /* Of a block, a loop or an `if`. */
    pk_wasm_signature signature;
} pk_wasm_instruction;

/* It stops before the labels of a br_table, of which there are `index` and then the default one. */
void pk_wasm_read_instruction(pk_wasm_reader *in, pk_wasm_instruction *instruction);

/* An instruction that only computes: it takes `count` operands of one type. */
typedef struct pk_wasm_numeric {
    uint8_t operand;
    uint8_t count; /* 0 for any other instruction */
    uint8_t result;
} pk_wasm_numeric;

pk_wasm_numeric pk_wasm_numeric_of(pk_wasm_opcode opcode);

typedef struct pk_wasm_access {
    uint8_t type;
    uint8_t operation; /* the IR's, for the bits of an f32 */
} pk_wasm_access;

PK_INLINE bool pk_wasm_is_access(pk_wasm_opcode opcode)
{
    return opcode >= PK_WASM_I32_LOAD && opcode <= PK_WASM_I64_STORE32;
}

pk_wasm_access pk_wasm_access_of(pk_wasm_opcode opcode);

#endif
