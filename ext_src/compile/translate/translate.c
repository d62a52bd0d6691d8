/* Walks the blocks that have run, and hands each opcode to its translation. */
#include "compile/translate/translate.h"

#include "compile/translate/joins.h"
#include "compile/translate/opcodes.h"
#include "engine/globals.h"

#define MAX_ROUNDS 32
/* No opcode adds as many. */
#define SPARE_TEMPORARIES 8

typedef bool (*translation)(pk_translator *t);

static bool translate_nothing(pk_translator *t)
{
    return true;
}

static const translation translations[256] = {
    [ZEND_NOP] = translate_nothing,
    [ZEND_ADD] = pk_translate_binary,
    [ZEND_SUB] = pk_translate_binary,
    [ZEND_MUL] = pk_translate_binary,
    [ZEND_DIV] = pk_translate_binary,
    [ZEND_MOD] = pk_translate_binary,
    [ZEND_POW] = pk_translate_binary,
    [ZEND_SL] = pk_translate_binary,
    [ZEND_SR] = pk_translate_binary,
    [ZEND_BW_OR] = pk_translate_binary,
    [ZEND_BW_AND] = pk_translate_binary,
    [ZEND_BW_XOR] = pk_translate_binary,

    [ZEND_BW_NOT] = pk_translate_bitwise_not,
    [ZEND_CAST] = pk_translate_cast,
    [ZEND_CONCAT] = pk_translate_concatenation,
    [ZEND_FAST_CONCAT] = pk_translate_concatenation,
    [ZEND_ROPE_INIT] = pk_translate_rope,
    [ZEND_ROPE_ADD] = pk_translate_rope,
    [ZEND_ROPE_END] = pk_translate_rope,

    [ZEND_IS_IDENTICAL] = pk_translate_comparison,
    [ZEND_IS_NOT_IDENTICAL] = pk_translate_comparison,
    [ZEND_IS_EQUAL] = pk_translate_comparison,
    [ZEND_IS_NOT_EQUAL] = pk_translate_comparison,
    [ZEND_IS_SMALLER] = pk_translate_comparison,
    [ZEND_IS_SMALLER_OR_EQUAL] = pk_translate_comparison,
    [ZEND_SPACESHIP] = pk_translate_order,
    [ZEND_CASE] = pk_translate_comparison,
    [ZEND_CASE_STRICT] = pk_translate_comparison,
    [ZEND_BOOL] = pk_translate_truth,
    [ZEND_BOOL_NOT] = pk_translate_truth,
    [ZEND_BOOL_XOR] = pk_translate_truth,
    [ZEND_TYPE_CHECK] = pk_translate_type_check,
    [ZEND_ISSET_ISEMPTY_CV] = pk_translate_type_check,
    [ZEND_INSTANCEOF] = pk_translate_instance_test,

    [ZEND_JMP] = pk_translate_jump,
    [ZEND_JMPZ] = pk_translate_branch,
    [ZEND_JMPNZ] = pk_translate_branch,
    [ZEND_JMPZ_EX] = pk_translate_branch,
    [ZEND_JMPNZ_EX] = pk_translate_branch,
    [ZEND_COALESCE] = pk_translate_coalesce,
    [ZEND_JMP_SET] = pk_translate_coalesce,
    [ZEND_JMP_NULL] = pk_translate_null_jump,
    [ZEND_SWITCH_LONG] = pk_translate_switch,
    [ZEND_SWITCH_STRING] = pk_translate_switch,
    [ZEND_MATCH] = pk_translate_switch,
    [ZEND_FAST_CALL] = pk_translate_finally_call,
    [ZEND_FAST_RET] = pk_translate_finally_return,
    [ZEND_RETURN] = pk_translate_return,
    [ZEND_YIELD] = pk_translate_suspension,
    [ZEND_YIELD_FROM] = pk_translate_suspension,
    [ZEND_GENERATOR_RETURN] = pk_translate_suspension,
    [ZEND_VERIFY_RETURN_TYPE] = pk_translate_return_check,
    [ZEND_FE_RESET_R] = pk_translate_loop_start,
    [ZEND_FE_FETCH_R] = pk_translate_loop_fetch,
    [ZEND_FE_FREE] = pk_translate_loop_end,

    [ZEND_QM_ASSIGN] = pk_translate_copy,
    [ZEND_COPY_TMP] = pk_translate_duplicate,
    [ZEND_FREE] = pk_translate_free,
    [ZEND_FETCH_CONSTANT] = pk_translate_constant,
    [ZEND_FETCH_CLASS_CONSTANT] = pk_translate_constant,
    [ZEND_DEFINED] = pk_translate_constant_test,
    [ZEND_GET_CLASS] = pk_translate_class_name,
    [ZEND_GET_CALLED_CLASS] = pk_translate_class_name,
    [ZEND_FETCH_CLASS_NAME] = pk_translate_class_name,
    [ZEND_FETCH_R] = pk_translate_named_variable,
    [ZEND_ISSET_ISEMPTY_VAR] = pk_translate_named_variable,
    [ZEND_FETCH_THIS] = pk_translate_this,
    [ZEND_FETCH_STATIC_PROP_R] = pk_translate_static_read,
    [ZEND_FETCH_STATIC_PROP_IS] = pk_translate_static_read,
    [ZEND_FETCH_STATIC_PROP_FUNC_ARG] = pk_translate_static_read,
    [ZEND_ISSET_ISEMPTY_STATIC_PROP] = pk_translate_static_read,
    [ZEND_FUNC_NUM_ARGS] = pk_translate_argument_count,
    [ZEND_BIND_STATIC] = pk_translate_static_binding,
    [PK_OPCODE_BIND_INIT_STATIC_OR_JMP] = pk_translate_static_binding,
    [ZEND_BEGIN_SILENCE] = pk_translate_silence_start,
    [ZEND_END_SILENCE] = pk_translate_silence_end,
    [ZEND_FETCH_DIM_R] = pk_translate_element_read,
    [ZEND_FETCH_DIM_IS] = pk_translate_element_read,
    [ZEND_FETCH_DIM_FUNC_ARG] = pk_translate_element_read,
    [ZEND_FETCH_LIST_R] = pk_translate_element_read,
    [ZEND_ISSET_ISEMPTY_DIM_OBJ] = pk_translate_element_test,
    [ZEND_ARRAY_KEY_EXISTS] = pk_translate_key_test,
    [ZEND_IN_ARRAY] = pk_translate_member_test,
    [ZEND_ISSET_ISEMPTY_PROP_OBJ] = pk_translate_property_test,
    [ZEND_FETCH_OBJ_R] = pk_translate_property_read,
    [ZEND_FETCH_OBJ_IS] = pk_translate_property_read,
    [ZEND_FETCH_OBJ_FUNC_ARG] = pk_translate_property_read,
    [ZEND_STRLEN] = pk_translate_length,
    [ZEND_COUNT] = pk_translate_length,
    [ZEND_INIT_ARRAY] = pk_translate_array_literal,
    [ZEND_ADD_ARRAY_ELEMENT] = pk_translate_array_literal,

    [ZEND_ASSIGN] = pk_translate_assignment,
    [ZEND_ASSIGN_DIM] = pk_translate_assignment,
    [ZEND_ASSIGN_OBJ] = pk_translate_assignment,
    [ZEND_ASSIGN_STATIC_PROP] = pk_translate_assignment,
    [ZEND_ASSIGN_STATIC_PROP_OP] = pk_translate_update,
    [ZEND_ASSIGN_OP] = pk_translate_update,
    [ZEND_ASSIGN_DIM_OP] = pk_translate_update,
    [ZEND_ASSIGN_OBJ_OP] = pk_translate_update,
    [ZEND_PRE_INC] = pk_translate_step,
    [ZEND_PRE_DEC] = pk_translate_step,
    [ZEND_POST_INC] = pk_translate_step,
    [ZEND_POST_DEC] = pk_translate_step,
    [ZEND_PRE_INC_OBJ] = pk_translate_step,
    [ZEND_PRE_DEC_OBJ] = pk_translate_step,
    [ZEND_POST_INC_OBJ] = pk_translate_step,
    [ZEND_POST_DEC_OBJ] = pk_translate_step,
    [ZEND_PRE_INC_STATIC_PROP] = pk_translate_step,
    [ZEND_PRE_DEC_STATIC_PROP] = pk_translate_step,
    [ZEND_POST_INC_STATIC_PROP] = pk_translate_step,
    [ZEND_POST_DEC_STATIC_PROP] = pk_translate_step,
    [ZEND_UNSET_CV] = pk_translate_unset,
    [ZEND_UNSET_DIM] = pk_translate_element_unset,
    [ZEND_FETCH_OBJ_UNSET] = pk_translate_write_fetch,
    [ZEND_FETCH_STATIC_PROP_UNSET] = pk_translate_write_fetch,
    [ZEND_FETCH_DIM_W] = pk_translate_write_fetch,
    [ZEND_FETCH_DIM_RW] = pk_translate_write_fetch,
    [ZEND_FETCH_OBJ_W] = pk_translate_write_fetch,
    [ZEND_FETCH_OBJ_RW] = pk_translate_write_fetch,
    [ZEND_FETCH_STATIC_PROP_W] = pk_translate_write_fetch,
    [ZEND_FETCH_STATIC_PROP_RW] = pk_translate_write_fetch,

    [ZEND_INIT_FCALL] = pk_translate_function_start,
    [ZEND_INIT_FCALL_BY_NAME] = pk_translate_function_start,
    [ZEND_INIT_NS_FCALL_BY_NAME] = pk_translate_function_start,
    [ZEND_INIT_METHOD_CALL] = pk_translate_method_start,
    [ZEND_INIT_STATIC_METHOD_CALL] = pk_translate_static_start,
    [ZEND_INIT_DYNAMIC_CALL] = pk_translate_dispatch,
    [ZEND_NEW] = pk_translate_new,
    [ZEND_SEND_REF] = pk_translate_send,
    [ZEND_SEND_VAL] = pk_translate_send,
    [ZEND_SEND_VAL_EX] = pk_translate_send,
    [ZEND_SEND_VAR] = pk_translate_send,
    [ZEND_SEND_VAR_EX] = pk_translate_send,
    [ZEND_SEND_VAR_NO_REF_EX] = pk_translate_send,
    [ZEND_SEND_FUNC_ARG] = pk_translate_send,
    [ZEND_SEND_UNPACK] = pk_translate_spread,
    [ZEND_CHECK_FUNC_ARG] = pk_translate_argument_check,
    [ZEND_DO_ICALL] = pk_translate_call,
    [ZEND_DO_UCALL] = pk_translate_call,
    [ZEND_DO_FCALL] = pk_translate_call,
    [ZEND_DO_FCALL_BY_NAME] = pk_translate_call,
    [PK_OPCODE_JMP_FRAMELESS] = pk_translate_frameless_jump,
    [PK_OPCODE_FRAMELESS_CALL_0 + 1] = pk_translate_frameless_call,
    [PK_OPCODE_FRAMELESS_CALL_0 + 2] = pk_translate_frameless_call,
    [PK_OPCODE_FRAMELESS_CALL_0 + 3] = pk_translate_frameless_call,
};

