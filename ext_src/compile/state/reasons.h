/* Why machine code hands over to the engine, in the words of Compile::report(). */
#ifndef PK_COMPILE_STATE_REASONS_H
#define PK_COMPILE_STATE_REASONS_H

#include "engine/compat.h"

/* X(NAME, text). Those with no text are part of normal running. */
#define PK_REASONS(X)                                                          \
    X(RETURN, NULL)                                                            \
    X(NO_CODE, NULL)                                                           \
    X(OUTER_LOOP, NULL)                                                        \
    X(INTERRUPT, NULL)                                                         \
    X(OBSERVED_RETURN, NULL)                                                   \
    X(FIRST_RUN, NULL)                                                         \
    X(NEW_PATH, "this path had not run when the function was compiled")        \
    X(ENTRY, "a variable has another type than before")                        \
    X(BEFORE_LOOP, "a check that was moved before the loop failed")            \
    X(TYPE, "a value has another type than before")                            \
    X(CLASS, "an object has another class or layout than before")              \
    X(OVERFLOW, "the result does not fit an int")                              \
    X(RANGE, "a number is out of the usual range")                             \
    X(BOUNDS, "an index or a key is not there")                                \
    X(STORAGE, "the bytes are read-only, gone or of another kind than before") \
    X(SHARED, "an array or a string has to be copied")                         \
    X(RELEASE, "an array or an object is destroyed")                           \
    X(SHAPE, "an array is not a list")                                         \
    X(INPUT, "the bytes are not at hand")                                      \
    X(LOST_PAGE, "a page of a mapped file is gone")                            \
    X(SYMBOL_TABLE, "other code has reached its variables by name")            \
    X(EXCEPTION, "an exception was thrown")                                    \
    X(OPERANDS, "the engine handles these types of value")                     \
    X(UNSTABLE, "its checks failed too often")                                 \
    X(OPCODE, "the engine runs this kind of operation")                        \
    X(FRAME, "it is inlined, and this rare operation needs its frame")         \
    X(STACK, "the stack of calls has to grow")                                 \
    X(HOOK, "another extension has hooked the function that it calls")         \
    X(CALL, "it calls a function")

#define PK_REASON_ENUMERATOR(name, text) PK_BECAUSE_##name,
typedef enum pk_reason {
    PK_REASONS(PK_REASON_ENUMERATOR) PK_REASON_COUNT
} pk_reason;
#undef PK_REASON_ENUMERATOR

#endif
