/*
 * What the files of the translator share. An i32 is an integer with zeros in its high half, and an f32 a
 * float with zeros there.
 */
#ifndef PK_WASM_TRANSLATE_TRANSLATOR_H
#define PK_WASM_TRANSLATE_TRANSLATOR_H

#include "wasm/instructions.h"
#include "wasm/runtime.h"

/* The IR's regions. */
enum {
    PK_WASM_IN_MEMORY = PK_IR_VOLATILE + 1,
    PK_WASM_IN_GLOBALS,
    /* Tables, and the rest of the instance. */
    PK_WASM_IN_STATE,
};

typedef struct pk_wasm_frame pk_wasm_frame;

/* The fuel is the first variable. */
#define PK_WASM_FUEL_VARIABLE 0

typedef struct pk_wasm_translator {
    pk_ir *ir;
    const pk_wasm_module *module;
    pk_wasm_reader in;
    pk_ref instance;
    pk_ref memory;

    /* By local: its place in `variables`. Only the first `shared_count` of those live from block to block. */
    uint32_t *places;
    pk_ref *variables;
    uint32_t shared_count;
    pk_ref *operands;
    uint32_t height;
    pk_wasm_frame *frames;
    uint32_t depth;
    bool is_reachable;
    /* Counts the work that can grow faster than the function does. */
    uint64_t steps;

    /* By trap. That of no trap passes on the trap of a callee. */
    pk_ref exits[PK_WASM_TRAP_HOST + 1];
} pk_wasm_translator;

PK_INLINE void pk_wasm_push(pk_wasm_translator *t, pk_ref value)
{
    t->operands[t->height++] = value;
}

PK_INLINE pk_ref pk_wasm_pop(pk_wasm_translator *t)
{
    return t->operands[--t->height];
}

PK_INLINE pk_ref pk_wasm_number(pk_wasm_translator *t, int64_t value)
{
    return pk_ir_constant(t->ir, value);
}

#define PK_WASM_ADDRESS(t, pointer) pk_wasm_number(t, (int64_t)(uintptr_t)(pointer))

PK_INLINE pk_ref pk_wasm_unary(pk_wasm_translator *t, pk_ir_operation operation, pk_ref operand)
{
    return pk_ir_emit(t->ir, operation, operand, 0, 0);
}

PK_INLINE pk_ref pk_wasm_binary(pk_wasm_translator *t, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    return pk_ir_emit(t->ir, operation, left, right, 0);
}

PK_INLINE pk_ref pk_wasm_with(pk_wasm_translator *t, pk_ir_operation operation, pk_ref left, int64_t right)
{
    return pk_wasm_binary(t, operation, left, pk_wasm_number(t, right));
}

PK_INLINE bool pk_wasm_is_float(pk_wasm_type type)
{
    return type == PK_WASM_F32 || type == PK_WASM_F64;
}

/* translate.c */
pk_ref pk_wasm_exit(pk_wasm_translator *t, pk_wasm_trap trap);
void pk_wasm_require(pk_wasm_translator *t, pk_ref condition, pk_wasm_trap otherwise);
/* Of a word, or of a value of this type. */
pk_ref pk_wasm_load(pk_wasm_translator *t, pk_wasm_type type, pk_ref base, int64_t offset, uint8_t region);
void pk_wasm_store(pk_wasm_translator *t, pk_ref base, int64_t offset, uint8_t region, pk_ref value);
/* The first operand is the function. */
pk_ref pk_wasm_emit_call(pk_wasm_translator *t, pk_ir_operation operation, uint32_t count,
                         const pk_ref *operands);

/* control.c. The function's own frame ends with its results on the stack. */
void pk_wasm_open_function(pk_wasm_translator *t, const pk_wasm_function *function);
void pk_wasm_translate_control(pk_wasm_translator *t, const pk_wasm_instruction *instruction);
/* Reads an instruction, and passes over the labels of a br_table. */
void pk_wasm_scan_instruction(pk_wasm_reader *in, pk_wasm_instruction *instruction);

/* numbers.c */
void pk_wasm_translate_numeric(pk_wasm_translator *t, pk_wasm_opcode opcode, pk_wasm_numeric numeric);

/* accesses.c */
void pk_wasm_translate_access(pk_wasm_translator *t, const pk_wasm_instruction *instruction);
void pk_wasm_translate_memory_size(pk_wasm_translator *t);
/* memory.copy and memory.fill */
void pk_wasm_translate_bulk(pk_wasm_translator *t, pk_wasm_opcode opcode);
void pk_wasm_translate_global(pk_wasm_translator *t, const pk_wasm_instruction *instruction);

/* bounds.c. Until this pass, a limit check stands just before its access, and has its extent as immediate. */
void pk_wasm_settle_checks(pk_ir *ir, size_t least_memory_size);

/* calls.c */
/* Only burning polls, if the fuel has run out. */
void pk_wasm_charge_fuel(pk_wasm_translator *t, pk_ref units);
void pk_wasm_burn_fuel(pk_wasm_translator *t);
void pk_wasm_translate_call(pk_wasm_translator *t, const pk_wasm_instruction *instruction);
/* For what pk_wasm_run_instruction() does. */
void pk_wasm_translate_by_runtime(pk_wasm_translator *t, const pk_wasm_instruction *instruction);

#endif
