/* Finds the binding of a generator's function at each resumption. It has no prologue to keep that in. */
#ifndef PK_COMPILE_STATE_GENERATORS_H
#define PK_COMPILE_STATE_GENERATORS_H

#include "compile/bytecode/serial.h"
#include "compile/state/binding.h"
#include "engine/globals.h"

PK_INLINE pk_generator_slot *pk_generator_slot_of(const zend_op_array *code)
{
    return &PACKED_G(generators)[pk_serial_of(code) / 2 % PK_GENERATOR_SLOTS];
}

PK_COLD pk_binding *pk_bind_generator(const zend_op_array *code);

/* NULL if it is not to be compiled. */
PK_INLINE pk_binding *pk_binding_of_generator(const zend_op_array *code)
{
    const pk_generator_slot *slot = pk_generator_slot_of(code);
    if (slot->serial == pk_serial_of(code) && slot->scope == code->scope && slot->flags == code->fn_flags &&
        slot->request == PACKED_G(request_number)) {
        return slot->binding;
    }
    return pk_is_wanted_generator(code) ? pk_bind_generator(code) : NULL;
}

/* For one that `caller` calls or iterates. It is called once and resumed often, so this does not wait. */
void pk_adopt_generator(const zend_op_array *code, const pk_routine *caller);

#endif
