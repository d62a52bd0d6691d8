/*
 * Each loop polls for timeouts and signals. This drops the poll from one that makes a single quick pass over
 * its data, as a built-in function would.
 */
#ifndef PK_COMPILE_TRANSLATE_POLLS_H
#define PK_COMPILE_TRANSLATE_POLLS_H

#include "compile/state/side_exit.h"
#include "ir/ir.h"

/* For optimised IR. The immediate of each exit instruction is an index into `exits`. */
void pk_drop_needless_polls(pk_ir *ir, const pk_side_exit *exits);

#endif
