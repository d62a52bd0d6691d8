#include "engine/interrupt.h"

#include "engine/allocate.h"

void pk_handle_interrupt(zend_execute_data *frame)
{
    zend_atomic_bool_store_ex(&EG(vm_interrupt), false);
    if (zend_atomic_bool_load_ex(&EG(timed_out))) {
        zend_timeout();
    }
    pk_check_memory();
    if (zend_interrupt_function) {
        zend_interrupt_function(frame);
    }
}
