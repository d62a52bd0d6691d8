/* The vectors of x86-64. */
#include "codegen/x86_64.h"

enum {
    UNEQUAL = 5,
    YMM14 = PK_FIRST_FLOAT + 14,
    YMM15
};

/* An opcode has its last byte, above that the number of the bytes that lead to it, and then these. */
#define OF_0F(byte) (0x100 | (byte))
#define OF_0F38(byte) (0x200 | (byte))
#define OF_0F3A(byte) (0x300 | (byte))
/* Without one of the first two, it has the prefix 66. */
#define NO_PREFIX 0x1000
#define PREFIX_F3 0x2000
#define HALF 0x4000
#define WIDE 0x8000

#define LOAD (PREFIX_F3 | OF_0F(0x6f))
#define STORE (PREFIX_F3 | OF_0F(0x7f))
#define FROM_INTEGER (HALF | WIDE | OF_0F(0x6e))
#define EXTRACT_HALF OF_0F3A(0x39)

/* `extra` is the operand that the VEX prefix adds, or 0. */
static void put_opcode(pk_machine_code *code, unsigned opcode, unsigned reg, unsigned extra, unsigned index,
                       unsigned base)
{
    unsigned prefix = opcode & NO_PREFIX ? 0 : opcode & PREFIX_F3 ? 2 : 1;
    pk_put_code(code, 0xc4, 1);
    pk_put_code(code, (~reg & 8) << 4 | (~index & 8) << 3 | (~base & 8) << 2 | (opcode >> 8 & 3), 1);
    pk_put_code(code, (opcode & WIDE ? 0x80 : 0) | (~extra & 15) << 3 | (opcode & HALF ? 0 : 4) | prefix, 1);
    pk_put_code(code, opcode, 1);
}

static void put(pk_machine_code *code, unsigned opcode, unsigned reg, unsigned extra, unsigned other)
{
    put_opcode(code, opcode, reg, extra, 0, other);
    pk_put_code(code, 0xc0 | (reg & 7) << 3 | (other & 7), 1);
}

static void put_with_byte(pk_machine_code *code, unsigned opcode, unsigned reg, unsigned extra,
                          unsigned other, unsigned byte)
{
    put(code, opcode, reg, extra, other);
    pk_put_code(code, byte, 1);
}

static void with_memory(pk_machine_code *code, unsigned opcode, unsigned reg, pk_machine_address address)
{
    put_opcode(code, opcode, reg, 0, address.index != PK_NO_REGISTER ? address.index : 0, address.base);
    pk_x86_put_address(code, reg, address);
}

static void load(pk_machine_code *code, pk_ir_operation element, unsigned lane, pk_register to,
                 pk_machine_address address)
{
    /* By the size of the element, to the next wider lane. */
    static const uint8_t extensions[4] = {0, 3, 5};
    unsigned size = pk_ir_size_shift(element);
    unsigned opcode =
        element == PK_IR_LOAD_FLOAT32 ? NO_PREFIX | OF_0F(0x5a)
        : size == lane
            ? LOAD
            : OF_0F38((pk_ir_extends_sign(element) ? 0x20 : 0x30) + extensions[size] + lane - size - 1);
    with_memory(code, opcode, to, address);
}

/* Halves the lanes of two halves of a vector, into one. */
static void pack(pk_machine_code *code, unsigned lane, pk_register low)
{
    if (lane == 3) {
        put_with_byte(code, NO_PREFIX | HALF | OF_0F(0xc6), YMM14, low, YMM14, 0x88);
    } else {
        put(code, HALF | (lane == 2 ? OF_0F38(0x2b) : OF_0F(0x67)), YMM14, low, YMM14);
    }
}

static void store(pk_machine_code *code, pk_ir_operation element, unsigned lane, pk_machine_address address,
                  pk_register from)
{
    static const uint16_t by_halvings[] = {STORE, HALF | STORE, HALF | OF_0F(0xd6), HALF | OF_0F(0x7e)};
    unsigned size = pk_ir_size_shift(element);
    if (element == PK_IR_LOAD_FLOAT32) {
        put(code, OF_0F(0x5a), YMM14, 0, from);
    } else if (size < lane) {
        put_with_byte(code, EXTRACT_HALF, from, 0, YMM14, 1);
        for (unsigned present = lane; present > size; present--) {
            pack(code, present, present == lane ? from : YMM14);
        }
    }
    with_memory(code, by_halvings[lane - size], size < lane ? YMM14 : from, address);
}

