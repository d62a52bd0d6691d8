#include "wasm/translate/translate.h"

#include "ir/flow.h"
#include "ir/idioms.h"
#include "ir/passes.h"
#include "wasm/translate/translator.h"
#include "wasm/validate.h"

/* Builds for tests check the IR after each pass. */
#ifdef PK_HAS_ADDRESS_SANITIZER
#define VERIFIES true
#else
#define VERIFIES false
#endif

/* The module's own compiler has done the rest, such as moving code out of loops. */
static const pk_ir_pass passes[] = {
    {"fold", pk_ir_fold_all, false},
    {"lower", pk_ir_lower, false},
    {"dce", pk_ir_dce, false},
    {NULL, NULL, false},
};

pk_ref pk_wasm_exit(pk_wasm_translator *t, pk_wasm_trap trap)
{
    if (t->exits[trap] == 0) {
        pk_ref kind = pk_wasm_number(t, trap);
        t->exits[trap] = pk_ir_new(t->ir, PK_IR_EXIT, trap != PK_WASM_NO_TRAP, &kind);
        pk_ir_at(t->ir, t->exits[trap])->immediate = 1;
    }
    return t->exits[trap];
}

void pk_wasm_require(pk_wasm_translator *t, pk_ref condition, pk_wasm_trap otherwise)
{
    pk_wasm_binary(t, PK_IR_GUARD, condition, pk_wasm_exit(t, otherwise));
}

static pk_ref emit_access(pk_wasm_translator *t, pk_ir_operation operation, pk_ref base, int64_t offset,
                          uint8_t region, pk_ref value)
{
    pk_ref access =
        pk_ir_new(t->ir, operation, value != 0 ? 3 : 2, (pk_ref[]){base, pk_wasm_number(t, 0), value});
    pk_ir_at(t->ir, access)->immediate = offset;
    pk_ir_at(t->ir, access)->region = region;
    return pk_ir_insert(t->ir, access);
}

pk_ref pk_wasm_load(pk_wasm_translator *t, pk_wasm_type type, pk_ref base, int64_t offset, uint8_t region)
{
    return emit_access(t, pk_wasm_is_float(type) ? PK_IR_LOAD_FLOAT : PK_IR_LOAD, base, offset, region, 0);
}

void pk_wasm_store(pk_wasm_translator *t, pk_ref base, int64_t offset, uint8_t region, pk_ref value)
{
    emit_access(t, pk_ir_type(t->ir, value) == 'f' ? PK_IR_STORE_FLOAT : PK_IR_STORE, base, offset, region,
                value);
}

pk_ref pk_wasm_emit_call(pk_wasm_translator *t, pk_ir_operation operation, uint32_t count,
                         const pk_ref *operands)
{
    pk_ref call = pk_ir_new(t->ir, operation, count, operands);
    pk_ir_at(t->ir, call)->immediate = operation == PK_IR_CALL ? (int64_t)PK_IR_ALL_REGIONS : 0;
    return pk_ir_insert(t->ir, call);
}

static void translate_select(pk_wasm_translator *t)
{
    pk_ref condition = pk_wasm_pop(t);
    pk_ref if_false = pk_wasm_pop(t);
    pk_ref if_true = pk_wasm_pop(t);
    pk_wasm_push(t, pk_ir_choose(t->ir, condition, if_true, if_false));
}

static pk_ref reference_to(pk_wasm_translator *t, uint32_t function)
{
    pk_ref references =
        pk_wasm_load(t, PK_WASM_I64, t->instance, offsetof(pk_wasm_instance, references), PK_IR_IMMUTABLE);
    return pk_wasm_with(t, PK_IR_ADD, references,
                        (int64_t)(t->module->functions[function].reference * sizeof(pk_wasm_reference)));
}

