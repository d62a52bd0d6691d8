#include "compile/run/driver.h"

#include "zend_closures.h"

#include "compile/helpers/callbacks.h"
#include "compile/helpers/releases.h"
#include "compile/profile/profile.h"
#include "compile/run/feedback.h"
#include "compile/run/policy.h"
#include "compile/run/step.h"
#include "compile/state/budget.h"
#include "compile/state/counters.h"
#include "compile/state/gain.h"
#include "engine/globals.h"
#include "engine/stack.h"
#include "views/view.h"
#include "views/factory.h"

#define LONGEST_DROPPED_ARRAY 64
#define STEPS_TO_SCOUT 2000
#define OPCODES_OF_A_RESUMPTION 20

/* Whether nothing can tell when the value is released. */
static bool goes_unnoticed(const zval *value)
{
    if (Z_TYPE_P(value) == IS_OBJECT) {
        return pk_view_if(Z_OBJ_P(value)) && Z_OBJCE_P(value) == pk_struct_ce &&
               !Z_OBJ_P(value)->properties && !(GC_FLAGS(Z_OBJ_P(value)) & IS_OBJ_WEAKLY_REFERENCED) &&
               pk_pool_is_empty(&pk_view_of(Z_OBJ_P(value))->pool);
    }
    if (Z_TYPE_P(value) != IS_ARRAY || Z_ARR_P(value)->nNumUsed > LONGEST_DROPPED_ARRAY) {
        return false;
    }
    const zval *element;
    ZEND_HASH_FOREACH_VAL (Z_ARR_P(value), element) {
        if (Z_TYPE_P(element) > IS_STRING) {
            return false;
        }
    }
    ZEND_HASH_FOREACH_END();
    return true;
}

/*
 * Frees the views and arrays that stepping has left in dead variables. Machine code would not have made them,
 * and its loop would be slower for having to release them.
 */
static bool drop_dead_values(const pk_entry *loop, zend_execute_data *frame)
{
    bool has_dropped = false;
    for (int i = 0; i < frame->func->op_array.last_var; i++) {
        zval *variable = ZEND_CALL_VAR_NUM(frame, i);
        if (loop->is_dead[i] && Z_REFCOUNTED_P(variable) && goes_unnoticed(variable)) {
            zval_ptr_dtor_nogc(variable);
            ZVAL_NULL(variable);
            has_dropped = true;
        }
    }
    return has_dropped;
}

/* What the engine does for the `return` of a frame with ZEND_CALL_TOP, but see pk_hide_possessions(). */
static PK_NOINLINE void finish(zend_execute_data *frame, const uint64_t *values)
{
    zval unused;
    zval *result = frame->return_value ? frame->return_value : &unused;
    Z_LVAL_P(result) = (zend_long)values[0];
    Z_TYPE_INFO_P(result) = (uint32_t)values[1];
    if (result == &unused) {
        zval_ptr_dtor_nogc(&unused);
    }
    EG(current_execute_data) = frame->prev_execute_data;
    for (int i = 0; i < frame->func->op_array.last_var; i++) {
        i_zval_ptr_dtor(ZEND_CALL_VAR_NUM(frame, i));
    }
    uint32_t info = ZEND_CALL_INFO(frame);
    if (PK_UNLIKELY(info & ZEND_CALL_HAS_SYMBOL_TABLE)) {
        zend_clean_and_cache_symbol_table(frame->symbol_table);
    }
    if (PK_UNLIKELY(info & ZEND_CALL_HAS_EXTRA_NAMED_PARAMS)) {
        zend_free_extra_named_params(frame->extra_named_params);
    }
}

typedef enum outcome {
    FINISHED,
    /* The frame stands where machine code could not go on. */
    MUST_STEP,
    MAY_ENTER,
} outcome;

static void run_frame(pk_binding *binding, zend_execute_data *frame, pk_entry *entry, outcome last,
                      bool is_exact);

