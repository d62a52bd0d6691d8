/* The one table of the IR's operations. */
#ifndef PK_IR_OPERATIONS_H
#define PK_IR_OPERATIONS_H

#include <stdbool.h>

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
 * double, `v` a vector, `g` a guard that has passed, `e` an exit and `-` nothing. `*` stands for any number
 * of values.
 *
 * Integer arithmetic wraps. Shifts take their count modulo the width, but the vectoriser needs it below 64. A
 * divisor is neither 0 nor -1. An address is base + (index << scale) + immediate. An operation on 32 bits
 * takes the low halves of its operands, and gives a number from 0 to 2^32 - 1.
 *
 * A vector has the function's `vector_size`, and each instruction says how wide it takes the lanes to be.
 * Floats have lanes of 8 bytes. A comparison fills each lane with ones or with zeros.
 */
#define PK_IR_OPERATIONS(X)                                                                                  \
    X(NOTHING, "nothing", '-', "", PK_IR_FLOATING)                                                           \
    X(CONSTANT, "constant", 'i', "", PK_IR_FLOATING)                                                         \
    /* Writes its operands to the buffer in parameter 1, and returns its number. */                          \
    X(EXIT, "exit", 'e', "*", PK_IR_FLOATING)                                                                \
    X(PARAMETER, "parameter", 'i', "", 0)                                                                    \
    /* The lowest address of the function's frame. */                                                        \
    X(STACK_POSITION, "stack-position", 'i', "", PK_IR_PURE)                                                 \
    X(PHI, "phi", 'i', "*", 0)                                                                               \
    X(FLOAT_PHI, "fphi", 'f', "*", 0)                                                                        \
    X(VECTOR_PHI, "vphi", 'v', "*", 0)                                                                       \
    /* Its first operand, tied to a guard: what uses it cannot move above that guard. */                     \
    X(AFTER, "after", 'i', "ig", PK_IR_PURE)                                                                 \
    /* Stays where it stands, and does nothing. A value that is tied to it stays below a branch. */          \
    X(ANCHOR, "anchor", 'g', "", 0)                                                                          \
    /* Their operand, with a location of its own. Only the register allocator makes them. */                 \
    X(COPY, "copy", 'i', "i", PK_IR_PURE)                                                                    \
    X(FLOAT_COPY, "fcopy", 'f', "f", PK_IR_PURE)                                                             \
    X(ADD, "add", 'i', "ii", PK_IR_SYMMETRIC)                                                                \
    X(SUBTRACT, "sub", 'i', "ii", PK_IR_PURE)                                                                \
    X(MULTIPLY, "mul", 'i', "ii", PK_IR_SYMMETRIC)                                                           \
    X(MULTIPLY_HIGH, "mulhigh", 'i', "ii", PK_IR_SYMMETRIC)                                                  \
    X(UNSIGNED_MULTIPLY_HIGH, "umulhigh", 'i', "ii", PK_IR_SYMMETRIC)                                        \
    X(DIVIDE, "div", 'i', "ii", PK_IR_PURE)                                                                  \
    X(REMAINDER, "rem", 'i', "ii", PK_IR_PURE)                                                               \
    /* These two may divide by -1. */                                                                        \
    X(UNSIGNED_DIVIDE, "udiv", 'i', "ii", PK_IR_PURE)                                                        \
    X(UNSIGNED_REMAINDER, "urem", 'i', "ii", PK_IR_PURE)                                                     \
    X(AND, "and", 'i', "ii", PK_IR_SYMMETRIC)                                                                \
    X(OR, "or", 'i', "ii", PK_IR_SYMMETRIC)                                                                  \
    X(XOR, "xor", 'i', "ii", PK_IR_SYMMETRIC)                                                                \
    X(SHIFT_LEFT, "shl", 'i', "ii", PK_IR_PURE)                                                              \
    X(SHIFT_RIGHT, "shr", 'i', "ii", PK_IR_PURE)                                                             \
    X(SHIFT_SIGNED, "sar", 'i', "ii", PK_IR_PURE)                                                            \
    X(ROTATE_LEFT, "rotl", 'i', "ii", PK_IR_PURE)                                                            \
    X(SHIFT_LEFT_32, "shl32", 'i', "ii", PK_IR_PURE)                                                         \
    X(SHIFT_RIGHT_32, "shr32", 'i', "ii", PK_IR_PURE)                                                        \
    X(SHIFT_SIGNED_32, "sar32", 'i', "ii", PK_IR_PURE)                                                       \
    X(ROTATE_LEFT_32, "rotl32", 'i', "ii", PK_IR_PURE)                                                       \
    X(ADD_32, "add32", 'i', "ii", PK_IR_SYMMETRIC)                                                           \
    X(SUBTRACT_32, "sub32", 'i', "ii", PK_IR_PURE)                                                           \
    X(MULTIPLY_32, "mul32", 'i', "ii", PK_IR_SYMMETRIC)                                                      \
    /* The first, plus the second shifted left by the scale. */                                              \
    X(SCALED_ADD_32, "scaled-add32", 'i', "ii", PK_IR_PURE)                                                  \
    X(MINIMUM, "min", 'i', "ii", PK_IR_SYMMETRIC)                                                            \
    X(MAXIMUM, "max", 'i', "ii", PK_IR_SYMMETRIC)                                                            \
    /* The low half, as a signed number. */                                                                  \
    X(EXTEND_SIGN, "extend-sign", 'i', "i", PK_IR_PURE)                                                      \
    X(SWAP_BYTES, "bswap", 'i', "i", PK_IR_PURE)                                                             \
    X(COUNT_ONES, "popcnt", 'i', "i", PK_IR_PURE)                                                            \
    /* Both of a value that is not 0. */                                                                     \
    X(TRAILING_ZEROS, "ctz", 'i', "i", PK_IR_PURE)                                                           \
    X(LEADING_ZEROS, "clz", 'i', "i", PK_IR_PURE)                                                            \
    X(SELECT, "select", 'i', "iii", PK_IR_PURE)                                                              \
    X(CHECKED_ADD, "checked-add", 'i', "iie", PK_IR_EXITS | PK_IR_COMMUTES)                                  \
    X(CHECKED_SUBTRACT, "checked-sub", 'i', "iie", PK_IR_EXITS)                                              \
    X(CHECKED_MULTIPLY, "checked-mul", 'i', "iie", PK_IR_EXITS | PK_IR_COMMUTES)                             \
    X(EQUAL, "eq", 'i', "ii", PK_IR_TEST | PK_IR_COMMUTES)                                                   \
    X(UNEQUAL, "ne", 'i', "ii", PK_IR_TEST | PK_IR_COMMUTES)                                                 \
    X(LESS, "lt", 'i', "ii", PK_IR_TEST)                                                                     \
    X(AT_MOST, "le", 'i', "ii", PK_IR_TEST)                                                                  \
    X(BELOW, "ult", 'i', "ii", PK_IR_TEST)                                                                   \
    X(NOT_ABOVE, "ule", 'i', "ii", PK_IR_TEST)                                                               \
    X(FLOAT_EQUAL, "feq", 'i', "ff", PK_IR_TEST)                                                             \
    X(FLOAT_LESS, "flt", 'i', "ff", PK_IR_TEST)                                                              \
    X(FLOAT_AT_MOST, "fle", 'i', "ff", PK_IR_TEST)                                                           \
    X(LESS_32, "lt32", 'i', "ii", PK_IR_TEST)                                                                \
    X(AT_MOST_32, "le32", 'i', "ii", PK_IR_TEST)                                                             \
    X(FLOAT_ADD, "fadd", 'f', "ff", PK_IR_PURE)                                                              \
    X(FLOAT_SUBTRACT, "fsub", 'f', "ff", PK_IR_PURE)                                                         \
    X(FLOAT_MULTIPLY, "fmul", 'f', "ff", PK_IR_PURE)                                                         \
    X(FLOAT_DIVIDE, "fdiv", 'f', "ff", PK_IR_PURE)                                                           \
    X(SQUARE_ROOT, "sqrt", 'f', "f", PK_IR_PURE)                                                             \
    X(FLOOR, "floor", 'f', "f", PK_IR_PURE)                                                                  \
    X(CEILING, "ceil", 'f', "f", PK_IR_PURE)                                                                 \
    X(TRUNCATE, "trunc", 'f', "f", PK_IR_PURE)                                                               \
    /* A tie goes to the even number. */                                                                     \
    X(NEAREST, "nearest", 'f', "f", PK_IR_PURE)                                                              \
    X(TO_FLOAT, "to-float", 'f', "i", PK_IR_PURE)                                                            \
    /* Drops the fraction. Out of range, the result is any number. */                                        \
    X(TO_INTEGER, "to-integer", 'i', "f", PK_IR_PURE)                                                        \
    X(TO_BITS, "to-bits", 'i', "f", PK_IR_PURE)                                                              \
    X(FROM_BITS, "from-bits", 'f', "i", PK_IR_PURE)                                                          \
    X(TO_BITS32, "to-bits32", 'i', "f", PK_IR_PURE)                                                          \
    X(FROM_BITS32, "from-bits32", 'f', "i", PK_IR_PURE)                                                      \
    /* Their operands and results have the bits of a float32 in the low half, and zeros above. */            \
    X(FLOAT32_ADD, "fadd32", 'f', "ff", PK_IR_PURE)                                                          \
    X(FLOAT32_SUBTRACT, "fsub32", 'f', "ff", PK_IR_PURE)                                                     \
    X(FLOAT32_MULTIPLY, "fmul32", 'f', "ff", PK_IR_PURE)                                                     \
    X(FLOAT32_DIVIDE, "fdiv32", 'f', "ff", PK_IR_PURE)                                                       \
    X(LOAD_U8, "load-u8", 'i', "ii", PK_IR_LOADS)                                                            \
    X(LOAD_I8, "load-i8", 'i', "ii", PK_IR_LOADS)                                                            \
    X(LOAD_U16, "load-u16", 'i', "ii", PK_IR_LOADS)                                                          \
    X(LOAD_I16, "load-i16", 'i', "ii", PK_IR_LOADS)                                                          \
    X(LOAD_U32, "load-u32", 'i', "ii", PK_IR_LOADS)                                                          \
    X(LOAD_I32, "load-i32", 'i', "ii", PK_IR_LOADS)                                                          \
    X(LOAD, "load", 'i', "ii", PK_IR_LOADS)                                                                  \
    X(LOAD_FLOAT, "load-f64", 'f', "ii", PK_IR_LOADS)                                                        \
    X(LOAD_FLOAT32, "load-f32", 'f', "ii", PK_IR_LOADS)                                                      \
    X(STORE_8, "store-8", '-', "iii", PK_IR_STORES)                                                          \
    X(STORE_16, "store-16", '-', "iii", PK_IR_STORES)                                                        \
    X(STORE_32, "store-32", '-', "iii", PK_IR_STORES)                                                        \
    X(STORE, "store", '-', "iii", PK_IR_STORES)                                                              \
    X(STORE_FLOAT, "store-f64", '-', "iif", PK_IR_STORES)                                                    \
    /* Does the load that its `variant` names for each lane, from elements side by side. */                  \
    X(VECTOR_LOAD, "vload", 'v', "ii", PK_IR_LOADS)                                                          \
    /* The opposite, for LOAD_FLOAT32 or an unsigned load. Each integer must fit its element. */             \
    X(VECTOR_STORE, "vstore", '-', "iiv", PK_IR_STORES)                                                      \
    X(VECTOR_SPLAT, "vsplat", 'v', "i", PK_IR_PURE)                                                          \
    /* The `variant` is the number of a word of 8 bytes. */                                                  \
    X(VECTOR_WORD, "vword", 'i', "v", PK_IR_PURE)                                                            \
    X(VECTOR_SET_WORD, "vset-word", 'v', "vi", PK_IR_PURE)                                                   \
    X(VECTOR_ADD, "vadd", 'v', "vv", PK_IR_PURE)                                                             \
    X(VECTOR_SUBTRACT, "vsub", 'v', "vv", PK_IR_PURE)                                                        \
    /* Not for lanes of 1 byte. Of those of 8, it multiplies the low halves as signed numbers. */            \
    X(VECTOR_MULTIPLY, "vmul", 'v', "vv", PK_IR_PURE)                                                        \
    X(VECTOR_AND, "vand", 'v', "vv", PK_IR_PURE)                                                             \
    /* Clears the bits of the second in the first. */                                                        \
    X(VECTOR_AND_NOT, "vand-not", 'v', "vv", PK_IR_PURE)                                                     \
    X(VECTOR_OR, "vor", 'v', "vv", PK_IR_PURE)                                                               \
    X(VECTOR_XOR, "vxor", 'v', "vv", PK_IR_PURE)                                                             \
    X(VECTOR_EQUAL, "veq", 'v', "vv", PK_IR_PURE)                                                            \
    X(VECTOR_LESS, "vlt", 'v', "vv", PK_IR_PURE)                                                             \
    /* These four are not for lanes of 8 bytes. */                                                           \
    X(VECTOR_MINIMUM, "vmin", 'v', "vv", PK_IR_PURE)                                                         \
    X(VECTOR_MAXIMUM, "vmax", 'v', "vv", PK_IR_PURE)                                                         \
    X(VECTOR_UNSIGNED_MINIMUM, "vumin", 'v', "vv", PK_IR_PURE)                                               \
    X(VECTOR_UNSIGNED_MAXIMUM, "vumax", 'v', "vv", PK_IR_PURE)                                               \
    /* Not for lanes of 1 byte, nor the last for 8. The count may pass the width of a lane. */               \
    X(VECTOR_SHIFT_LEFT, "vshl", 'v', "vi", PK_IR_PURE)                                                      \
    X(VECTOR_SHIFT_RIGHT, "vshr", 'v', "vi", PK_IR_PURE)                                                     \
    X(VECTOR_SHIFT_SIGNED, "vsar", 'v', "vi", PK_IR_PURE)                                                    \
    /* The last lane of the first, and then all but the last of the second. */                               \
    X(VECTOR_SLIDE, "vslide", 'v', "vv", PK_IR_PURE)                                                         \
    /* For each word, the sum of its bytes. */                                                               \
    X(VECTOR_SUM_BYTES, "vsum-bytes", 'v', "v", PK_IR_PURE)                                                  \
    X(VECTOR_FLOAT_ADD, "vfadd", 'v', "vv", PK_IR_PURE)                                                      \
    X(VECTOR_FLOAT_SUBTRACT, "vfsub", 'v', "vv", PK_IR_PURE)                                                 \
    X(VECTOR_FLOAT_MULTIPLY, "vfmul", 'v', "vv", PK_IR_PURE)                                                 \
    X(VECTOR_FLOAT_DIVIDE, "vfdiv", 'v', "vv", PK_IR_PURE)                                                   \
    X(VECTOR_SQUARE_ROOT, "vsqrt", 'v', "v", PK_IR_PURE)                                                     \
    X(VECTOR_FLOOR, "vfloor", 'v', "v", PK_IR_PURE)                                                          \
    X(VECTOR_CEILING, "vceil", 'v', "v", PK_IR_PURE)                                                         \
    X(VECTOR_TRUNCATE, "vtrunc", 'v', "v", PK_IR_PURE)                                                       \
    X(VECTOR_FLOAT_EQUAL, "vfeq", 'v', "vv", PK_IR_PURE)                                                     \
    X(VECTOR_FLOAT_LESS, "vflt", 'v', "vv", PK_IR_PURE)                                                      \
    X(VECTOR_FLOAT_AT_MOST, "vfle", 'v', "vv", PK_IR_PURE)                                                   \
    /* Whether any bit is set. */                                                                            \
    X(VECTOR_ANY, "vany", 'i', "v", PK_IR_TEST)                                                              \
    /* Follows the last use of vectors. None may live across it, or across a call. */                        \
    X(VECTOR_END, "vend", '-', "", 0)                                                                        \
    /* A function's address and its arguments. The immediate has a bit for each region that it writes. */    \
    X(CALL, "call", 'i', "*", PK_IR_CALLS)                                                                   \
    X(FLOAT_CALL, "fcall", 'f', "*", PK_IR_CALLS)                                                            \
    /* The same with at most two arguments, of a function that uses no memory. */                            \
    X(PURE_CALL, "pure-call", 'i', "*", PK_IR_CALLS | PK_IR_PURE)                                            \
    X(PURE_FLOAT_CALL, "pure-fcall", 'f', "*", PK_IR_CALLS | PK_IR_PURE)                                     \
    /* Exits if its condition is 0. */                                                                       \
    X(GUARD, "guard", 'g', "ie", PK_IR_EXITS)                                                                \
    /* Exits if the first is greater than the word at the second plus the immediate, which never shrinks. */ \
    X(CHECK_LIMIT, "check-limit", 'g', "iie", PK_IR_EXITS)                                                   \
    /* The third less 1. Below 0, it gives what the function in the first returns for the second instead, */ \
    /* and exits if that is negative too. The function writes no region, and the exit has no values. */      \
    X(COUNT_DOWN, "count-down", 'i', "iiie", PK_IR_EXITS)                                                    \
    /* Offers an exit to the guards that move out of the next loop; if the immediate is 1, to conditional    \
     * ones too. */                                                                                          \
    X(CHECKPOINT, "checkpoint", '-', "e", PK_IR_EXITS)                                                       \
    X(JUMP, "jump", '-', "", PK_IR_ENDS_BLOCK)                                                               \
    X(BRANCH, "branch", '-', "i", PK_IR_ENDS_BLOCK)                                                          \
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
PK_ASSERT_ORDER(PK_IN_ROW_3(PK_IR_ADD_32, PK_IR_SUBTRACT_32, PK_IR_MULTIPLY_32));
PK_ASSERT_ORDER(PK_IN_ROW_3(PK_IR_FLOAT_AT_MOST, PK_IR_LESS_32, PK_IR_AT_MOST_32));
PK_ASSERT_ORDER(PK_IN_ROW_4(PK_IR_FLOOR, PK_IR_CEILING, PK_IR_TRUNCATE, PK_IR_NEAREST));
PK_ASSERT_ORDER(PK_IN_ROW_4(PK_IR_FLOAT32_ADD, PK_IR_FLOAT32_SUBTRACT, PK_IR_FLOAT32_MULTIPLY,
                            PK_IR_FLOAT32_DIVIDE));
