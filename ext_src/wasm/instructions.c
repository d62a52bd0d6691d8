#include "wasm/instructions.h"

#include "core/access.h"

enum {
    I32 = PK_WASM_I32,
    I64 = PK_WASM_I64,
    F32 = PK_WASM_F32,
    F64 = PK_WASM_F64
};

/* Each row holds up to its opcode. */
static const struct {
    uint16_t last;
    pk_wasm_numeric numeric;
} numerics[] = {
    {PK_WASM_F64_CONST, {0}},
    {PK_WASM_I32_EQZ, {I32, 1, I32}},
    {PK_WASM_I32_GE_U, {I32, 2, I32}},
    {PK_WASM_I64_EQZ, {I64, 1, I32}},
    {PK_WASM_I64_GE_U, {I64, 2, I32}},
    {PK_WASM_F32_GE, {F32, 2, I32}},
    {PK_WASM_F64_GE, {F64, 2, I32}},
    {PK_WASM_I32_POPCNT, {I32, 1, I32}},
    {PK_WASM_I32_ROTR, {I32, 2, I32}},
    {PK_WASM_I64_POPCNT, {I64, 1, I64}},
    {PK_WASM_I64_ROTR, {I64, 2, I64}},
    {PK_WASM_F32_SQRT, {F32, 1, F32}},
    {PK_WASM_F32_COPYSIGN, {F32, 2, F32}},
    {PK_WASM_F64_SQRT, {F64, 1, F64}},
    {PK_WASM_F64_COPYSIGN, {F64, 2, F64}},
    {PK_WASM_I32_WRAP_I64, {I64, 1, I32}},
    {PK_WASM_I32_TRUNC_F32_U, {F32, 1, I32}},
    {PK_WASM_I32_TRUNC_F64_U, {F64, 1, I32}},
    {PK_WASM_I64_EXTEND_I32_U, {I32, 1, I64}},
    {PK_WASM_I64_TRUNC_F32_U, {F32, 1, I64}},
    {PK_WASM_I64_TRUNC_F64_U, {F64, 1, I64}},
    {PK_WASM_F32_CONVERT_I32_U, {I32, 1, F32}},
    {PK_WASM_F32_CONVERT_I64_U, {I64, 1, F32}},
    {PK_WASM_F32_DEMOTE_F64, {F64, 1, F32}},
    {PK_WASM_F64_CONVERT_I32_U, {I32, 1, F64}},
    {PK_WASM_F64_CONVERT_I64_U, {I64, 1, F64}},
    {PK_WASM_F64_PROMOTE_F32, {F32, 1, F64}},
    {PK_WASM_I32_REINTERPRET_F32, {F32, 1, I32}},
    {PK_WASM_I64_REINTERPRET_F64, {F64, 1, I64}},
    {PK_WASM_F32_REINTERPRET_I32, {I32, 1, F32}},
    {PK_WASM_F64_REINTERPRET_I64, {I64, 1, F64}},
    {PK_WASM_I32_EXTEND16_S, {I32, 1, I32}},
    {PK_WASM_I64_EXTEND32_S, {I64, 1, I64}},
    {PK_WASM_PREFIXED - 1, {0}},
    {PK_WASM_I32_TRUNC_SAT_F32_U, {F32, 1, I32}},
    {PK_WASM_I32_TRUNC_SAT_F64_U, {F64, 1, I32}},
    {PK_WASM_I64_TRUNC_SAT_F32_U, {F32, 1, I64}},
    {PK_WASM_I64_TRUNC_SAT_F64_U, {F64, 1, I64}},
    {PK_WASM_OPCODE_COUNT, {0}},
};

pk_wasm_numeric pk_wasm_numeric_of(pk_wasm_opcode opcode)
{
    size_t row = 0;
    while (numerics[row].last < opcode) {
        row++;
    }
    return numerics[row].numeric;
}

