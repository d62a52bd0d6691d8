/* AArch64, under the standard calling convention. X18 is left alone, as some systems keep it. */
#include "codegen/aarch64.h"

#include "core/access.h"

/*
 * TEMPORARY and LINK are free within one operation. Number 31 is the stack pointer in an
 * address, and zero elsewhere.
 */
enum {
    TEMPORARY = PK_AARCH64_TEMPORARY,
    X16,
    X17,
    FRAME = 29,
    LINK,
    STACK,
    ZERO = 31,
    D30 = PK_FIRST_FLOAT + 30,
    D31
};
enum {
    EQUAL,
    UNEQUAL,
    BELOW = 3,
    NEGATIVE,
    OVERFLOWED = 6,
    NOT_ABOVE = 9,
    LESS = 11,
    AT_MOST = 13
};

#define ADD_REGISTER 0x8b000000
#define ADD_IMMEDIATE 0x91000000
#define SUBTRACT_IMMEDIATE 0xd1000000
#define TIMES_4096 0x400000
#define SETS_FLAGS 0x20000000
#define SUBTRACTS 0x40000000
#define WIDE 0x80000000

static void move(pk_machine_code *code, pk_register to, pk_register from)
{
    if (to == from) {
        return;
    }
    if (to >= PK_FIRST_FLOAT) {
        put(code, from >= PK_FIRST_FLOAT ? 0x1e604000 : 0x9e670000, to, from, 0);
    } else if (from >= PK_FIRST_FLOAT) {
        put(code, 0x9e660000, to, from, 0);
    } else {
        put(code, 0xaa000000, to, ZERO, from);
    }
}

/* Starts from all zeros or all ones, and fills in the quarters that differ. */
static void constant(pk_machine_code *code, pk_register to, int64_t value)
{
    uint32_t background = value < 0 ? 0xffff : 0;
    bool is_first = true;
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        uint32_t bits = (uint32_t)((uint64_t)value >> 16 * quarter) & 0xffff;
        if (bits != background || (is_first && quarter == 3)) {
            uint32_t opcode = !is_first ? 0xf2800000 : value < 0 ? 0x92800000 : 0xd2800000;
            put(code, opcode | quarter << 21 | (is_first ? bits ^ background : bits) << 5, to, 0, 0);
            is_first = false;
        }
    }
}

void pk_aarch64_access(pk_machine_code *code, uint32_t opcode, pk_register value, pk_machine_address address)
{
    uint32_t size_shift = (opcode & PK_AARCH64_WHOLE_VECTOR) == PK_AARCH64_WHOLE_VECTOR ? 4 : opcode >> 30;
    if (address.index != PK_NO_REGISTER) {
        if (address.offset == 0 && (address.scale == 0 || address.scale == size_shift)) {
            put(code, opcode | 0x206800 | (address.scale != 0) << 12, value, address.base, address.index);
            return;
        }
        put(code, ADD_REGISTER | address.scale << 10, TEMPORARY, address.base, address.index);
        address.base = TEMPORARY;
    }
    uint32_t offset = (uint32_t)address.offset;
    if (offset % (1U << size_shift) == 0 && offset >> size_shift < 4096) {
        put(code, opcode | 0x1000000 | offset >> size_shift << 10, value, address.base, 0);
    } else if (pk_fits_in_bits(address.offset, 9, PK_SIGNED)) {
        put(code, opcode | (offset & 0x1ff) << 12, value, address.base, 0);
    } else {
        constant(code, LINK, address.offset);
        put(code, opcode | 0x206800, value, address.base, LINK);
    }
}

static void load(pk_machine_code *code, pk_ir_operation operation, pk_register to, pk_machine_address address)
{
    static const uint32_t opcodes[] = {0x38400000, 0x38800000, 0x78400000, 0x78800000, 0xb8400000,
                                       0xb8800000, 0xf8400000, 0xfc400000, 0xbc400000};
    pk_aarch64_access(code, opcodes[operation - PK_IR_LOAD_U8], to, address);
    if (operation == PK_IR_LOAD_FLOAT32) {
        put(code, 0x1e22c000, to, to, 0);
    }
}

