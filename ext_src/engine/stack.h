/*
 * The one check of the C stack, be it a thread's or a fiber's. The floor lies above the stack's real end by
 * enough to throw an exception, and never under PHP's own limit, where PHP has one.
 */
#ifndef PK_ENGINE_STACK_H
#define PK_ENGINE_STACK_H

#include "core/ctype.h"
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

PK_COLD bool pk_require_last_of_stack(size_t bytes);

/* Throws an Error and returns false unless `bytes` are left. It counts what PHP's limit keeps for C code. */
PK_INLINE bool pk_require_stack(size_t bytes)
{
    return pk_has_stack(bytes) || pk_require_last_of_stack(bytes);
}

/* What a walk over a type takes that asks only once. One that takes more must ask at each level. */
PK_INLINE size_t pk_stack_to_walk(const pk_ctype *type)
{
    return (size_t)type->depth * 256;
}

/* A few levels take no more than any other call, so the usual records are spared the check. */
PK_INLINE bool pk_require_stack_for(const pk_ctype *type)
{
    return PK_LIKELY(type->depth <= 4) || pk_require_stack(pk_stack_to_walk(type));
}

#endif
