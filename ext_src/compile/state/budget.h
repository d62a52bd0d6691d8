/*
 * With packed.compile=all, a function with no attribute is on trial. Watching and compiling such functions is
 * paid from a budget, in nanoseconds, which bounds the loss on a program where nothing gains. It grows by
 * what they gain, and a little with each request and with each call that it could not pay for.
 */
#ifndef PK_COMPILE_STATE_BUDGET_H
#define PK_COMPILE_STATE_BUDGET_H

#include "compile/state/routine.h"

void pk_budget_begin_request(void);

/* Whether to drive a new call of a function on trial. */
bool pk_budget_admits(const pk_routine *routine);

/* Whether to compile one that is hot. */
bool pk_budget_allows_compiling(const pk_routine *routine);

void pk_pay(int64_t cost);
void pk_earn(int64_t income);
void pk_pay_for_binding(const pk_routine *routine);

/* For a function with no routine yet. A refusal earns a little. */
bool pk_budget_allows_binding(void);

/* The opposite, for a function on trial that may have a routine. */
bool pk_waits_for_budget(const zend_op_array *code);

#endif
