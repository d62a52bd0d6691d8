/* x86-64 with SSE4.1 and POPCNT, under the System V calling convention. */
#include "codegen/x86_64.h"

#include "core/access.h"

enum {
    RAX,
    RCX,
    RDX,
    RBX,
    RSP,
    RBP,
    RSI,
    RDI,
    R8,
    R9,
    XMM14 = PK_FIRST_FLOAT + 14,
    XMM15
};
enum {
    OVERFLOWED = 0x0,
    BELOW = 0x2,
    NOT_BELOW,
    EQUAL,
    UNEQUAL,
    NOT_ABOVE,
    ABOVE,
    LESS = 0xc,
    AT_MOST = 0xe
};

PK_ASSERT_ORDER(PK_IN_ROW_6(PK_IR_MULTIPLY_HIGH, PK_IR_UNSIGNED_MULTIPLY_HIGH, PK_IR_DIVIDE, PK_IR_REMAINDER,
                            PK_IR_UNSIGNED_DIVIDE, PK_IR_UNSIGNED_REMAINDER));
PK_ASSERT_ORDER(PK_IN_ROW_6(PK_IR_SHIFT_SIGNED, PK_IR_ROTATE_LEFT, PK_IR_SHIFT_LEFT_32, PK_IR_SHIFT_RIGHT_32,
                            PK_IR_SHIFT_SIGNED_32, PK_IR_ROTATE_LEFT_32) &&
                PK_IN_ROW_2(PK_IR_ROTATE_LEFT_32, PK_IR_ADD_32));

/* An opcode has its own bytes in the low 24 bits, above them any prefix, and then these. */
#define PREFIX(byte) ((uint64_t)(byte) << 24)
#define WIDE ((uint64_t)1 << 32)
/* Without a REX byte, registers 4 to 7 would mean AH to BH. */
#define BYTE_SIZED ((uint64_t)1 << 33)
#define SINGLE(byte) (PREFIX(0xf3) | 0x0f00 | (byte))
#define DOUBLE(byte) (PREFIX(0xf2) | 0x0f00 | (byte))

static bool fits(int64_t value, int bits)
{
    return pk_fits_in_bits(value, (size_t)bits, PK_SIGNED);
}

static void put_opcode(pk_machine_code *code, uint64_t opcode, unsigned reg, unsigned index, unsigned base)
{
    unsigned rex = (opcode & WIDE ? 8 : 0) | (reg & 8) >> 1 | (index & 8) >> 2 | (base & 8) >> 3;
    if ((opcode >> 24 & 0xff) != 0) {
        pk_put_code(code, opcode >> 24, 1);
    }
    if (rex != 0 || (opcode & BYTE_SIZED)) {
        pk_put_code(code, 0x40 | rex, 1);
    }
    for (int shift = 16; shift >= 0; shift -= 8) {
        if (shift == 0 || (opcode & 0xffffff) >> shift != 0) {
            pk_put_code(code, opcode >> shift, 1);
        }
    }
}

/* `reg` is a register, or the digit that completes the opcode. */
static void with_register(pk_machine_code *code, uint64_t opcode, unsigned reg, unsigned other)
{
    put_opcode(code, opcode, reg, 0, other);
    pk_put_code(code, 0xc0 | (reg & 7) << 3 | (other & 7), 1);
}

void pk_x86_put_address(pk_machine_code *code, unsigned reg, pk_machine_address address)
{
    bool has_index = address.index != PK_NO_REGISTER;
    bool has_sib = has_index || (address.base & 7) == RSP;
    unsigned mode = address.offset == 0 && (address.base & 7) != RBP ? 0 : fits(address.offset, 8) ? 1 : 2;
    pk_put_code(code, mode << 6 | (reg & 7) << 3 | (has_sib ? RSP : address.base & 7), 1);
    if (has_sib) {
        pk_put_code(
            code, (has_index ? address.scale << 6 | (address.index & 7) << 3 : RSP << 3) | (address.base & 7),
            1);
    }
    pk_put_code(code, (uint64_t)address.offset, mode == 2 ? 4 : mode);
}

