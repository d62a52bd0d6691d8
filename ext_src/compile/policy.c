#include "compile/policy.h"

#include "compile/liveness.h"
#include "compile/trial.h"
#include "compile/version.h"
#include "engine/globals.h"
#include "engine/stack.h"

/* While the fund for functions on trial is used up, only a much hotter one is compiled. */
#define HOT_BEYOND_FUND (8 * PK_HOT)
#define RUNS_BEFORE_ADOPTING 8
/* A dropped version is replaced after only this many arrivals, since the profile is nearly complete. */
#define ARRIVALS_TO_REHEAT 4
#define MAX_VERSIONS 64
/* For all versions of one function: see pk_ir_work(). */
#define MAX_WORK ((uint64_t)100 * 1000 * 1000)
/* It doubles with each retry, up to this many times. */
#define REQUESTS_BEFORE_RETRY 100
#define MAX_DOUBLINGS 20
#define STACK_TO_COMPILE ((size_t)24 << 10)
/* Leaving and entering cost about as much as this many steps. */
#define STEPS_OF_AN_EXIT 4
#define FAILURES_PER_WINDOW 32
#define FAILURES_UNDER_STRESS 4
/* An exit is left alone if machine code runs this many opcodes for each step that the exit causes. */
#define TOLERATED_OPCODES_PER_STEP 200
/* Each time that it is left alone, it takes 2^5 times as many failures to have it measured again. */
#define PATIENCE_SHIFT 5
#define MAX_PARDONS 5

typedef enum stress_level {
    NO_STRESS,
    COMPILES_AT_ONCE,
    FAILS_GUARDS,
} stress_level;

static stress_level stress;
static bool is_for_all;

void pk_start_policy(bool compiles_all)
{
    is_for_all = compiles_all;
    const char *setting = getenv("PACKED_COMPILE_STRESS");
    stress = !setting ? NO_STRESS : strcmp(setting, "2") == 0 ? FAILS_GUARDS : strcmp(setting, "1") == 0;
}

bool pk_compiles_all(void)
{
    return is_for_all;
}

bool pk_is_under_stress(void)
{
    return stress != NO_STRESS;
}

bool pk_should_adopt(const pk_observation *site)
{
    return is_for_all && site->runs >= RUNS_BEFORE_ADOPTING;
}

static uint32_t threshold(void)
{
    return stress == NO_STRESS ? PK_HOT : 2;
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
    routine->retry_request =
        PACKED_G(request_number) + (REQUESTS_BEFORE_RETRY << MIN(routine->retries, MAX_DOUBLINGS));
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

static void compile(pk_binding *binding, pk_entry *entry)
{
    uint64_t work_before = binding->routine->work;
    set_failure(binding->routine,
                pk_make_version(binding, entry, stress != NO_STRESS, stress == FAILS_GUARDS));
    if (binding->routine->is_on_trial) {
        pk_trial_pay((int64_t)(binding->routine->work - work_before));
    }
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
            find_dead_variables(routine, entry);
        }
    }
    /* The types of dead variables count only once the driver clears them, just before compiling. */
    observe_variables(routine, frame, entry, pk_is_about_to_compile(routine, entry));
    if (++entry->heat < threshold() ||
        (routine->is_on_trial && entry->heat < HOT_BEYOND_FUND && pk_trial_is_short()) ||
        !pk_has_stack(STACK_TO_COMPILE)) {
        return false;
    }
    if (!give_up_at_last_version(routine)) {
        compile(binding, entry);
    }
    return entry->version != NULL;
}

/* If none can replace it, it stays for the calls that are under way. */
static void drop_version(pk_routine *routine, pk_entry *entry)
{
    if (give_up_at_last_version(routine)) {
        return;
    }
    pk_set_version(routine, entry, NULL);
    entry->heat = MAX(threshold(), ARRIVALS_TO_REHEAT + 1) - ARRIVALS_TO_REHEAT;
}

/* The count of how often an exit's opcode or loop was found to fail seldom enough. */
static uint8_t *pardons_of(pk_routine *routine, const pk_exit *exit)
{
    return exit->reason == PK_BECAUSE_BEFORE_LOOP ? &routine->loops[exit->site]->pardons
                                                  : &routine->profile[exit->site].pardons;
}

/* Whether the next version could do anything differently. */
static bool has_remedy(const pk_routine *routine, const pk_exit *exit)
{
    switch (exit->reason) {
        case PK_BECAUSE_NEW_PATH:
        case PK_BECAUSE_ENTRY:
        case PK_BECAUSE_OPCODE:
            return false;
        case PK_BECAUSE_BEFORE_LOOP:
            return routine->loops[exit->site]->setbacks < PK_MAX_SETBACKS;
        default:
            return !routine->profile[exit->site].is_hopeless;
    }
}

