#include "compile/trial.h"

#include "compile/policy.h"
#include "engine/globals.h"

#define MILLISECOND ((int64_t)1000000)
#define FIRST_FUND MILLISECOND
/* A function that is called only once may hold the program's main loop, so first calls go on for longer. */
#define CREDIT_FOR_FIRST_CALLS (2 * MILLISECOND)
/* Also the most that a burst of compiling adds to one request. */
#define LARGEST_FUND (100 * MILLISECOND)
/* The fund grows by this fraction of the time. */
#define TIME_SHARE 64
#define REFUSALS_BETWEEN_CLOCKS 64
#define TOLERATED_LOSS (MILLISECOND / 5)

static void add_to_fund(int64_t amount)
{
    PACKED_G(fund) = MIN(PACKED_G(fund) + amount, LARGEST_FUND);
}

static void let_fund_grow(void)
{
    uint64_t now = pk_nanoseconds();
    add_to_fund(PACKED_G(fund_time) == 0 ? FIRST_FUND : (int64_t)((now - PACKED_G(fund_time)) / TIME_SHARE));
    PACKED_G(fund_time) = now;
}

static bool is_fund_below(int64_t amount)
{
    /* The gain of the calls under way counts too. */
    if (PACKED_G(fund) + PACKED_G(gain) <= amount && PACKED_G(refusals)++ % REFUSALS_BETWEEN_CLOCKS == 0) {
        let_fund_grow();
    }
    return PACKED_G(fund) + PACKED_G(gain) <= amount && !pk_is_under_stress();
}

bool pk_trial_is_short(void)
{
    return is_fund_below(0);
}

bool pk_trial_admits_newcomer(void)
{
    return !is_fund_below(-CREDIT_FOR_FIRST_CALLS);
}

bool pk_trial_admits(pk_routine *routine, bool is_from_php)
{
    bool is_first = is_from_php && !routine->was_entered;
    routine->was_entered = true;
    return is_first || routine->balance > 0 || (!is_from_php && routine->start.version) ||
           !pk_trial_is_short();
}

void pk_trial_pay_since(uint64_t start)
{
    add_to_fund(-(int64_t)(pk_nanoseconds() - start));
}

void pk_trial_settle(pk_routine *routine, int64_t gain_before)
{
    int64_t gain = PACKED_G(gain) - gain_before - PK_COST_OF_ENTERING;
    PACKED_G(gain) = gain_before;
    add_to_fund(gain);
    /* Old gains must not excuse a function for ever. */
    routine->balance = MIN(routine->balance + gain, LARGEST_FUND);
    int64_t cost_of_watching = (int64_t)routine->op_count * PK_HOT * PK_COST_OF_STEP;
    if (routine->balance < -(TOLERATED_LOSS + 2 * cost_of_watching)) {
        pk_hand_back(routine);
    }
}

void pk_hand_back(pk_routine *routine)
{
    routine->is_handed_back = !pk_is_under_stress();
}
