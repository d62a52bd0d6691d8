#include "compile/run/version.h"

#include "codegen/executable.h"
#include "compile/run/perf_map.h"
#include "compile/state/counters.h"
#include "compile/translate/polls.h"
#include "compile/translate/translate.h"
#include "compile/state/gain.h"
#include "compile/state/settings.h"
#include "compile/translate/weigh.h"
#include "engine/globals.h"
#include "engine/stack.h"
#include "ir/passes.h"
#include "ir/text.h"
#include "views/runs.h"

/* A version stays until stepping around it has cost about as much as compiling it did. */
#define WORK_OF_A_STEP 64
/* Compilations come in bursts, so one leaves its memory to the next of the request. */
#define KEPT_MEMORY ((size_t)2 << 20)

/* What one compilation has made so far. It is not on the stack, where longjmp() need not keep changes. */
typedef struct compilation {
    pk_ir ir;
    /* The version's, until it is installed. */
    pk_arena memory;
    /* The phase that it is in, and since when. */
    pk_counter phase;
    uint64_t phase_start;
} compilation;

static pk_ref exit_of(const pk_ir *ir, pk_ref ref)
{
    return pk_ir_has(ir, ref, PK_IR_EXITS) ? pk_ir_operand(ir, ref, pk_ir_at(ir, ref)->count - 1) : 0;
}

/* Puts a guard that counts down before each check, so that every exit is taken sooner or later. */
static void make_guards_fail(pk_ir *ir, const pk_translation *translation)
{
    pk_ref counter = pk_ir_constant(ir, (int64_t)(uintptr_t)&PACKED_G(guards_until_failure));
    pk_ref zero = pk_ir_constant(ir, 0);
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            pk_ref exit = pk_ir_has(ir, ref, PK_IR_ENDS_BLOCK) || pk_ir_at(ir, ref)->is_speculated
                              ? 0
                              : exit_of(ir, ref);
            if (exit == 0 || translation->exits[pk_ir_at(ir, exit)->immediate].follows_effect) {
                continue;
            }
            ir->current = ir->order[rank];
            ir->before = ref;
            pk_ref before = pk_ir_emit(ir, PK_IR_LOAD, counter, zero, 0);
            pk_ir_at(ir, before)->region = PK_IR_VOLATILE;
            pk_ref after = pk_ir_emit(ir, PK_IR_ADD, before, pk_ir_constant(ir, -1), 0);
            pk_ref store = pk_ir_emit(ir, PK_IR_STORE, counter, zero, after);
            pk_ir_at(ir, store)->region = PK_IR_VOLATILE;
            pk_ir_emit(ir, PK_IR_GUARD, pk_ir_emit(ir, PK_IR_AT_MOST, zero, after, 0), exit, 0);
        }
    }
}

static void *keep(compilation *work, size_t count, size_t size)
{
    void *memory = pk_arena_allocate(&work->memory, count, size);
    if (!memory) {
        pk_ir_fail(&work->ir, "memory ran out");
    }
    return memory;
}

/* Keeps the exits that optimising has left, and puts their addresses in place of their numbers. */
static void keep_exits(compilation *work, const pk_translation *translation, pk_version *version)
{
    pk_ir *ir = &work->ir;
    pk_ref *used = pk_ir_allocate(ir, translation->exit_count, sizeof(pk_ref));
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            pk_ref exit = exit_of(ir, ref);
            if (exit != 0 && used[pk_ir_at(ir, exit)->immediate] == 0) {
                used[pk_ir_at(ir, exit)->immediate] = exit;
                version->exit_count++;
            }
        }
    }
    version->exits = keep(work, version->exit_count, sizeof(pk_side_exit));
    pk_side_exit *kept = version->exits;
    for (uint32_t i = 0; i < translation->exit_count; i++) {
        if (used[i] != 0) {
            *kept = translation->exits[i];
            kept->version = version;
            kept->restored = keep(work, kept->count, sizeof(pk_restored));
            for (uint32_t j = 0; j < kept->count; j++) {
                kept->restored[j] = translation->exits[i].restored[j];
            }
            pk_ir_at(ir, used[i])->immediate = i == PK_CLEAN_EXIT ? 0 : (int64_t)(uintptr_t)kept;
            kept++;
        }
    }
}

static void install(compilation *work, pk_version *version, pk_machine_code machine_code)
{
    pk_routine *routine = version->routine;
    version->code_size = machine_code.size;
    version->size = pk_executable_size(machine_code.size) + work->memory.total;
    version->run = (pk_code_entry)pk_executable_new(machine_code.bytes, machine_code.size);
    if (!version->run) {
        pk_ir_fail(&work->ir, "the system refuses executable memory");
    }
    if (!pk_routine_charge(routine, version->size)) {
        pk_executable_free((void *)version->run, version->code_size);
        pk_ir_fail(&work->ir, PK_CACHE_IS_FULL);
    }
    version->steps_to_replace = routine->steps + pk_ir_work(&work->ir) / WORK_OF_A_STEP;
    version->opcodes_at_start = PACKED_G(opcodes_run);
    version->memory = work->memory;
    work->memory.newest = NULL;
    pk_set_version(routine, version->entry, version);
    routine->version_count++;
}

