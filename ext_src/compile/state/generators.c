#include "compile/state/generators.h"

#include "compile/bytecode/marks.h"
#include "compile/state/budget.h"

static pk_binding *remember(const zend_op_array *code, pk_binding *binding)
{
    *pk_generator_slot_of(code) = (pk_generator_slot){pk_serial_of(code), code->scope, binding,
                                                      code->fn_flags, PACKED_G(request_number)};
    return binding;
}

pk_binding *pk_bind_generator(const zend_op_array *code)
{
    bool is_on_trial = !pk_is_marked(code);
    return is_on_trial && pk_waits_for_budget(code) ? NULL : remember(code, pk_bind(code, is_on_trial));
}

void pk_adopt_generator(const zend_op_array *code, const pk_routine *caller)
{
    pk_binding *binding = pk_binding_of_generator(code) ? NULL : pk_adopt(code, NULL, caller);
    if (binding) {
        remember(code, binding);
    }
}