static void with_memory(pk_machine_code *code, uint64_t opcode, unsigned reg, pk_machine_address address)
{
    put_opcode(code, opcode, reg, address.index != PK_NO_REGISTER ? address.index : 0, address.base);
    pk_x86_put_address(code, reg, address);
}

static void with_operand(pk_machine_code *code, uint64_t opcode, unsigned reg, pk_source_operand other)
{
    if (other.from == PK_IN_SLOT) {
        with_memory(code, opcode, reg, (pk_machine_address){RSP, PK_NO_REGISTER, 0, (int32_t)other.constant});
    } else {
        with_register(code, opcode, reg, other.from);
    }
}

/* `digit` picks add, or, and, sub, xor or cmp. `width` is WIDE or 0. */
static void sized_arithmetic(pk_machine_code *code, uint64_t width, unsigned digit, pk_register to,
                             pk_source_operand right)
{
    if (right.from != PK_NO_REGISTER) {
        with_operand(code, width | (digit << 3 | 3), to, right);
        return;
    }
    with_register(code, width | (fits(right.constant, 8) ? 0x83 : 0x81), digit, to);
    pk_put_code(code, (uint64_t)right.constant, fits(right.constant, 8) ? 1 : 4);
}

static void arithmetic(pk_machine_code *code, unsigned digit, pk_register to, pk_source_operand right)
{
    sized_arithmetic(code, WIDE, digit, to, right);
}

static void push_or_pop(pk_machine_code *code, unsigned opcode, unsigned reg)
{
    put_opcode(code, opcode | (reg & 7), 0, 0, reg);
}

/* With the return address and the saved registers, the frame must be a multiple of 16 bytes. */
static pk_source_operand frame_size(uint64_t saved, size_t size)
{
    size_t pushed = 8;
    for (; saved != 0; saved &= saved - 1) {
        pushed += 8;
    }
    return (pk_source_operand){PK_NO_REGISTER, (int64_t)((size + pushed + 15) / 16 * 16 - pushed)};
}

static void enter(pk_machine_code *code, uint64_t saved, size_t size)
{
    pk_put_code(code, 0xfa1e0ff3, 4); /* endbr64, for systems that check indirect calls */
    for (unsigned reg = 0; reg < 16; reg++) {
        if (saved >> reg & 1) {
            push_or_pop(code, 0x50, reg);
        }
    }
    arithmetic(code, 5, RSP, frame_size(saved, size));
}

static void leave(pk_machine_code *code, uint64_t saved, size_t size)
{
    arithmetic(code, 0, RSP, frame_size(saved, size));
    for (unsigned reg = 16; reg-- > 0;) {
        if (saved >> reg & 1) {
            push_or_pop(code, 0x58, reg);
        }
    }
    pk_put_code(code, 0xc3, 1);
}

static void move(pk_machine_code *code, pk_register to, pk_register from)
{
    if (to == from) {
        return;
    }
    if (to >= PK_FIRST_FLOAT) {
        with_register(code, from >= PK_FIRST_FLOAT ? 0x0f28 : PREFIX(0x66) | WIDE | 0x0f6e, to, from);
    } else if (from >= PK_FIRST_FLOAT) {
        with_register(code, PREFIX(0x66) | WIDE | 0x0f7e, from, to);
    } else {
        with_register(code, WIDE | 0x8b, to, from);
    }
}

static void constant(pk_machine_code *code, pk_register to, int64_t value)
{
    if (value < 0 && fits(value, 32)) {
        with_register(code, WIDE | 0xc7, 0, to);
        pk_put_code(code, (uint64_t)value, 4);
        return;
    }
    bool is_wide = (uint64_t)value > UINT32_MAX;
    put_opcode(code, (is_wide ? WIDE : 0) | 0xb8 | (to & 7), 0, 0, to);
    pk_put_code(code, (uint64_t)value, is_wide ? 8 : 4);
}

static bool is_widening(pk_ir_operation operation)
{
    return operation >= PK_IR_MULTIPLY_HIGH && operation <= PK_IR_UNSIGNED_REMAINDER;
}

static uint64_t width_of(pk_ir_operation operation)
{
    return (operation >= PK_IR_SHIFT_LEFT_32 && operation <= PK_IR_MULTIPLY_32) ||
                   operation == PK_IR_LESS_32 || operation == PK_IR_AT_MOST_32
               ? 0
               : WIDE;
}