static void begin_phase(compilation *work, pk_counter phase)
{
    work->phase_start = pk_count_time(work->phase, work->phase_start);
    work->phase = phase;
}

/* One from the start of a call says more than one from a loop. */
static void keep_for_profile(pk_binding *binding, const pk_version *version, const char *text)
{
    const pk_routine *routine = binding->routine;
    if (version->entry == &routine->start || !routine->start.version) {
        zend_string_release(binding->ir);
        zend_string_release(binding->machine_code);
        binding->ir = zend_strpprintf(0, "; from line %u\n%s",
                                      routine->image->opcodes[version->entry->pc].lineno, text);
        binding->machine_code = zend_string_init((const char *)version->run, version->code_size, false);
    }
}

/* Returns the IR's text if that is wanted. */
static const char *build(compilation *work, pk_binding *binding, pk_entry *entry, bool may_refuse)
{
    pk_ir *ir = &work->ir;
    pk_routine *routine = binding->routine;
    pk_translation translation = pk_translate(ir, binding, entry);
    begin_phase(work, PK_COUNTER_OPTIMISING_TIME);
    pk_ir_optimise(ir, pk_is_under_stress() || ZEND_DEBUG);
    if (!translation.has_try) {
        pk_drop_needless_polls(ir, translation.exits);
    }
    if (pk_weigh(ir, &translation, routine) == PK_SURE_TO_LOSE && may_refuse) {
        pk_ir_fail(ir, PK_DOES_NOT_GAIN);
    }
    if (pk_stress_level() == PK_FAILS_GUARDS) {
        make_guards_fail(ir, &translation);
    }
    begin_phase(work, PK_COUNTER_GENERATING_TIME);
    pk_version *version = keep(work, 1, sizeof(pk_version));
    const char *text = PACKED_G(keeps_code) ? pk_ir_print(ir) : NULL;
    *version = (pk_version){.routine = routine, .entry = entry};
    keep_exits(work, &translation, version);
    install(work, version, pk_generate(ir, pk_host_target()));
    return text;
}

/* NEON is part of AArch64. The kernels' level is that of the CPU, unless PACKED_CPU has lowered it. */
static bool has_vectors(void)
{
#ifdef __SANITIZE_ADDRESS__
    /* The vectoriser refuses a loop by longjmp(), which ASan cannot follow on a stack that it does not know.
     */
    if (EG(active_fiber)) {
        return false;
    }
#endif
    return pk_host_target() == &pk_aarch64 || pk_active_kernels != &pk_baseline_kernels;
}

const char *pk_make_version(pk_binding *binding, pk_entry *entry, bool may_refuse)
{
    pk_routine *routine = binding->routine;
    if (!PACKED_G(workspace)) {
        PACKED_G(workspace) = pecalloc(1, sizeof(pk_workspace), true);
    }
    if (PACKED_G(running_versions) == 0) {
        pk_free_retired_versions();
    }
    compilation *work = emalloc(sizeof(compilation));
    pk_ir_start(&work->ir);
    work->ir.arena.spare = PACKED_G(compiler_memory).spare;
    PACKED_G(compiler_memory).spare = NULL;
    work->ir.stack_floor = pk_stack_floor();
    work->ir.vector_size = has_vectors() ? pk_host_target()->vectors->size : 0;
    work->ir.vector_obstacle = routine->avoids_vectors ? PK_TOO_MANY_VECTORS : NULL;
    work->memory = (pk_arena){.allocator = routine->memory.allocator};
    work->phase = PK_COUNTER_TRANSLATING_TIME;
    work->phase_start = pk_nanoseconds();
    if (setjmp(work->ir.on_failure) == 0) {
        const char *text = build(work, binding, entry, may_refuse);
        pk_count(PK_COUNTER_COMPILATIONS);
        if (text) {
            keep_for_profile(binding, entry->version, text);
        }
        if (PACKED_G(perf_map)) {
            pk_add_to_perf_map(binding, entry->version);
        }
    }
    pk_count_time(work->phase, work->phase_start);
    const char *failure = work->ir.failure;
    routine->work += pk_ir_work(&work->ir);
    pk_arena_release(&work->memory);
    pk_arena_empty(&work->ir.arena, KEPT_MEMORY);
    PACKED_G(compiler_memory) = work->ir.arena;
    work->ir.arena.spare = NULL;
    pk_ir_free(&work->ir);
    efree(work);
    if (failure && !routine->avoids_vectors && strcmp(failure, PK_TOO_MANY_VECTORS) == 0) {
        routine->avoids_vectors = true;
        return pk_make_version(binding, entry, may_refuse);
    }
    return failure;
}
