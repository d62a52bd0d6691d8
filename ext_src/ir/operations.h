/* The one table of the IR's operations. */
#ifndef PK_IR_OPERATIONS_H
#define PK_IR_OPERATIONS_H

#include "core/compiler.h"

enum {
    /* Its result depends on its operands alone, so it may be merged, moved or dropped. */
    PK_IR_PURE = 1 << 0,
    PK_IR_COMMUTES = 1 << 1,
    /* Gives 0 or 1. */
    PK_IR_COMPARES = 1 << 2,
    PK_IR_LOADS = 1 << 3,
    PK_IR_STORES = 1 << 4,
    /* May leave the code through the exit that is its last operand. */
    PK_IR_EXITS = 1 << 5,
    PK_IR_ENDS_BLOCK = 1 << 6,
    /* Stands in no block. */
    PK_IR_FLOATING = 1 << 7,
    PK_IR_CALLS = 1 << 8,
};

#define PK_IR_SYMMETRIC (PK_IR_PURE | PK_IR_COMMUTES)
#define PK_IR_TEST (PK_IR_PURE | PK_IR_COMPARES)

/*
 * X(NAME, word, result, operands, flags). A type is a letter: `i` is a 64-bit integer or address, `f` a
 * double, `g` a guard that has passed, `e` an exit and `-` nothing. `*` stands for any number of values.
 *
 * Integer arithmetic wraps, and shifts take counts from 0 to 63. A divisor is neither 0 nor -1. An address is
 * base + (index << scale) + immediate.
 */
