#include "compile/run/policy.h"

#include "compile/profile/profile.h"
#include "compile/state/liveness.h"
#include "compile/state/budget.h"
#include "compile/run/version.h"
#include "compile/state/counters.h"
#include "compile/state/settings.h"
#include "engine/globals.h"
#include "engine/stack.h"

/* A dropped version is replaced after only this many arrivals, since the profile is nearly complete. */
#define ARRIVALS_TO_REHEAT 4
#define MAX_VERSIONS 64
/* For all versions of one function: see pk_ir_work(). */
#define MAX_WORK ((uint64_t)100 * 1000 * 1000)
#define STACK_TO_COMPILE ((size_t)24 << 10)

static uint32_t threshold(void)
{
    return !pk_is_under_stress() ? PK_HOT : 2;
}

bool pk_is_about_to_compile(const pk_routine *routine, const pk_entry *entry)
{
    /* A little early, so that the types on arrival are those that machine code will meet. */
    return !routine->failure && entry->heat + ARRIVALS_TO_REHEAT >= threshold();
}

static void set_failure(pk_routine *routine, const char *failure)
{
    routine->failure = failure;
    if (failure) {
        pk_count(PK_COUNTER_FAILURES);
        pk_plan_retry(routine);
    }
}

/* Returns false if the routine may have another version. */
static bool give_up_at_last_version(pk_routine *routine)
{
    const char *failure = routine->version_count == MAX_VERSIONS ? "what it works on keeps changing"
                          : routine->work > MAX_WORK             ? "compiling it takes too long"
                                                                 : NULL;
    if (failure) {
        set_failure(routine, failure);
    }
    return failure != NULL;
}

static void find_dead_variables(pk_routine *routine, pk_entry *loop)
{
    pk_liveness liveness = pk_liveness_of(routine);
    for (int i = 0; liveness.sets && i < routine->image->last_var; i++) {
        loop->is_dead[i] = !pk_is_live(&liveness, loop->pc, EX_NUM_TO_VAR(i));
    }
}

static void compile(pk_binding *binding, pk_entry *entry, bool may_leave)
{
    /* Code that loses is still quicker than steps, and another version of the function may make up for it. */
    bool may_refuse = may_leave && binding->routine->version_count == 0 && pk_judges_gain();
    uint64_t work_before = binding->routine->work;
    set_failure(binding->routine, pk_make_version(binding, entry, may_refuse));
    if (binding->routine->is_on_trial) {
        pk_pay((int64_t)(binding->routine->work - work_before));
    }
}

bool pk_warm_up(pk_binding *binding, zend_execute_data *frame, pk_entry *entry, bool may_leave)
{
    pk_routine *routine = binding->routine;
    if (routine->failure || (routine->is_oversized && entry == &routine->start)) {
        return false;
    }
    if (entry != &routine->start) {
        routine->start.heat += routine->start.heat < threshold();
        if (entry->heat == 0) {
            find_dead_variables(routine, entry);
        }
    }
    /* The types of dead variables count only once the driver clears them, just before compiling. */
    pk_observe_variables(routine, frame, entry, pk_is_about_to_compile(routine, entry));
    if (++entry->heat < threshold() || (routine->is_on_trial && !pk_budget_allows_compiling(routine)) ||
        !pk_has_stack(STACK_TO_COMPILE)) {
        return false;
    }
    if (!give_up_at_last_version(routine)) {
        compile(binding, entry, may_leave);
    }
    return entry->version != NULL;
}

void pk_drop_version(pk_routine *routine, pk_entry *entry)
{
    if (give_up_at_last_version(routine)) {
        return;
    }
    pk_set_version(routine, entry, NULL);
    entry->heat = MAX(threshold(), ARRIVALS_TO_REHEAT + 1) - ARRIVALS_TO_REHEAT;
}

void pk_expose_variables(pk_routine *routine)
{
    if (routine->has_dynamic_variables) {
        return;
    }
    routine->has_dynamic_variables = true;
    routine->live_slots = NULL;
    for (uint32_t pc = 0; pc < routine->op_count; pc++) {
        if (routine->osr_entries[pc]) {
            find_dead_variables(routine, routine->osr_entries[pc]);
        }
    }
    pk_drop_versions(routine);
}
