/* Machine code makes no real call of what it inlines, so it checks that no other extension wants to see one.
 */
#include "compile/translate/calls/calls.h"

#include "accelerate/handlers.h"
#include "engine/hooks.h"
#include "syntax/ast.h"

bool pk_is_replaced(const zend_function *function)
{
    /* What the accelerator puts in the place of a call is no API, and is in no module's list. */
    const char *prefix = PK_INTERNAL("");
    bool is_ours = zend_string_starts_with_cstr(function->common.function_name, prefix, strlen(prefix));
    return zend_execute_internal ||
           (!is_ours && pk_stock_handler(function) != pk_registered_handler(function));
}

bool pk_ends_hooked_call(const pk_translator *t)
{
    const pk_op_facts *facts = t->routine->facts;
    uint32_t start = t->pc;
    while (start > 0 && facts[t->pc].call_number != 0 &&
           facts[--start].call_number != facts[t->pc].call_number) {
    }
    return (t->routine->profile[start].saw & PK_SAW_HOOK) != 0;
}

void pk_require_unobserved(pk_translator *t, uint8_t function_type, pk_ref cache)
{
    if (!ZEND_OBSERVER_ENABLED) {
        return;
    }
    pk_observer_slots slots = pk_observer_slots_of(function_type);
    pk_ref joined = pk_number(t, 0);
    for (uint32_t slot = slots.first; slot < slots.first + slots.count; slot++) {
        pk_address address = {cache, 0, (int32_t)(slot * sizeof(void *)), PK_IN_ENGINE};
        joined = pk_emit(t, PK_IR_OR, joined, pk_load(t, PK_IR_LOAD, address, 0));
    }
    /* It also fails before the request's first call, at which the engine asks the observers. */
    pk_guard(t, pk_emit_with(t, PK_IR_EQUAL, joined, (int64_t)slots.none), PK_BECAUSE_FIRST_RUN);
}

void pk_require_unobserved_built_in(pk_translator *t, const zend_function *function)
{
    if (!ZEND_OBSERVER_ENABLED) {
        return;
    }
    /* By the version of PHP and its thread safety, the field is the cache or its offset in a table. */
    void **const *field = &ZEND_MAP_PTR(function->common.run_time_cache);
    pk_address address = {PK_ADDRESS(t, field), 0, 0, PK_IN_ENGINE};
    if (ZEND_MAP_PTR_IS_OFFSET(function->common.run_time_cache)) {
        address.base =
            pk_vouch_for(t, pk_load(t, PK_IR_LOAD, PK_GLOBAL(t, CG(map_ptr_base), PK_IN_ENGINE), 0));
        address.offset = (int32_t)(intptr_t)*field;
    }
    pk_require_unobserved(t, ZEND_INTERNAL_FUNCTION, pk_vouch_for(t, pk_load(t, PK_IR_LOAD, address, 0)));
}

void pk_require_unhooked_built_in(pk_translator *t, const zend_function *function)
{
    pk_ref handler = pk_load_field(t, PK_ADDRESS(t, function),
                                   PK_FIELD(zend_function, internal_function.handler, PK_IN_ENGINE, 0));
    pk_guard(t, pk_emit(t, PK_IR_EQUAL, handler, PK_ADDRESS(t, function->internal_function.handler)),
             PK_BECAUSE_HOOK);
    pk_require_unobserved_built_in(t, function);
}