#define PK_IR_OPERATIONS(X)                                                                               \
    X(NOTHING, "nothing", '-', "", PK_IR_FLOATING)                                                        \
    X(CONSTANT, "constant", 'i', "", PK_IR_FLOATING)                                                      \
    /* Writes its operands to the buffer in parameter 1, and returns its number. */                       \
    X(EXIT, "exit", 'e', "*", PK_IR_FLOATING)                                                             \
    X(PARAMETER, "parameter", 'i', "", 0)                                                                 \
    X(PHI, "phi", 'i', "*", 0)                                                                            \
    X(FLOAT_PHI, "fphi", 'f', "*", 0)                                                                     \
    /* Its first operand, tied to a guard: what uses it cannot move above that guard. */                  \
    X(AFTER, "after", 'i', "ig", PK_IR_PURE)                                                              \
    /* Stays where it stands, and does nothing. A value that is tied to it stays below a branch. */       \
    X(ANCHOR, "anchor", 'g', "", 0)                                                                       \
    X(ADD, "add", 'i', "ii", PK_IR_SYMMETRIC)                                                             \
    X(SUBTRACT, "sub", 'i', "ii", PK_IR_PURE)                                                             \
    X(MULTIPLY, "mul", 'i', "ii", PK_IR_SYMMETRIC)                                                        \
    X(MULTIPLY_HIGH, "mulhigh", 'i', "ii", PK_IR_SYMMETRIC)                                               \
    X(DIVIDE, "div", 'i', "ii", PK_IR_PURE)                                                               \
    X(REMAINDER, "rem", 'i', "ii", PK_IR_PURE)                                                            \
    X(AND, "and", 'i', "ii", PK_IR_SYMMETRIC)                                                             \
    X(OR, "or", 'i', "ii", PK_IR_SYMMETRIC)                                                               \
    X(XOR, "xor", 'i', "ii", PK_IR_SYMMETRIC)                                                             \
    X(SHIFT_LEFT, "shl", 'i', "ii", PK_IR_PURE)                                                           \
    X(SHIFT_RIGHT, "shr", 'i', "ii", PK_IR_PURE)                                                          \
    X(SHIFT_SIGNED, "sar", 'i', "ii", PK_IR_PURE)                                                         \
    X(SWAP_BYTES, "bswap", 'i', "i", PK_IR_PURE)                                                          \
    /* Of a value that is not 0. */                                                                       \
    X(TRAILING_ZEROS, "ctz", 'i', "i", PK_IR_PURE)                                                        \
    X(SELECT, "select", 'i', "iii", PK_IR_PURE)                                                           \
    X(CHECKED_ADD, "checked-add", 'i', "iie", PK_IR_EXITS | PK_IR_COMMUTES)                               \
    X(CHECKED_SUBTRACT, "checked-sub", 'i', "iie", PK_IR_EXITS)                                           \
    X(CHECKED_MULTIPLY, "checked-mul", 'i', "iie", PK_IR_EXITS | PK_IR_COMMUTES)                          \
    X(EQUAL, "eq", 'i', "ii", PK_IR_TEST | PK_IR_COMMUTES)                                                \
    X(UNEQUAL, "ne", 'i', "ii", PK_IR_TEST | PK_IR_COMMUTES)                                              \
    X(LESS, "lt", 'i', "ii", PK_IR_TEST)                                                                  \
    X(AT_MOST, "le", 'i', "ii", PK_IR_TEST)                                                               \
    X(BELOW, "ult", 'i', "ii", PK_IR_TEST)                                                                \
    X(NOT_ABOVE, "ule", 'i', "ii", PK_IR_TEST)                                                            \
    X(FLOAT_EQUAL, "feq", 'i', "ff", PK_IR_TEST)                                                          \
    X(FLOAT_LESS, "flt", 'i', "ff", PK_IR_TEST)                                                           \
    X(FLOAT_AT_MOST, "fle", 'i', "ff", PK_IR_TEST)                                                        \
    X(FLOAT_ADD, "fadd", 'f', "ff", PK_IR_PURE)                                                           \
    X(FLOAT_SUBTRACT, "fsub", 'f', "ff", PK_IR_PURE)                                                      \
    X(FLOAT_MULTIPLY, "fmul", 'f', "ff", PK_IR_PURE)                                                      \
    X(FLOAT_DIVIDE, "fdiv", 'f', "ff", PK_IR_PURE)                                                        \
    X(SQUARE_ROOT, "sqrt", 'f', "f", PK_IR_PURE)                                                          \
    X(FLOOR, "floor", 'f', "f", PK_IR_PURE)                                                               \
    X(CEILING, "ceil", 'f', "f", PK_IR_PURE)                                                              \
    X(TO_FLOAT, "to-float", 'f', "i", PK_IR_PURE)                                                         \
    /* Drops the fraction. Out of range, the result is any number. */                                     \
    X(TO_INTEGER, "to-integer", 'i', "f", PK_IR_PURE)                                                     \
    X(TO_BITS, "to-bits", 'i', "f", PK_IR_PURE)                                                           \
    X(FROM_BITS, "from-bits", 'f', "i", PK_IR_PURE)                                                       \
    X(TO_BITS32, "to-bits32", 'i', "f", PK_IR_PURE)                                                       \
    X(FROM_BITS32, "from-bits32", 'f', "i", PK_IR_PURE)                                                   \
    X(LOAD_U8, "load-u8", 'i', "ii", PK_IR_LOADS)                                                         \
    X(LOAD_I8, "load-i8", 'i', "ii", PK_IR_LOADS)                                                         \
    X(LOAD_U16, "load-u16", 'i', "ii", PK_IR_LOADS)                                                       \
    X(LOAD_I16, "load-i16", 'i', "ii", PK_IR_LOADS)                                                       \
    X(LOAD_U32, "load-u32", 'i', "ii", PK_IR_LOADS)                                                       \
    X(LOAD_I32, "load-i32", 'i', "ii", PK_IR_LOADS)                                                       \
    X(LOAD, "load", 'i', "ii", PK_IR_LOADS)                                                               \
    X(LOAD_FLOAT, "load-f64", 'f', "ii", PK_IR_LOADS)                                                     \
    X(LOAD_FLOAT32, "load-f32", 'f', "ii", PK_IR_LOADS)                                                   \
    X(STORE_8, "store-8", '-', "iii", PK_IR_STORES)                                                       \
    X(STORE_16, "store-16", '-', "iii", PK_IR_STORES)                                                     \
    X(STORE_32, "store-32", '-', "iii", PK_IR_STORES)                                                     \
    X(STORE, "store", '-', "iii", PK_IR_STORES)                                                           \
    X(STORE_FLOAT, "store-f64", '-', "iif", PK_IR_STORES)                                                 \
    /* A function's address and its arguments. The immediate has a bit for each region that it writes. */ \
    X(CALL, "call", 'i', "*", PK_IR_CALLS)                                                                \
    X(FLOAT_CALL, "fcall", 'f', "*", PK_IR_CALLS)                                                         \
    /* The same with at most two arguments, of a function that uses no memory. */                         \
    X(PURE_CALL, "pure-call", 'i', "*", PK_IR_CALLS | PK_IR_PURE)                                         \
    X(PURE_FLOAT_CALL, "pure-fcall", 'f', "*", PK_IR_CALLS | PK_IR_PURE)                                  \
    /* Exits if its condition is 0. */                                                                    \
    X(GUARD, "guard", 'g', "ie", PK_IR_EXITS)                                                             \
    /* Offers an exit to the guards that move out of the next loop; if the immediate is 1, to conditional \
     * ones too. */                                                                                       \
    X(CHECKPOINT, "checkpoint", '-', "e", PK_IR_EXITS)                                                    \
    X(JUMP, "jump", '-', "", PK_IR_ENDS_BLOCK)                                                            \
    X(BRANCH, "branch", '-', "i", PK_IR_ENDS_BLOCK)                                                       \
    X(LEAVE, "leave", '-', "e", PK_IR_ENDS_BLOCK | PK_IR_EXITS)

