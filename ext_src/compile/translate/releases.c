#include "compile/translate/releases.h"

void pk_give_back(pk_translator *t, const pk_php_value *value)
{
    pk_detour counted = pk_begin_if(t, pk_is_counted(t, value), false);
    pk_change_count(t, value->payload, -1);
    pk_end_if(t, &counted);
}

static void recall_for_release(pk_translator *t, uint32_t lender, pk_type_set types)
{
    if (types & PK_COUNTED_TYPES) {
        pk_recall_loans(t, lender, types & PK_DESTRUCTIBLE_TYPES ? PK_COUNTED_TYPES : MAY_BE_STRING);
    }
}

void pk_prepare_release(pk_translator *t, uint32_t lender, pk_type_set types)
{
    if ((types & PK_DESTRUCTIBLE_TYPES) && t->seen->releases_in_place) {
        pk_settle_frame(t);
    }
    recall_for_release(t, lender, types);
}

static pk_ref may_be_in_cycle(pk_translator *t, pk_ref counted)
{
    pk_ref flags = pk_load_field(t, counted, PK_COLLECTOR_FLAGS);
    return pk_not(t, pk_emit_with(t, PK_IR_AND, flags, (int32_t)(GC_INFO_MASK | GC_NOT_COLLECTABLE)));
}

/* The collector looks at the value behind a reference, whatever the reference's own flags say. */
static pk_ref needs_collector(pk_translator *t, const pk_php_value *value)
{
    return pk_emit(t, PK_IR_OR, may_be_in_cycle(t, value->payload), pk_has_type(t, value, MAY_BE_REF));
}

/* Tries to finish a release without PHP code. Goes on in the block for failure, and returns the other. */
static pk_label try_quietly(pk_translator *t, pk_ref counted)
{
    pk_label leaving = pk_ir_new_block(t->ir, true);
    pk_label staying = pk_ir_new_block(t->ir, true);
    pk_ir_branch(t->ir, PK_CALL(t, PK_HELPER_RELEASE_QUIETLY, counted), staying, leaving);
    t->ir->current = leaving;
    return staying;
}

static void finish_after_opcode(pk_translator *t, pk_ref counted)
{
    if (t->seen->releases_in_place) {
        pk_resume_at(t, t->next_pc);
        t->guards_outcome = true;
        pk_guard(t, PK_CALL(t, PK_HELPER_FINISH_RELEASE, counted, t->frame, pk_number(t, t->pc)),
                 PK_BECAUSE_EXCEPTION);
        return;
    }
    pk_label staying = try_quietly(t, counted);
    pk_leave_releasing(t, counted);
    t->ir->current = staying;
}

static void finish_or_undo(pk_translator *t, pk_ref counted, int64_t undoing)
{
    pk_label staying = try_quietly(t, counted);
    pk_change_count(t, counted, undoing);
    pk_emit(t, PK_IR_LEAVE, pk_exit_for(t, PK_BECAUSE_RELEASE), 0);
    t->ir->current = staying;
}

static void release(pk_translator *t, const pk_php_value *value, bool checks_cycles, bool is_for_return)
{
    pk_ref counted = value->payload;
    pk_detour has_count = pk_begin_if(t, pk_is_counted(t, value), false);
    pk_ref needs_help = pk_not(t, pk_change_count(t, counted, -1));
    bool is_destructible = (value->types & PK_DESTRUCTIBLE_TYPES) != 0;
    if (is_destructible && checks_cycles) {
        needs_help = pk_emit(t, PK_IR_OR, needs_help, needs_collector(t, value));
    }
    pk_detour last = pk_begin_if(t, needs_help, is_destructible);
    if (!is_destructible) {
        PK_CALL(t, PK_HELPER_FREE_STRING, counted);
    } else if (is_for_return) {
        finish_or_undo(t, counted, 1);
    } else {
        finish_after_opcode(t, counted);
    }
    pk_end_if(t, &last);
    pk_end_if(t, &has_count);
}

void pk_release(pk_translator *t, const pk_php_value *value, bool checks_cycles)
{
    if (pk_owns(value)) {
        /* The opcode may have put a view in a slot since it prepared. */
        if ((value->types & PK_DESTRUCTIBLE_TYPES) && t->seen->releases_in_place) {
            pk_materialise_views(t);
        }
        release(t, value, checks_cycles, false);
    }
}

static void show_to_collector(pk_translator *t, const pk_php_value *value)
{
    pk_detour has_count = pk_begin_if(t, pk_is_counted(t, value), false);
    pk_detour suspect = pk_begin_if(t, may_be_in_cycle(t, value->payload), false);
    finish_or_undo(t, value->payload, 0);
    pk_end_if(t, &suspect);
    pk_end_if(t, &has_count);
}

void pk_release_variables(pk_translator *t, uint32_t kept)
{
    uint32_t end = EX_NUM_TO_VAR(t->code->last_var);
    for (uint32_t slot = EX_NUM_TO_VAR(0); slot < end; slot += sizeof(zval)) {
        pk_php_value *value = pk_find_slot(t, slot);
        *value = slot == kept || pk_keeps_alive(value) ? *value : PK_UNUSABLE;
    }
    t->last_exit = 0;
    for (uint32_t slot = EX_NUM_TO_VAR(0); slot < end; slot += sizeof(zval)) {
        if (slot != kept && pk_owns(pk_find_slot(t, slot))) {
            recall_for_release(t, slot, pk_find_slot(t, slot)->types);
        }
    }
    const pk_php_value *result = kept < end ? pk_find_slot(t, kept) : NULL;
    if (result && pk_owns(result) && (result->types & PK_DESTRUCTIBLE_TYPES)) {
        show_to_collector(t, result);
    }
    for (uint32_t slot = EX_NUM_TO_VAR(0); slot < end; slot += sizeof(zval)) {
        if (slot != kept && pk_owns(pk_find_slot(t, slot))) {
            pk_narrow_slot(t, slot, PK_ANY_TYPE | MAY_BE_REF | PK_SEEN_DIRECT, PK_BECAUSE_TYPE);
            release(t, pk_find_slot(t, slot), true, true);
            pk_set_slot(t, slot, pk_null_value());
            pk_store_slot(t, slot);
        }
    }
}
