#include "compile/run/feedback.h"

#include "compile/profile/profile.h"
#include "compile/run/policy.h"
#include "compile/state/settings.h"
#include "engine/globals.h"

/* Leaving and entering cost about as much as this many steps. */
#define STEPS_OF_AN_EXIT 4
#define FAILURES_PER_WINDOW 32
#define FAILURES_UNDER_STRESS 4
/* An exit is left alone if machine code runs this many opcodes for each step that the exit causes. */
#define TOLERATED_OPCODES_PER_STEP 200
/* Each time that it is left alone, it takes 2^5 times as many failures to have it measured again. */
#define PATIENCE_SHIFT 5
#define MAX_PARDONS 5
/* By then, counting has cost more than compiling again does. */
#define OPCODES_TO_COUNT ((uint64_t)20 * 1000 * 1000)

/* The count of how often an exit's opcode or loop was found to fail seldom enough. */
static uint8_t *pardons_of(pk_routine *routine, const pk_side_exit *exit)
{
    return exit->reason == PK_BECAUSE_BEFORE_LOOP ? &routine->osr_entries[exit->site]->pardons
                                                  : &routine->profile[exit->site].pardons;
}

/* Whether the next version could do anything differently. */
static bool has_remedy(const pk_routine *routine, const pk_side_exit *exit)
{
    switch (exit->reason) {
        case PK_BECAUSE_NEW_PATH:
        case PK_BECAUSE_ENTRY:
        case PK_BECAUSE_OPCODE:
            return false;
        case PK_BECAUSE_BEFORE_LOOP:
            return routine->osr_entries[exit->site]->deoptimisation_count < PK_MAX_DEOPTIMISATIONS;
        case PK_BECAUSE_FRAME:
            return true;
        default:
            return !routine->profile[exit->site].is_generic;
    }
}

static void blame(pk_routine *routine, const pk_side_exit *exit)
{
    pk_observation *seen = &routine->profile[exit->site];
    switch (exit->reason) {
        case PK_BECAUSE_BEFORE_LOOP:
            routine->osr_entries[exit->site]->deoptimisation_count++;
            break;
        case PK_BECAUSE_FRAME:
            seen->forbids_inlining = true;
            break;
        case PK_BECAUSE_HOOK:
            seen->saw |= PK_SAW_HOOK;
            break;
        case PK_BECAUSE_SHARED:
            seen->is_generic |= seen->copies_in_place;
            seen->copies_in_place = true;
            break;
        case PK_BECAUSE_RELEASE:
            seen->is_generic |= seen->releases_in_place;
            seen->releases_in_place = true;
            break;
        default:
            seen->is_generic = true;
    }
    routine->profile_epoch++;
}

/*
 * Returns whether the version is to be replaced. How often an exit fails shows only beside how much machine
 * code has run. Counting that would slow a tight loop, so a version does it only once an exit is suspected.
 */
static bool judge_exit(pk_routine *routine, pk_side_exit *exit)
{
    pk_entry *entry = exit->version->entry;
    uint8_t *pardons = pardons_of(routine, exit);
    if (exit->failures++ == 0) {
        exit->opcodes_before = PACKED_G(opcodes_run);
        exit->steps_before = routine->steps;
    }
    unsigned patience = entry->counts_opcodes ? 0 : MAX(*pardons, entry->reprieves);
    uint32_t window = FAILURES_PER_WINDOW << PATIENCE_SHIFT * patience;
    if (exit->failures < (!pk_is_under_stress() ? window : FAILURES_UNDER_STRESS)) {
        return false;
    }
    uint64_t steps = routine->steps - exit->steps_before + STEPS_OF_AN_EXIT * (uint64_t)exit->failures;
    exit->failures = 0;
    if (!pk_is_under_stress() && !entry->counts_opcodes) {
        entry->counts_opcodes = true;
    } else if (pk_is_under_stress() ||
               PACKED_G(opcodes_run) - exit->opcodes_before < steps * TOLERATED_OPCODES_PER_STEP) {
        blame(routine, exit);
    } else {
        entry->counts_opcodes = false;
        *pardons += 1;
    }
    return true;
}

void pk_review_counting(const pk_version *version)
{
    pk_entry *entry = version->entry;
    if (entry->version == version && !version->routine->failure &&
        PACKED_G(opcodes_run) - version->opcodes_at_start > OPCODES_TO_COUNT) {
        entry->counts_opcodes = false;
        entry->reprieves += entry->reprieves < MAX_PARDONS;
        pk_drop_version(version->routine, entry);
    }
}

/* The guard after this many fails next. The counts run through 1 to 40, and now and then far beyond. */
static void choose_next_failure(void)
{
    uint64_t round = PACKED_G(stress_state)++;
    PACKED_G(guards_until_failure) = round % 7 == 6 ? round * 37 % 1000 : round % 41;
}

/* Each new version makes the next wait longer, so that a function with many paths does not use them up. */
static bool has_served_its_time(pk_version *version)
{
    const pk_routine *owner = version->routine;
    version->steps_to_replace -= MIN(version->steps_to_replace, STEPS_OF_AN_EXIT);
    return pk_is_under_stress() || (++version->failures > owner->version_count * owner->version_count / 2 &&
                                    owner->steps >= version->steps_to_replace);
}

void pk_learn_from_exit(const pk_rebuilt *rebuilt, pk_side_exit *exit)
{
    /* The function that has failed may be inlined in the one that owns the machine code. */
    pk_routine *owner = rebuilt->frames[0].binding->routine;
    pk_binding *binding = rebuilt->frames[rebuilt->depth].binding;
    zend_execute_data *frame = rebuilt->frames[rebuilt->depth].frame;
    pk_routine *routine = binding->routine;
    pk_version *version = exit->version;
    pk_entry *entry = version->entry;
    if (pk_stress_level() == PK_FAILS_GUARDS && (int64_t)PACKED_G(guards_until_failure) < 0) {
        choose_next_failure();
        return;
    }
    if (exit->reason == PK_BECAUSE_OUTER_LOOP || exit->reason == PK_BECAUSE_INTERRUPT ||
        exit->reason == PK_BECAUSE_OBSERVED_RETURN || routine->facts[exit->site].is_skipped) {
        return;
    }
    if (exit->reason != PK_BECAUSE_FIRST_RUN) {
        binding->slow_sites[exit->site].count++;
        binding->slow_sites[exit->site].exits++;
        binding->slow_sites[exit->site].reason = exit->reason;
    }
    if (exit->reason == PK_BECAUSE_SYMBOL_TABLE) {
        pk_expose_variables(routine);
    }
    if (exit->reason == PK_BECAUSE_ENTRY) {
        if (rebuilt->depth == 0 && entry->pc == exit->site) {
            pk_observe_variables(routine, frame, entry, true);
        }
        if (routine->osr_entries[exit->site]) {
            pk_observe_variables(routine, frame, routine->osr_entries[exit->site], false);
        }
    }
    if (entry->version != version || owner->failure || exit->reason == PK_BECAUSE_EXCEPTION) {
        return;
    }
    bool is_outdated = exit->profile_epoch != routine->profile_epoch;
    if (is_outdated ? has_served_its_time(version)
                    : has_remedy(routine, exit) && *pardons_of(routine, exit) < MAX_PARDONS &&
                          judge_exit(routine, exit)) {
        pk_drop_version(owner, entry);
    }
}
