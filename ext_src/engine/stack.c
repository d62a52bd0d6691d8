#include "engine/stack.h"

#include "zend_fibers.h"

/* For one level of any recursion, what that calls, an exception and a signal's frame. */
#ifdef PK_HAS_ADDRESS_SANITIZER
#define RESERVE ((uintptr_t)48 << 10)
#else
#define RESERVE ((uintptr_t)16 << 10)
#endif

/* What is taken to be left of a stack that nobody describes, such as another extension's coroutine. */
#define ASSUMED_SIZE ((uintptr_t)128 << 10)

/* How PHP's private description of a fiber's stack starts, in every version. */
typedef struct fiber_stack {
    void *bottom;
    size_t size;
} fiber_stack;

static uintptr_t floor_of(pk_stack stack)
{
    uintptr_t limit = (uintptr_t)PK_STACK_LIMIT();
    return MIN(MAX(stack.bottom + RESERVE, limit < stack.top ? limit : 0), stack.top);
}

static pk_stack stack_of_fiber(void)
{
    const zend_fiber_context *context = EG(current_fiber_context);
    if (!context || context == EG(main_fiber_context) || context->kind != zend_ce_fiber) {
        return (pk_stack){0};
    }
    const fiber_stack *stack = (const fiber_stack *)context->stack;
    return (pk_stack){(uintptr_t)stack->bottom, (uintptr_t)stack->bottom + stack->size};
}

static pk_stack current_stack(void)
{
    pk_stack stack = stack_of_fiber();
    if (pk_is_on_stack(stack)) {
        return stack;
    }
    if (PK_UNLIKELY(!PACKED_G(has_measured_stack))) {
        stack = pk_thread_stack();
        PACKED_G(has_measured_stack) = true;
        PACKED_G(thread_stack) = stack;
        PACKED_G(usable_thread_stack) = (pk_stack){floor_of(stack), stack.top};
    }
    if (pk_is_on_stack(PACKED_G(thread_stack))) {
        return PACKED_G(thread_stack);
    }
    stack = (pk_stack){(uintptr_t)PK_STACK_LIMIT(), (uintptr_t)PK_STACK_BASE()};
    if (pk_is_on_stack(stack)) {
        return stack;
    }
    if (!pk_is_on_stack(PACKED_G(assumed_stack))) {
        PACKED_G(assumed_stack) =
            (pk_stack){pk_stack_position() - ASSUMED_SIZE, pk_stack_position() + RESERVE};
    }
    return PACKED_G(assumed_stack);
}

uintptr_t pk_stack_floor(void)
{
    return floor_of(current_stack());
}

size_t pk_stack_left(void)
{
    uintptr_t stack_floor = pk_stack_floor();
    return pk_is_above_floor(stack_floor) ? pk_stack_position() - stack_floor : 0;
}

size_t pk_stack_size(void)
{
    pk_stack stack = current_stack();
    return stack.top - stack.bottom;
}

bool pk_require_last_of_stack(size_t bytes)
{
    pk_stack stack = current_stack();
    size_t left = pk_stack_position() - stack.bottom;
    if (left > RESERVE && left - RESERVE > bytes) {
        return true;
    }
    zend_throw_error(NULL, "The C stack is too small: this needs %zu KiB, and %zu of %zu are left; %s",
                     (size_t)(bytes + RESERVE) / 1024 + 1, left / 1024,
                     (size_t)(stack.top - stack.bottom) / 1024, PK_STACK_ADVICE);
    return false;
}
