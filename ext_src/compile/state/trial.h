/*
 * With packed.compile=all, a function with no attribute is on trial: it is compiled only as long as that
 * pays.
 *
 * Its machine code and the driver add what they save or waste, as estimates in nanoseconds, to
 * PACKED_G(gain). The sum for a call from plain PHP goes to that function's balance, which decides whether it
 * is abandoned. It also goes to a budget that pays for watching and compiling, and that otherwise grows a
 * little with each request and each call that it could not pay for. The budget bounds the loss on a program
 * where nothing gains.
 */
#ifndef PK_COMPILE_STATE_TRIAL_H
#define PK_COMPILE_STATE_TRIAL_H

#include "compile/state/routine.h"

/* What things save, or cost, beside plain PHP. */
enum {
    PK_GAIN_OF_INTERPRETED_OPCODE = 2,
    PK_GAIN_OF_BUILT_IN = 8,
    PK_GAIN_OF_UNPACK = 30,
    PK_GAIN_OF_INLINING = 8,
    PK_COST_OF_FALLING_BACK = 9,
    PK_COST_OF_STEP = 35,
    PK_COST_OF_ENTERING = 50,
    PK_COST_OF_BINDING = 1000,
    PK_COST_OF_BINDING_AN_OPCODE = 20,
};

/* Whether to drive a new call. `is_from_php` says that it would go through the prologue. */
bool pk_trial_admits(pk_routine *routine, bool is_from_php);

/* Whether to look at a function that this request has not bound yet. */
bool pk_trial_admits_newcomer(void);

/* Whether the budget is used up. */
bool pk_trial_is_short(void);

void pk_trial_begin_request(void);
void pk_trial_pay(int64_t cost);

/* For the end of a call from plain PHP, with PACKED_G(gain) as it was at the start. */
void pk_trial_settle(pk_routine *routine, int64_t gain_before);

/* New calls run as plain PHP. Those under way keep their machine code. */
void pk_abandon(pk_routine *routine);

#endif
