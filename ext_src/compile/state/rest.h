/*
 * A function's first call in a request finds its routine and its code out of the CPU's caches. One that gains
 * less than that costs, request after request, rests: its next calls are left to PHP, after a look at one
 * small table. Then it is driven again, and goes on being so if it now gains more.
 */
#ifndef PK_COMPILE_STATE_REST_H
#define PK_COMPILE_STATE_REST_H

#include "compile/state/routine.h"

#define PK_RESTS "it gains less in a request than its first call costs"

/* For the first call in this request that plain PHP makes and that is not passed up. */
void pk_charge_first_call(pk_routine *routine);

void pk_credit_request(pk_routine *routine, int64_t gain);

/* Whether to leave this call of a function with no binding to PHP. */
bool pk_passes_up_call(const zend_op_array *code);

bool pk_is_resting(const pk_routine *routine);

#endif