#define FOR_ALL_LANES(opcode)          \
    {                                  \
        opcode, opcode, opcode, opcode \
    }

static const uint16_t opcodes[PK_IR_OPERATION_COUNT][4] = {
    [PK_IR_VECTOR_SPLAT] = {OF_0F38(0x78), OF_0F38(0x79), OF_0F38(0x58), OF_0F38(0x59)},
    [PK_IR_VECTOR_ADD] = {OF_0F(0xfc), OF_0F(0xfd), OF_0F(0xfe), OF_0F(0xd4)},
    [PK_IR_VECTOR_SUBTRACT] = {OF_0F(0xf8), OF_0F(0xf9), OF_0F(0xfa), OF_0F(0xfb)},
    [PK_IR_VECTOR_MULTIPLY] = {0, OF_0F(0xd5), OF_0F38(0x40), OF_0F38(0x28)},
    [PK_IR_VECTOR_AND] = FOR_ALL_LANES(OF_0F(0xdb)),
    [PK_IR_VECTOR_AND_NOT] = FOR_ALL_LANES(OF_0F(0xdf)),
    [PK_IR_VECTOR_OR] = FOR_ALL_LANES(OF_0F(0xeb)),
    [PK_IR_VECTOR_XOR] = FOR_ALL_LANES(OF_0F(0xef)),
    [PK_IR_VECTOR_EQUAL] = {OF_0F(0x74), OF_0F(0x75), OF_0F(0x76), OF_0F38(0x29)},
    [PK_IR_VECTOR_LESS] = {OF_0F(0x64), OF_0F(0x65), OF_0F(0x66), OF_0F38(0x37)},
    [PK_IR_VECTOR_MINIMUM] = {OF_0F38(0x38), OF_0F(0xea), OF_0F38(0x39)},
    [PK_IR_VECTOR_MAXIMUM] = {OF_0F38(0x3c), OF_0F(0xee), OF_0F38(0x3d)},
    [PK_IR_VECTOR_UNSIGNED_MINIMUM] = {OF_0F(0xda), OF_0F38(0x3a), OF_0F38(0x3b)},
    [PK_IR_VECTOR_UNSIGNED_MAXIMUM] = {OF_0F(0xde), OF_0F38(0x3e), OF_0F38(0x3f)},
    [PK_IR_VECTOR_SHIFT_LEFT] = {0, OF_0F(0xf1), OF_0F(0xf2), OF_0F(0xf3)},
    [PK_IR_VECTOR_SHIFT_RIGHT] = {0, OF_0F(0xd1), OF_0F(0xd2), OF_0F(0xd3)},
    [PK_IR_VECTOR_SHIFT_SIGNED] = {0, OF_0F(0xe1), OF_0F(0xe2)},
    [PK_IR_VECTOR_SUM_BYTES] = FOR_ALL_LANES(OF_0F(0xf6)),
    [PK_IR_VECTOR_FLOAT_ADD] = FOR_ALL_LANES(OF_0F(0x58)),
    [PK_IR_VECTOR_FLOAT_SUBTRACT] = FOR_ALL_LANES(OF_0F(0x5c)),
    [PK_IR_VECTOR_FLOAT_MULTIPLY] = FOR_ALL_LANES(OF_0F(0x59)),
    [PK_IR_VECTOR_FLOAT_DIVIDE] = FOR_ALL_LANES(OF_0F(0x5e)),
    [PK_IR_VECTOR_SQUARE_ROOT] = FOR_ALL_LANES(OF_0F(0x51)),
};

