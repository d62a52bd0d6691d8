/* Each loop polls for timeouts and signals. This drops the poll where a built-in function would have none. */
#ifndef PK_COMPILE_POLLS_H
#define PK_COMPILE_POLLS_H

#include "compile/exit.h"
#include "ir/ir.h"

/* For optimised IR. `exits` is what the immediates of its exits number. */
void pk_drop_needless_polls(pk_ir *ir, const pk_exit *exits);

#endif
