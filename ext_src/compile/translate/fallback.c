/* Handing one opcode to the engine, from within machine code. */
#include "compile/translate/joins.h"
#include "compile/state/gain.h"
#include "compile/translate/opcodes.h"

/* Whether the opcode may end the frame or jump anywhere, so that machine code cannot go on after it. */
static bool needs_driver(const pk_translator *t)
{
    uint8_t opcode = t->op->opcode;
    pk_successors all = pk_successors_of(t->code, t->pc);
    return (all.next == PK_NO_PC && all.target == PK_NO_PC) || opcode == ZEND_FAST_CALL ||
           opcode == ZEND_DISCARD_EXCEPTION || opcode == ZEND_CATCH || pk_suspends(opcode);
}

static bool only_reads_first_operand(uint8_t opcode)
{
    switch (opcode) {
        case ZEND_CAST:
        case ZEND_COUNT:
        case ZEND_ECHO:
        case ZEND_FAST_CONCAT:
        case ZEND_FETCH_DIM_IS:
        case ZEND_FETCH_DIM_R:
        case ZEND_FETCH_OBJ_IS:
        case ZEND_FETCH_OBJ_R:
        case ZEND_FE_RESET_R:
        case ZEND_INIT_METHOD_CALL:
        case ZEND_INSTANCEOF:
        case ZEND_ISSET_ISEMPTY_DIM_OBJ:
        case ZEND_ISSET_ISEMPTY_PROP_OBJ:
        case ZEND_SEND_VAR:
        case ZEND_STRLEN:
            return true;
        default:
            return opcode >= ZEND_ADD && opcode <= ZEND_IS_SMALLER_OR_EQUAL;
    }
}

static bool may_change(const zend_op *op, pk_operand which)
{
    uint8_t opcode = op->opcode;
    if (which == PK_RESULT || pk_operand_type(op, which) != IS_CV) {
        return true;
    }
    return which == PK_OP1 ? !only_reads_first_operand(opcode)
                           : opcode == ZEND_FE_FETCH_R || opcode == ZEND_FE_FETCH_RW ||
                                 opcode == ZEND_ASSIGN_REF || opcode == ZEND_BIND_LEXICAL ||
                                 opcode == ZEND_ASSIGN_OBJ_REF || opcode == ZEND_ASSIGN_STATIC_PROP_REF;
}

static void hand_over_operands(pk_translator *t, const zend_op *op)
{
    for (pk_operand which = PK_OP1; which <= PK_RESULT; which++) {
        uint32_t slot = pk_operand_slot(op, which);
        if (!pk_is_slot(pk_operand_type(op, which))) {
            continue;
        }
        pk_store_slot(t, slot);
        pk_php_value *value = pk_find_slot(t, slot);
        if (value && value->form == PK_STRING) {
            value->room = pk_number(t, 0);
        }
        if (may_change(op, which)) {
            pk_recall_loans(t, slot, PK_COUNTED_TYPES);
        }
    }
}

static void forget_operands(pk_translator *t, const zend_op *op)
{
    for (pk_operand which = PK_OP1; which <= PK_RESULT; which++) {
        if (pk_is_slot(pk_operand_type(op, which)) && may_change(op, which)) {
            pk_forget_slot(t, pk_operand_slot(op, which));
        }
    }
}

void pk_hand_over(pk_translator *t, const zend_op *last)
{
    pk_settle_frame(t);
    for (const zend_op *op = t->op; op <= last; op++) {
        hand_over_operands(t, op);
    }
}

void pk_take_back(pk_translator *t, const zend_op *last)
{
    for (const zend_op *op = t->op; op <= last; op++) {
        forget_operands(t, op);
    }
    for (int i = 0; t->routine->has_dynamic_variables && i < t->code->last_var; i++) {
        pk_forget_slot(t, EX_NUM_TO_VAR(i));
    }
    pk_resume_at(t, PK_NO_PC);
}