static bool multiplies(pk_ir_operation operation)
{
    return operation == PK_IR_MULTIPLY || operation == PK_IR_CHECKED_MULTIPLY ||
           operation == PK_IR_MULTIPLY_32;
}

static bool accepts(pk_ir_operation operation, int64_t value)
{
    if (is_widening(operation)) {
        return false;
    }
    return fits(value, 32) || width_of(operation) == 0 || (operation == PK_IR_AND && value == UINT32_MAX);
}

static bool is_shift(pk_ir_operation operation)
{
    return operation >= PK_IR_SHIFT_LEFT && operation <= PK_IR_ROTATE_LEFT_32;
}

static bool accepts_frame(pk_ir_operation operation)
{
    return (operation >= PK_IR_ADD && operation <= PK_IR_MULTIPLY_32 && !is_widening(operation) &&
            !is_shift(operation)) ||
           (operation >= PK_IR_EQUAL && operation <= PK_IR_NOT_ABOVE) || operation == PK_IR_LESS_32 ||
           operation == PK_IR_AT_MOST_32;
}

static void unary(pk_machine_code *code, pk_ir_operation operation, pk_register to, pk_register from)
{
    switch (operation) {
        case PK_IR_EXTEND_SIGN:
            with_register(code, WIDE | 0x63, to, from);
            break;
        case PK_IR_SWAP_BYTES:
            move(code, to, from);
            put_opcode(code, WIDE | 0x0fc8 | (to & 7), 0, 0, to);
            break;
        case PK_IR_TRAILING_ZEROS:
            /* tzcnt, which older CPUs run as bsf. The two agree unless the value is 0. */
            with_register(code, PREFIX(0xf3) | WIDE | 0x0fbc, to, from);
            break;
        case PK_IR_LEADING_ZEROS:
            with_register(code, WIDE | 0x0fbd, to, from);
            arithmetic(code, 6, to, (pk_source_operand){PK_NO_REGISTER, 63});
            break;
        case PK_IR_COUNT_ONES:
            with_register(code, PREFIX(0xf3) | WIDE | 0x0fb8, to, from);
            break;
        case PK_IR_SQUARE_ROOT:
            move(code, to, from);
            with_register(code, DOUBLE(0x51), to, to);
            break;
        case PK_IR_FLOOR:
        case PK_IR_CEILING:
        case PK_IR_TRUNCATE:
        case PK_IR_NEAREST:
            move(code, to, from);
            with_register(code, PREFIX(0x66) | 0x0f3a0b, to, to);
            pk_put_code(code, 8 | (operation - PK_IR_FLOOR + 1) % 4, 1);
            break;
        case PK_IR_TO_FLOAT:
            /*
             * A conversion writes half of its register, and would wait for the rest unless
             * that is cleared.
             */
            with_register(code, 0x0f57, to, to);
            with_register(code, WIDE | DOUBLE(0x2a), to, from);
            break;
        case PK_IR_TO_INTEGER:
            with_register(code, WIDE | DOUBLE(0x2c), to, from);
            break;
        case PK_IR_TO_BITS32:
            move(code, XMM15, from);
            with_register(code, DOUBLE(0x5a), XMM15, XMM15);
            with_register(code, PREFIX(0x66) | 0x0f7e, XMM15, to);
            break;
        case PK_IR_FROM_BITS32:
            move(code, to, from);
            with_register(code, SINGLE(0x5a), to, to);
            break;
        default:
            move(code, to, from);
    }
}

/* These work on RDX and RAX, and RDX may hold a value. */
static void widening(pk_machine_code *code, pk_ir_operation operation, pk_register to, pk_register left,
                     pk_register right)
{
    move(code, RCX, right);
    move(code, RAX, left);
    push_or_pop(code, 0x50, RDX);
    bool is_signed =
        operation == PK_IR_MULTIPLY_HIGH || operation == PK_IR_DIVIDE || operation == PK_IR_REMAINDER;
    bool divides = operation >= PK_IR_DIVIDE;
    if (divides && is_signed) {
        put_opcode(code, WIDE | 0x99, 0, 0, 0);
    } else if (divides) {
        constant(code, RDX, 0);
    }
    with_register(code, WIDE | 0xf7, (divides ? 6 : 4) + is_signed, RCX);
    move(code, RAX, operation == PK_IR_DIVIDE || operation == PK_IR_UNSIGNED_DIVIDE ? RAX : RDX);
    push_or_pop(code, 0x58, RDX);
    move(code, to, RAX);
}