static void store(pk_machine_code *code, pk_ir_operation operation, pk_machine_address address,
                  pk_source_operand value)
{
    static const uint32_t opcodes[] = {0x38000000, 0x78000000, 0xb8000000, 0xf8000000, 0xfc000000};
    pk_aarch64_access(code, opcodes[operation - PK_IR_STORE_8],
                      value.from == PK_NO_REGISTER ? ZERO : value.from, address);
}

/* The saved registers lie above the frame. Returns the size of both. */
static uint32_t save_or_restore(pk_machine_code *code, uint64_t saved, size_t size, bool saves)
{
    pk_machine_address at = {STACK, PK_NO_REGISTER, 0, (int32_t)size};
    for (pk_register reg = 0; reg < 64; reg++) {
        if (!(saved >> reg & 1)) {
            continue;
        }
        if (code && saves) {
            store(code, reg >= PK_FIRST_FLOAT ? PK_IR_STORE_FLOAT : PK_IR_STORE, at,
                  (pk_source_operand){reg, 0});
        } else if (code) {
            load(code, reg >= PK_FIRST_FLOAT ? PK_IR_LOAD_FLOAT : PK_IR_LOAD, reg, at);
        }
        at.offset += 8;
    }
    return ((uint32_t)at.offset + 15) / 16 * 16;
}

static void enter(pk_machine_code *code, uint64_t saved, size_t size)
{
    pk_put_code(code, 0xd503245f, 4); /* bti c, for systems that check indirect calls */
    pk_put_code(code, 0xa9bf7bfd, 4); /* stp x29, x30, [sp, #-16]! */
    put(code, ADD_IMMEDIATE, FRAME, STACK, 0);
    uint32_t total = save_or_restore(NULL, saved, size, true);
    if (total >= 4096) {
        put(code, SUBTRACT_IMMEDIATE | TIMES_4096 | total / 4096 << 10, STACK, STACK, 0);
    }
    put(code, SUBTRACT_IMMEDIATE | total % 4096 << 10, STACK, STACK, 0);
    save_or_restore(code, saved, size, true);
}

static void leave(pk_machine_code *code, uint64_t saved, size_t size)
{
    save_or_restore(code, saved, size, false);
    put(code, ADD_IMMEDIATE, STACK, FRAME, 0);
    pk_put_code(code, 0xa8c17bfd, 4); /* ldp x29, x30, [sp], #16 */
    put(code, 0xd65f0000, 0, LINK, 0);
}

static bool accepts(pk_ir_operation operation, int64_t value)
{
    switch (operation) {
        case PK_IR_ADD:
        case PK_IR_SUBTRACT:
        case PK_IR_CHECKED_ADD:
        case PK_IR_CHECKED_SUBTRACT:
        case PK_IR_ADD_32:
        case PK_IR_SUBTRACT_32:
            return value > -4096 && value < 4096;
        case PK_IR_AND:
            return value > 0 && ((uint64_t)value & ((uint64_t)value + 1)) == 0;
        case PK_IR_SHIFT_LEFT:
        case PK_IR_SHIFT_RIGHT:
        case PK_IR_SHIFT_SIGNED:
        case PK_IR_ROTATE_LEFT:
        case PK_IR_SHIFT_LEFT_32:
        case PK_IR_SHIFT_RIGHT_32:
        case PK_IR_SHIFT_SIGNED_32:
        case PK_IR_ROTATE_LEFT_32:
            return value >= 0 && value < 64;
        default:
            return pk_ir_operations[operation].flags & PK_IR_COMPARES
                       ? value > -4096 && value < 4096
                       : value == 0 && (pk_ir_operations[operation].flags & PK_IR_STORES);
    }
}

