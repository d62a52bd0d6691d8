/* Rebuilding the engine's frames from what machine code has written at an exit. */
#ifndef PK_COMPILE_RUN_DEOPTIMISE_H
#define PK_COMPILE_RUN_DEOPTIMISE_H

#include "compile/state/binding.h"

/* The frame that machine code ran in, and then those of the inlined calls that were under way. */
typedef struct pk_rebuilt {
    struct pk_rebuilt_frame {
        zend_execute_data *frame;
        pk_binding *binding;
    } frames[1 + PK_MAX_INLINE_DEPTH];
    uint32_t depth;
    /* A release that the opcode at the exit's site has yet to finish, or NULL. */
    zend_refcounted *released;
} pk_rebuilt;

/* Runs no PHP code. The first of the frames must be filled in, and the last becomes the current one. */
void pk_rebuild_frames(pk_rebuilt *rebuilt, const pk_side_exit *exit);

#endif
