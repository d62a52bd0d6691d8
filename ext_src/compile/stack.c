#include "compile/stack.h"

#include "zend_fibers.h"

#include "engine/globals.h"

/* How much C stack nested marked calls may take. Threads can have far less than a process. */
#ifdef ZTS
#define STACK_ALLOWANCE ((size_t)48 << 10)
#else
#define STACK_ALLOWANCE ((size_t)256 << 10)
#endif
#define STACK_MARGIN ((uintptr_t)64 << 10)

/* Where the outermost marked call of this fiber stands on its stack, or 0 if there is none. */
static uintptr_t stack_base(void)
{
    if (PK_LIKELY(EG(current_fiber_context) == EG(main_fiber_context))) {
        return PACKED_G(stack_base);
    }
    return (uintptr_t)zend_hash_index_find_ptr(&PACKED_G(fiber_stack_bases),
                                               (uintptr_t)EG(current_fiber_context));
}

static void set_stack_base(uintptr_t base)
{
    if (EG(current_fiber_context) == EG(main_fiber_context)) {
        PACKED_G(stack_base) = base;
    } else if (base != 0) {
        zend_hash_index_update_ptr(&PACKED_G(fiber_stack_bases), (uintptr_t)EG(current_fiber_context),
                                   (void *)base);
    } else {
        zend_hash_index_del(&PACKED_G(fiber_stack_bases), (uintptr_t)EG(current_fiber_context));
    }
}

PK_INLINE uintptr_t stack_position(void)
{
#ifdef _MSC_VER
    return (uintptr_t)_AddressOfReturnAddress();
#else
    return (uintptr_t)__builtin_frame_address(0);
#endif
}

/* The lowest address that the C stack may reach, or 0 if that is not known. */
static uintptr_t stack_limit(void)
{
#if PHP_VERSION_ID < 80300
    /* This PHP keeps no limit. Its description of a fiber's stack is private, and starts with the address. */
    if (EG(current_fiber_context) != EG(main_fiber_context)) {
        return (uintptr_t) * (void **)EG(current_fiber_context)->stack;
    }
#endif
    return (uintptr_t)PK_STACK_LIMIT();
}

bool pk_has_stack_to_drive(void)
{
    size_t allowance = EG(current_fiber_context) == EG(main_fiber_context)
                           ? STACK_ALLOWANCE
                           : MIN(STACK_ALLOWANCE, (size_t)EG(fiber_stack_size) / 8);
    return stack_base() < stack_position() + allowance && stack_position() > stack_limit() + STACK_MARGIN;
}

bool pk_begin_using_stack(void)
{
    bool is_outermost = stack_base() == 0;
    if (is_outermost) {
        set_stack_base(stack_position());
    }
    return is_outermost;
}

void pk_end_using_stack(void)
{
    set_stack_base(0);
}