/* The operations that overwrite their left operand. */
static void in_place(pk_machine_code *code, pk_ir_operation operation, pk_register to,
                     pk_source_operand right)
{
    static const uint8_t digits[PK_IR_OPERATION_COUNT] = {
        [PK_IR_OR] = 1,
        [PK_IR_AND] = 4,
        [PK_IR_SUBTRACT] = 5,
        [PK_IR_CHECKED_SUBTRACT] = 5,
        [PK_IR_XOR] = 6,
        [PK_IR_SHIFT_LEFT] = 4,
        [PK_IR_SHIFT_RIGHT] = 5,
        [PK_IR_SHIFT_SIGNED] = 7,
        [PK_IR_SHIFT_LEFT_32] = 4,
        [PK_IR_SHIFT_RIGHT_32] = 5,
        [PK_IR_SHIFT_SIGNED_32] = 7,
        [PK_IR_SUBTRACT_32] = 5,
        [PK_IR_FLOAT_ADD] = 0x58,
        [PK_IR_FLOAT_MULTIPLY] = 0x59,
        [PK_IR_FLOAT_SUBTRACT] = 0x5c,
        [PK_IR_FLOAT_DIVIDE] = 0x5e,
    };
    uint64_t width = width_of(operation);
    if (operation >= PK_IR_FLOAT32_ADD) {
        with_register(code, SINGLE(digits[operation - PK_IR_FLOAT32_ADD + PK_IR_FLOAT_ADD]), to, right.from);
    } else if (to >= PK_FIRST_FLOAT) {
        with_register(code, DOUBLE(digits[operation]), to, right.from);
    } else if (multiplies(operation)) {
        with_operand(code, width | 0x0faf, to, right);
    } else if (!is_shift(operation)) {
        sized_arithmetic(code, width, digits[operation], to, right);
    } else if (right.from == PK_NO_REGISTER) {
        with_register(code, width | 0xc1, digits[operation], to);
        pk_put_code(code, (uint64_t)right.constant & (width ? 63 : 31), 1);
    } else {
        move(code, RCX, right.from);
        with_register(code, width | 0xd3, digits[operation], to);
    }
}

static pk_condition binary(pk_machine_code *code, pk_ir_operation operation, pk_register to, pk_register left,
                           pk_source_operand right)
{
    bool is_constant = right.from == PK_NO_REGISTER;
    if (is_widening(operation)) {
        widening(code, operation, to, left, right.from);
    } else if (multiplies(operation) && is_constant) {
        with_register(code, width_of(operation) | 0x69, to, left);
        pk_put_code(code, (uint64_t)right.constant, 4);
    } else if ((operation == PK_IR_ADD || operation == PK_IR_ADD_32) && to != left &&
               right.from != PK_IN_SLOT) {
        with_memory(code, width_of(operation) | 0x8d, to,
                    (pk_machine_address){left, right.from, 0, is_constant ? (int32_t)right.constant : 0});
    } else if (operation == PK_IR_AND && is_constant &&
               (right.constant == UINT32_MAX || right.constant == UINT8_MAX)) {
        with_register(code, right.constant == UINT8_MAX ? BYTE_SIZED | 0x0fb6 : 0x8b, to, left);
    } else if (to == right.from && (pk_ir_operations[operation].flags & PK_IR_COMMUTES)) {
        in_place(code, operation, to, (pk_source_operand){left, 0});
    } else {
        pk_register work = to != right.from || to == left ? to : to >= PK_FIRST_FLOAT ? XMM14 : RAX;
        move(code, work, left);
        in_place(code, operation, work, right);
        move(code, to, work);
    }
    return OVERFLOWED;
}

