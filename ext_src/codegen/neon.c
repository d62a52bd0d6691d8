/* The vectors of AArch64. */
#include "codegen/aarch64.h"

enum {
    UNEQUAL = 1,
    TEMPORARY = PK_AARCH64_TEMPORARY,
    V30 = 30,
    V31,
    ZERO = 31
};

#define LOAD 0x3c400000
#define STORE 0x3c000000
#define NARROW 0x0e212800
#define DUPLICATE 0x4e000c00

/* For the elements of one vector, which has been halved so many times. */
static uint32_t size_bits(unsigned halvings)
{
    return halvings == 0 ? PK_AARCH64_WHOLE_VECTOR : (4 - halvings) << 30;
}

static void load(pk_machine_code *code, pk_ir_operation element, unsigned lane, pk_register to,
                 pk_machine_address address)
{
    unsigned size = pk_ir_size_shift(element);
    pk_aarch64_access(code, LOAD | size_bits(lane - size), to, address);
    for (; size < lane; size++) {
        uint32_t extend = (pk_ir_extends_sign(element) ? 0x0f00a400 : 0x2f00a400) | 8 << size << 16;
        put(code, element == PK_IR_LOAD_FLOAT32 ? 0x0e617800 : extend, to, to, 0);
    }
}

static void store(pk_machine_code *code, pk_ir_operation element, unsigned lane, pk_machine_address address,
                  pk_register from)
{
    unsigned size = pk_ir_size_shift(element);
    for (unsigned present = lane; present > size; present--) {
        put(code, element == PK_IR_LOAD_FLOAT32 ? 0x0e616800 : NARROW | (present - 1) << 22, V30, from, 0);
        from = V30;
    }
    pk_aarch64_access(code, STORE | size_bits(lane - size), from, address);
}

/* These take the width of their lanes. */
static const uint32_t of_integers[PK_IR_OPERATION_COUNT] = {
    [PK_IR_VECTOR_ADD] = 0x4e208400,
    [PK_IR_VECTOR_SUBTRACT] = 0x6e208400,
    [PK_IR_VECTOR_MULTIPLY] = 0x4e209c00,
    [PK_IR_VECTOR_EQUAL] = 0x6e208c00,
    [PK_IR_VECTOR_LESS] = 0x4e203400,
    [PK_IR_VECTOR_MINIMUM] = 0x4e206c00,
    [PK_IR_VECTOR_MAXIMUM] = 0x4e206400,
    [PK_IR_VECTOR_UNSIGNED_MINIMUM] = 0x6e206c00,
    [PK_IR_VECTOR_UNSIGNED_MAXIMUM] = 0x6e206400,
    [PK_IR_VECTOR_SHIFT_LEFT] = 0x6e204400,
    [PK_IR_VECTOR_SHIFT_RIGHT] = 0x6e204400,
    [PK_IR_VECTOR_SHIFT_SIGNED] = 0x4e204400,
};

static const uint32_t of_others[PK_IR_OPERATION_COUNT] = {
    [PK_IR_VECTOR_AND] = 0x4e201c00,
    [PK_IR_VECTOR_AND_NOT] = 0x4e601c00,
    [PK_IR_VECTOR_OR] = 0x4ea01c00,
    [PK_IR_VECTOR_XOR] = 0x6e201c00,
    [PK_IR_VECTOR_FLOAT_ADD] = 0x4e60d400,
    [PK_IR_VECTOR_FLOAT_SUBTRACT] = 0x4ee0d400,
    [PK_IR_VECTOR_FLOAT_MULTIPLY] = 0x6e60dc00,
    [PK_IR_VECTOR_FLOAT_DIVIDE] = 0x6e60fc00,
    [PK_IR_VECTOR_SQUARE_ROOT] = 0x6ee1f800,
    [PK_IR_VECTOR_FLOOR] = 0x4e619800,
    [PK_IR_VECTOR_CEILING] = 0x4ee18800,
    [PK_IR_VECTOR_TRUNCATE] = 0x4ee19800,
    [PK_IR_VECTOR_FLOAT_EQUAL] = 0x4e60e400,
    [PK_IR_VECTOR_FLOAT_LESS] = 0x6ee0e400,
    [PK_IR_VECTOR_FLOAT_AT_MOST] = 0x6e60e400,
};

