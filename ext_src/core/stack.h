/*
 * How much of the C stack is left. A function that recurses asks at each level. Layers without PHP are
 * given the floor by their caller, who has it from engine/stack.h; a floor of 0 turns the check off.
 */
#ifndef PK_CORE_STACK_H
#define PK_CORE_STACK_H

#include <stdbool.h>
#include <stddef.h>

#include "core/compiler.h"

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

#define PK_STACK_ADVICE "raise fiber.stack_size in a fiber, and else the stack size of the process or thread"

/* The stack grows down from `top`. Both are 0 if they are not known. */
typedef struct pk_stack {
    uintptr_t bottom;
    uintptr_t top;
} pk_stack;

/* Not a variable's address, as sanitizers move variables to the heap. */
PK_INLINE uintptr_t pk_stack_position(void)
{
#if defined(_MSC_VER) && !defined(__clang__)
    return (uintptr_t)_AddressOfReturnAddress();
#else
    return (uintptr_t)__builtin_frame_address(0);
#endif
}

PK_INLINE bool pk_is_on_stack(pk_stack stack)
{
    return pk_stack_position() - stack.bottom < stack.top - stack.bottom;
}

/* Under the floor there is still room for one more level, and for reporting that it was the last. */
PK_INLINE bool pk_is_above_floor(uintptr_t stack_floor)
{
    return PK_LIKELY(pk_stack_position() > stack_floor);
}

/* The stack that the system gave this thread. It takes system calls, so keep the answer. */
pk_stack pk_thread_stack(void);

#endif
