/* The code of each instruction within a block. An integer lives in a local of i64, and a float in one of f64.
 */
#include "wasm/assemble/assembler.h"

#include "codegen/lifetimes.h"
#include "core/access.h"
#include "wasm/instructions.h"

/* Operands and results are converted to and from the types that the opcode has. */
static const uint16_t opcodes[PK_IR_OPERATION_COUNT] = {
    [PK_IR_ADD] = PK_WASM_I64_ADD,
    [PK_IR_SUBTRACT] = PK_WASM_I64_SUB,
    [PK_IR_MULTIPLY] = PK_WASM_I64_MUL,
    [PK_IR_DIVIDE] = PK_WASM_I64_DIV_S,
    [PK_IR_REMAINDER] = PK_WASM_I64_REM_S,
    [PK_IR_UNSIGNED_DIVIDE] = PK_WASM_I64_DIV_U,
    [PK_IR_UNSIGNED_REMAINDER] = PK_WASM_I64_REM_U,
    [PK_IR_AND] = PK_WASM_I64_AND,
    [PK_IR_OR] = PK_WASM_I64_OR,
    [PK_IR_XOR] = PK_WASM_I64_XOR,
    [PK_IR_SHIFT_LEFT] = PK_WASM_I64_SHL,
    [PK_IR_SHIFT_RIGHT] = PK_WASM_I64_SHR_U,
    [PK_IR_SHIFT_SIGNED] = PK_WASM_I64_SHR_S,
    [PK_IR_ROTATE_LEFT] = PK_WASM_I64_ROTL,
    [PK_IR_SHIFT_LEFT_32] = PK_WASM_I32_SHL,
    [PK_IR_SHIFT_RIGHT_32] = PK_WASM_I32_SHR_U,
    [PK_IR_SHIFT_SIGNED_32] = PK_WASM_I32_SHR_S,
    [PK_IR_ROTATE_LEFT_32] = PK_WASM_I32_ROTL,
    [PK_IR_ADD_32] = PK_WASM_I32_ADD,
    [PK_IR_SUBTRACT_32] = PK_WASM_I32_SUB,
    [PK_IR_MULTIPLY_32] = PK_WASM_I32_MUL,
    [PK_IR_MINIMUM] = PK_WASM_I64_LT_S,
    [PK_IR_MAXIMUM] = PK_WASM_I64_GT_S,
    [PK_IR_EXTEND_SIGN] = PK_WASM_I64_EXTEND32_S,
    [PK_IR_COUNT_ONES] = PK_WASM_I64_POPCNT,
    [PK_IR_TRAILING_ZEROS] = PK_WASM_I64_CTZ,
    [PK_IR_LEADING_ZEROS] = PK_WASM_I64_CLZ,
    [PK_IR_EQUAL] = PK_WASM_I64_EQ,
    [PK_IR_UNEQUAL] = PK_WASM_I64_NE,
    [PK_IR_LESS] = PK_WASM_I64_LT_S,
    [PK_IR_AT_MOST] = PK_WASM_I64_LE_S,
    [PK_IR_BELOW] = PK_WASM_I64_LT_U,
    [PK_IR_NOT_ABOVE] = PK_WASM_I64_LE_U,
    [PK_IR_FLOAT_EQUAL] = PK_WASM_F64_EQ,
    [PK_IR_FLOAT_LESS] = PK_WASM_F64_LT,
    [PK_IR_FLOAT_AT_MOST] = PK_WASM_F64_LE,
    [PK_IR_LESS_32] = PK_WASM_I32_LT_S,
    [PK_IR_AT_MOST_32] = PK_WASM_I32_LE_S,
    [PK_IR_FLOAT_ADD] = PK_WASM_F64_ADD,
    [PK_IR_FLOAT_SUBTRACT] = PK_WASM_F64_SUB,
    [PK_IR_FLOAT_MULTIPLY] = PK_WASM_F64_MUL,
    [PK_IR_FLOAT_DIVIDE] = PK_WASM_F64_DIV,
    [PK_IR_SQUARE_ROOT] = PK_WASM_F64_SQRT,
    [PK_IR_FLOOR] = PK_WASM_F64_FLOOR,
    [PK_IR_CEILING] = PK_WASM_F64_CEIL,
    [PK_IR_TRUNCATE] = PK_WASM_F64_TRUNC,
    [PK_IR_NEAREST] = PK_WASM_F64_NEAREST,
    [PK_IR_TO_FLOAT] = PK_WASM_F64_CONVERT_I64_S,
    [PK_IR_TO_INTEGER] = PK_WASM_I64_TRUNC_SAT_F64_S,
    [PK_IR_TO_BITS] = PK_WASM_I64_REINTERPRET_F64,
    [PK_IR_FROM_BITS] = PK_WASM_F64_REINTERPRET_I64,
    [PK_IR_TO_BITS32] = PK_WASM_F32_DEMOTE_F64,
    [PK_IR_FROM_BITS32] = PK_WASM_F64_PROMOTE_F32,
    [PK_IR_FLOAT32_ADD] = PK_WASM_F32_ADD,
    [PK_IR_FLOAT32_SUBTRACT] = PK_WASM_F32_SUB,
    [PK_IR_FLOAT32_MULTIPLY] = PK_WASM_F32_MUL,
    [PK_IR_FLOAT32_DIVIDE] = PK_WASM_F32_DIV,
    [PK_IR_LOAD_U8] = PK_WASM_I64_LOAD8_U,
    [PK_IR_LOAD_I8] = PK_WASM_I64_LOAD8_S,
    [PK_IR_LOAD_U16] = PK_WASM_I64_LOAD16_U,
    [PK_IR_LOAD_I16] = PK_WASM_I64_LOAD16_S,
    [PK_IR_LOAD_U32] = PK_WASM_I64_LOAD32_U,
    [PK_IR_LOAD_I32] = PK_WASM_I64_LOAD32_S,
    [PK_IR_LOAD] = PK_WASM_I64_LOAD,
    [PK_IR_LOAD_FLOAT] = PK_WASM_F64_LOAD,
    [PK_IR_LOAD_FLOAT32] = PK_WASM_F32_LOAD,
    [PK_IR_STORE_8] = PK_WASM_I64_STORE8,
    [PK_IR_STORE_16] = PK_WASM_I64_STORE16,
    [PK_IR_STORE_32] = PK_WASM_I64_STORE32,
    [PK_IR_STORE] = PK_WASM_I64_STORE,
    [PK_IR_STORE_FLOAT] = PK_WASM_F64_STORE,
};

