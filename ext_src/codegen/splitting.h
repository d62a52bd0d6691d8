/*
 * Live-range splitting. A value that one tight loop uses would hold its register through all the other loops
 * too. With a copy for each loop, it can wait in memory between them.
 */
#ifndef PK_CODEGEN_SPLITTING_H
#define PK_CODEGEN_SPLITTING_H

#include "codegen/allocation.h"

/* Adds the copies if a tight loop has not got all its values in registers. Returns whether it has. */
bool pk_split_around_loops(pk_ir *ir, const pk_allocation *allocation);

#endif
