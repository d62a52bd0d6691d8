/*
 * What the files on calls share. A call whose function is known stays virtual for as long as it can: its
 * arguments are only slots of the state. It then becomes inline code, a direct call, or a pushed frame.
 */
#ifndef PK_COMPILE_TRANSLATE_CALLS_CALLS_H
#define PK_COMPILE_TRANSLATE_CALLS_CALLS_H

#include "compile/translate/opcodes.h"

PK_INLINE const pk_virtual_call *pk_newest_call(const pk_translator *t)
{
    return &t->state.calls[t->state.call_count - 1];
}

/* Of the newest call. Number 0 is the object. NULL if there is none. */
PK_INLINE pk_php_value *pk_argument(const pk_translator *t, uint32_t number)
{
    return pk_find_slot(t, pk_argument_slot(t->state.call_count - 1, number));
}

/* The image of the function of a call cache that has a routine. The call cache's own `function` is the
 * running one. */
PK_INLINE const zend_op_array *pk_callee_of(const pk_call_cache *call_cache)
{
    return call_cache->binding->routine->image;
}

/* Where an inlined function leaves its result: a temporary beyond its own. */
PK_INLINE uint32_t pk_returned_slot(const pk_translator *t)
{
    return EX_NUM_TO_VAR(t->code->last_var + t->code->T);
}

/* starts.c. A call for the opcode at hand, with the site's own call cache. */
pk_virtual_call pk_new_call(pk_translator *t);
bool pk_has_room_for_call(const pk_translator *t);
/* `object` may be NULL. */
void pk_start_call(pk_translator *t, const pk_virtual_call *call, const pk_php_value *object,
                   bool stays_virtual);
/* What the callee has when the code runs: its opcodes, its run-time cache, and any field of its call cache.
 */
pk_ref pk_opcodes_of(pk_translator *t, const pk_virtual_call *call);
pk_ref pk_run_time_cache_of(pk_translator *t, const pk_virtual_call *call);
pk_ref pk_load_from_call_cache(pk_translator *t, const pk_virtual_call *call, size_t offset);
/* The call cache at `pc` if it matches the profile and has a recipe or a routine that has not failed; else
 * NULL. */
const pk_call_cache *pk_usable_call_cache(const pk_binding *binding, uint32_t pc);

/* dispatch.c. The callees of a site that pk_dispatches() which get a way of their own. */
typedef struct pk_callees {
    const pk_call_cache *known[PK_MAX_CALLEES];
    uint32_t count;
    bool has_others;
} pk_callees;

pk_callees pk_callees_at(const pk_binding *binding, uint32_t pc);

/* For a call of a closure: the type of its $this, or 0 if it has none; and that or else its called class. */
pk_ref pk_tag_of_bound_object(pk_translator *t, const pk_virtual_call *call);
pk_ref pk_receiver_in_closure(pk_translator *t, const pk_virtual_call *call);

/* hooks.c. Whether a call of a built-in function would reach another extension's code. */
bool pk_is_replaced(const zend_function *function);
/* For the opcode that ends a call. */
bool pk_ends_hooked_call(const pk_translator *t);
/* Each guards that no other extension wants to see the call. `cache` is the run-time cache. */
void pk_require_unobserved(pk_translator *t, uint8_t function_type, pk_ref cache);
void pk_require_unobserved_built_in(pk_translator *t, const zend_function *function);
/* Also that its handler is the present one. */
void pk_require_unhooked_built_in(pk_translator *t, const zend_function *function);

/* arguments.c. Takes the newest call and its arguments out of the state, and releases nothing. */
void pk_drop_call(pk_translator *t);
/* Guards that the newest call's arguments suit their parameters, or returns false. */
bool pk_check_arguments(pk_translator *t);
/*
 * After pk_check_arguments(), what the callee's variable starts with: an argument, which stays in the state,
 * a default, a captured value, or nothing.
 */
pk_php_value pk_initial_value(pk_translator *t, uint32_t index);

/* Each ends the newest call in its own way, or returns false. */

bool pk_translate_named_literals(pk_translator *t);
bool pk_construct(pk_translator *t);
bool pk_look_up_case(pk_translator *t);
bool pk_inline(pk_translator *t);
bool pk_call_directly(pk_translator *t);

#endif