static pk_wasm_type type_of(const pk_wasm_assembler *work, pk_ref value)
{
    return pk_ir_type(work->ir, value) == 'f' ? PK_WASM_F64 : PK_WASM_I64;
}

/* Notes the values that an instruction reads from locals. A comparison is repeated where it is a condition.
 */
static void note_operands(const pk_wasm_assembler *work, pk_ref user)
{
    const pk_instruction *instruction = pk_ir_at(work->ir, user);
    for (uint32_t i = 0; i < instruction->count; i++) {
        if (pk_ir_is(work->ir, instruction->operands[i], PK_IR_EXIT)) {
            note_operands(work, instruction->operands[i]);
        } else if (!pk_is_fused(work->ir, user, i)) {
            work->locals[instruction->operands[i]] = 1;
        }
    }
}

void pk_wasm_declare_locals(pk_wasm_assembler *work)
{
    pk_ir *ir = work->ir;
    work->locals = pk_ir_allocate(ir, ir->instruction_count, sizeof(uint32_t));
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            note_operands(work, ref);
        }
    }
    static const pk_wasm_type types[] = {PK_WASM_I64, PK_WASM_F64};
    uint32_t count = work->signature->parameter_count;
    pk_wasm_put_unsigned(work->out, PK_COUNT_OF(types));
    for (size_t group = 0; group < PK_COUNT_OF(types); group++) {
        uint32_t first = count;
        for (pk_ref ref = 0; ref < ir->instruction_count; ref++) {
            if (work->locals[ref] != 0 && !pk_ir_has(ir, ref, PK_IR_FLOATING) &&
                type_of(work, ref) == types[group]) {
                work->locals[ref] = ++count;
            }
        }
        pk_wasm_put_unsigned(work->out, count - first);
        pk_wasm_put_byte(work->out, types[group]);
    }
    if (count > PK_WASM_MAX_LOCALS) {
        pk_ir_fail(ir, PK_TOO_LARGE);
    }
}

