/* What other extensions have hooked. Code that would go around the engine asks here first. */
#ifndef PK_ENGINE_HOOKS_H
#define PK_ENGINE_HOOKS_H

#include "engine/compat.h"

#include "zend_observer.h"

/* Observers choose at a function's first call in each request, and may add or remove a hook later. */
typedef enum pk_observers {
    PK_OBSERVERS_UNDECIDED,
    PK_NO_OBSERVERS,
    PK_HAS_OBSERVERS,
} pk_observers;

/* The words of a function's run-time cache that say so. Joined by OR, they are `none` if it has none. */
typedef struct pk_observer_slots {
    uint32_t first;
    uint32_t count;
    uintptr_t none;
} pk_observer_slots;

/* Both need ZEND_OBSERVER_ENABLED. */
pk_observer_slots pk_observer_slots_of(uint8_t function_type);
pk_observers pk_observers_of(const zend_function *function);

PK_INLINE bool pk_is_observed(const zend_function *function)
{
    return PK_UNLIKELY(ZEND_OBSERVER_ENABLED) && pk_observers_of(function) == PK_HAS_OBSERVERS;
}

/* Whether a call may skip the observers. Unlike the opposite of the above, it is false while undecided. */
PK_INLINE bool pk_is_unobserved(const zend_function *function)
{
    return PK_LIKELY(!ZEND_OBSERVER_ENABLED) || pk_observers_of(function) == PK_NO_OBSERVERS;
}

/* The handler that a built-in function or method was registered with, or NULL if that is not known. */
zif_handler pk_registered_handler(const zend_function *function);

/* Whether an extension has set a handler of its own for an opcode from `first` to before `end`. */
bool pk_has_hooked_opcode(const zend_op *first, const zend_op *end);

#endif
