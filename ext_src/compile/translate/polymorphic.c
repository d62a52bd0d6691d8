/* An opcode that has met several kinds of view gets code for each. */
#include "compile/translate/joins.h"
#include "compile/translate/opcodes.h"

/* The object whose kind decides, or no value. */
static pk_ref find_view(pk_translator *t)
{
    if (t->op->opcode == ZEND_FE_FETCH_R) {
        const pk_php_value *loop = pk_find_slot(t, t->op->op1.var);
        return loop && loop->form == PK_VIEW_LOOP ? pk_load_field(t, loop->payload, PK_ITERATOR_SUBJECT) : 0;
    }
    const pk_php_value *view = NULL;
    pk_php_value operand = PK_UNUSABLE;
    if (t->op->opcode == ZEND_DO_ICALL || t->op->opcode == ZEND_DO_FCALL_BY_NAME) {
        view = t->state.call_count > 0 ? pk_find_slot(t, pk_argument_slot(t->state.call_count - 1, 1)) : NULL;
    } else if (t->op->op1_type == IS_CV || (pk_is_slot(t->op->op1_type) && pk_find_slot(t, t->op->op1.var))) {
        operand = pk_read(t, PK_OP1);
        view = &operand;
    }
    return view && view->form == PK_OBJECT ? view->payload : 0;
}

static void translate_to_join(pk_translator *t, void (*translate)(pk_translator *t))
{
    translate(t);
    if (t->next_pc != PK_NO_PC) {
        pk_go_to(t, t->next_pc);
    }
}

void pk_translate_for_each_kind(pk_translator *t, void (*translate)(pk_translator *t))
{
    const pk_observation *seen = t->seen;
    bool is_polymorphic =
        seen->other_case_count > 0 && !(seen->saw & PK_SAW_OTHER_SUBJECT) && !seen->is_generic;
    pk_ref view = is_polymorphic ? find_view(t) : 0;
    if (view == 0) {
        translate(t);
        return;
    }
    pk_ref class_entry = pk_load_field(t, view, PK_OBJECT_CLASS);
    pk_ref is_view = pk_emit(t, PK_IR_EQUAL, class_entry, PK_ADDRESS(t, seen->subject.built_in));
    for (size_t i = 0; i < seen->other_case_count; i++) {
        is_view = pk_emit(t, PK_IR_OR, is_view,
                          pk_emit(t, PK_IR_EQUAL, class_entry, PK_ADDRESS(t, seen->other_cases[i].built_in)));
    }
    pk_ref type = pk_load_field(t, pk_guarded(t, is_view, PK_BECAUSE_CLASS, view), PK_VIEW_TYPE);
    for (size_t i = 0; i < seen->other_case_count; i++) {
        pk_observation one = *seen;
        one.subject = seen->other_cases[i];
        pk_ref matches =
            pk_emit(t, PK_IR_AND, pk_emit(t, PK_IR_EQUAL, class_entry, PK_ADDRESS(t, one.subject.built_in)),
                    pk_emit(t, PK_IR_EQUAL, type, PK_ADDRESS(t, one.subject.element)));
        pk_label taken = pk_ir_new_block(t->ir, false);
        pk_label other = pk_ir_new_block(t->ir, false);
        pk_ir_branch(t->ir, matches, taken, other);
        pk_translator before = pk_save_translator(t);
        t->ir->current = taken;
        t->seen = &one;
        translate_to_join(t, translate);
        pk_restore_translator(t, &before);
        t->ir->current = other;
    }
    translate_to_join(t, translate);
}