/* Keeps the bits, or the low half of them. It goes along the row f64, i64, i32, f32. */
static void convert(const pk_wasm_assembler *work, pk_wasm_type from, pk_wasm_type to)
{
    static const uint8_t places[] = {0, 3, 1, 2};
    static const uint8_t narrowing[] = {PK_WASM_I64_REINTERPRET_F64, PK_WASM_I32_WRAP_I64,
                                        PK_WASM_F32_REINTERPRET_I32};
    static const uint8_t widening[] = {PK_WASM_F64_REINTERPRET_I64, PK_WASM_I64_EXTEND_I32_U,
                                       PK_WASM_I32_REINTERPRET_F32};
    for (size_t step = 0; step < PK_COUNT_OF(narrowing); step++) {
        size_t back = PK_COUNT_OF(widening) - 1 - step;
        if (places[from - PK_WASM_F64] <= step && step < places[to - PK_WASM_F64]) {
            pk_wasm_put_opcode(work->out, narrowing[step]);
        } else if (places[to - PK_WASM_F64] <= back && back < places[from - PK_WASM_F64]) {
            pk_wasm_put_opcode(work->out, widening[back]);
        }
    }
}

static void put_as(const pk_wasm_assembler *work, pk_ref value, pk_wasm_type type)
{
    int64_t number;
    if (!pk_ir_is_constant(work->ir, value, &number)) {
        pk_wasm_put_with(work->out, PK_WASM_LOCAL_GET, work->locals[value] - 1);
        convert(work, type_of(work, value), type);
    } else if (type == PK_WASM_I32) {
        pk_wasm_put_with(work->out, PK_WASM_I32_CONST, (int32_t)number);
    } else {
        pk_wasm_put_with(work->out, PK_WASM_I64_CONST, number);
        convert(work, PK_WASM_I64, type);
    }
}

void pk_wasm_put_value(const pk_wasm_assembler *work, pk_ref value)
{
    put_as(work, value, type_of(work, value));
}

/* This and the next few return the type of what they leave on the stack, or 0. */
static pk_wasm_type put_numeric(const pk_wasm_assembler *work, const pk_instruction *instruction)
{
    pk_wasm_numeric numeric = pk_wasm_numeric_of(opcodes[instruction->operation]);
    if (numeric.count == 0) {
        pk_ir_fail(work->ir, "WebAssembly lacks one of its operations");
    }
    for (uint32_t i = 0; i < numeric.count; i++) {
        put_as(work, instruction->operands[i], numeric.operand);
    }
    pk_wasm_put_opcode(work->out, opcodes[instruction->operation]);
    return numeric.result;
}

void pk_wasm_put_condition(const pk_wasm_assembler *work, pk_ref user, bool is_wanted)
{
    pk_ref condition = pk_ir_at(work->ir, user)->operands[0];
    bool is_fused = pk_is_fused(work->ir, user, 0);
    if (is_fused) {
        put_numeric(work, pk_ir_at(work->ir, condition));
    } else {
        pk_wasm_put_value(work, condition);
        pk_wasm_put_opcode(work->out, PK_WASM_I64_EQZ);
    }
    if (is_fused != is_wanted) {
        pk_wasm_put_opcode(work->out, PK_WASM_I32_EQZ);
    }
}

static void put_access_opcode(const pk_wasm_assembler *work, pk_ir_operation operation, uint64_t offset)
{
    pk_wasm_put_with(work->out, opcodes[operation], 0); /* any alignment */
    pk_wasm_put_unsigned(work->out, offset);
}

/* The immediate is added as the index is, since the sum may wrap and the offset of an access does not. */
static pk_wasm_type put_access(const pk_wasm_assembler *work, const pk_instruction *access)
{
    int64_t number;
    put_as(work, access->operands[0], PK_WASM_I32);
    if (!pk_ir_is_constant(work->ir, access->operands[1], &number) || number != 0) {
        put_as(work, access->operands[1], PK_WASM_I32);
        if (access->scale != 0) {
            pk_wasm_put_with(work->out, PK_WASM_I32_CONST, access->scale);
            pk_wasm_put_opcode(work->out, PK_WASM_I32_SHL);
        }
        pk_wasm_put_opcode(work->out, PK_WASM_I32_ADD);
    }
    if (access->immediate != 0) {
        pk_wasm_put_with(work->out, PK_WASM_I32_CONST, access->immediate);
        pk_wasm_put_opcode(work->out, PK_WASM_I32_ADD);
    }
    if (access->count == 3) {
        pk_wasm_put_value(work, access->operands[2]);
    }
    put_access_opcode(work, access->operation, 0);
    if (access->operation == PK_IR_LOAD_FLOAT32) {
        pk_wasm_put_opcode(work->out, PK_WASM_F64_PROMOTE_F32);
    }
    return access->count == 3                                  ? 0
           : pk_ir_operations[access->operation].result == 'f' ? PK_WASM_F64
                                                               : PK_WASM_I64;
}

