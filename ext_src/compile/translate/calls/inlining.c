/*
 * A small function that seldom or never needs the engine is translated in the place of its call, with no
 * frame. Its caller's state stands still meanwhile, and each of its exits rebuilds the frames of both.
 */
#include "compile/translate/calls/calls.h"

#include "compile/translate/built_ins/intrinsics.h"
#include "compile/translate/joins.h"
#include "engine/globals.h"

#define MAX_OPCODES_OF_ONE 120
#define MAX_OPCODES_OF_ALL 1200
#define CALLS_PER_RARE_RUN 16
#define NEVER (MAX_OPCODES_OF_ALL + 1)

static uint32_t inlined_size(const pk_call_cache *call_cache, uint32_t depth);

static uint32_t size_of_call(const pk_binding *binding, const zend_op *op, uint32_t pc, uint32_t depth)
{
    const pk_observation *seen = &binding->routine->profile[pc];
    if (pk_dispatches(op, seen)) {
        pk_callees callees = pk_callees_at(binding, pc);
        uint32_t size = callees.has_others || (seen->saw & PK_SAW_OTHER_SUBJECT) ? NEVER : 0;
        for (uint32_t i = 0; i < callees.count && size <= MAX_OPCODES_OF_ONE; i++) {
            size += inlined_size(callees.known[i], depth + 1);
        }
        return size;
    }
    if (pk_find_intrinsic(seen->subject.built_in, op->extended_value) ||
        seen->subject.number == PK_NO_CONSTRUCTOR) {
        return 0;
    }
    const pk_call_cache *call_cache = pk_usable_call_cache(binding, pc);
    return !call_cache ? NEVER : !call_cache->binding ? 0 : inlined_size(call_cache, depth + 1);
}

static uint32_t size_of_opcode(const pk_binding *binding, uint32_t pc, uint32_t depth)
{
    const zend_op *op = &binding->routine->image->opcodes[pc];
    const pk_observation *seen = &binding->routine->profile[pc];
    if (!pk_can_translate(op->opcode) || seen->is_generic || (seen->saw & PK_SAW_HOOK)) {
        return NEVER;
    }
    return pk_starts_call(op->opcode) ? 1 + size_of_call(binding, op, pc, depth) : 1;
}

/* Side exits go on counting the opcode and not the calls, so the first verdict stands until feedback ends it.
 */
static bool is_rare(const pk_routine *routine, uint32_t pc)
{
    pk_observation *seen = &routine->profile[pc];
    seen->was_rare |=
        seen->runs > 0 && seen->runs <= routine->profile[routine->body_pc].runs / CALLS_PER_RARE_RUN;
    return seen->was_rare && !seen->forbids_inlining;
}

bool pk_leave_if_rare(pk_translator *t, bool is_sure)
{
    /* The operand of a smart branch may exist only in the state. */
    bool leaves = t->caller && !(t->pc > 0 && pk_is_smart_branch(t->op - 1)) && is_rare(t->routine, t->pc) &&
                  (is_sure || size_of_opcode(t->known_binding, t->pc, t->depth - 1) >= NEVER);
    if (leaves) {
        pk_leave(t, PK_BECAUSE_FRAME);
    }
    return leaves;
}

/* How many opcodes inlining would translate. It is only a first look: see pk_require_frame(). */
static uint32_t count_opcodes(const pk_call_cache *call_cache, uint32_t depth)
{
    const pk_routine *routine = call_cache->binding->routine;
    const zend_op_array *code = pk_callee_of(call_cache);
    if (routine->has_dynamic_variables || code->last_var + code->T >= PK_MAX_INLINED_SLOTS ||
        !(routine->profile[routine->body_pc].saw & PK_SAW_RUN) ||
        routine->facts[routine->body_pc].is_doomed) {
        return NEVER;
    }
    uint32_t size = 0;
    for (uint32_t pc = routine->prologue_pc; pc < code->last && size <= MAX_OPCODES_OF_ONE; pc++) {
        if ((routine->profile[pc].saw & PK_SAW_RUN) && !routine->facts[pc].is_doomed) {
            uint32_t own = size_of_opcode(call_cache->binding, pc, depth);
            size += own >= NEVER && is_rare(routine, pc) ? 1 : own;
        }
    }
    return size <= MAX_OPCODES_OF_ONE ? size : NEVER;
}

/* Rare calls do not end a count, so without a memory a recursive function would take exponential time. */
static uint32_t inlined_size(const pk_call_cache *call_cache, uint32_t depth)
{
    pk_binding *binding = call_cache->binding;
    if (depth == PK_MAX_INLINE_DEPTH) {
        return NEVER;
    }
    if (binding->sized_in != PACKED_G(translation_number)) {
        binding->sized_in = PACKED_G(translation_number);
        memset(binding->inlined_sizes, 0, sizeof(binding->inlined_sizes));
    }
    if (binding->inlined_sizes[depth] == 0) {
        binding->inlined_sizes[depth] = count_opcodes(call_cache, depth);
    }
    return binding->inlined_sizes[depth];
}