bool pk_can_translate(uint8_t opcode)
{
    return translations[opcode] != NULL;
}

static void translate_or_fall_back(pk_translator *t)
{
    translation translate = translations[t->op->opcode];
    /* Its operand may be the result of a comparison that the engine has run, and then exists nowhere else. */
    bool is_generic =
        t->seen->is_generic && !(translate == pk_translate_branch && pk_is_smart_branch(t->op - 1));
    pk_weigh_opcode(t);
    t->state.opcodes++;
    if (!translate || is_generic || !translate(t)) {
        pk_fall_back(t,
                     t->seen->saw & PK_SAW_HOOK ? PK_BECAUSE_HOOK
                     : !translate               ? PK_BECAUSE_OPCODE
                     : is_generic               ? PK_BECAUSE_UNSTABLE
                                                : PK_BECAUSE_OPERANDS,
                     translate == pk_translate_call ? PK_HELPER_CALL : PK_HELPER_STEP);
    }
}

static void translate_op(pk_translator *t, uint32_t pc)
{
    t->pc = t->exit_site = pc;
    t->op = &t->code->opcodes[pc];
    t->seen = &t->routine->profile[pc];
    t->next_pc = pk_successors_of(t->code, pc).next;
    pk_resume_at(t, pc);
    if (t->state.count > (uint32_t)t->code->last_var + PK_MAX_TEMPORARIES - SPARE_TEMPORARIES) {
        pk_settle_frame(t);
        while (t->state.count > (uint32_t)t->code->last_var) {
            pk_recall_loans(t, t->state.slots[t->state.count - 1].slot, PK_COUNTED_TYPES);
            pk_forget_slot(t, t->state.slots[t->state.count - 1].slot);
        }
    }
    if (!t->caller) {
        t->routine->profile[pc].last_reason = PK_BECAUSE_RETURN;
    }
    if (!pk_leave_if_rare(t, false)) {
        pk_translate_for_each_kind(t, translate_or_fall_back);
    }
}

