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

/* The call cache of a virtual call that has no inline code, as it is in this request. */
PK_INLINE const pk_call_cache *pk_known_call_cache(const pk_translator *t, const pk_virtual_call *call)
{
    return pk_call_cache_at(t->known_binding, call->start_pc);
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

/* starts.c. A field of that call cache when the code runs. */
pk_ref pk_load_from_call_cache(pk_translator *t, const pk_virtual_call *call, size_t offset);
/* The call cache at `pc` if it matches the profile and has a recipe or a routine that has not failed; else
 * NULL. */
const pk_call_cache *pk_usable_call_cache(const pk_binding *binding, uint32_t pc);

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
/* After pk_check_arguments(): a parameter's argument, which stays in the state, or its default. */
pk_php_value pk_parameter_value(pk_translator *t, uint32_t index);

/* Each ends the newest call in its own way, or returns false. */

bool pk_translate_named_literals(pk_translator *t);
bool pk_construct(pk_translator *t);
bool pk_inline(pk_translator *t);
bool pk_call_directly(pk_translator *t);

#endif
