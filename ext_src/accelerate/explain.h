/* Packed\Internal\explain(): runs the rewriter over source code, and reports what it does with each call. */
#ifndef PK_ACCELERATE_EXPLAIN_H
#define PK_ACCELERATE_EXPLAIN_H

#include "accelerate/walk.h"

/* Both do nothing unless the walk has a report. */
void pk_explain_rewritten(pk_walk *walk, uint32_t line, const char *function, const char *how);
void pk_explain_call(pk_walk *walk, zend_ast *call, pk_callee callee);

/* explain(string $source): list<array{line: int, function: string, accelerated: bool, reason: string}> */
ZEND_FUNCTION(pk_explain);

#endif