static pk_wasm_type put_call(const pk_wasm_assembler *work, const pk_instruction *call)
{
    int64_t callee = pk_ir_at(work->ir, call->operands[0])->immediate;
    const pk_wasm_signature *signature = callee >= 0 ? &work->assembly->routines[callee].signature : NULL;
    for (uint32_t i = 1; i < call->count; i++) {
        put_as(work, call->operands[i], signature ? signature->parameters[i - 1] : PK_WASM_I32);
    }
    if (signature) {
        pk_wasm_put_with(work->out, PK_WASM_CALL, callee);
        return signature->result_count == 0 ? 0 : signature->results[0];
    }
    pk_wasm_opcode opcode = (pk_wasm_opcode)-callee;
    pk_wasm_put_with(work->out, opcode, 0);
    if (opcode == PK_WASM_MEMORY_COPY) {
        pk_wasm_put_byte(work->out, 0);
    }
    return opcode < PK_WASM_PREFIXED ? PK_WASM_I32 : 0;
}

static pk_wasm_type put_select(const pk_wasm_assembler *work, pk_ref ref)
{
    const pk_instruction *select = pk_ir_at(work->ir, ref);
    pk_wasm_put_value(work, select->operands[select->count - 2]);
    pk_wasm_put_value(work, select->operands[select->count - 1]);
    if (select->operation == PK_IR_SELECT) {
        pk_wasm_put_condition(work, ref, true);
    } else {
        put_numeric(work, select);
    }
    pk_wasm_put_opcode(work->out, PK_WASM_SELECT);
    return PK_WASM_I64;
}

void pk_wasm_put_exit(const pk_wasm_assembler *work, pk_ref exit)
{
    const pk_instruction *values = pk_ir_at(work->ir, exit);
    if (values->immediate == 0) {
        if (work->signature->result_count != 0) {
            put_as(work, values->operands[0], work->signature->results[0]);
        }
        pk_wasm_put_opcode(work->out, PK_WASM_RETURN);
        return;
    }
    for (uint32_t i = 0; i < values->count; i++) {
        pk_wasm_put_with(work->out, PK_WASM_I32_CONST, 0);
        put_as(work, values->operands[i], PK_WASM_I64);
        put_access_opcode(work, PK_IR_STORE, 8 * (uint64_t)i);
    }
    pk_wasm_put_with(work->out, PK_WASM_I32_CONST, (int32_t)values->immediate);
    pk_wasm_put_with(work->out, PK_WASM_GLOBAL_SET, 0);
    pk_wasm_put_opcode(work->out, PK_WASM_UNREACHABLE);
}

static pk_wasm_type put_computation(const pk_wasm_assembler *work, pk_ref ref)
{
    const pk_instruction *instruction = pk_ir_at(work->ir, ref);
    switch (instruction->operation) {
        case PK_IR_PARAMETER:
            pk_wasm_put_with(work->out, PK_WASM_LOCAL_GET, instruction->immediate);
            return work->signature->parameters[instruction->immediate];
        case PK_IR_GUARD:
            pk_wasm_put_condition(work, ref, false);
            pk_wasm_put_with(work->out, PK_WASM_IF, PK_WASM_EMPTY_BLOCK);
            pk_wasm_put_exit(work, instruction->operands[1]);
            pk_wasm_put_opcode(work->out, PK_WASM_END);
            return 0;
        case PK_IR_SELECT:
        case PK_IR_MINIMUM:
        case PK_IR_MAXIMUM:
            return put_select(work, ref);
        default:
            return pk_ir_has(work->ir, ref, PK_IR_CALLS)                  ? put_call(work, instruction)
                   : pk_ir_has(work->ir, ref, PK_IR_LOADS | PK_IR_STORES) ? put_access(work, instruction)
                                                                          : put_numeric(work, instruction);
    }
}

void pk_wasm_put_instruction(const pk_wasm_assembler *work, pk_ref ref)
{
    bool is_read = work->locals[ref] != 0;
    if (pk_ir_is_phi(work->ir, ref) || (!is_read && pk_ir_has(work->ir, ref, PK_IR_PURE))) {
        return;
    }
    pk_wasm_type type = put_computation(work, ref);
    if (type != 0 && is_read) {
        convert(work, type, type_of(work, ref));
        pk_wasm_put_with(work->out, PK_WASM_LOCAL_SET, work->locals[ref] - 1);
    } else if (type != 0) {
        pk_wasm_put_opcode(work->out, PK_WASM_DROP);
    }
}