/* Goes on after the opcode at hand, to the end of the block or at most through the opcode at `last_pc`. */
static void translate_through(pk_translator *t, uint32_t last_pc)
{
    while (t->next_pc != PK_NO_PC) {
        /* An opcode that has always thrown leaves the rest of its block without a profile. */
        bool has_run = pk_is_translated(t, t->next_pc) || pk_is_smart_branch(t->op);
        if (t->routine->facts[t->next_pc].starts_block || !has_run || t->next_pc > last_pc) {
            pk_go_to(t, t->next_pc);
        } else {
            translate_op(t, t->next_pc);
        }
    }
}

static void translate_block(pk_translator *t, uint32_t pc)
{
    pk_begin_block(t, pc);
    translate_op(t, pc);
    translate_through(t, t->code->last);
}

void pk_translate_rest_of_call(pk_translator *t)
{
    translate_through(t, pk_end_of_call(t->code, t->routine->facts, t->pc));
}

void pk_start_expansion(pk_translator *t, pk_expansion *expansion)
{
    if (!expansion->joins) {
        expansion->joins = pk_ir_allocate(t->ir, t->code->last + 1, sizeof(pk_join *));
        expansion->inlined = pk_ir_allocate(t->ir, t->routine->call_count + 1, sizeof(pk_expansion *));
    }
    for (; expansion; expansion = expansion->next_lap) {
        for (uint32_t pc = 0; pc <= t->code->last; pc++) {
            if (expansion->joins[pc]) {
                expansion->joins[pc]->edges = NULL;
            }
        }
    }
}

