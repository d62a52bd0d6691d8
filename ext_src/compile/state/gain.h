/*
 * The one judgement of whether a function gains, marked or not. translate/weigh.h estimates from the IR what
 * each stretch of machine code saves beside plain PHP, and that code adds it to PACKED_G(gain), in
 * nanoseconds. The driver subtracts for side exits and steps. The sum for a call from plain PHP goes to the
 * function's balance, and one that stays negative gets it abandoned. Machine code may then still call or
 * inline it.
 */
#ifndef PK_COMPILE_STATE_GAIN_H
#define PK_COMPILE_STATE_GAIN_H

#include "compile/state/routine.h"

#define PK_DOES_NOT_GAIN "it does not gain"

/* What things cost beyond the work that plain PHP would do too, in nanoseconds. */
enum {
    PK_COST_OF_ENTERING = 25,
    PK_COST_OF_RESUMING_TWICE = 15,
    PK_COST_OF_FALLING_BACK = 6,
    PK_COST_OF_CALLING_PHP = 20,
    PK_COST_OF_A_WATCHED_STEP = 35,
    PK_COST_OF_A_SIDE_EXIT = 100,
};

/* For the end of a call from plain PHP or of a resumption, with PACKED_G(gain) as it was at the start. */
void pk_settle_gain(pk_routine *routine, int64_t gain_before, int64_t cost);

/* Before a function is judged by a guess. Returns false if its gain was no guess. */
bool pk_start_counting_rounds(pk_routine *routine);

#endif
