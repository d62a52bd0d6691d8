/* Why a call of WebAssembly ended early. */
#ifndef PK_WASM_TRAPS_H
#define PK_WASM_TRAPS_H

/* X(NAME, kind, cause) */
#define PK_WASM_TRAPS(X)                                                                          \
    X(UNREACHABLE, "unreachable", "it ran an unreachable instruction, as abort() and a panic do") \
    X(MEMORY_BOUNDS, "out of bounds", "it accessed memory out of bounds")                         \
    X(TABLE_BOUNDS, "out of bounds", "it accessed a table out of bounds")                         \
    X(NULL_FUNCTION, "indirect call", "it called a null function")                                \
    X(WRONG_SIGNATURE, "indirect call", "it called a function of another type")                   \
    X(DIVISION_BY_ZERO, "division by zero", "it divided an integer by zero")                      \
    X(OVERFLOW, "integer overflow", "the result of a division does not fit its integer")          \
    X(CONVERSION, "invalid conversion", "it converted a NaN or too large a float to an integer")  \
    X(STACK_OVERFLOW, "stack overflow", "its calls nest deeper than the C stack allows")          \
    X(NOT_COMPILED, "not compiled", "a function could not be compiled")                           \
    /* Only a host gives these. */                                                                \
    X(OUT_OF_MEMORY, "out of memory", "it needs more memory than it may have")                    \
    X(TIMEOUT, "timeout", "it ran past its timeout")                                              \
    X(EXIT, "exit", "it exited")                                                                  \
    X(HOST, "aborted", "an import or a signal handler did not return")

#define PK_WASM_TRAP_ENUMERATOR(name, kind, cause) PK_WASM_TRAP_##name,
typedef enum pk_wasm_trap {
    PK_WASM_NO_TRAP,
    PK_WASM_TRAPS(PK_WASM_TRAP_ENUMERATOR)
} pk_wasm_trap;
#undef PK_WASM_TRAP_ENUMERATOR

#endif
