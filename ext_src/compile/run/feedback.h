/* What an exit from machine code teaches, and whether that is worth a new version. */
#ifndef PK_COMPILE_RUN_FEEDBACK_H
#define PK_COMPILE_RUN_FEEDBACK_H

#include "compile/run/deoptimise.h"

void pk_learn_from_exit(const pk_rebuilt *rebuilt, pk_side_exit *exit);

/* Drops a version that counts its opcodes, once it has long had no exit to judge. */
void pk_review_counting(const pk_version *version);

#endif