static void translate_other(pk_wasm_translator *t, const pk_wasm_instruction *instruction)
{
    pk_wasm_numeric numeric = pk_wasm_numeric_of(instruction->opcode);
    if (numeric.count != 0) {
        pk_wasm_translate_numeric(t, instruction->opcode, numeric);
    } else if (pk_wasm_is_access(instruction->opcode)) {
        pk_wasm_translate_access(t, instruction);
    } else if (instruction->opcode <= PK_WASM_RETURN) {
        pk_wasm_translate_control(t, instruction);
    } else {
        pk_wasm_translate_by_runtime(t, instruction);
    }
}

static void translate_instruction(pk_wasm_translator *t, const pk_wasm_instruction *instruction)
{
    switch (instruction->opcode) {
        case PK_WASM_LOCAL_GET:
            pk_wasm_push(t, t->variables[t->places[instruction->index]]);
            break;
        case PK_WASM_LOCAL_SET:
            t->variables[t->places[instruction->index]] = pk_wasm_pop(t);
            break;
        case PK_WASM_LOCAL_TEE:
            t->variables[t->places[instruction->index]] = t->operands[t->height - 1];
            break;
        case PK_WASM_GLOBAL_GET:
        case PK_WASM_GLOBAL_SET:
            pk_wasm_translate_global(t, instruction);
            break;
        case PK_WASM_I32_CONST:
        case PK_WASM_I64_CONST:
            pk_wasm_push(t, pk_wasm_number(t, (int64_t)instruction->bits));
            break;
        case PK_WASM_F32_CONST:
        case PK_WASM_F64_CONST:
            pk_wasm_push(t, pk_wasm_unary(t, PK_IR_FROM_BITS, pk_wasm_number(t, (int64_t)instruction->bits)));
            break;
        case PK_WASM_DROP:
            pk_wasm_pop(t);
            break;
        case PK_WASM_SELECT:
        case PK_WASM_TYPED_SELECT:
            translate_select(t);
            break;
        case PK_WASM_CALL:
        case PK_WASM_CALL_INDIRECT:
            pk_wasm_translate_call(t, instruction);
            break;
        case PK_WASM_MEMORY_SIZE:
            pk_wasm_translate_memory_size(t);
            break;
        case PK_WASM_MEMORY_COPY:
        case PK_WASM_MEMORY_FILL:
            pk_wasm_translate_bulk(t, instruction->opcode);
            break;
        case PK_WASM_REF_NULL:
            pk_wasm_push(t, pk_wasm_number(t, 0));
            break;
        case PK_WASM_REF_IS_NULL:
            pk_wasm_push(t, pk_wasm_with(t, PK_IR_EQUAL, pk_wasm_pop(t), 0));
            break;
        case PK_WASM_REF_FUNC:
            pk_wasm_push(t, reference_to(t, instruction->index));
            break;
        default:
            translate_other(t, instruction);
    }
}

/*
 * Unoptimised modules have thousands of locals that only carry a value to the next instruction. Those that
 * are always written just before they are read need no phis, so they go last.
 */
static void place_locals(pk_wasm_translator *t, uint32_t count)
{
    uint32_t *written_in = pk_ir_allocate(t->ir, count, sizeof(uint32_t));
    bool *is_shared = pk_ir_allocate(t->ir, count, sizeof(bool));
    pk_wasm_reader in = t->in;
    for (uint32_t stretch = 1; in.at < in.end;) {
        pk_wasm_instruction instruction;
        pk_wasm_scan_instruction(&in, &instruction);
        pk_wasm_opcode opcode = instruction.opcode;
        stretch += opcode == PK_WASM_LOOP || opcode == PK_WASM_ELSE || opcode == PK_WASM_END;
        if (opcode == PK_WASM_LOCAL_GET) {
            is_shared[instruction.index] |= written_in[instruction.index] != stretch;
        } else if (opcode == PK_WASM_LOCAL_SET || opcode == PK_WASM_LOCAL_TEE) {
            written_in[instruction.index] = stretch;
        }
    }
    t->places = written_in;
    t->shared_count = 1;
    for (uint32_t local = 0, last = count; local < count; local++) {
        t->places[local] = is_shared[local] ? t->shared_count++ : last--;
    }
}

