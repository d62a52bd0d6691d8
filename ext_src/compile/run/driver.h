/* Runs a frame to its end: in machine code where there is some, and else one opcode at a time. */
#ifndef PK_COMPILE_RUN_DRIVER_H
#define PK_COMPILE_RUN_DRIVER_H

#include "compile/state/binding.h"
#include "compile/state/budget.h"
#include "engine/stack.h"

/* How deeply machine code may always call machine code before the C stack is checked again. */
#define PK_UNCHECKED_CALLS 8
/* For one of the largest frames, and for what it calls. */
#define PK_STACK_OF_A_CALL ((size_t)6 << 10)
#define PK_STACK_TO_DRIVE (PK_UNCHECKED_CALLS * PK_STACK_OF_A_CALL)

/* Driven calls nest on the C stack, which PHP's own calls do not. They leave most of it to other code. */
PK_INLINE size_t pk_spare_thread_stack(void)
{
    pk_stack usable = PACKED_G(usable_thread_stack);
    uintptr_t lowest = usable.bottom + MAX(PK_STACK_TO_DRIVE, (usable.top - usable.bottom) / 4 * 3);
    return pk_is_on_stack(usable) && pk_stack_position() > lowest ? pk_stack_position() - lowest : 0;
}

PK_INLINE bool pk_has_stack_to_drive(void)
{
    return PK_LIKELY(pk_spare_thread_stack() > 0) ||
           pk_has_stack(MAX(PK_STACK_TO_DRIVE, pk_stack_size() / 4 * 3));
}

/* Whether a new call should be driven. */
PK_INLINE bool pk_may_drive(const pk_binding *binding)
{
    return !pk_binding_failure(binding) && pk_has_stack_to_drive() &&
           (!binding->routine->is_on_trial || pk_budget_admits(binding->routine));
}

/*
 * The frame is the current one, has ZEND_CALL_TOP, and its parameters are in place. Its extra arguments, its
 * object and its closure are left for the caller to release.
 */
void pk_drive(pk_binding *binding, zend_execute_data *frame);

/*
 * The same for a function that has a prologue and no binding. One that is called only once may hold the
 * program's main loop, so this steps through it with no profile, and binds it if it goes on for long.
 */
void pk_scout(zend_execute_data *frame);

/*
 * Runs a generator's frame, which is the current one, until it stands at an opcode that could suspend or end
 * it, or at one from which PHP is to go on.
 */
void pk_drive_generator(pk_binding *binding, zend_execute_data *frame);

/*
 * Runs a frame that has just been entered, in the same way or else as PHP. Only its object is left to
 * release. `binding` may be NULL.
 */
void pk_run_callee(pk_binding *binding, zend_execute_data *frame);

#endif
