/* Sending arguments, and matching them with parameters. */
#include "compile/translate/calls/calls.h"

#include "compile/translate/static_variables.h"
#include "compile/translate/types.h"

/* The function of the newest call if it is virtual and may take something by reference, or else NULL. */
static const zend_function *virtual_user_function(const pk_translator *t)
{
    const pk_virtual_call *call = t->state.call_count > 0 ? pk_newest_call(t) : NULL;
    const pk_call_cache *call_cache = call && !call->built_in ? call->known : NULL;
    return call_cache && call_cache->binding ? (const zend_function *)pk_callee_of(call_cache) : NULL;
}

/* Guards that the parameter is taken by reference, or that it is not. Returns false if that cannot be. */
static bool require_mode(pk_translator *t, bool by_reference)
{
    uint32_t number = t->op->op2.num;
    if (t->op->op2_type == IS_CONST) {
        return false;
    }
    if (t->state.call_count > 0) {
        const zend_function *function = virtual_user_function(t);
        return by_reference == (function && ARG_SHOULD_BE_SENT_BY_REF(function, number));
    }
    if (number > MAX_ARG_FLAG_NUM || by_reference != ((t->seen->saw & PK_SAW_BY_REFERENCE) != 0)) {
        return false;
    }
    pk_ref function = pk_load_field(t, pk_load_field(t, t->frame, PK_FRAME_CALL),
                                    PK_FIELD(zend_execute_data, func, PK_IN_CALL, 0));
    pk_ref flags = pk_load_field(t, function, PK_FIELD(zend_function, quick_arg_flags, PK_IN_CALL, 0));
    /* The lowest byte is the function's type, and each parameter has two bits after it. */
    pk_ref mode = pk_emit_with(t, PK_IR_AND, flags, (int64_t)3 << 2 * (number + 3));
    pk_guard(t, by_reference ? mode : pk_not(t, mode), PK_BECAUSE_TYPE);
    return true;
}

bool pk_require_by_value(pk_translator *t)
{
    if (t->state.call_count == 0 && !(t->seen->saw & PK_SAW_BY_REFERENCE)) {
        pk_ref info = pk_load_field(t, pk_load_field(t, t->frame, PK_FRAME_CALL), PK_FRAME_FLAGS);
        pk_guard(t, pk_not(t, pk_emit_with(t, PK_IR_AND, info, ZEND_CALL_SEND_ARG_BY_REF)), PK_BECAUSE_TYPE);
    }
    return !(t->seen->saw & PK_SAW_BY_REFERENCE);
}

bool pk_translate_argument_check(pk_translator *t)
{
    if (!require_mode(t, false)) {
        return false;
    }
    if (t->state.call_count == 0) {
        pk_ref call = pk_load_field(t, t->frame, PK_FRAME_CALL);
        pk_ref info = pk_load_field(t, call, PK_FRAME_FLAGS);
        pk_store_field(t, call, PK_FRAME_FLAGS,
                       pk_emit_with(t, PK_IR_AND, info, ~(int64_t)ZEND_CALL_SEND_ARG_BY_REF));
    }
    return true;
}

static pk_php_value take_reference(pk_translator *t)
{
    uint32_t slot = t->op->op1.var;
    pk_make_slot_reference(t, slot);
    pk_php_value reference = *pk_find_slot(t, slot);
    reference.lender = reference.is_borrowed ? reference.lender : slot;
    reference.is_borrowed = true;
    return reference;
}

/* Uses the operand up, unless the result is unusable. */
static pk_php_value take_argument(pk_translator *t)
{
    uint8_t opcode = t->op->opcode;
    bool is_settled = opcode == ZEND_SEND_VAL || opcode == ZEND_SEND_VAR || opcode == ZEND_SEND_REF;
    bool by_reference = opcode == ZEND_SEND_REF || (t->seen->saw & PK_SAW_BY_REFERENCE);
    /* These opcodes fix whether it goes by reference, but the function of a virtual call must still agree. */
    bool is_known = (is_settled && t->state.call_count == 0) || require_mode(t, by_reference);
    if (!is_known || by_reference) {
        return is_known && t->op->op1_type == IS_CV ? take_reference(t) : PK_UNUSABLE;
    }
    pk_php_value value = t->state.call_count > 0 ? pk_read_lazily(t, PK_OP1) : pk_read(t, PK_OP1);
    return value.form == PK_STALE ? value : pk_consume(t, PK_OP1, value);
}

