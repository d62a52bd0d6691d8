#include "compile/state/gain.h"

#include "compile/state/budget.h"
#include "compile/state/settings.h"
#include "engine/globals.h"
#include "compile/state/rest.h"

#define TOLERATED_LOSS ((int64_t)200 * 1000)
/* Old gains must not excuse a function for ever. */
#define LARGEST_BALANCE ((int64_t)10 * 1000 * 1000)

/* The profile saw only the first calls, and later ones may loop for longer. */
bool pk_start_counting_rounds(pk_routine *routine)
{
    if (!routine->has_guessed_rounds || routine->counts_rounds) {
        return false;
    }
    routine->counts_rounds = true;
    routine->balance = routine->request_balance = 0;
    pk_drop_versions(routine);
    return true;
}

void pk_settle_gain(pk_routine *routine, int64_t gain_before, int64_t cost)
{
    int64_t gain = PACKED_G(gain) - gain_before - cost;
    PACKED_G(gain) = gain_before;
    if (routine->is_on_trial) {
        pk_earn(gain);
    }
    pk_credit_request(routine, gain);
    routine->balance = MIN(routine->balance + gain, LARGEST_BALANCE);
    /* The first side exits only complete the profile, and cost about as much as compiling does. */
    if (PK_UNLIKELY(routine->balance < -TOLERATED_LOSS - (int64_t)routine->work) && pk_judges_gain() &&
        !pk_start_counting_rounds(routine)) {
        routine->is_abandoned = true;
        pk_plan_retry(routine);
    }
}