static pk_ref parameter(pk_wasm_translator *t, int64_t number)
{
    pk_ref ref = pk_ir_insert(t->ir, pk_ir_new(t->ir, PK_IR_PARAMETER, 0, NULL));
    pk_ir_at(t->ir, ref)->immediate = number;
    return ref;
}

static void enter(pk_wasm_translator *t, const pk_wasm_function *function)
{
    uint8_t *types = pk_ir_allocate(t->ir, function->local_count, 1);
    pk_wasm_read_locals(&t->in, function->signature, types);
    place_locals(t, function->local_count);
    t->variables = pk_ir_allocate(t->ir, function->local_count + 1, sizeof(pk_ref));
    t->instance = parameter(t, 0);
    pk_ref arguments = parameter(t, 2);
    pk_ref zero = pk_wasm_number(t, 0);
    pk_ref float_zero = pk_wasm_unary(t, PK_IR_FROM_BITS, zero);
    for (uint32_t local = 0; local < function->local_count; local++) {
        t->variables[t->places[local]] =
            local < function->signature->parameter_count
                ? pk_wasm_load(t, types[local], arguments, 8 * (int64_t)local, PK_WASM_IN_STATE)
            : pk_wasm_is_float(types[local]) ? float_zero
                                             : zero;
    }
    t->memory =
        pk_wasm_load(t, PK_WASM_I64, t->instance, offsetof(pk_wasm_instance, memory_bytes), PK_IR_IMMUTABLE);
    t->variables[PK_WASM_FUEL_VARIABLE] =
        pk_wasm_load(t, PK_WASM_I64, t->instance, offsetof(pk_wasm_instance, fuel), PK_WASM_IN_STATE);
    /* The frame of a function that calls nothing fits in the room under the floor. */
    if (function->calls) {
        pk_ref floor = pk_wasm_load(t, PK_WASM_I64, t->instance, offsetof(pk_wasm_instance, stack_floor),
                                    PK_WASM_IN_STATE);
        pk_wasm_require(t, pk_wasm_binary(t, PK_IR_BELOW, floor, pk_wasm_unary(t, PK_IR_STACK_POSITION, 0)),
                        PK_WASM_TRAP_STACK_OVERFLOW);
        pk_wasm_burn_fuel(t);
    }
}

static void leave(pk_wasm_translator *t, const pk_wasm_function *function)
{
    uint32_t units = function->body_size / PK_WASM_CODE_PER_FUEL;
    if (function->calls || function->loops || units != 0) {
        pk_wasm_charge_fuel(t, pk_wasm_number(t, units));
        pk_wasm_store(t, t->instance, offsetof(pk_wasm_instance, fuel), PK_WASM_IN_STATE,
                      t->variables[PK_WASM_FUEL_VARIABLE]);
    }
    pk_wasm_unary(t, PK_IR_LEAVE,
                  pk_ir_new(t->ir, PK_IR_EXIT, function->signature->result_count, t->operands));
}

void pk_wasm_translate(pk_ir *ir, const pk_wasm_module *module, const pk_wasm_function *function)
{
    pk_ir_reset(ir);
    pk_wasm_translator t = {
        .ir = ir,
        .module = module,
        .in = {.at = function->body, .end = function->body + function->body_size, .module = module},
        .operands = pk_ir_allocate(ir, function->most_operands, sizeof(pk_ref)),
        .is_reachable = true,
    };
    enter(&t, function);
    pk_wasm_open_function(&t, function);
    while (t.depth > 0) {
        pk_wasm_instruction instruction;
        pk_wasm_read_instruction(&t.in, &instruction);
        translate_instruction(&t, &instruction);
    }
    if (t.is_reachable) {
        leave(&t, function);
    }
    pk_ir_analyse(ir);
    pk_wasm_settle_checks(ir, (size_t)module->memory.least * PK_WASM_PAGE_SIZE);
    pk_ir_run_passes(ir, passes, VERIFIES);
}
