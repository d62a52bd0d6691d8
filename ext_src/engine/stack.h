/*
 * The one check of the C stack, be it a thread's or a fiber's. The floor lies above the stack's real end by
 * enough to throw an exception, and never under PHP's own limit, where PHP has one.
 */
#ifndef PK_ENGINE_STACK_H
#define PK_ENGINE_STACK_H

#include "core/stack.h"
#include "engine/globals.h"

/* It holds until the caller returns, since a function never moves to another stack. */
uintptr_t pk_stack_floor(void);

/* The bytes between here and the floor. */
size_t pk_stack_left(void);

/* The whole size of the stack that is in use now. */
size_t pk_stack_size(void);

/* Whether more than `bytes` are left. A function that recurses with a small frame asks for 0. */
PK_INLINE bool pk_has_stack(size_t bytes)
{
    pk_stack usable = PACKED_G(usable_thread_stack);
    return PK_LIKELY(pk_is_on_stack(usable) && pk_stack_position() - usable.bottom > bytes) ||
           pk_stack_left() > bytes;
}

#endif