pk_wasm_access pk_wasm_access_of(pk_wasm_opcode opcode)
{
    static const pk_wasm_access accesses[PK_WASM_I64_STORE32 - PK_WASM_I32_LOAD + 1] = {
        {I32, PK_IR_LOAD_U32}, {I64, PK_IR_LOAD},        {F32, PK_IR_LOAD_U32}, {F64, PK_IR_LOAD_FLOAT},
        {I32, PK_IR_LOAD_I8},  {I32, PK_IR_LOAD_U8},     {I32, PK_IR_LOAD_I16}, {I32, PK_IR_LOAD_U16},
        {I64, PK_IR_LOAD_I8},  {I64, PK_IR_LOAD_U8},     {I64, PK_IR_LOAD_I16}, {I64, PK_IR_LOAD_U16},
        {I64, PK_IR_LOAD_I32}, {I64, PK_IR_LOAD_U32},    {I32, PK_IR_STORE_32}, {I64, PK_IR_STORE},
        {F32, PK_IR_STORE_32}, {F64, PK_IR_STORE_FLOAT}, {I32, PK_IR_STORE_8},  {I32, PK_IR_STORE_16},
        {I64, PK_IR_STORE_8},  {I64, PK_IR_STORE_16},    {I64, PK_IR_STORE_32},
    };
    return accesses[opcode - PK_WASM_I32_LOAD];
}

static _Noreturn void refuse_opcode(const pk_wasm_reader *in, unsigned opcode)
{
    bool is_of_exceptions =
        (opcode >= 0x06 && opcode <= 0x0a) || opcode == 0x18 || opcode == 0x19 || opcode == 0x1f;
    bool is_of_references = opcode == 0x14 || opcode == 0x15 || (opcode >= 0xd4 && opcode <= 0xd6);
    const char *feature = opcode == 0xfd                     ? PK_WASM_SIMD
                          : opcode == 0xfe                   ? PK_WASM_THREADS
                          : opcode == 0xfb || opcode == 0xd3 ? PK_WASM_GC
                          : opcode == 0x12 || opcode == 0x13 ? "tail calls"
                          : is_of_exceptions                 ? PK_WASM_EXCEPTIONS
                          : is_of_references                 ? PK_WASM_TYPED_REFERENCES
                                                             : NULL;
    if (feature) {
        pk_wasm_refuse_feature(in, feature);
    }
    pk_wasm_refuse(in, "0x%02x is no opcode", opcode);
}

static pk_wasm_signature read_block_type(pk_wasm_reader *in)
{
    const uint8_t *start = in->at;
    int64_t index = pk_wasm_read_integer(in, 33, true);
    if (index >= 0) {
        in->at = start;
        return in->module->signatures[pk_wasm_read_index(in, in->module->signature_count, "type")];
    }
    in->at = start;
    if (*start == PK_WASM_EMPTY_BLOCK) {
        in->at++;
    } else {
        pk_wasm_read_type(in);
    }
    return (pk_wasm_signature){start, start, 0, *start != PK_WASM_EMPTY_BLOCK};
}

static void require_memory(const pk_wasm_reader *in)
{
    if (in->module->counts[PK_WASM_MEMORY] == 0) {
        pk_wasm_refuse(in, "there is no memory");
    }
}

static void read_memory_index(pk_wasm_reader *in)
{
    if (pk_wasm_read_byte(in) != 0) {
        pk_wasm_refuse_feature(in, PK_WASM_MULTIPLE_MEMORIES);
    }
    require_memory(in);
}

static uint32_t read_table_index(pk_wasm_reader *in)
{
    return pk_wasm_read_index(in, in->module->counts[PK_WASM_TABLE], "table");
}

static void read_access(pk_wasm_reader *in, pk_wasm_instruction *instruction)
{
    instruction->index = pk_wasm_read_u32(in);
    if (instruction->index >> 6 == 1) {
        pk_wasm_refuse_feature(in, PK_WASM_MULTIPLE_MEMORIES);
    }
    if (instruction->index > pk_ir_size_shift(pk_wasm_access_of(instruction->opcode).operation)) {
        pk_wasm_refuse(in, "an access is aligned to more than its size");
    }
    instruction->second = pk_wasm_read_u32(in);
    require_memory(in);
}

