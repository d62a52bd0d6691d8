#include "compile/state/private_copies.h"

#include "compile/state/budget.h"

#define MAX_OPCODES 40
/* A copy is a new caller of what it calls, and recursion would never end that. */
#define MAX_DEPTH 2

pk_binding *pk_binding_for_caller(pk_binding *shared, const zend_op_array *code, const pk_routine *caller)
{
    pk_routine *original = shared->routine;
    if (original == caller || original->op_count > MAX_OPCODES || caller->copy_depth == MAX_DEPTH) {
        return shared;
    }
    original->has_several_callers |= original->last_caller != 0 && original->last_caller != caller->identity;
    original->last_caller = caller->identity;
    if (!original->is_varied || !original->has_several_callers || original->failure) {
        return shared;
    }
    const char *failure;
    pk_routine *copy = pk_known_routine(code, caller->identity);
    if (!copy && (copy = pk_routine_for(code, caller->identity, &failure)) != NULL) {
        copy->is_on_trial = original->is_on_trial;
        copy->copy_depth = caller->copy_depth + 1;
        if (copy->is_on_trial) {
            pk_pay_for_binding(copy);
        }
    }
    if (!copy || copy->failure) {
        return shared;
    }
    pk_binding *binding = pk_bind_routine(copy);
    binding->original = shared;
    return binding;
}