/* BMI2 shifts by any register, into any other. */
static pk_condition binary_with_bmi2(pk_machine_code *code, pk_ir_operation operation, pk_register to,
                                     pk_register left, pk_source_operand right)
{
    static const uint8_t prefixes[PK_IR_OPERATION_COUNT] = {
        [PK_IR_SHIFT_LEFT] = 1,    [PK_IR_SHIFT_SIGNED] = 2,    [PK_IR_SHIFT_RIGHT] = 3,
        [PK_IR_SHIFT_LEFT_32] = 1, [PK_IR_SHIFT_SIGNED_32] = 2, [PK_IR_SHIFT_RIGHT_32] = 3,
    };
    if (prefixes[operation] == 0 || right.from == PK_NO_REGISTER) {
        return binary(code, operation, to, left, right);
    }
    pk_put_code(code, 0xc4, 1);
    pk_put_code(code, (~to & 8) << 4 | 0x40 | (~left & 8) << 2 | 2, 1);
    pk_put_code(code, (width_of(operation) ? 0x80 : 0) | (~right.from & 15) << 3 | prefixes[operation], 1);
    pk_put_code(code, 0xf7 | (0xc0 | (to & 7) << 3 | (left & 7)) << 8, 2);
    return OVERFLOWED;
}

static pk_condition compare(pk_machine_code *code, pk_ir_operation operation, pk_register left,
                            pk_source_operand right)
{
    static const pk_condition conditions[] = {EQUAL, UNEQUAL, LESS, AT_MOST, BELOW, NOT_ABOVE};
    if (operation == PK_IR_FLOAT_EQUAL) {
        /* No one flag tells equal from unordered, but this mask does. */
        move(code, XMM14, left);
        with_register(code, DOUBLE(0xc2), XMM14, right.from);
        pk_put_code(code, 0, 1);
        move(code, RAX, XMM14);
        with_register(code, 0x85, RAX, RAX);
        return UNEQUAL;
    }
    if (left >= PK_FIRST_FLOAT) {
        /* The other way round, since a NaN sets the flags as "below" does. */
        with_register(code, PREFIX(0x66) | 0x0f2e, right.from, left);
        return operation == PK_IR_FLOAT_LESS ? ABOVE : NOT_BELOW;
    }
    if (right.from == PK_NO_REGISTER && right.constant == 0) {
        with_register(code, width_of(operation) | 0x85, left, left);
    } else {
        sized_arithmetic(code, width_of(operation), 7, left, right);
    }
    return conditions[(operation >= PK_IR_LESS_32 ? operation - PK_IR_LESS_32 + PK_IR_LESS : operation) -
                      PK_IR_EQUAL];
}

static pk_condition compare_with_word(pk_machine_code *code, pk_register left, pk_machine_address address)
{
    with_memory(code, WIDE | 0x3b, left, address);
    return AT_MOST;
}

static void select_value(pk_machine_code *code, pk_condition condition, pk_register to, pk_register if_true,
                         pk_register if_false)
{
    if (to == if_true) {
        with_register(code, WIDE | 0x0f40 | (condition ^ 1), to, if_false);
    } else {
        move(code, to, if_false);
        with_register(code, WIDE | 0x0f40 | condition, to, if_true);
    }
}

static void set(pk_machine_code *code, pk_condition condition, pk_register to)
{
    constant(code, to, 0);
    with_register(code, BYTE_SIZED | 0x0f90 | condition, 0, to);
}

static void load(pk_machine_code *code, pk_ir_operation operation, pk_register to, pk_machine_address address)
{
    static const uint64_t opcodes[] = {0x0fb6,      WIDE | 0x0fbe, 0x0fb7,       WIDE | 0x0fbf, 0x8b,
                                       WIDE | 0x63, WIDE | 0x8b,   DOUBLE(0x10), SINGLE(0x10)};
    with_memory(code, opcodes[operation - PK_IR_LOAD_U8], to, address);
    if (operation == PK_IR_LOAD_FLOAT32) {
        with_register(code, SINGLE(0x5a), to, to);
    }
}