void pk_start_translator(pk_translator *t, const pk_binding *binding, pk_expansion *expansion)
{
    const zend_op_array *code = binding->routine->image;
    t->known_binding = binding;
    t->routine = binding->routine;
    t->code = code;
    t->liveness = pk_liveness_of(binding->routine);
    if (!t->liveness.sets) {
        pk_ir_fail(t->ir, PK_CACHE_IS_FULL);
    }
    t->expansion = expansion;
    t->round->result.has_try |= code->last_try_catch > 0;
    pk_start_expansion(t, expansion);
    t->state = (pk_frame_state){
        .slots = pk_ir_allocate(t->ir, code->last_var + PK_MAX_TEMPORARIES, sizeof(pk_slot_state)),
        .count = code->last_var};
    for (uint32_t i = 0; i < t->state.count; i++) {
        t->state.slots[i].slot = EX_NUM_TO_VAR(i);
    }
}

void pk_translate_from(pk_translator *t, uint32_t pc)
{
    uint32_t *by_rank = pk_ir_allocate(t->ir, t->code->last + 1, sizeof(uint32_t));
    for (uint32_t i = 0; i < t->code->last; i++) {
        by_rank[t->routine->facts[i].rank] = i;
    }
    pk_drop_dead_slots(t, pc);
    pk_add_edge(t, pc);
    for (pk_expansion *lap = t->expansion; lap; lap = lap->next_lap) {
        t->expansion = lap;
        for (uint32_t rank = 1; rank <= t->code->last; rank++) {
            uint32_t start = by_rank[rank];
            if (t->routine->facts[start].rank == rank && lap->joins[start] && lap->joins[start]->edges) {
                translate_block(t, start);
            }
        }
    }
}

void pk_require_frame(pk_translator *t)
{
    for (const pk_translator *inlined = t; inlined->caller; inlined = inlined->caller) {
        inlined->expansion->is_refused = true;
        t->round->must_repeat = true;
    }
}

static pk_ref parameter(pk_translator *t, int64_t number)
{
    pk_ref ref = pk_emit(t, PK_IR_PARAMETER, 0, 0);
    pk_ir_at(t->ir, ref)->immediate = number;
    return ref;
}

