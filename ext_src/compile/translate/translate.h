/* From the opcodes that have run, and what was seen of them, to IR. */
#ifndef PK_COMPILE_TRANSLATE_TRANSLATE_H
#define PK_COMPILE_TRANSLATE_TRANSLATE_H

#include "compile/routine.h"

typedef struct pk_translation {
    /* By the numbers in the IR. They live as long as it does. */
    pk_exit *exits;
    uint32_t exit_count;
} pk_translation;

/* The code's parameters are the frame, the buffer for exits and the binding. */
pk_translation pk_translate(pk_ir *ir, pk_routine *routine, const zend_op_array *code, const pk_entry *entry);

#endif
