#include "compile/state/trial.h"

#include "compile/state/settings.h"
#include "engine/globals.h"

#define MILLISECOND ((int64_t)1000000)
#define FIRST_BUDGET MILLISECOND
/* A function that is called only once may hold the program's main loop, so first calls go on for longer. */
#define CREDIT_FOR_FIRST_CALLS (2 * MILLISECOND)
/* Also the most that a burst of compiling adds to one request. */
#define LARGEST_BUDGET (100 * MILLISECOND)
#define INCOME_OF_A_REQUEST (MILLISECOND / 10)
#define INCOME_OF_A_REFUSAL 16
#define TOLERATED_LOSS (MILLISECOND / 5)

static void add_to_budget(int64_t amount)
{
    PACKED_G(budget) = MIN(PACKED_G(budget) + amount, LARGEST_BUDGET);
}

void pk_trial_begin_request(void)
{
    add_to_budget(PACKED_G(request_number) == 1 ? FIRST_BUDGET : INCOME_OF_A_REQUEST);
}

static bool is_budget_below(int64_t amount)
{
    /* The gain of the calls under way counts too. */
    if (PACKED_G(budget) + PACKED_G(gain) > amount || pk_is_under_stress()) {
        return false;
    }
    add_to_budget(INCOME_OF_A_REFUSAL);
    return true;
}

bool pk_trial_is_short(void)
{
    return is_budget_below(0);
}

bool pk_trial_admits_newcomer(void)
{
    return !is_budget_below(-CREDIT_FOR_FIRST_CALLS);
}

bool pk_trial_admits(pk_routine *routine, bool is_from_php)
{
    bool is_first = is_from_php && !routine->was_entered;
    routine->was_entered = true;
    return is_first || routine->balance > 0 || (!is_from_php && routine->start.version) ||
           !pk_trial_is_short();
}

void pk_trial_pay(int64_t cost)
{
    add_to_budget(-cost);
}

void pk_trial_settle(pk_routine *routine, int64_t gain_before)
{
    int64_t gain = PACKED_G(gain) - gain_before - PK_COST_OF_ENTERING;
    PACKED_G(gain) = gain_before;
    add_to_budget(gain);
    /* Old gains must not excuse a function for ever. */
    routine->balance = MIN(routine->balance + gain, LARGEST_BUDGET);
    int64_t cost_of_watching = (int64_t)routine->op_count * PK_HOT * PK_COST_OF_STEP;
    if (routine->balance < -(TOLERATED_LOSS + 2 * cost_of_watching)) {
        pk_abandon(routine);
    }
}

void pk_abandon(pk_routine *routine)
{
    routine->is_abandoned = !pk_is_under_stress();
}
