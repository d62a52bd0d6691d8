#include "compile/state/budget.h"

#include "compile/state/settings.h"
#include "engine/globals.h"
#include "compile/state/cache.h"

#define MILLISECOND ((int64_t)1000000)
#define FIRST_BUDGET MILLISECOND
/* Also the most that a burst of compiling adds to one request. */
#define LARGEST_BUDGET (100 * MILLISECOND)
/* So that a few costly functions do not keep all others waiting for long. */
#define LARGEST_DEBT (5 * MILLISECOND)
#define INCOME_OF_A_REQUEST (MILLISECOND / 10)
#define INCOME_OF_A_REFUSAL 4
/* A refused call that takes this many steps earns one more nanosecond. */
#define STEPS_PER_INCOME 8
/* A process that has been refused this often will probably run for long enough to win more back. */
#define REFUSALS_OF_A_LONG_RUN 100000
#define FACTOR_OF_A_LONG_RUN 8
/* By then, watching has cost as much as compiling would, and the call may be the program's main loop. */
#define STEPS_BEYOND_BUDGET 20000
/* Most of this is the first touch of fresh memory. */
#define COST_OF_BINDING 4000
#define COST_OF_BINDING_AN_OPCODE 120

void pk_pay(int64_t cost)
{
    PACKED_G(budget) = MAX(MIN(PACKED_G(budget) - cost, LARGEST_BUDGET), -LARGEST_DEBT);
}

void pk_earn(int64_t income)
{
    pk_pay(-income);
}

void pk_pay_for_binding(const pk_routine *routine)
{
    pk_pay(COST_OF_BINDING + (int64_t)routine->op_count * COST_OF_BINDING_AN_OPCODE);
}

void pk_budget_begin_request(void)
{
    pk_earn(PACKED_G(request_number) == 1 ? FIRST_BUDGET : INCOME_OF_A_REQUEST);
}

static bool has_means(void)
{
    /* The gain of the calls under way counts too. */
    return PACKED_G(budget) + PACKED_G(gain) > 0 || pk_is_under_stress();
}

static void earn_by_refusal(uint32_t steps)
{
    int64_t factor = ++PACKED_G(refusals) > REFUSALS_OF_A_LONG_RUN ? FACTOR_OF_A_LONG_RUN : 1;
    pk_earn(factor * (INCOME_OF_A_REFUSAL + (int64_t)steps / STEPS_PER_INCOME));
}

bool pk_budget_allows_binding(void)
{
    if (has_means()) {
        return true;
    }
    earn_by_refusal(0);
    return false;
}

bool pk_waits_for_budget(const zend_op_array *code)
{
    return !pk_known_routine(code, 0) && !pk_budget_allows_binding();
}

bool pk_budget_admits(const pk_routine *routine)
{
    if (routine->version_count > 0 || routine->steps == 0 || has_means()) {
        return true;
    }
    earn_by_refusal(routine->steps_of_last_call);
    return false;
}

bool pk_budget_allows_compiling(const pk_routine *routine)
{
    return routine->version_count > 0 || routine->steps >= STEPS_BEYOND_BUDGET || has_means();
}