static void unary(pk_machine_code *code, pk_ir_operation operation, pk_register to, pk_register from)
{
    static const uint32_t opcodes[PK_IR_OPERATION_COUNT] = {
        [PK_IR_LEADING_ZEROS] = 0xdac01000, [PK_IR_SWAP_BYTES] = 0xdac00c00, [PK_IR_SQUARE_ROOT] = 0x1e61c000,
        [PK_IR_FLOOR] = 0x1e654000,         [PK_IR_CEILING] = 0x1e64c000,    [PK_IR_TO_FLOAT] = 0x9e620000,
        [PK_IR_TO_INTEGER] = 0x9e780000,    [PK_IR_TRUNCATE] = 0x1e65c000,   [PK_IR_NEAREST] = 0x1e644000,
        [PK_IR_EXTEND_SIGN] = 0x93407c00,
    };
    if (operation == PK_IR_TRAILING_ZEROS) {
        put(code, 0xdac00000, to, from, 0); /* rbit */
        put(code, 0xdac01000, to, to, 0);   /* clz */
    } else if (operation == PK_IR_COUNT_ONES) {
        move(code, D31, from);
        put(code, 0x0e205800, D31, D31, 0); /* cnt */
        put(code, 0x0e31b800, D31, D31, 0); /* addv */
        move(code, to, D31);
    } else if (operation == PK_IR_TO_BITS32) {
        put(code, 0x1e624000, D31, from, 0);
        put(code, 0x1e260000, to, D31, 0);
    } else if (operation == PK_IR_FROM_BITS32) {
        put(code, 0x1e270000, to, from, 0);
        put(code, 0x1e22c000, to, to, 0);
    } else if (opcodes[operation] != 0) {
        put(code, opcodes[operation], to, from, 0);
    } else {
        move(code, to, from);
    }
}

static const uint32_t of_registers[PK_IR_OPERATION_COUNT] = {
    [PK_IR_ADD] = ADD_REGISTER,
    [PK_IR_SUBTRACT] = ADD_REGISTER | SUBTRACTS,
    [PK_IR_CHECKED_ADD] = ADD_REGISTER | SETS_FLAGS,
    [PK_IR_CHECKED_SUBTRACT] = ADD_REGISTER | SUBTRACTS | SETS_FLAGS,
    [PK_IR_MULTIPLY] = 0x9b007c00,
    [PK_IR_MULTIPLY_HIGH] = 0x9b407c00,
    [PK_IR_UNSIGNED_MULTIPLY_HIGH] = 0x9bc07c00,
    [PK_IR_DIVIDE] = 0x9ac00c00,
    [PK_IR_UNSIGNED_DIVIDE] = 0x9ac00800,
    [PK_IR_AND] = 0x8a000000,
    [PK_IR_OR] = 0xaa000000,
    [PK_IR_XOR] = 0xca000000,
    [PK_IR_SHIFT_LEFT] = 0x9ac02000,
    [PK_IR_SHIFT_RIGHT] = 0x9ac02400,
    [PK_IR_SHIFT_SIGNED] = 0x9ac02800,
    [PK_IR_SHIFT_LEFT_32] = 0x1ac02000,
    [PK_IR_SHIFT_RIGHT_32] = 0x1ac02400,
    [PK_IR_SHIFT_SIGNED_32] = 0x1ac02800,
    [PK_IR_LESS_32] = (ADD_REGISTER | SUBTRACTS | SETS_FLAGS) & ~WIDE,
    [PK_IR_ADD_32] = ADD_REGISTER & ~WIDE,
    [PK_IR_SUBTRACT_32] = (ADD_REGISTER | SUBTRACTS) & ~WIDE,
    [PK_IR_MULTIPLY_32] = 0x1b007c00,
    [PK_IR_FLOAT_ADD] = 0x1e602800,
    [PK_IR_FLOAT_SUBTRACT] = 0x1e603800,
    [PK_IR_FLOAT_MULTIPLY] = 0x1e600800,
    [PK_IR_FLOAT_DIVIDE] = 0x1e601800,
    [PK_IR_FLOAT32_ADD] = 0x1e202800,
    [PK_IR_FLOAT32_SUBTRACT] = 0x1e203800,
    [PK_IR_FLOAT32_MULTIPLY] = 0x1e200800,
    [PK_IR_FLOAT32_DIVIDE] = 0x1e201800,
};

