/* From the opcodes that have run, and what was seen of them, to IR. */
#ifndef PK_COMPILE_TRANSLATE_TRANSLATE_H
#define PK_COMPILE_TRANSLATE_TRANSLATE_H

#include "compile/state/binding.h"

/* The exit of a function that has stored its result and released its variables. */
#define PK_CLEAN_EXIT 0

typedef struct pk_translation {
    /* Indexed by the immediates of the IR's exits. They live as long as the IR. */
    pk_side_exit *exits;
    uint32_t exit_count;
    bool has_direct_call;
    /* The function, or one inlined in it, could catch what a signal's handler throws. */
    bool has_try;
} pk_translation;

/*
 * The code's parameters are the frame, the buffer for exits, the binding, and how many more calls may nest
 * before the C stack is checked.
 */
pk_translation pk_translate(pk_ir *ir, const pk_binding *binding, const pk_entry *entry);

#endif