bool pk_translate_send(pk_translator *t)
{
    if (t->op->op2_type == IS_CONST) {
        return pk_translate_named_literals(t);
    }
    pk_php_value value = take_argument(t);
    if (value.form == PK_STALE) {
        return false;
    }
    if (t->state.call_count > 0) {
        pk_set_slot(t, pk_argument_slot(t->state.call_count - 1, t->op->op2.num), value);
        return true;
    }
    value = pk_own(t, value);
    pk_store_zval(t,
                  (pk_address){pk_load_field(t, t->frame, PK_FRAME_CALL), 0, (int32_t)t->op->result.var,
                               PK_IN_ARGUMENT},
                  &value, 0);
    return true;
}

void pk_drop_call(pk_translator *t)
{
    for (uint32_t number = 0; number <= pk_newest_call(t)->argument_count; number++) {
        pk_forget_slot(t, pk_argument_slot(t->state.call_count - 1, number));
    }
    t->state.call_count--;
}

static bool check_argument(pk_translator *t, const zend_op_array *code, uint32_t index)
{
    const pk_php_value *argument = pk_argument(t, index + 1);
    if (!argument || !ZEND_TYPE_IS_SET(code->arg_info[index].type) ||
        pk_becomes_float(code->arg_info[index].type, argument)) {
        return argument != NULL;
    }
    pk_php_value value = argument->form == PK_REFERENCE
                             ? pk_load_zval(t, pk_behind_reference(t, argument->payload, false), MAY_BE_ANY,
                                            MAY_BE_ANY, PK_BECAUSE_TYPE)
                             : *argument;
    return pk_require_declared_type(t, code, pk_newest_call(t)->function, (int32_t)index, &value);
}

/* Anything before the prologue but captures collects extra arguments, or sets properties. */
static bool check_captures(pk_translator *t, pk_virtual_call *call)
{
    const zend_op_array *code = pk_callee_of(call->known);
    for (uint32_t pc = code->num_args; pc < call->known->binding->routine->prologue_pc; pc++) {
        if (code->opcodes[pc].opcode != ZEND_BIND_STATIC) {
            return false;
        }
        call->captures = pk_find_static_variables(t, call->function);
        pk_read_static_variable(t, call->captures, &code->opcodes[pc], true);
    }
    return true;
}

bool pk_check_arguments(pk_translator *t)
{
    pk_virtual_call *call = &t->state.calls[t->state.call_count - 1];
    const zend_op_array *code = pk_callee_of(call->known);
    bool is_plain = call->argument_count <= code->num_args && check_captures(t, call);
    for (uint32_t i = call->argument_count; is_plain && i < code->num_args; i++) {
        const zend_op *op = &code->opcodes[i];
        is_plain = op->opcode == ZEND_RECV_INIT && Z_TYPE_P(RT_CONSTANT(op, op->op2)) <= IS_ARRAY;
    }
    for (uint32_t i = 0; is_plain && i < call->argument_count; i++) {
        is_plain = check_argument(t, code, i);
    }
    return is_plain;
}

pk_php_value pk_initial_value(pk_translator *t, uint32_t index)
{
    const pk_virtual_call *call = pk_newest_call(t);
    const zend_op_array *code = pk_callee_of(call->known);
    for (uint32_t pc = code->num_args; pc < call->known->binding->routine->prologue_pc; pc++) {
        if (code->opcodes[pc].op1.var == EX_NUM_TO_VAR(index)) {
            return pk_read_static_variable(t, call->captures, &code->opcodes[pc], false);
        }
    }
    if (index >= code->num_args) {
        return pk_undefined_value(t);
    }
    if (index >= call->argument_count) {
        const zend_op *op = &code->opcodes[index];
        return pk_read_literal(t, code, pk_opcodes_of(t, call), RT_CONSTANT(op, op->op2));
    }
    const pk_php_value *argument = pk_argument(t, index + 1);
    return pk_becomes_float(code->arg_info[index].type, argument) ? pk_float_value(pk_as_float(t, argument))
                                                                  : *argument;
}