static void release_closure(const zend_execute_data *frame)
{
    if (ZEND_CALL_INFO(frame) & ZEND_CALL_CLOSURE) {
        OBJ_RELEASE(ZEND_CLOSURE_OBJECT(frame->func));
    }
}

/* Inlined calls that were under way run to their ends here, the innermost first. */
static PK_NOINLINE outcome resume(pk_binding *binding, zend_execute_data *frame, pk_side_exit *exit)
{
    /* The engine repeats an access that met a lost page, and throws. */
    PACKED_G(deferred_bus_error) = NULL;
    pk_count(PK_COUNTER_SIDE_EXITS);
    PACKED_G(gain) -= PK_COST_OF_A_SIDE_EXIT;
    pk_rebuilt rebuilt = {.frames = {{frame, binding}}};
    pk_rebuild_frames(&rebuilt, exit);
    zend_execute_data *innermost = rebuilt.frames[rebuilt.depth].frame;
    pk_learn_from_exit(&rebuilt, exit);
    if (rebuilt.released) {
        pk_finish_release(rebuilt.released, innermost, exit->site);
    }
    if (exit->pc != PK_NO_PC && !EG(exception)) {
        innermost->opline = innermost->func->op_array.opcodes + exit->pc;
    }
    outcome last = exit->reason == PK_BECAUSE_OUTER_LOOP ? MAY_ENTER : MUST_STEP;
    for (uint32_t depth = rebuilt.depth; depth > 0; depth--) {
        zend_execute_data *caller = rebuilt.frames[depth - 1].frame;
        const zend_op *call = caller->opline;
        run_frame(rebuilt.frames[depth].binding, rebuilt.frames[depth].frame, NULL, last, false);
        release_closure(rebuilt.frames[depth].frame);
        pk_leave_callee(rebuilt.frames[depth].frame);
        pk_finish_opcode(caller, call);
        last = MAY_ENTER;
    }
    return last;
}

PK_INLINE outcome take_exit(pk_binding *binding, zend_execute_data *frame, pk_side_exit *exit)
{
    if (!exit) {
        EG(current_execute_data) = frame->prev_execute_data;
        return FINISHED;
    }
    if (PK_LIKELY(exit->reason == PK_BECAUSE_RETURN)) {
        frame->opline = frame->func->op_array.opcodes + exit->pc;
        finish(frame, PACKED_G(workspace)->exit_values);
        return FINISHED;
    }
    return resume(binding, frame, exit);
}

PK_INLINE outcome run_version(pk_binding *binding, zend_execute_data *frame, const pk_version *version)
{
    binding->has_run_machine_code = true;
    PACKED_G(running_versions)++;
    /* A call may have come here by a side exit and a loop, with no look at the stack. */
    size_t nesting =
        pk_has_stack_to_drive() ? PK_UNCHECKED_CALLS + pk_spare_thread_stack() / PK_STACK_OF_A_CALL : 0;
    uint64_t exit = version->run(frame, PACKED_G(workspace)->exit_values, binding, nesting);
    outcome last = take_exit(binding, frame, (pk_side_exit *)(uintptr_t)exit);
    if (PK_UNLIKELY(version->entry->counts_opcodes)) {
        pk_review_counting(version);
    }
    PACKED_G(running_versions)--;
    return last;
}

static bool observed_step(pk_binding *binding, zend_execute_data *frame, size_t pc)
{
    pk_routine *routine = binding->routine;
    if (pc >= routine->op_count || routine->failure) {
        return pk_step(binding, frame);
    }
    if (routine->facts[pc].is_skipped) {
        PACKED_G(gain) -= PK_COST_OF_FALLING_BACK;
        return pk_step(binding, frame);
    }
    routine->steps++;
    /* Until there is machine code, steps say nothing of how it will do. */
    if (routine->version_count > 0) {
        PACKED_G(gain) -= PK_COST_OF_A_WATCHED_STEP;
    } else if (routine->is_on_trial) {
        pk_pay(PK_COST_OF_A_WATCHED_STEP);
    }
    pk_observe_operands(binding, frame, (uint32_t)pc);
    if (!pk_step(binding, frame)) {
        return false;
    }
    if (!EG(exception)) {
        pk_observe_results(binding, frame, (uint32_t)pc);
    }
    return true;
}

