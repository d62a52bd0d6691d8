#include "compile/bytecode/serial.h"

#include "ext/random/php_random.h"
#include "zend_extensions.h"

#ifdef PHP_WIN32
#include <process.h>
#endif

#include "engine/globals.h"

int pk_serial_slot;

bool pk_reserve_serial_slot(void)
{
    int slot = zend_get_resource_handle("packed");
    pk_serial_slot = MAX(slot, 0);
    return slot >= 0;
}

void pk_give_serial(zend_op_array *code, bool is_wanted_generator)
{
    /* A forked process shares opcache with its parent, and must not go on with the same numbers. */
    int process = (int)getpid();
    if (PACKED_G(serial_process) != process) {
        if (php_random_bytes_silent(&PACKED_G(last_serial), sizeof(PACKED_G(last_serial))) == FAILURE) {
            return;
        }
        PACKED_G(serial_process) = process;
    }
    code->reserved[pk_serial_slot] = (void *)(++PACKED_G(last_serial) * 2 + is_wanted_generator);
}