PK_ASSERT_ORDER(PK_IN_ROW_3(PK_IR_PHI, PK_IR_FLOAT_PHI, PK_IR_VECTOR_PHI));
PK_ASSERT_ORDER(PK_IN_ROW_3(PK_IR_VECTOR_SHIFT_LEFT, PK_IR_VECTOR_SHIFT_RIGHT, PK_IR_VECTOR_SHIFT_SIGNED));
PK_ASSERT_ORDER(PK_IN_ROW_3(PK_IR_VECTOR_FLOAT_EQUAL, PK_IR_VECTOR_FLOAT_LESS, PK_IR_VECTOR_FLOAT_AT_MOST));
/* Those on vectors stand together. */
PK_ASSERT_ORDER(PK_IR_STORE_FLOAT < PK_IR_VECTOR_LOAD && PK_IN_ROW_2(PK_IR_VECTOR_END, PK_IR_CALL));
PK_ASSERT_ORDER(PK_IN_ROW_4(PK_IR_NOTHING, PK_IR_CONSTANT, PK_IR_EXIT, PK_IR_PARAMETER));
/* From the first to the last, all take only integers. */
PK_ASSERT_ORDER(PK_IR_DIVIDE < PK_IR_REMAINDER && PK_IR_REMAINDER < PK_IR_CHECKED_ADD &&
                PK_IN_ROW_2(PK_IR_CHECKED_MULTIPLY, PK_IR_EQUAL));

PK_INLINE bool pk_ir_works_on_vectors(pk_ir_operation operation)
{
    return operation >= PK_IR_VECTOR_LOAD && operation <= PK_IR_VECTOR_END;
}

/* Of a load or a store of one number: its size in bytes is 1 << this. */
PK_INLINE unsigned pk_ir_size_shift(pk_ir_operation access)
{
    return access >= PK_IR_STORE_8        ? (access == PK_IR_STORE_FLOAT ? 3 : access - PK_IR_STORE_8)
           : access == PK_IR_LOAD_FLOAT32 ? 2
                                          : (access - PK_IR_LOAD_U8) / 2;
}

PK_INLINE bool pk_ir_extends_sign(pk_ir_operation load)
{
    return load == PK_IR_LOAD_I8 || load == PK_IR_LOAD_I16 || load == PK_IR_LOAD_I32;
}

typedef struct pk_ir_description {
    const char *word;
    char result;
    const char *operands;
    uint32_t flags;
} pk_ir_description;

extern const pk_ir_description pk_ir_operations[PK_IR_OPERATION_COUNT];

#endif