static void shift(pk_machine_code *code, pk_ir_operation operation, unsigned lane, pk_register to,
                  pk_register left, pk_source_operand count)
{
    uint32_t bits = 8 << lane;
    uint32_t constant = (uint32_t)count.constant;
    if (count.from != PK_NO_REGISTER) {
        /* A negative count shifts to the right. */
        put(code, operation == PK_IR_VECTOR_SHIFT_LEFT ? 0x8b000000 : 0xcb000000, TEMPORARY, ZERO,
            count.from);
        put(code, DUPLICATE, V31, TEMPORARY, 1 << lane);
        put(code, of_integers[operation] | lane << 22, to, left, V31);
    } else if (operation == PK_IR_VECTOR_SHIFT_LEFT) {
        put(code, 0x4f005400 | (bits + constant) << 16, to, left, 0);
    } else {
        put(code,
            (operation == PK_IR_VECTOR_SHIFT_RIGHT ? 0x6f000400 : 0x4f000400) | (2 * bits - constant) << 16,
            to, left, 0);
    }
}

static void compute(pk_machine_code *code, const pk_instruction *instruction, pk_register to,
                    pk_register left, pk_source_operand right)
{
    pk_ir_operation operation = instruction->operation;
    unsigned lane = instruction->lane;
    unsigned word = 8 | instruction->variant << 4;
    uint32_t opcode =
        of_integers[operation] != 0 ? of_integers[operation] | lane << 22 : of_others[operation];
    if (operation == PK_IR_VECTOR_SPLAT) {
        put(code, DUPLICATE, to, left, 1 << lane);
    } else if (operation == PK_IR_VECTOR_WORD) {
        put(code, 0x4e003c00, to, left, word);
    } else if (operation == PK_IR_VECTOR_SET_WORD) {
        put(code, of_others[PK_IR_VECTOR_OR], to, left, left);
        put(code, 0x4e001c00, to, right.from, word);
    } else if (operation == PK_IR_VECTOR_MULTIPLY && lane == 3) {
        put(code, NARROW | 2 << 22, V30, left, 0);
        put(code, NARROW | 2 << 22, V31, right.from, 0);
        put(code, 0x0ea0c000, to, V30, V31); /* smull */
    } else if (operation >= PK_IR_VECTOR_SHIFT_LEFT && operation <= PK_IR_VECTOR_SHIFT_SIGNED) {
        shift(code, operation, lane, to, left, right);
    } else if (operation == PK_IR_VECTOR_SLIDE) {
        put(code, 0x6e000000 | (16 - (1 << lane)) << 11, to, left, right.from); /* ext */
    } else if (operation == PK_IR_VECTOR_SUM_BYTES) {
        for (uint32_t size = 0; size < 3; size++) {
            put(code, 0x6e202800 | size << 22, to, size == 0 ? left : to, 0); /* uaddlp */
        }
    } else if (operation == PK_IR_VECTOR_LESS || operation == PK_IR_VECTOR_FLOAT_LESS ||
               operation == PK_IR_VECTOR_FLOAT_AT_MOST) {
        put(code, opcode, to, right.from, left);
    } else {
        put(code, opcode, to, left, right.from == PK_NO_REGISTER ? 0 : right.from);
    }
}

static pk_condition test_any(pk_machine_code *code, pk_register vector)
{
    put(code, 0x6ea0a400, V30, vector, vector); /* umaxp */
    put(code, 0x9e660000, TEMPORARY, V30, 0);
    put(code, 0xf1000000, ZERO, TEMPORARY, 0);
    return UNEQUAL;
}

static void end(pk_machine_code *code)
{
}

const pk_vector_unit pk_neon = {16, load, store, compute, test_any, end};