#define PK_IR_ENUMERATOR(name, word, result, operands, flags) PK_IR_##name,
typedef enum pk_ir_operation {
    PK_IR_OPERATIONS(PK_IR_ENUMERATOR) PK_IR_OPERATION_COUNT
} pk_ir_operation;
#undef PK_IR_ENUMERATOR

PK_ASSERT_ORDER(PK_IN_ROW_3(PK_IR_ADD, PK_IR_SUBTRACT, PK_IR_MULTIPLY));
PK_ASSERT_ORDER(PK_IN_ROW_3(PK_IR_CHECKED_ADD, PK_IR_CHECKED_SUBTRACT, PK_IR_CHECKED_MULTIPLY));
PK_ASSERT_ORDER(PK_IN_ROW_4(PK_IR_FLOAT_ADD, PK_IR_FLOAT_SUBTRACT, PK_IR_FLOAT_MULTIPLY, PK_IR_FLOAT_DIVIDE));
PK_ASSERT_ORDER(PK_IN_ROW_3(PK_IR_SHIFT_LEFT, PK_IR_SHIFT_RIGHT, PK_IR_SHIFT_SIGNED));
PK_ASSERT_ORDER(PK_IN_ROW_6(PK_IR_EQUAL, PK_IR_UNEQUAL, PK_IR_LESS, PK_IR_AT_MOST, PK_IR_BELOW,
                            PK_IR_NOT_ABOVE) &&
                PK_IN_ROW_4(PK_IR_NOT_ABOVE, PK_IR_FLOAT_EQUAL, PK_IR_FLOAT_LESS, PK_IR_FLOAT_AT_MOST));
PK_ASSERT_ORDER(PK_IN_ROW_6(PK_IR_LOAD_U8, PK_IR_LOAD_I8, PK_IR_LOAD_U16, PK_IR_LOAD_I16, PK_IR_LOAD_U32,
                            PK_IR_LOAD_I32) &&
                PK_IN_ROW_4(PK_IR_LOAD_I32, PK_IR_LOAD, PK_IR_LOAD_FLOAT, PK_IR_LOAD_FLOAT32));
PK_ASSERT_ORDER(PK_IN_ROW_4(PK_IR_STORE_8, PK_IR_STORE_16, PK_IR_STORE_32, PK_IR_STORE) &&
                PK_IN_ROW_2(PK_IR_STORE, PK_IR_STORE_FLOAT));
PK_ASSERT_ORDER(PK_IN_ROW_4(PK_IR_NOTHING, PK_IR_CONSTANT, PK_IR_EXIT, PK_IR_PARAMETER));
/* From the first to the last, all take only integers. */
PK_ASSERT_ORDER(PK_IR_DIVIDE < PK_IR_REMAINDER && PK_IR_REMAINDER < PK_IR_CHECKED_ADD &&
                PK_IN_ROW_2(PK_IR_CHECKED_MULTIPLY, PK_IR_EQUAL));

typedef struct pk_ir_description {
    const char *word;
    char result;
    const char *operands;
    uint32_t flags;
} pk_ir_description;

extern const pk_ir_description pk_ir_operations[PK_IR_OPERATION_COUNT];

#endif
