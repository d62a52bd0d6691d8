/* Returns, from a real frame and from an inlined function. */
#include "compile/translate/calls/calls.h"

#include "zend_observer.h"

#include "compile/translate/joins.h"
#include "compile/translate/types.h"

/* With more variables to release, a return is left to the driver's loop. */
#define MAX_INLINE_RELEASES 4

#define UNUSUAL_FRAME (ZEND_CALL_HAS_SYMBOL_TABLE | ZEND_CALL_HAS_EXTRA_NAMED_PARAMS)

bool pk_translate_return_check(pk_translator *t)
{
    pk_php_value value = t->op->op1_type != IS_UNUSED ? pk_read_lazily(t, PK_OP1) : PK_UNUSABLE;
    /* Before it looks at the class, the engine takes a variable out of its reference. */
    bool is_shared = t->op->op1_type == IS_CV && pk_find_slot(t, t->op->op1.var)->form == PK_REFERENCE;
    if (value.form == PK_STALE || (is_shared && (value.types & MAY_BE_OBJECT))) {
        return false;
    }
    if (t->op->op1_type == IS_TMP_VAR && pk_becomes_float(t->code->arg_info[-1].type, &value)) {
        pk_set_slot(t, t->op->op1.var, pk_float_value(pk_as_float(t, &value)));
        return true;
    }
    if (!pk_require_declared_type(t, t->code, t->function, -1, &value)) {
        return false;
    }
    if (t->op->op1_type == IS_CONST) {
        pk_set_result(t, value);
    }
    return true;
}

/* The variable that is returned, or a slot beyond the variables. */
static uint32_t returned_slot(const pk_translator *t)
{
    return t->op->op1_type == IS_CV ? t->op->op1.var : UINT32_MAX;
}

/* A value behind a reference would not outlive the release of that reference. */
static bool can_release_variables(const pk_translator *t)
{
    const pk_php_value *returned = t->op->op1_type == IS_CV ? pk_find_slot(t, t->op->op1.var) : NULL;
    return !t->seen->releases_in_place && !(returned && returned->form == PK_REFERENCE && pk_owns(returned));
}

/* Releases the variables, and gives the result, which no longer depends on them. */
static pk_php_value take_result(pk_translator *t)
{
    pk_php_value value = pk_read_lazily(t, PK_OP1);
    const pk_php_value *variable = t->op->op1_type == IS_CV ? pk_find_slot(t, t->op->op1.var) : NULL;
    pk_release_variables(t, returned_slot(t));
    if (variable && variable->form == PK_REFERENCE) {
        return pk_read_lazily(t, PK_OP1);
    }
    value = variable ? *variable : pk_consume(t, PK_OP1, value);
    value.is_stored = false;
    value.room = value.form == PK_STRING ? pk_number(t, 0) : value.room;
    return value;
}

static bool return_to_caller(pk_translator *t, const pk_php_value *value)
{
    bool is_dropped = !pk_result_is_used(t->caller);
    bool outlives_call =
        value->is_borrowed && (value->lender == PK_LASTING_LENDER || value->lender >= PK_OUTER_LENDER);
    /* A result that is dropped would have to be destroyed among the variables. */
    if (!can_release_variables(t) ||
        (is_dropped && (value->types & PK_DESTRUCTIBLE_TYPES) && !outlives_call)) {
        return false;
    }
    pk_php_value result = take_result(t);
    if (is_dropped) {
        pk_release(t, &result, false);
        result = pk_null_value();
    }
    t->state.count = t->code->last_var;
    for (uint32_t i = 0; i < t->state.count; i++) {
        t->state.slots[i].value = PK_UNUSABLE;
    }
    pk_set_slot(t, pk_returned_slot(t), result);
    pk_add_edge(t, t->code->last);
    return true;
}

/* The driver stores the result and releases the variables. */
static void return_to_driver(pk_translator *t, pk_php_value value)
{
    value = pk_own(t, pk_consume(t, PK_OP1, value));
    pk_ref *halves = pk_ir_allocate(t->ir, 2, sizeof(pk_ref));
    halves[0] = pk_payload_of(t, &value);
    halves[1] = pk_tag_of(t, &value);
    pk_emit(
        t, PK_IR_LEAVE,
        pk_new_exit(t, (pk_side_exit){.pc = t->pc, .site = t->pc, .reason = PK_BECAUSE_RETURN}, halves, 2),
        0);
}

static bool may_end_cleanly(const pk_translator *t)
{
    uint32_t releases = 0;
    for (int i = 0; i < t->code->last_var; i++) {
        releases += pk_owns(&t->state.slots[i].value);
    }
    return releases <= MAX_INLINE_RELEASES && can_release_variables(t);
}

static void end_cleanly(pk_translator *t, const pk_php_value *value)
{
    pk_ref target = pk_load_field(t, t->frame, PK_FIELD(zend_execute_data, return_value, PK_IR_IMMUTABLE, 0));
    pk_ref is_unusual = pk_emit_with(t, PK_IR_AND, pk_load_field(t, t->frame, PK_FRAME_FLAGS), UNUSUAL_FRAME);
    bool needs_target = pk_may_be_counted(value) || pk_is_virtual(value);
    pk_label unusual = pk_ir_new_block(t->ir, true);
    pk_label usual = pk_ir_new_block(t->ir, false);
    pk_ir_branch(t->ir, needs_target ? pk_emit(t, PK_IR_OR, is_unusual, pk_not(t, target)) : is_unusual,
                 unusual, usual);
    pk_translator before = pk_save_translator(t);
    t->ir->current = unusual;
    return_to_driver(t, *value);
    pk_restore_translator(t, &before);

    t->ir->current = usual;
    pk_php_value result = pk_own(t, take_result(t));
    target = needs_target ? target : pk_select(t, target, target, t->exit_values);
    pk_store_zval(t, (pk_address){target, 0, 0, PK_IN_ARGUMENT}, &result, 0);
    pk_emit(t, PK_IR_LEAVE, t->round->clean_exit, 0);
}

bool pk_translate_return(pk_translator *t)
{
    /* The engine's own `return` tells the observers, which may look at the whole frame. */
    if (ZEND_OBSERVER_ENABLED && !t->caller) {
        pk_ref flags = pk_load_field(t, t->frame, PK_FRAME_FLAGS);
        pk_guard(t, pk_not(t, pk_emit_with(t, PK_IR_AND, flags, ZEND_CALL_OBSERVED)),
                 PK_BECAUSE_OBSERVED_RETURN);
    }
    pk_php_value value = pk_read_lazily(t, PK_OP1);
    if (value.form == PK_STALE || t->caller) {
        return value.form != PK_STALE && return_to_caller(t, &value);
    }
    pk_count_opcodes(t);
    if (may_end_cleanly(t)) {
        end_cleanly(t, &value);
    } else {
        return_to_driver(t, value);
    }
    return true;
}