static void read_prefixed(pk_wasm_reader *in, pk_wasm_instruction *instruction)
{
    instruction->opcode =
        PK_WASM_PREFIXED + pk_wasm_read_index(in, PK_WASM_OPCODE_COUNT - PK_WASM_PREFIXED, "opcode 0xfc");
    switch (instruction->opcode) {
        case PK_WASM_MEMORY_INIT:
            instruction->index = pk_wasm_read_u32(in);
            read_memory_index(in);
            break;
        case PK_WASM_DATA_DROP:
            instruction->index = pk_wasm_read_u32(in);
            break;
        case PK_WASM_MEMORY_COPY:
            read_memory_index(in);
            read_memory_index(in);
            break;
        case PK_WASM_MEMORY_FILL:
            read_memory_index(in);
            break;
        case PK_WASM_TABLE_INIT:
        case PK_WASM_ELEM_DROP:
            instruction->index = pk_wasm_read_index(in, in->module->element_count, "element segment");
            instruction->second = instruction->opcode == PK_WASM_TABLE_INIT ? read_table_index(in) : 0;
            break;
        case PK_WASM_TABLE_COPY:
        case PK_WASM_TABLE_GROW:
        case PK_WASM_TABLE_SIZE:
        case PK_WASM_TABLE_FILL:
            instruction->index = read_table_index(in);
            instruction->second = instruction->opcode == PK_WASM_TABLE_COPY ? read_table_index(in) : 0;
            break;
        default:
            break;
    }
}

void pk_wasm_read_instruction(pk_wasm_reader *in, pk_wasm_instruction *instruction)
{
    const pk_wasm_module *module = in->module;
    unsigned opcode = instruction->opcode = pk_wasm_read_byte(in);
    instruction->index = instruction->second = 0;
    switch (opcode) {
        case PK_WASM_UNREACHABLE:
        case PK_WASM_NOP:
        case PK_WASM_ELSE:
        case PK_WASM_END:
        case PK_WASM_RETURN:
        case PK_WASM_DROP:
        case PK_WASM_SELECT:
        case PK_WASM_REF_IS_NULL:
            break;
        case PK_WASM_BLOCK:
        case PK_WASM_LOOP:
        case PK_WASM_IF:
            instruction->signature = read_block_type(in);
            break;
        case PK_WASM_BR:
        case PK_WASM_BR_IF:
        case PK_WASM_LOCAL_GET:
        case PK_WASM_LOCAL_SET:
        case PK_WASM_LOCAL_TEE:
            instruction->index = pk_wasm_read_u32(in);
            break;
        case PK_WASM_BR_TABLE:
            instruction->index = pk_wasm_read_count(in, PK_WASM_MAX_BODY_SIZE, "labels in a br_table");
            break;
        case PK_WASM_CALL:
        case PK_WASM_REF_FUNC:
            instruction->index = pk_wasm_read_index(in, module->counts[PK_WASM_FUNCTION], "function");
            break;
        case PK_WASM_CALL_INDIRECT:
            instruction->index = pk_wasm_read_index(in, module->signature_count, "type");
            instruction->second = read_table_index(in);
            break;
        case PK_WASM_TYPED_SELECT:
            if (pk_wasm_read_u32(in) != 1) {
                pk_wasm_refuse(in, "a select must have one type");
            }
            instruction->bits = pk_wasm_read_type(in);
            break;
        case PK_WASM_GLOBAL_GET:
        case PK_WASM_GLOBAL_SET:
            instruction->index = pk_wasm_read_index(in, module->counts[PK_WASM_GLOBAL], "global");
            break;
        case PK_WASM_TABLE_GET:
        case PK_WASM_TABLE_SET:
            instruction->index = read_table_index(in);
            break;
        case PK_WASM_MEMORY_SIZE:
        case PK_WASM_MEMORY_GROW:
            read_memory_index(in);
            break;
        case PK_WASM_I32_CONST:
            instruction->bits = (uint32_t)pk_wasm_read_integer(in, 32, true);
            break;
        case PK_WASM_I64_CONST:
            instruction->bits = (uint64_t)pk_wasm_read_integer(in, 64, true);
            break;
        case PK_WASM_F32_CONST:
            instruction->bits = pk_load_bits(4, PK_LITTLE, pk_wasm_read_bytes(in, 4));
            break;
        case PK_WASM_F64_CONST:
            instruction->bits = pk_load_bits(8, PK_LITTLE, pk_wasm_read_bytes(in, 8));
            break;
        case PK_WASM_REF_NULL:
            instruction->bits = pk_wasm_read_reference_type(in);
            break;
        case PK_WASM_PREFIX:
            read_prefixed(in, instruction);
            break;
        default:
            if (pk_wasm_is_access(opcode)) {
                read_access(in, instruction);
            } else if (opcode < PK_WASM_I32_EQZ || opcode > PK_WASM_I64_EXTEND32_S) {
                refuse_opcode(in, opcode);
            }
    }
}