/* The digit that completes a shift's opcode, or the byte that follows a rounding or a comparison. */
static const uint8_t details[PK_IR_OPERATION_COUNT] = {
    [PK_IR_VECTOR_SHIFT_LEFT] = 6,  [PK_IR_VECTOR_SHIFT_RIGHT] = 2, [PK_IR_VECTOR_SHIFT_SIGNED] = 4,
    [PK_IR_VECTOR_FLOOR] = 9,       [PK_IR_VECTOR_CEILING] = 10,    [PK_IR_VECTOR_TRUNCATE] = 11,
    [PK_IR_VECTOR_FLOAT_EQUAL] = 0, [PK_IR_VECTOR_FLOAT_LESS] = 1,  [PK_IR_VECTOR_FLOAT_AT_MOST] = 2,
};

static void splat(pk_machine_code *code, unsigned lane, pk_register to, pk_register from)
{
    put(code, FROM_INTEGER, to, 0, from);
    put(code, opcodes[PK_IR_VECTOR_SPLAT][lane], to, 0, to);
}

static void compute(pk_machine_code *code, const pk_instruction *instruction, pk_register to,
                    pk_register left, pk_source_operand right)
{
    unsigned lane = instruction->lane;
    unsigned word = instruction->variant;
    unsigned opcode = opcodes[instruction->operation][lane];
    unsigned detail = details[instruction->operation];
    switch (instruction->operation) {
        case PK_IR_VECTOR_SPLAT:
            splat(code, lane, to, left);
            break;
        case PK_IR_VECTOR_WORD:
            if (word >= 2) {
                put_with_byte(code, EXTRACT_HALF, left, 0, YMM15, 1);
            }
            put_with_byte(code, HALF | WIDE | OF_0F3A(0x16), word >= 2 ? YMM15 : left, 0, to, word % 2);
            break;
        case PK_IR_VECTOR_SET_WORD:
            splat(code, 3, YMM15, right.from);
            put_with_byte(code, OF_0F3A(0x02), to, left, YMM15, 3 << 2 * word);
            break;
        case PK_IR_VECTOR_AND_NOT:
        case PK_IR_VECTOR_LESS:
            put(code, opcode, to, right.from, left);
            break;
        case PK_IR_VECTOR_SHIFT_LEFT:
        case PK_IR_VECTOR_SHIFT_RIGHT:
        case PK_IR_VECTOR_SHIFT_SIGNED:
            if (right.from == PK_NO_REGISTER) {
                put_with_byte(code, OF_0F(0x70 + lane), detail, to, left, (unsigned)right.constant);
            } else {
                put(code, FROM_INTEGER, YMM15, 0, right.from);
                put(code, opcode, to, left, YMM15);
            }
            break;
        case PK_IR_VECTOR_SLIDE:
            /* vpalignr works within each half, so it needs the halves that precede those of `right`. */
            put_with_byte(code, OF_0F3A(0x46), YMM14, left, right.from, 0x21);
            put_with_byte(code, OF_0F3A(0x0f), to, right.from, YMM14, 16 - (1 << lane));
            break;
        case PK_IR_VECTOR_SUM_BYTES:
            put(code, HALF | opcodes[PK_IR_VECTOR_XOR][0], YMM15, YMM15, YMM15);
            put(code, opcode, to, left, YMM15);
            break;
        case PK_IR_VECTOR_SQUARE_ROOT:
            put(code, opcode, to, 0, left);
            break;
        case PK_IR_VECTOR_FLOOR:
        case PK_IR_VECTOR_CEILING:
        case PK_IR_VECTOR_TRUNCATE:
            put_with_byte(code, OF_0F3A(0x09), to, 0, left, detail);
            break;
        case PK_IR_VECTOR_FLOAT_EQUAL:
        case PK_IR_VECTOR_FLOAT_LESS:
        case PK_IR_VECTOR_FLOAT_AT_MOST:
            put_with_byte(code, OF_0F(0xc2), to, left, right.from, detail);
            break;
        default:
            put(code, opcode, to, left, right.from);
    }
}

static pk_condition test_any(pk_machine_code *code, pk_register vector)
{
    put(code, OF_0F38(0x17), vector, 0, vector);
    return UNEQUAL;
}

/* vzeroupper. While upper halves are in use, the instructions of SSE are slow. */
static void end(pk_machine_code *code)
{
    pk_put_code(code, 0x77f8c5, 3);
}

const pk_vector_unit pk_avx2 = {32, load, store, compute, test_any, end};