/* PHP would release a closure as the frame ends, which is too soon: see pk_hide_possessions(). */
static bool may_leave_to_php(const zend_execute_data *frame, bool is_exact)
{
    return (is_exact || !PACKED_G(jit_may_be_on)) &&
           (ZEND_CALL_INFO(frame) & (ZEND_CALL_CLOSURE | ZEND_CALL_GENERATOR)) != ZEND_CALL_CLOSURE;
}

/* Whoever resumed a generator hands it back. */
static void leave_to_php(zend_execute_data *frame)
{
    if (!(ZEND_CALL_INFO(frame) & ZEND_CALL_GENERATOR)) {
        zend_execute_ex(frame);
        ZEND_DEL_CALL_FLAG(frame, ZEND_CALL_FREE_EXTRA_ARGS);
    }
}

static bool may_leave_generator(zend_execute_data *frame)
{
    const zend_op *op = frame->opline;
    /* A `finally` that was not called by an opcode goes on unwinding. */
    return pk_suspends(op->opcode) || op->opcode == ZEND_GENERATOR_RETURN ||
           op->opcode == ZEND_HANDLE_EXCEPTION ||
           (op->opcode == ZEND_FAST_RET && Z_OPLINE_NUM_P(ZEND_CALL_VAR(frame, op->op1.var)) == UINT32_MAX);
}

/*
 * `entry` is where a call starts or a generator is resumed, and else NULL. `is_exact` says whether PHP may
 * take the frame over: machine code leaves stale types in dead variables, which PHP's JIT would trust.
 */
static void run_frame(pk_binding *binding, zend_execute_data *frame, pk_entry *entry, outcome last,
                      bool is_exact)
{
    pk_routine *routine = binding->routine;
    while (last != FINISHED) {
        size_t pc = pk_pc_of(frame);
        if (routine->is_generator && may_leave_generator(frame)) {
            if (pc < routine->op_count && !routine->facts[pc].is_skipped) {
                pk_observe_operands(binding, frame, (uint32_t)pc);
            }
            return;
        }
        entry = entry ? entry : pc < routine->op_count ? routine->osr_entries[pc] : NULL;
        if (entry && entry != &routine->start && (entry->version || pk_is_about_to_compile(routine, entry))) {
            is_exact &= !drop_dead_values(entry, frame);
        }
        bool may_leave = may_leave_to_php(frame, is_exact);
        bool has_code = entry && last == MAY_ENTER &&
                        (PK_LIKELY(entry->version) || pk_warm_up(binding, frame, entry, may_leave));
        if (entry && PK_UNLIKELY(routine->failure) && may_leave) {
            leave_to_php(frame);
            last = FINISHED;
        } else if (has_code) {
            is_exact = false;
            last = run_version(binding, frame, entry->version);
        } else {
            last = observed_step(binding, frame, pc) ? MAY_ENTER : FINISHED;
        }
        entry = NULL;
    }
}

static void watch(pk_binding *binding, zend_execute_data *frame, pk_entry *entry)
{
    pk_routine *routine = binding->routine;
    uint64_t steps_before = routine->steps;
    routine->calls_watched++;
    run_frame(binding, frame, entry, MAY_ENTER, true);
    routine->steps_of_last_call = (uint32_t)MIN(routine->steps - steps_before, UINT32_MAX);
}

/* The default of a parameter may have had a class loaded in this scope. */
PK_INLINE void mind_symbol_table(pk_routine *routine, const zend_execute_data *frame)
{
    if (PK_UNLIKELY(ZEND_CALL_INFO(frame) & ZEND_CALL_HAS_SYMBOL_TABLE)) {
        pk_expose_variables(routine);
    }
}