/* Masks and shifts by a constant are all moves of a field of bits. */
static void with_constant(pk_machine_code *code, pk_ir_operation operation, pk_register to, pk_register left,
                          int64_t value)
{
    const uint32_t unsigned_field = 0xd3400000;
    const uint32_t signed_field = 0x93400000;
    uint32_t count = (uint32_t)value;
    if (operation == PK_IR_AND) {
        put(code, unsigned_field | (uint32_t)(pk_trailing_zeros((uint64_t)value + 1) - 1) << 10, to, left, 0);
    } else if (operation == PK_IR_SHIFT_LEFT) {
        put(code, unsigned_field | (64 - count) % 64 << 16 | (63 - count) << 10, to, left, 0);
    } else if (operation == PK_IR_SHIFT_RIGHT || operation == PK_IR_SHIFT_SIGNED) {
        put(code, (operation == PK_IR_SHIFT_RIGHT ? unsigned_field : signed_field) | count << 16 | 63 << 10,
            to, left, 0);
    } else if (operation == PK_IR_SHIFT_LEFT_32) {
        put(code, 0x53000000 | (64 - count) % 32 << 16 | (31 - count % 32) << 10, to, left, 0);
    } else if (operation == PK_IR_SHIFT_RIGHT_32 || operation == PK_IR_SHIFT_SIGNED_32) {
        put(code, (operation == PK_IR_SHIFT_RIGHT_32 ? 0x53000000 : 0x13000000) | count % 32 << 16 | 31 << 10,
            to, left, 0);
    } else if (operation == PK_IR_ROTATE_LEFT) {
        put(code, 0x93c00000 | (64 - count) % 64 << 10, to, left, left); /* extr */
    } else if (operation == PK_IR_ROTATE_LEFT_32) {
        put(code, 0x13800000 | (64 - count) % 32 << 10, to, left, left);
    } else {
        uint32_t kind =
            (of_registers[operation] & (WIDE | SUBTRACTS | SETS_FLAGS)) ^ (value < 0 ? SUBTRACTS : 0);
        put(code, (ADD_IMMEDIATE & ~WIDE) | kind | (value < 0 ? 0 - count : count) << 10, to, left, 0);
    }
}

static pk_condition binary(pk_machine_code *code, pk_ir_operation operation, pk_register to, pk_register left,
                           pk_source_operand right)
{
    if (right.from == PK_NO_REGISTER) {
        with_constant(code, operation, to, left, right.constant);
    } else if (operation == PK_IR_ROTATE_LEFT || operation == PK_IR_ROTATE_LEFT_32) {
        put(code, ADD_REGISTER | SUBTRACTS, TEMPORARY, ZERO, right.from);
        put(code, 0x1ac02c00 | (operation == PK_IR_ROTATE_LEFT ? WIDE : 0), to, left, TEMPORARY); /* ror */
    } else if (operation == PK_IR_REMAINDER || operation == PK_IR_UNSIGNED_REMAINDER) {
        put(code, of_registers[operation == PK_IR_REMAINDER ? PK_IR_DIVIDE : PK_IR_UNSIGNED_DIVIDE],
            TEMPORARY, left, right.from);
        put(code, 0x9b008000 | (uint32_t)left << 10, to, TEMPORARY, right.from); /* msub */
    } else if (operation == PK_IR_CHECKED_MULTIPLY) {
        /* It fits if the high half only repeats the sign of the low one. */
        put(code, of_registers[PK_IR_MULTIPLY_HIGH], TEMPORARY, left, right.from);
        put(code, of_registers[PK_IR_MULTIPLY], to, left, right.from);
        put(code, 0xeb80fc00, ZERO, TEMPORARY, to);
        return UNEQUAL;
    } else {
        put(code, of_registers[operation], to, left, right.from);
    }
    return OVERFLOWED;
}