/* The expansion for the newest call, or NULL if it is not to be inlined. */
static pk_expansion *find_expansion(pk_translator *t, const pk_call_cache *call_cache)
{
    pk_expansion **known = &t->expansion->inlined[t->routine->facts[pk_newest_call(t)->start_pc].call_number];
    while (*known && (*known)->identity != call_cache->identity) {
        known = &(*known)->next;
    }
    uint32_t size = *known && (*known)->is_refused ? NEVER : inlined_size(call_cache, t->depth);
    /* The size of an inner call is counted in that of the outermost. */
    if (size + (t->caller ? 0 : t->round->inlined_opcodes) > MAX_OPCODES_OF_ALL) {
        return NULL;
    }
    t->round->inlined_opcodes += t->caller ? 0 : size;
    *known = *known ? *known : pk_ir_allocate(t->ir, 1, sizeof(pk_expansion));
    (*known)->identity = call_cache->identity;
    return *known;
}

static pk_php_value lend_to_callee(pk_php_value value)
{
    value.lender += value.is_borrowed && value.lender > PK_LASTING_LENDER ? PK_OUTER_LENDER : 0;
    return value;
}

/* Moves the newest call of `t` into a translator for its function, and gives the object, if any. */
static pk_php_value enter(pk_translator *t, pk_translator *callee, pk_expansion *expansion)
{
    const pk_virtual_call call = *pk_newest_call(t);
    const pk_call_cache *call_cache = call.known;
    const zend_op_array *code = pk_callee_of(call_cache);
    *callee = (pk_translator){.ir = t->ir,
                              .round = t->round,
                              .caller = t,
                              .depth = t->depth + 1,
                              .frame = PK_ADDRESS(t, PACKED_G(workspace)->inlined_frames[t->depth]),
                              .function = call.function,
                              .binding = pk_load_from_call_cache(t, &call, offsetof(pk_call_cache, binding)),
                              .exit_values = t->exit_values,
                              .opcodes = pk_opcodes_of(t, &call),
                              .cache = pk_run_time_cache_of(t, &call)};
    pk_start_translator(callee, call_cache->binding, expansion);
    pk_add_worth(t, PK_WORTH_OF_A_FRAME);
    callee->state.opcodes = t->state.opcodes;
    callee->pc = callee->routine->body_pc;
    for (uint32_t i = 0; i < (uint32_t)code->last_var; i++) {
        pk_set_slot(callee, EX_NUM_TO_VAR(i), lend_to_callee(pk_initial_value(t, i)));
    }
    /* The callee may change anything on the heap, and could not recall the caller's loans. */
    pk_php_value object = pk_argument(t, 0) ? *pk_argument(t, 0) : PK_UNUSABLE;
    object = object.form == PK_OBJECT && object.lender == PK_HEAP_LENDER ? pk_own(t, object) : object;
    pk_drop_call(t);
    pk_recall_loans(t, PK_HEAP_LENDER, PK_COUNTED_TYPES);
    callee->receiver = call.is_closure            ? pk_receiver_in_closure(t, &call)
                       : object.form == PK_OBJECT ? object.payload
                                                  : call.called_class;
    /* A method shares its binding with the closures that are made from it, so it may have their image. */
    callee->has_this =
        call.is_closure ? pk_tag_of_bound_object(t, &call) : pk_number(t, object.form == PK_OBJECT);
    callee->receiver_lender =
        pk_owns(&object) ? PK_OUTER_LENDER + PK_HEAP_LENDER : lend_to_callee(object).lender;
    callee->callers = pk_snapshot_for_call(t, &call, object.form == PK_OBJECT ? &object : NULL);
    return object;
}

static void leave(pk_translator *t, const pk_translator *callee, const pk_php_value *object, bool is_closure)
{
    pk_php_value result = *pk_find_slot(callee, pk_returned_slot(callee));
    result.lender -= result.lender >= PK_OUTER_LENDER ? PK_OUTER_LENDER : 0;
    /* The literals of a closure may go with it. */
    if (is_closure && result.lender == PK_LASTING_LENDER) {
        result.lender = PK_HEAP_LENDER;
    }
    t->state.opcodes = callee->state.opcodes;
    t->last_exit = 0;
    if (!pk_owns(object)) {
        pk_set_result(t, result);
        return;
    }
    /* Preparing drops the slots that are dead before this opcode, so the result is set after it. */
    result = pk_own(t, result);
    pk_prepare_release(t, PK_HEAP_LENDER, MAY_BE_OBJECT);
    pk_set_result(t, result);
    if (pk_result_is_used(t) && t->seen->releases_in_place) {
        pk_store_slot(t, t->op->result.var);
    }
    pk_release(t, object, true);
}

bool pk_inline(pk_translator *t)
{
    const pk_call_cache *call_cache = pk_newest_call(t)->known;
    pk_expansion *expansion = find_expansion(t, call_cache);
    if (!expansion || !pk_check_arguments(t)) {
        return false;
    }
    pk_translator callee;
    bool is_closure = pk_newest_call(t)->is_closure;
    pk_php_value object = enter(t, &callee, expansion);
    call_cache->binding->has_run_machine_code = true;
    pk_translate_from(&callee, callee.routine->body_pc);
    if (pk_join_returns(&callee)) {
        leave(t, &callee, &object, is_closure);
    } else {
        t->next_pc = PK_NO_PC;
    }
    return true;
}
