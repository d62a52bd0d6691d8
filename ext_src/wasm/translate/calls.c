/* Calls of functions and of the runtime. */
#include "wasm/translate/translator.h"

/* So a call needs no other address than the instance's. */
_Static_assert(offsetof(pk_wasm_instance, values) == 0, "the values must come first");

void pk_wasm_charge_fuel(pk_wasm_translator *t, pk_ref units)
{
    pk_ref *fuel = &t->variables[PK_WASM_FUEL_VARIABLE];
    *fuel = pk_wasm_binary(t, PK_IR_SUBTRACT, *fuel, units);
}

void pk_wasm_burn_fuel(pk_wasm_translator *t)
{
    pk_ref *fuel = &t->variables[PK_WASM_FUEL_VARIABLE];
    const pk_ref operands[] = {PK_WASM_ADDRESS(t, pk_wasm_refuel), t->instance, *fuel,
                               pk_wasm_exit(t, PK_WASM_NO_TRAP)};
    *fuel = pk_ir_insert(t->ir, pk_ir_new(t->ir, PK_IR_COUNT_DOWN, PK_COUNT_OF(operands), operands));
}

static void call(pk_wasm_translator *t, const pk_wasm_signature *signature, uint32_t count,
                 const pk_ref *operands)
{
    pk_ref *fuel = &t->variables[PK_WASM_FUEL_VARIABLE];
    pk_wasm_charge_fuel(t, pk_wasm_number(t, 1));
    t->height -= signature->parameter_count;
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        pk_wasm_store(t, t->instance, 8 * (int64_t)i, PK_WASM_IN_STATE, t->operands[t->height + i]);
    }
    pk_wasm_store(t, t->instance, offsetof(pk_wasm_instance, fuel), PK_WASM_IN_STATE, *fuel);
    pk_ref has_trapped = pk_wasm_emit_call(t, PK_IR_CALL, count, operands);
    pk_wasm_require(t, pk_wasm_with(t, PK_IR_EQUAL, has_trapped, 0), PK_WASM_NO_TRAP);
    *fuel = pk_wasm_load(t, PK_WASM_I64, t->instance, offsetof(pk_wasm_instance, fuel), PK_WASM_IN_STATE);
    for (uint32_t i = 0; i < signature->result_count; i++) {
        pk_wasm_push(t,
                     pk_wasm_load(t, signature->results[i], t->instance, 8 * (int64_t)i, PK_WASM_IN_STATE));
    }
}

static pk_ref load_word(pk_wasm_translator *t, pk_ref base, size_t offset)
{
    return pk_wasm_load(t, PK_WASM_I64, base, (int64_t)offset, PK_WASM_IN_STATE);
}

static pk_ref find_callee(pk_wasm_translator *t, uint32_t table_index, pk_ref index)
{
    pk_ref table = load_word(t, load_word(t, t->instance, offsetof(pk_wasm_instance, tables)),
                             table_index * sizeof(pk_wasm_table *));
    pk_wasm_require(
        t, pk_wasm_binary(t, PK_IR_BELOW, index, load_word(t, table, offsetof(pk_wasm_table, count))),
        PK_WASM_TRAP_TABLE_BOUNDS);
    pk_ref elements = load_word(t, table, offsetof(pk_wasm_table, elements));
    pk_ref callee =
        load_word(t, pk_wasm_binary(t, PK_IR_ADD, elements, pk_wasm_with(t, PK_IR_SHIFT_LEFT, index, 3)), 0);
    pk_wasm_require(t, callee, PK_WASM_TRAP_NULL_FUNCTION);
    return callee;
}

static void call_indirectly(pk_wasm_translator *t, const pk_wasm_signature *signature, uint32_t table)
{
    pk_ref callee = find_callee(t, table, pk_wasm_pop(t));
    pk_ref expected = PK_WASM_ADDRESS(t, signature);
    pk_ref other_instance = pk_wasm_binary(
        t, PK_IR_XOR, load_word(t, callee, offsetof(pk_wasm_reference, instance)), t->instance);
    pk_ref other_type =
        pk_wasm_binary(t, PK_IR_XOR, load_word(t, callee, offsetof(pk_wasm_reference, signature)), expected);
    pk_ref is_foreign = pk_wasm_binary(t, PK_IR_OR, other_instance, other_type);
    pk_ref entry = load_word(t, load_word(t, callee, offsetof(pk_wasm_reference, entry)), 0);
    pk_ref function = load_word(t, callee, offsetof(pk_wasm_reference, function));
    entry = pk_ir_emit(t->ir, PK_IR_SELECT, is_foreign, PK_WASM_ADDRESS(t, pk_wasm_call_reference), entry);
    function = pk_ir_emit(t->ir, PK_IR_SELECT, is_foreign, callee, function);
    call(t, signature, 6, (pk_ref[]){entry, t->instance, t->instance, t->instance, function, expected});
}

void pk_wasm_translate_call(pk_wasm_translator *t, const pk_wasm_instruction *instruction)
{
    uint32_t index = instruction->index;
    if (instruction->opcode == PK_WASM_CALL_INDIRECT) {
        call_indirectly(t, &t->module->signatures[index], instruction->second);
        return;
    }
    pk_ref entry = load_word(t, PK_WASM_ADDRESS(t, &t->module->entries[index]), 0);
    call(t, t->module->functions[index].signature, 5,
         (pk_ref[]){entry, t->instance, t->instance, t->instance, pk_wasm_number(t, index)});
}

void pk_wasm_translate_by_runtime(pk_wasm_translator *t, const pk_wasm_instruction *instruction)
{
    static const uint8_t counts[PK_WASM_OPCODE_COUNT][2] = {
        [PK_WASM_MEMORY_GROW] = {1, 1}, [PK_WASM_MEMORY_INIT] = {3, 0}, [PK_WASM_TABLE_GET] = {1, 1},
        [PK_WASM_TABLE_SET] = {2, 0},   [PK_WASM_TABLE_INIT] = {3, 0},  [PK_WASM_TABLE_COPY] = {3, 0},
        [PK_WASM_TABLE_GROW] = {2, 1},  [PK_WASM_TABLE_SIZE] = {0, 1},  [PK_WASM_TABLE_FILL] = {3, 0},
    };
    static const uint8_t word = PK_WASM_I64;
    const uint8_t *count = counts[instruction->opcode];
    call(t, &(pk_wasm_signature){NULL, &word, count[0], count[1]}, 5,
         (pk_ref[]){PK_WASM_ADDRESS(t, pk_wasm_run_instruction), t->instance,
                    pk_wasm_number(t, instruction->opcode), pk_wasm_number(t, instruction->index),
                    pk_wasm_number(t, instruction->second)});
}