static void recognise_open_loops(pk_translator *t, uint32_t pc)
{
    for (uint32_t i = 0; i < (uint32_t)t->code->last_live_range; i++) {
        const zend_live_range *range = &t->code->live_range[i];
        if ((range->var & ZEND_LIVE_MASK) == ZEND_LIVE_LOOP && range->start <= pc && pc < range->end) {
            pk_recognise_loop(t, range->start, PK_BECAUSE_ENTRY);
        }
    }
}

static bool is_set_before_body(const pk_translator *t, uint32_t slot)
{
    const zend_op_array *code = t->code;
    bool is_set = EX_VAR_TO_NUM(slot) < code->num_args + ((code->fn_flags & ZEND_ACC_VARIADIC) != 0);
    for (const zend_op *op = code->opcodes; op != code->opcodes + t->routine->prologue_pc; op++) {
        is_set |= op->opcode == ZEND_BIND_STATIC && op->op1.var == slot;
    }
    return is_set;
}

static void load_parameters(pk_translator *t)
{
    t->frame = parameter(t, 0);
    t->exit_values = parameter(t, 1);
    t->binding = parameter(t, 2);
    t->round->nesting = parameter(t, 3);
    t->function =
        pk_load_field(t, t->frame, pk_proven(PK_FIELD(zend_execute_data, func, PK_IR_IMMUTABLE, 0)));
    t->opcodes =
        pk_load_field(t, t->function, pk_proven(PK_FIELD(zend_op_array, opcodes, PK_IR_IMMUTABLE, 0)));
    t->cache = pk_load_field(t, t->frame,
                             pk_proven(PK_FIELD(zend_execute_data, run_time_cache, PK_IR_IMMUTABLE, 0)));
    t->receiver = pk_load_field(t, t->frame,
                                pk_proven(PK_FIELD(zend_execute_data, This.value.ptr, PK_IR_IMMUTABLE, 0)));
    t->receiver_lender = PK_LASTING_LENDER;
    if (t->code->fn_flags & ZEND_ACC_CLOSURE) {
        t->has_this =
            pk_emit_with(t, PK_IR_AND, pk_load_field(t, t->frame, PK_FRAME_FLAGS), ZEND_CALL_HAS_THIS);
    }
}

static void take_over_variables(pk_translator *t, const pk_entry *entry)
{
    t->pc = t->exit_site = entry->pc;
    pk_resume_at(t, entry->pc);
    for (uint32_t i = 0; i < t->state.count; i++) {
        bool is_undefined = entry == &t->routine->start && !t->routine->has_dynamic_variables &&
                            !is_set_before_body(t, EX_NUM_TO_VAR(i));
        t->state.slots[i].value = pk_stored_value(is_undefined ? MAY_BE_UNDEF : PK_ANY_TYPE | MAY_BE_REF);
    }
    for (uint32_t i = 0; i < t->state.count; i++) {
        /* Of a dead variable, all that matters is whether it needs a release. */
        bool is_plain =
            !pk_is_live(&t->liveness, entry->pc, EX_NUM_TO_VAR(i)) && !(entry->types[i] & PK_COUNTED_TYPES);
        pk_narrow_slot(t, EX_NUM_TO_VAR(i), is_plain ? PK_ANY_TYPE & ~PK_COUNTED_TYPES : entry->types[i],
                       PK_BECAUSE_ENTRY);
    }
    recognise_open_loops(t, entry->pc);
}

pk_translation pk_translate(pk_ir *ir, const pk_binding *binding, const pk_entry *entry)
{
    pk_expansion expansion = {0};
    PACKED_G(translation_number)++;
    for (int count = 0; count < MAX_ROUNDS; count++) {
        pk_round round = {.counts_opcodes = entry->counts_opcodes};
        pk_translator t = {.ir = ir, .round = &round};
        pk_ir_reset(ir);
        pk_start_translator(&t, binding, &expansion);
        load_parameters(&t);
        round.clean_exit = pk_new_exit(&t, (pk_side_exit){.reason = PK_BECAUSE_RETURN}, NULL, 0);
        take_over_variables(&t, entry);
        pk_translate_from(&t, entry->pc);
        if (!round.must_repeat) {
            return round.result;
        }
    }
    pk_ir_fail(ir, "its loops are nested too deeply");
}
