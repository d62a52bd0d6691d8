#include "compile/policy.h"

#include "compile/version.h"
#include "engine/globals.h"

#define HOT 64
/* After a version was dropped, the profile lacks little. */
#define ARRIVALS_TO_REHEAT 4
#define MAX_VERSIONS 64
#define REQUESTS_BEFORE_RETRY 100
#define FAILURES_PER_WINDOW 32
/* An exit is left alone while the stepping that it causes takes less than about a tenth of the time. */
#define TOLERATED_NANOSECONDS_PER_STEP 200

typedef enum stress_level {
    NO_STRESS,
    COMPILES_AT_ONCE,
    FAILS_GUARDS,
} stress_level;

static stress_level stress;

void pk_start_policy(void)
{
    const char *setting = getenv("PACKED_COMPILE_STRESS");
    stress = !setting ? NO_STRESS : strcmp(setting, "2") == 0 ? FAILS_GUARDS : strcmp(setting, "1") == 0;
}

static uint32_t threshold(void)
{
    return stress == NO_STRESS ? HOT : 2;
}

bool pk_is_about_to_compile(const pk_routine *routine, const pk_entry *entry)
{
    /* A little early, so that the types on arrival are those that machine code will meet. */
    return !routine->failure && entry->heat + ARRIVALS_TO_REHEAT >= threshold();
}

static void observe_variables(pk_routine *routine, zend_execute_data *frame, pk_entry *entry, bool with_dead)
{
    for (int i = 0; i < frame->func->op_array.last_var; i++) {
        pk_type_set types = with_dead || !entry->is_dead[i] ? pk_type_set_of(ZEND_CALL_VAR_NUM(frame, i)) : 0;
        routine->lessons += (types & ~entry->types[i]) != 0;
        entry->types[i] |= types;
    }
}

static void set_failure(pk_routine *routine, const char *failure)
{
    routine->failure = failure;
    routine->retry_request = PACKED_G(request_number) + REQUESTS_BEFORE_RETRY;
}

/* Returns false if the routine may have another version. */
static bool give_up_at_last_version(pk_routine *routine)
{
    if (routine->version_count == MAX_VERSIONS) {
        set_failure(routine, "what it works on keeps changing");
    }
    return routine->version_count == MAX_VERSIONS;
}

bool pk_warm_up(pk_binding *binding, zend_execute_data *frame, pk_entry *entry)
{
    pk_routine *routine = binding->routine;
    if (routine->failure) {
        return false;
    }
    if (entry != &routine->start) {
        routine->start.heat += routine->start.heat < threshold();
        if (entry->heat == 0) {
            pk_find_dead_variables(routine, &frame->func->op_array, entry);
        }
    }
    /* The driver clears dead variables only when it has to. */
    observe_variables(routine, frame, entry, pk_is_about_to_compile(routine, entry));
    if (++entry->heat < threshold()) {
        return false;
    }
    if (!give_up_at_last_version(routine)) {
        set_failure(routine, pk_make_version(binding, &frame->func->op_array, entry, stress != NO_STRESS,
                                             stress == FAILS_GUARDS));
    }
    return !routine->failure;
}

/* The last one stays, for calls that are under way. */
static void drop_version(pk_routine *routine, pk_entry *entry)
{
    if (give_up_at_last_version(routine)) {
        return;
    }
    entry->version = NULL;
    entry->heat = MAX(threshold(), ARRIVALS_TO_REHEAT + 1) - ARRIVALS_TO_REHEAT;
}

/* Whether an exit has just ended a run of failures that cost too much. */
static bool fails_too_often(const pk_routine *routine, pk_exit *exit)
{
    if (exit->failures++ == 0) {
        exit->window_start = pk_nanoseconds();
        exit->steps_before = routine->steps;
    }
    if (exit->failures < (stress == NO_STRESS ? FAILURES_PER_WINDOW : 4)) {
        return false;
    }
    /* Leaving and entering cost about as much as a few steps. */
    uint64_t steps = routine->steps - exit->steps_before + 4 * (uint64_t)exit->failures;
    exit->failures = 0;
    return stress != NO_STRESS ||
           pk_nanoseconds() - exit->window_start < steps * TOLERATED_NANOSECONDS_PER_STEP;
}

/* Returns false if there is nothing that the next version could do differently. */
static bool blame(pk_routine *routine, const pk_exit *exit)
{
    uint8_t *setbacks = exit->reason == PK_BECAUSE_BEFORE_LOOP ? &routine->loops[exit->site]->setbacks
                                                               : &routine->profile[exit->site].setbacks;
    bool has_remedy = exit->reason != PK_BECAUSE_NEW_PATH && exit->reason != PK_BECAUSE_ENTRY &&
                      exit->reason != PK_BECAUSE_EXCEPTION && exit->reason != PK_BECAUSE_OPCODE &&
                      *setbacks < PK_HOPELESS;
    if (has_remedy) {
        *setbacks = exit->reason == PK_BECAUSE_BEFORE_LOOP || exit->reason == PK_BECAUSE_SHARED ||
                            exit->reason == PK_BECAUSE_RELEASE
                        ? *setbacks + 1
                        : PK_HOPELESS;
        routine->lessons++;
    }
    return has_remedy;
}

/* The guard after this many fails next. The counts run through 1 to 40, and now and then far beyond. */
static void choose_next_failure(void)
{
    uint64_t round = PACKED_G(stress_state)++;
    PACKED_G(guards_until_failure) = round % 7 == 6 ? round * 37 % 1000 : round % 41;
}

void pk_learn_from_exit(pk_binding *binding, zend_execute_data *frame, pk_entry *entry, pk_version *version,
                        pk_exit *exit)
{
    pk_routine *routine = binding->routine;
    if (stress == FAILS_GUARDS && (int64_t)PACKED_G(guards_until_failure) < 0) {
        choose_next_failure();
        return;
    }
    if (exit->reason == PK_BECAUSE_OUTER_LOOP || exit->reason == PK_BECAUSE_INTERRUPT) {
        return;
    }
    if (exit->reason != PK_BECAUSE_FIRST_RUN) {
        binding->spots[exit->site].count++;
        binding->spots[exit->site].reason = exit->reason;
    }
    if (exit->reason == PK_BECAUSE_ENTRY) {
        if (entry->pc == exit->site) {
            observe_variables(routine, frame, entry, true);
        }
        if (routine->loops[exit->site]) {
            observe_variables(routine, frame, routine->loops[exit->site], false);
        }
    }
    if (entry->version != version || routine->failure || exit->reason == PK_BECAUSE_EXCEPTION) {
        return;
    }
    /*
     * Each new version makes the next wait longer, so that a function with many paths does
     * not use them up.
     */
    bool is_outdated = version->lessons != routine->lessons;
    if (is_outdated ? ++version->failures >
                          (stress == NO_STRESS ? routine->version_count * routine->version_count / 2 : 0)
                    : fails_too_often(routine, exit) && blame(routine, exit)) {
        drop_version(routine, entry);
    }
}
