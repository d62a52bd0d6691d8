/* Calls. One of a function with inline code stays unmade for as long as it can. */
#include "compile/translate/intrinsics.h"

#include "compile/helpers.h"
#include "compile/step.h"
#include "compile/translate/joins.h"
#include "compile/translate/pack.h"
#include "compile/translate/unpack.h"
#include "views/factory.h"

static const pk_intrinsic *find_intrinsic(const zend_function *function, uint32_t argument_count)
{
    const zend_class_entry *scope = function ? function->common.scope : NULL;
    const pk_intrinsic *row = !scope                  ? pk_function_intrinsics
                              : scope == pk_reader_ce ? pk_reader_intrinsics
                              : scope == pk_writer_ce ? pk_writer_intrinsics
                                                      : pk_buffer_intrinsics;
    for (; function && row->name; row++) {
        if (strcmp(row->name, ZSTR_VAL(function->common.function_name)) == 0) {
            return argument_count >= row->least_arguments && argument_count <= row->most_arguments ? row
                                                                                                   : NULL;
        }
    }
    return NULL;
}

/* The function that was seen here, if a call of it may stay unmade. */
static const zend_function *unmade_callee(const pk_translator *t)
{
    const zend_function *function = t->seen->subject.built_in;
    bool is_possible = !(t->seen->saw & PK_SAW_OTHER_SUBJECT) && t->state.call_count < PK_MAX_UNMADE_CALLS;
    return is_possible && find_intrinsic(function, t->op->extended_value) ? function : NULL;
}

static void push_call(pk_translator *t, pk_ref function, pk_ref object, uint32_t flags)
{
    PK_CALL(t, pk_push_call, PK_REGION(PK_IN_CALL), t->frame, function, pk_number(t, t->op->extended_value),
            object, pk_number(t, flags));
}

bool pk_translate_function_start(pk_translator *t)
{
    const zend_function *function = unmade_callee(t);
    /* In a namespace, only the cache knows whether the name has fallen back to PHP's own function. */
    if (!function || t->op->opcode != ZEND_INIT_FCALL) {
        pk_ref cached = pk_load_cached(t, t->op->result.num, 0);
        pk_guard(t, function ? pk_emit(t, PK_IR_EQUAL, cached, PK_ADDRESS(t, function)) : cached,
                 PK_BECAUSE_FIRST_RUN);
        if (!function) {
            pk_make_calls(t);
            push_call(t, cached, pk_number(t, 0), 0);
            return true;
        }
    }
    t->state.calls[t->state.call_count++] = (pk_unmade_call){function, t->op->extended_value};
    return true;
}

bool pk_translate_method_start(pk_translator *t)
{
    pk_held object = t->op->op2_type == IS_CONST ? pk_read(t, PK_OP1) : PK_UNUSABLE;
    if (object.form != PK_OBJECT || (t->seen->saw & PK_SAW_OTHER_SUBJECT)) {
        return false;
    }
    const zend_function *function = object.is_borrowed ? unmade_callee(t) : NULL;
    pk_ref expected =
        function ? PK_ADDRESS(t, function->common.scope) : pk_load_cached(t, t->op->result.num, 0);
    pk_ref is_expected =
        pk_emit(t, PK_IR_EQUAL, pk_load_field(t, object.parts[0], PK_OBJECT_CLASS), expected);
    if (function) {
        pk_ref checked = pk_guarded(t, is_expected, PK_BECAUSE_CLASS, object.parts[0]);
        object = pk_consume(t, PK_OP1, object);
        object.parts[0] = checked;
        pk_set_slot(t, pk_argument_slot(t->state.call_count, 0), object);
        t->state.calls[t->state.call_count++] = (pk_unmade_call){function, t->op->extended_value};
        return true;
    }
    pk_ref method = pk_guarded(t, is_expected, PK_BECAUSE_CLASS, pk_load_cached(t, t->op->result.num, 1));
    pk_ref flags = pk_load_field(t, method, PK_FIELD(zend_function, common.fn_flags, PK_IN_ENGINE, 0));
    pk_guard(t, pk_not(t, pk_emit_with(t, PK_IR_AND, flags, ZEND_ACC_STATIC)), PK_BECAUSE_CLASS);
    pk_make_calls(t);
    bool is_this = t->op->op1_type == IS_UNUSED;
    push_call(t, method, is_this ? object.parts[0] : pk_own(t, pk_consume(t, PK_OP1, object)).parts[0],
              is_this ? 0 : ZEND_CALL_RELEASE_THIS);
    return true;
}