static void store(pk_machine_code *code, pk_ir_operation operation, pk_machine_address address,
                  pk_source_operand value)
{
    static const uint64_t of_register[] = {BYTE_SIZED | 0x88, PREFIX(0x66) | 0x89, 0x89, WIDE | 0x89,
                                           DOUBLE(0x11)};
    static const uint64_t of_constant[] = {0xc6, PREFIX(0x66) | 0xc7, 0xc7, WIDE | 0xc7};
    size_t form = operation - PK_IR_STORE_8;
    if (value.from != PK_NO_REGISTER) {
        with_memory(code, of_register[form], value.from, address);
    } else {
        with_memory(code, of_constant[form % PK_COUNT_OF(of_constant)], 0, address);
        pk_put_code(code, (uint64_t)value.constant, form < 2 ? form + 1 : 4);
    }
}

static void locate(pk_machine_code *code, pk_register to, pk_machine_address address)
{
    address.offset = 0;
    with_memory(code, WIDE | 0x8d, to, address);
}

static void locate_32(pk_machine_code *code, pk_register to, pk_machine_address address)
{
    with_memory(code, 0x8d, to, address);
}

static void call(pk_machine_code *code, pk_register function)
{
    with_register(code, 0xff, 2, function);
}

static void jump_by_table(pk_machine_code *code)
{
    put_opcode(code, WIDE | 0x8d, RCX, 0, 0);
    pk_put_code(code, RCX << 3 | RBP, 1); /* relative to the next instruction */
    pk_put_code(code, 0, 4);
    size_t end = code->size;
    with_memory(code, WIDE | 0x63, RAX, (pk_machine_address){RCX, RAX, 2, 0});
    arithmetic(code, 0, RAX, (pk_source_operand){RCX, 0});
    /* The prefix spares the destinations an endbr64. */
    with_register(code, PREFIX(0x3e) | 0xff, 4, RAX);
    pk_store_bits(4, PK_LITTLE, code->bytes + end - 4, code->size - end);
}

static size_t jump(pk_machine_code *code, pk_condition condition)
{
    put_opcode(code, condition == PK_ALWAYS ? 0xe9 : 0x0f80 | condition, 0, 0, 0);
    pk_put_code(code, 0, 4);
    return code->size;
}

static void aim(pk_machine_code *code, size_t end, size_t destination)
{
    pk_store_bits(4, PK_LITTLE, code->bytes + end - 4, destination - end);
}

static void align_loop(pk_machine_code *code)
{
    /* The no-ops of 1 to 8 bytes that the vendors' manuals recommend. */
    static const uint64_t no_ops[] = {0x90,     0x9066,     0x1f0f,   0x401f0f,
                                      0x441f0f, 0x441f0f66, 0x801f0f, 0x841f0f};
    for (size_t gap; (gap = (0 - code->size) % 32) != 0;) {
        size_t size = gap < PK_COUNT_OF(no_ops) ? gap : PK_COUNT_OF(no_ops);
        pk_put_code(code, no_ops[size - 1], size);
    }
}

// clang-format off
#define COMMON_MEMBERS \
    .name = "x86-64", \
    .usable = (0xffff & ~(1 << RAX | 1 << RCX | 1 << RSP)) | (uint64_t)0x3fff << PK_FIRST_FLOAT, \
    .preserved = 1 << RBX | 1 << RBP | 0xf000, \
    .scratch = {RAX, RCX}, \
    .float_scratch = {XMM14, XMM15}, \
    .arguments = {RDI, RSI, RDX, RCX, R8, R9}, \
    .result = RAX, \
    .stack = RSP, \
    .is_less = LESS, \
    .vectors = &pk_avx2, \
    .enter = enter, \
    .leave = leave, \
    .move = move, \
    .constant = constant, \
    .accepts = accepts, \
    .accepts_frame = accepts_frame, \
    .unary = unary, \
    .compare = compare, \
    .compare_with_word = compare_with_word, \
    .select = select_value, \
    .set = set, \
    .load = load, \
    .store = store, \
    .locate = locate, \
    .locate_32 = locate_32, \
    .call = call, \
    .jump_by_table = jump_by_table, \
    .jump = jump, \
    .aim = aim, \
    .align_loop = align_loop
// clang-format on

const pk_target pk_x86_64 = {COMMON_MEMBERS, .binary = binary};
const pk_target pk_x86_64_bmi2 = {COMMON_MEMBERS, .binary = binary_with_bmi2};