static pk_condition compare(pk_machine_code *code, pk_ir_operation operation, pk_register left,
                            pk_source_operand right)
{
    /* Those for floats are all false for a NaN. */
    static const pk_condition conditions[] = {EQUAL, UNEQUAL,  LESS,      AT_MOST, BELOW,  NOT_ABOVE,
                                              EQUAL, NEGATIVE, NOT_ABOVE, LESS,    AT_MOST};
    if (left >= PK_FIRST_FLOAT) {
        put(code, 0x1e602000, 0, left, right.from);
    } else {
        binary(code, operation >= PK_IR_LESS_32 ? PK_IR_LESS_32 : PK_IR_CHECKED_SUBTRACT, ZERO, left, right);
    }
    return conditions[operation - PK_IR_EQUAL];
}

static pk_condition compare_with_word(pk_machine_code *code, pk_register left, pk_machine_address address)
{
    load(code, PK_IR_LOAD, TEMPORARY, address);
    return compare(code, PK_IR_AT_MOST, left, (pk_source_operand){TEMPORARY, 0});
}

static void select_value(pk_machine_code *code, pk_condition condition, pk_register to, pk_register if_true,
                         pk_register if_false)
{
    put(code, 0x9a800000 | (uint32_t)condition << 12, to, if_true, if_false);
}

static void set(pk_machine_code *code, pk_condition condition, pk_register to)
{
    put(code, 0x9a800400 | (uint32_t)(condition ^ 1) << 12, to, ZERO, ZERO);
}

static void locate(pk_machine_code *code, pk_register to, pk_machine_address address)
{
    put(code, ADD_REGISTER | address.scale << 10, to, address.base, address.index);
}

static void locate_32(pk_machine_code *code, pk_register to, pk_machine_address address)
{
    put(code, (ADD_REGISTER & ~WIDE) | address.scale << 10, to, address.base, address.index);
}

static void call(pk_machine_code *code, pk_register function)
{
    put(code, 0xd63f0000, 0, function, 0);
}

/* Pages that check the destinations of such jumps need PROT_BTI, which ours lack. */
static void jump_by_table(pk_machine_code *code)
{
    pk_put_code(code, 0x10000080 | X17, 4); /* adr x17, four instructions on */
    load(code, PK_IR_LOAD_I32, X16, (pk_machine_address){X17, X16, 2, 0});
    put(code, ADD_REGISTER, X16, X16, X17);
    put(code, 0xd61f0000, 0, X16, 0);
}

static size_t jump(pk_machine_code *code, pk_condition condition)
{
    pk_put_code(code, condition == PK_ALWAYS ? 0x14000000 : 0x54000000 | condition, 4);
    return code->size - 4;
}

static void aim(pk_machine_code *code, size_t at, size_t destination)
{
    uint64_t instruction = pk_load_bits(4, PK_LITTLE, code->bytes + at);
    uint64_t words = (destination - at) >> 2;
    instruction |= instruction >> 24 == 0x54 ? (words & 0x7ffff) << 5 : words & 0x3ffffff;
    pk_store_bits(4, PK_LITTLE, code->bytes + at, instruction);
}

static void align_loop(pk_machine_code *code)
{
    while (code->size % 16 != 0) {
        pk_put_code(code, 0xd503201f, 4);
    }
}

const pk_target pk_aarch64 = {
    .name = "aarch64",
    .usable = 0x7fff | 0x1ff80000 | (uint64_t)0x3fffffff << PK_FIRST_FLOAT,
    .preserved = 0x1ff80000 | (uint64_t)0xff00 << PK_FIRST_FLOAT,
    .scratch = {X16, X17},
    .float_scratch = {D30, D31},
    .arguments = {0, 1, 2, 3, 4, 5},
    .result = 0,
    .stack = STACK,
    .is_less = LESS,
    .vectors = &pk_neon,
    .enter = enter,
    .leave = leave,
    .move = move,
    .constant = constant,
    .accepts = accepts,
    .unary = unary,
    .binary = binary,
    .compare = compare,
    .compare_with_word = compare_with_word,
    .select = select_value,
    .set = set,
    .load = load,
    .store = store,
    .locate = locate,
    .locate_32 = locate_32,
    .call = call,
    .jump_by_table = jump_by_table,
    .jump = jump,
    .aim = aim,
    .align_loop = align_loop,
};