static pk_field call_info_field(void)
{
    return PK_FIELD(zend_execute_data, This.u1.type_info, PK_IN_CALL, 0);
}

/* No function with inline code takes anything by reference. */
static bool require_parameter_by_value(pk_translator *t)
{
    uint32_t number = t->op->op2.num;
    if (t->op->op2_type == IS_CONST || number > MAX_ARG_FLAG_NUM || (t->seen->saw & PK_SAW_BY_REFERENCE)) {
        return false;
    }
    if (t->state.call_count == 0) {
        pk_ref function = pk_load_field(t, pk_load_field(t, t->frame, PK_FRAME_CALL),
                                        PK_FIELD(zend_execute_data, func, PK_IN_CALL, 0));
        pk_ref flags = pk_load_field(t, function, PK_FIELD(zend_function, quick_arg_flags, PK_IN_CALL, 0));
        /* The lowest byte is the function's type, and each parameter has two bits after it. */
        pk_guard(t, pk_not(t, pk_emit_with(t, PK_IR_AND, flags, (int64_t)3 << 2 * (number + 3))),
                 PK_BECAUSE_TYPE);
    }
    return true;
}

bool pk_require_by_value(pk_translator *t)
{
    if (t->state.call_count == 0 && !(t->seen->saw & PK_SAW_BY_REFERENCE)) {
        pk_ref info = pk_load_field(t, pk_load_field(t, t->frame, PK_FRAME_CALL), call_info_field());
        pk_guard(t, pk_not(t, pk_emit_with(t, PK_IR_AND, info, ZEND_CALL_SEND_ARG_BY_REF)), PK_BECAUSE_TYPE);
    }
    return !(t->seen->saw & PK_SAW_BY_REFERENCE);
}

bool pk_translate_argument_check(pk_translator *t)
{
    if (!require_parameter_by_value(t)) {
        return false;
    }
    if (t->state.call_count == 0) {
        pk_ref call = pk_load_field(t, t->frame, PK_FRAME_CALL);
        pk_ref info = pk_load_field(t, call, call_info_field());
        pk_store_field(t, call, call_info_field(),
                       pk_emit_with(t, PK_IR_AND, info, ~(int64_t)ZEND_CALL_SEND_ARG_BY_REF));
    }
    return true;
}

bool pk_translate_send(pk_translator *t)
{
    bool is_settled = t->op->opcode == ZEND_SEND_VAL || t->op->opcode == ZEND_SEND_VAR;
    pk_held value = (is_settled ? t->op->op2_type != IS_CONST : require_parameter_by_value(t))
                        ? pk_read(t, PK_OP1)
                        : PK_UNUSABLE;
    if (value.form == PK_STALE) {
        return false;
    }
    value = pk_consume(t, PK_OP1, value);
    if (t->state.call_count > 0) {
        pk_set_slot(t, pk_argument_slot(t->state.call_count - 1, t->op->op2.num), value);
        return true;
    }
    value = pk_own(t, value);
    pk_store_zval(
        t,
        (pk_spot){pk_load_field(t, t->frame, PK_FRAME_CALL), 0, (int32_t)t->op->result.var, PK_IN_ARGUMENT},
        &value, 0);
    return true;
}

/* `pack($format, ...$list)` needs no arguments on the stack, so the opcodes up to its end become one. */
bool pk_translate_spread(pk_translator *t)
{
    uint32_t depth = t->state.call_count - 1;
    const pk_unmade_call *call = t->state.call_count > 0 ? &t->state.calls[depth] : NULL;
    const zend_op *last = t->op + 1 + (t->op[1].opcode == ZEND_CHECK_UNDEF_ARGS);
    if (!call || call->argument_count != 1 ||
        !zend_string_equals_literal(call->function->common.function_name, "pack") ||
        (last->opcode != ZEND_DO_ICALL && last->opcode != ZEND_DO_FCALL &&
         last->opcode != ZEND_DO_FCALL_BY_NAME)) {
        return false;
    }
    pk_held list = pk_read(t, PK_OP1);
    const pk_held *format = pk_find_slot(t, pk_argument_slot(depth, 1));
    pk_held result = format && !pk_owns(format) && pk_can_discard(t, PK_OP1)
                         ? pk_pack_spread(t, format, &list)
                         : PK_UNUSABLE;
    if (result.form == PK_STALE) {
        return false;
    }
    pk_discard(t, PK_OP1);
    pk_forget_slot(t, pk_argument_slot(depth, 1));
    t->state.call_count--;
    while (t->op != last) {
        pk_absorb_consumer(t);
    }
    pk_set_result(t, result);
    return true;
}