PK_INLINE void run_from_version(pk_binding *binding, zend_execute_data *frame, const pk_version *version)
{
    outcome last = run_version(binding, frame, version);
    if (last != FINISHED) {
        run_frame(binding, frame, NULL, last, false);
    }
}

void pk_drive(pk_binding *binding, zend_execute_data *frame)
{
    mind_symbol_table(binding->routine, frame);
    frame->opline = frame->func->op_array.opcodes + binding->routine->body_pc;
    pk_routine *routine = binding->routine;
    if (PK_LIKELY(routine->start.version && !routine->failure)) {
        run_from_version(binding, frame, routine->start.version);
        return;
    }
    watch(binding, frame, &routine->start);
}

void pk_scout(zend_execute_data *frame)
{
    const zend_op_array *code = &frame->func->op_array;
    pk_prologue prologue;
    pk_find_prologue(code, &prologue);
    frame->opline = code->opcodes + prologue.body_pc;
    for (int steps = 0; steps < STEPS_TO_SCOUT; steps++) {
        if (!pk_step(NULL, frame)) {
            return;
        }
    }
    pk_binding *binding = pk_binding_of(code, frame->run_time_cache);
    if (!pk_binding_failure(binding)) {
        mind_symbol_table(binding->routine, frame);
        binding->routine->calls_watched++;
        run_frame(binding, frame, NULL, MAY_ENTER, true);
    } else if (may_leave_to_php(frame, true)) {
        leave_to_php(frame);
    } else {
        while (pk_step(NULL, frame)) {
        }
    }
}

void pk_drive_generator(pk_binding *binding, zend_execute_data *frame)
{
    pk_routine *routine = binding->routine;
    mind_symbol_table(routine, frame);
    size_t pc = pk_pc_of(frame);
    pk_entry *entry = pc < routine->op_count ? routine->osr_entries[pc] : NULL;
    if (PK_LIKELY(entry && entry->version)) {
        /* A side exit is judged against all that the generator runs, and its other versions count nothing. */
        PACKED_G(opcodes_run) += OPCODES_OF_A_RESUMPTION;
        run_from_version(binding, frame, entry->version);
    } else if (entry) {
        watch(binding, frame, entry);
    }
    EG(current_execute_data) = frame;
}

static bool is_plain_parameter(const zend_execute_data *frame, const zend_op *op)
{
    return op->opcode == ZEND_RECV && op->op1.num <= ZEND_CALL_NUM_ARGS(frame) &&
           (op->op2.num & 1U << Z_TYPE_P(ZEND_CALL_VAR(frame, op->result.var)));
}

/* No handler can catch an exception before the prologue, so the frame then ends. Returns false if it has. */
static bool run_preamble(pk_binding *binding, zend_execute_data *frame)
{
    while (pk_pc_of(frame) != binding->routine->prologue_pc) {
        if (is_plain_parameter(frame, frame->opline)) {
            frame->opline++;
        } else if (!pk_step(binding, frame)) {
            return false;
        }
    }
    return true;
}

void pk_run_callee(pk_binding *binding, zend_execute_data *frame)
{
    if (!binding || EG(exception) || !pk_may_drive(binding)) {
        zend_execute_ex(frame);
        return;
    }
    if (run_preamble(binding, frame)) {
        pk_drive(binding, frame);
    }
    zend_vm_stack_free_extra_args(frame);
    release_closure(frame);
}

uint64_t pk_finish_direct_call(pk_binding *binding, zend_execute_data *frame, pk_side_exit *exit, uint64_t pc)
{
    zend_execute_data *caller = frame->prev_execute_data;
    if (exit && exit->reason == PK_BECAUSE_NO_CODE) {
        pk_run_callee(binding, frame);
    } else {
        outcome last = take_exit(binding, frame, exit);
        if (last != FINISHED) {
            run_frame(binding, frame, NULL, last, false);
        }
        release_closure(frame);
    }
    pk_leave_callee(frame);
    pk_finish_opcode(caller, caller->func->op_array.opcodes + pc);
    return pk_pc_of(caller);
}