/*
 * The engine has run the comparison and the jump after it as one. This recovers the condition from where it
 * ended up, so that the jump can be translated as usual.
 */
static void follow_smart_branch(pk_translator *t, pk_ref next)
{
    pk_ref jumped = pk_emit_with(t, PK_IR_EQUAL, next, pk_successors_of(t->code, t->pc + 1).target);
    pk_guard(t, pk_emit(t, PK_IR_OR, jumped, pk_emit_with(t, PK_IR_EQUAL, next, t->pc + 2)),
             PK_BECAUSE_EXCEPTION);
    pk_set_slot(t, t->op->result.var,
                pk_bool_value(t->op[1].opcode == ZEND_JMPZ ? pk_not(t, jumped) : jumped));
}

static void follow_successors(pk_translator *t, pk_ref next)
{
    uint32_t successor;
    for (uint32_t way = 0; pk_successor_at(t->code, t->pc, way, &successor); way++) {
        if (way != 1 && successor != PK_NO_PC && (t->routine->profile[successor].saw & PK_SAW_RUN)) {
            pk_go_to_if(t, pk_emit_with(t, PK_IR_EQUAL, next, successor), successor);
        }
    }
    pk_reason reason =
        pk_successors_of(t->code, t->pc).target == PK_NO_PC ? PK_BECAUSE_EXCEPTION : PK_BECAUSE_NEW_PATH;
    if (t->next_pc == PK_NO_PC) {
        pk_leave(t, reason);
    } else {
        pk_guard(t, pk_emit_with(t, PK_IR_EQUAL, next, t->next_pc), reason);
    }
}

/* Code may have read or replaced each variable through one, so what machine code knows of them no longer
 * holds. */
static void require_no_symbol_table(pk_translator *t)
{
    pk_ref flags = pk_load_field(t, t->frame, PK_FRAME_FLAGS);
    if (!t->routine->has_dynamic_variables) {
        pk_guard(t, pk_not(t, pk_emit_with(t, PK_IR_AND, flags, ZEND_CALL_HAS_SYMBOL_TABLE)),
                 PK_BECAUSE_SYMBOL_TABLE);
    }
}

void pk_fall_back(pk_translator *t, pk_reason reason, pk_helper helper)
{
    if (pk_leave_if_rare(t, true)) {
        return;
    }
    if (t->caller) {
        pk_require_frame(t);
        pk_leave(t, reason);
        return;
    }
    t->routine->profile[t->pc].last_reason = reason;
    pk_weigh_fallback(t);
    /* An opcode in machine code takes about a nanosecond. */
    t->state.opcodes += PK_COST_OF_FALLING_BACK;
    if (needs_driver(t)) {
        pk_leave(t, t->op->opcode == ZEND_RETURN ? PK_BECAUSE_INTERRUPT : PK_BECAUSE_OPCODE);
        return;
    }
    /* The engine runs consecutive BIND_GLOBALs in one step. */
    const zend_op *last = t->op;
    for (; last->opcode == ZEND_BIND_GLOBAL && last[1].opcode == ZEND_BIND_GLOBAL; last++) {
        t->next_pc++;
    }
    pk_hand_over(t, last);
    /* Any step can give the frame a symbol table, as PHP's default autoloader does by including a file. */
    pk_store_variables(t);
    pk_ref next = PK_CALL(t, helper, t->frame, t->binding, pk_number(t, t->pc));
    pk_take_back(t, last);
    require_no_symbol_table(t);
    if (pk_is_smart_branch(t->op)) {
        follow_smart_branch(t, next);
    } else {
        follow_successors(t, next);
    }
    if (t->op->opcode == ZEND_FE_RESET_R) {
        pk_resume_at(t, t->next_pc);
        t->exit_site = t->next_pc;
        pk_recognise_loop(t, t->next_pc, PK_BECAUSE_TYPE);
    }
}