/* An unmade result of unpack() borrows its string, which may be an argument that is about to go. */
static pk_held outlive_arguments(pk_translator *t, const pk_arguments *arguments, pk_held result,
                                 bool *absorbs)
{
    if (result.form != PK_UNMADE_UNPACK) {
        return result;
    }
    const zend_op *consumer = pk_consumer(t);
    pk_held element = consumer && consumer->opcode == ZEND_FETCH_DIM_R && consumer->op2_type == IS_CONST
                          ? pk_read_unpacked(t, &result, pk_operand_literal(consumer, PK_OP2))
                          : PK_UNUSABLE;
    *absorbs = element.form != PK_STALE;
    return *absorbs ? element : pk_owns(&arguments->values[1]) ? pk_own(t, result) : result;
}

static bool try_inline(pk_translator *t)
{
    uint32_t depth = t->state.call_count - 1;
    const pk_unmade_call *call = &t->state.calls[depth];
    const pk_intrinsic *row = find_intrinsic(call->function, call->argument_count);
    const pk_held *object = pk_find_slot(t, pk_argument_slot(depth, 0));
    pk_arguments arguments = {
        .object = object ? object->parts[0] : 0, .count = call->argument_count, .variant = row->variant};
    bool is_possible = !object || object->is_borrowed;
    for (uint32_t i = 0; i < call->argument_count; i++) {
        const pk_held *value = pk_find_slot(t, pk_argument_slot(depth, i + 1));
        is_possible &= value && !(pk_owns(value) && (value->types & PK_DESTRUCTIBLE_TYPES));
        arguments.values[i] = value ? *value : PK_UNUSABLE;
    }
    pk_held result = is_possible ? row->translate(t, &arguments) : PK_UNUSABLE;
    if (result.form == PK_STALE) {
        return false;
    }
    bool absorbs = false;
    result = pk_result_is_used(t) ? outlive_arguments(t, &arguments, result, &absorbs) : result;
    for (uint32_t number = 0; number <= arguments.count; number++) {
        pk_forget_slot(t, pk_argument_slot(depth, number));
    }
    t->state.call_count--;
    for (uint32_t i = 0; i < arguments.count; i++) {
        pk_release(t, &arguments.values[i], false);
    }
    if (absorbs) {
        pk_absorb_consumer(t);
    }
    pk_set_result(t, result);
    return true;
}

bool pk_translate_call(pk_translator *t)
{
    if (t->state.call_count == 0 || !try_inline(t)) {
        pk_fall_back(t, PK_BECAUSE_CALL, (uintptr_t)pk_call_at);
    }
    return true;
}

bool pk_translate_frameless_call(pk_translator *t)
{
    pk_arguments arguments = {.count = t->op->opcode - PK_OPCODE_FRAMELESS_CALL_0};
    const pk_intrinsic *row = find_intrinsic(PK_FRAMELESS_FUNCTION(t->op), arguments.count);
    for (pk_operand which = PK_OP1; row && which < arguments.count; which++) {
        arguments.values[which] = pk_read(t, which);
        pk_share_operand(t, which);
        row = pk_can_discard(t, which) ? row : NULL;
    }
    arguments.variant = row ? row->variant : 0;
    pk_held result = row ? row->translate(t, &arguments) : PK_UNUSABLE;
    if (result.form != PK_STALE) {
        pk_discard(t, PK_DATA);
    }
    return pk_conclude(t, result);
}

/* In a namespace, it jumps to the frameless call if no function there has the name. */
bool pk_translate_frameless_jump(pk_translator *t)
{
    const int64_t miss = 1;
    const int64_t hit = 2;
    uint32_t target = pk_successors_of(t->code, t->pc).target;
    bool jumps = (t->routine->profile[target].saw & PK_SAW_RUN) != 0;
    pk_guard(t, pk_emit_with(t, PK_IR_EQUAL, pk_load_cached(t, t->op->extended_value, 0), jumps ? hit : miss),
             PK_BECAUSE_FIRST_RUN);
    if (jumps) {
        pk_go_to(t, target);
    }
    return true;
}
