/* Timeouts and signals, which PHP leaves to the code that is running. */
#ifndef PK_ENGINE_INTERRUPT_H
#define PK_ENGINE_INTERRUPT_H

#include "engine/compat.h"

PK_INLINE bool pk_is_interrupted(void)
{
    return PK_UNLIKELY(zend_atomic_bool_load_ex(&EG(vm_interrupt))) && !EG(exception);
}

/* Serves a time limit or a signal, as the engine does after a call. `frame` is the current one. */
PK_COLD void pk_handle_interrupt(zend_execute_data *frame);

#endif
