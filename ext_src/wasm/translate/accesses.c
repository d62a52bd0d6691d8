/* Memory and globals. */
#include "wasm/translate/translator.h"

#include <string.h>

#include "core/access.h"

void pk_wasm_translate_access(pk_wasm_translator *t, const pk_wasm_instruction *instruction)
{
    pk_ir *ir = t->ir;
    pk_wasm_access form = pk_wasm_access_of(instruction->opcode);
    bool stores = instruction->opcode >= PK_WASM_I32_STORE;
    pk_ref value = stores ? pk_wasm_pop(t) : 0;
    pk_ref address = pk_wasm_pop(t);
    int64_t number;
    if (stores && form.type == PK_WASM_F32) {
        value = pk_wasm_unary(t, PK_IR_TO_BITS, value);
    }
    /* So that it fits an immediate. */
    if (form.operation == PK_IR_STORE_32 && pk_ir_is_constant(ir, value, &number)) {
        value = pk_wasm_number(t, (int32_t)number);
    }
    pk_ref check = pk_ir_new(ir, PK_IR_CHECK_LIMIT, 3,
                             (pk_ref[]){address, t->memory, pk_wasm_exit(t, PK_WASM_TRAP_MEMORY_BOUNDS)});
    pk_ir_at(ir, pk_ir_insert(ir, check))->immediate =
        (int64_t)instruction->second + (1 << pk_ir_size_shift(form.operation));
    pk_ref access = pk_ir_insert(
        ir, pk_ir_new(ir, form.operation, stores ? 3 : 2, (pk_ref[]){t->memory, address, value}));
    pk_ir_at(ir, access)->immediate = instruction->second;
    pk_ir_at(ir, access)->region = PK_WASM_IN_MEMORY;
    if (form.type == PK_WASM_F32 && !stores) {
        pk_wasm_push(t, pk_wasm_unary(t, PK_IR_FROM_BITS, access));
    } else if (form.type == PK_WASM_I32 && pk_ir_extends_sign(form.operation)) {
        pk_wasm_push(t, pk_wasm_with(t, PK_IR_AND, access, UINT32_MAX));
    } else if (!stores) {
        pk_wasm_push(t, access);
    }
}

static pk_ref memory_size(pk_wasm_translator *t)
{
    return pk_wasm_load(t, PK_WASM_I64, t->memory, pk_wasm_limit_offset(0), PK_WASM_IN_STATE);
}

void pk_wasm_translate_memory_size(pk_wasm_translator *t)
{
    pk_wasm_push(
        t, pk_wasm_with(t, PK_IR_SHIFT_RIGHT, memory_size(t), (int64_t)pk_trailing_zeros(PK_WASM_PAGE_SIZE)));
}

static pk_ref locate_range(pk_wasm_translator *t, pk_ref start, pk_ref length)
{
    pk_ref end = pk_wasm_binary(t, PK_IR_ADD, start, length);
    pk_wasm_require(t, pk_wasm_binary(t, PK_IR_NOT_ABOVE, end, memory_size(t)), PK_WASM_TRAP_MEMORY_BOUNDS);
    return pk_wasm_binary(t, PK_IR_ADD, t->memory, start);
}

void pk_wasm_translate_bulk(pk_wasm_translator *t, pk_wasm_opcode opcode)
{
    pk_ref length = pk_wasm_pop(t);
    pk_ref source = pk_wasm_pop(t);
    pk_ref target = locate_range(t, pk_wasm_pop(t), length);
    bool copies = opcode == PK_WASM_MEMORY_COPY;
    source = copies ? locate_range(t, source, length) : source;
    pk_wasm_charge_fuel(t, pk_wasm_with(t, PK_IR_SHIFT_RIGHT, length, PK_WASM_FUEL_SHIFT));
    pk_wasm_emit_call(t, PK_IR_CALL, 4,
                      (pk_ref[]){copies ? PK_WASM_ADDRESS(t, memmove) : PK_WASM_ADDRESS(t, memset), target,
                                 source, length});
}

void pk_wasm_translate_global(pk_wasm_translator *t, const pk_wasm_instruction *instruction)
{
    pk_ref base = t->instance;
    int64_t offset = (int64_t)(offsetof(pk_wasm_instance, globals) + instruction->index * sizeof(uint64_t));
    if (pk_wasm_is_indirect_global(t->module, instruction->index)) {
        base = pk_wasm_load(t, PK_WASM_I64, base, offset, PK_IR_IMMUTABLE);
        offset = 0;
    }
    if (instruction->opcode == PK_WASM_GLOBAL_SET) {
        pk_wasm_store(t, base, offset, PK_WASM_IN_GLOBALS, pk_wasm_pop(t));
    } else {
        pk_wasm_push(t, pk_wasm_load(t, t->module->globals[instruction->index].type, base, offset,
                                     PK_WASM_IN_GLOBALS));
    }
}