static void blame(pk_routine *routine, const pk_exit *exit)
{
    pk_observation *seen = &routine->profile[exit->site];
    switch (exit->reason) {
        case PK_BECAUSE_BEFORE_LOOP:
            routine->loops[exit->site]->setbacks++;
            break;
        case PK_BECAUSE_HOOK:
            seen->saw |= PK_SAW_HOOK;
            break;
        case PK_BECAUSE_SHARED:
            seen->is_hopeless |= seen->copies_in_place;
            seen->copies_in_place = true;
            break;
        case PK_BECAUSE_RELEASE:
            seen->is_hopeless |= seen->releases_in_place;
            seen->releases_in_place = true;
            break;
        default:
            seen->is_hopeless = true;
    }
    routine->lessons++;
}

/*
 * Returns whether the version is to be replaced. How often an exit fails shows only beside how much machine
 * code has run. Counting that would slow a tight loop, so a version does it only once an exit is suspected.
 */
static bool judge_exit(pk_routine *routine, pk_exit *exit)
{
    pk_entry *entry = exit->version->entry;
    uint8_t *pardons = pardons_of(routine, exit);
    if (exit->failures++ == 0) {
        exit->opcodes_before = PACKED_G(opcodes_run);
        exit->steps_before = routine->steps;
    }
    uint32_t window = FAILURES_PER_WINDOW << (entry->counts_opcodes ? 0 : PATIENCE_SHIFT * *pardons);
    if (exit->failures < (stress == NO_STRESS ? window : FAILURES_UNDER_STRESS)) {
        return false;
    }
    uint64_t steps = routine->steps - exit->steps_before + STEPS_OF_AN_EXIT * (uint64_t)exit->failures;
    exit->failures = 0;
    if (stress == NO_STRESS && !entry->counts_opcodes) {
        entry->counts_opcodes = true;
    } else if (stress != NO_STRESS ||
               PACKED_G(opcodes_run) - exit->opcodes_before < steps * TOLERATED_OPCODES_PER_STEP) {
        blame(routine, exit);
    } else {
        entry->counts_opcodes = false;
        *pardons += 1;
    }
    return true;
}

/* The guard after this many fails next. The counts run through 1 to 40, and now and then far beyond. */
static void choose_next_failure(void)
{
    uint64_t round = PACKED_G(stress_state)++;
    PACKED_G(guards_until_failure) = round % 7 == 6 ? round * 37 % 1000 : round % 41;
}

void pk_expose_variables(pk_routine *routine)
{
    if (routine->has_dynamic_variables) {
        return;
    }
    routine->has_dynamic_variables = true;
    routine->live_slots = NULL;
    for (uint32_t pc = 0; pc < routine->op_count; pc++) {
        if (routine->loops[pc]) {
            find_dead_variables(routine, routine->loops[pc]);
        }
    }
    pk_drop_versions(routine);
}

/* Each new version makes the next wait longer, so that a function with many paths does not use them up. */
static bool has_served_its_time(pk_version *version)
{
    const pk_routine *owner = version->routine;
    version->steps_to_replace -= MIN(version->steps_to_replace, STEPS_OF_AN_EXIT);
    return stress != NO_STRESS || (++version->failures > owner->version_count * owner->version_count / 2 &&
                                   owner->steps >= version->steps_to_replace);
}

void pk_learn_from_exit(const pk_rebuilt *rebuilt, pk_exit *exit)
{
    /* The function that has failed may be inlined in the one that owns the machine code. */
    pk_routine *owner = rebuilt->frames[0].binding->routine;
    pk_binding *binding = rebuilt->frames[rebuilt->depth].binding;
    zend_execute_data *frame = rebuilt->frames[rebuilt->depth].frame;
    pk_routine *routine = binding->routine;
    pk_version *version = exit->version;
    pk_entry *entry = version->entry;
    if (stress == FAILS_GUARDS && (int64_t)PACKED_G(guards_until_failure) < 0) {
        choose_next_failure();
        return;
    }
    if (exit->reason == PK_BECAUSE_OUTER_LOOP || exit->reason == PK_BECAUSE_INTERRUPT ||
        exit->reason == PK_BECAUSE_OBSERVED_RETURN) {
        return;
    }
    if (exit->reason != PK_BECAUSE_FIRST_RUN) {
        binding->spots[exit->site].count++;
        binding->spots[exit->site].reason = exit->reason;
    }
    if (exit->reason == PK_BECAUSE_SYMBOL_TABLE) {
        pk_expose_variables(routine);
    }
    if (exit->reason == PK_BECAUSE_ENTRY) {
        if (rebuilt->depth == 0 && entry->pc == exit->site) {
            observe_variables(routine, frame, entry, true);
        }
        if (routine->loops[exit->site]) {
            observe_variables(routine, frame, routine->loops[exit->site], false);
        }
    }
    if (entry->version != version || owner->failure || exit->reason == PK_BECAUSE_EXCEPTION) {
        return;
    }
    bool is_outdated = exit->lessons != routine->lessons;
    if (is_outdated ? has_served_its_time(version)
                    : has_remedy(routine, exit) && *pardons_of(routine, exit) < MAX_PARDONS &&
                          judge_exit(routine, exit)) {
        drop_version(owner, entry);
    }
}
