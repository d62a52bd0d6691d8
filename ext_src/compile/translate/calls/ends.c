/* The opcodes that make a call, and calls of built-in functions with inline code. */
#include "compile/translate/calls/calls.h"

#include "compile/translate/built_ins/pack.h"
#include "compile/translate/built_ins/unpack.h"

static bool ends_built_in_call(const zend_op *op)
{
    return op->opcode == ZEND_DO_ICALL || op->opcode == ZEND_DO_FCALL || op->opcode == ZEND_DO_FCALL_BY_NAME;
}

/* Moves to another opcode of the same call. A failed guard still resumes at the one that it came from. */
static void move_to(pk_translator *t, const zend_op *op)
{
    if (op != t->op) {
        t->op = op;
        t->pc = (uint32_t)(op - t->code->opcodes);
        t->next_pc = t->pc + 1;
        t->seen = &t->routine->profile[t->pc];
    }
}

/* `pack($format, ...$list)` needs no arguments on the stack, so the opcodes up to its end become one. */
bool pk_translate_spread(pk_translator *t)
{
    uint32_t depth = t->state.call_count - 1;
    const pk_virtual_call *call = t->state.call_count > 0 ? &t->state.calls[depth] : NULL;
    const zend_op *last = t->op + 1 + (t->op[1].opcode == ZEND_CHECK_UNDEF_ARGS);
    if (!call || !call->built_in || call->argument_count != 1 ||
        !zend_string_equals_literal(call->built_in->common.function_name, "pack") ||
        !ends_built_in_call(last)) {
        return false;
    }
    pk_php_value list = pk_read(t, PK_OP1);
    const pk_php_value *format = pk_find_slot(t, pk_argument_slot(depth, 1));
    pk_php_value result = format && !pk_owns(format) && pk_can_discard(t, PK_OP1)
                              ? pk_pack_spread(t, format, &list)
                              : PK_UNUSABLE;
    if (result.form == PK_STALE) {
        return false;
    }
    pk_discard(t, PK_OP1);
    pk_forget_slot(t, pk_argument_slot(depth, 1));
    t->state.call_count--;
    move_to(t, last);
    pk_set_result(t, result);
    return true;
}

/* A virtual result borrows from an argument, which may be about to go. */
static pk_php_value outlive_arguments(pk_translator *t, const pk_arguments *arguments, pk_php_value result)
{
    bool loses_lender = false;
    for (uint32_t i = 0; i < arguments->count; i++) {
        loses_lender |= pk_owns(&arguments->values[i]);
    }
    return pk_is_virtual(&result) && loses_lender ? pk_own(t, result) : result;
}

/* The element of a virtual result of unpack() that the next opcode reads, or an unusable value. */
static pk_php_value element_for_consumer(pk_translator *t, const pk_php_value *result)
{
    const zend_op *consumer = result->form == PK_VIRTUAL_UNPACK ? pk_consumer(t) : NULL;
    return consumer && consumer->opcode == ZEND_FETCH_DIM_R && consumer->op2_type == IS_CONST
               ? pk_read_unpacked(t, result, pk_operand_literal(consumer, PK_OP2))
               : PK_UNUSABLE;
}

/* `arguments` has only the named arguments so far, and `last` is the opcode that ends the call. */
static bool call_built_in(pk_translator *t, pk_arguments arguments, const zend_op *last)
{
    const pk_virtual_call *call = pk_newest_call(t);
    const pk_php_value *object = pk_argument(t, 0);
    arguments.count = MAX(arguments.count, call->argument_count);
    const pk_intrinsic *row = pk_find_intrinsic(call->built_in, arguments.count);
    bool is_possible = row && (!object || object->is_borrowed);
    for (uint32_t i = 0; is_possible && i < call->argument_count; i++) {
        const pk_php_value *value = pk_argument(t, i + 1);
        if (value && value->form == PK_SLICE && !pk_takes_slices(row)) {
            pk_own_slot(t, pk_argument_slot(t->state.call_count - 1, i + 1));
        }
        is_possible = value && !(pk_owns(value) && (value->types & PK_DESTRUCTIBLE_TYPES));
        arguments.values[i] = value ? *value : PK_UNUSABLE;
    }
    if (!is_possible) {
        return false;
    }
    arguments.function = call->built_in;
    arguments.object = object ? object->payload : 0;
    arguments.variant = row->variant;
    const zend_op *first = t->op;
    move_to(t, last);
    pk_php_value result = row->translate(t, &arguments);
    if (result.form == PK_STALE) {
        move_to(t, first);
        return false;
    }
    pk_php_value element = element_for_consumer(t, &result);
    result = element.form != PK_STALE ? element
             : pk_result_is_used(t)   ? outlive_arguments(t, &arguments, result)
                                      : result;
    pk_drop_call(t);
    for (uint32_t i = 0; i < arguments.count; i++) {
        pk_release(t, &arguments.values[i], false);
    }
    if (element.form != PK_STALE) {
        pk_absorb_consumer(t);
    }
    pk_add_worth(t, PK_WORTH_OF_A_BUILT_IN);
    pk_set_result(t, result);
    return true;
}

static uint32_t index_of_parameter(const zend_function *function, const zend_string *name)
{
    for (uint32_t index = 0; index < function->common.num_args; index++) {
        const char *parameter = get_function_arg_name(function, index + 1);
        if (zend_string_equals_cstr(name, parameter, strlen(parameter))) {
            return index;
        }
    }
    return UINT32_MAX;
}

/* Named literals at the end of a call, as in `frame(4, 999, adjust: -4)`, become one opcode with that end. */
bool pk_translate_named_literals(pk_translator *t)
{
    const pk_virtual_call *call = t->state.call_count > 0 ? pk_newest_call(t) : NULL;
    if (!call || !call->built_in) {
        return false;
    }
    pk_arguments arguments = {0};
    const zend_op *op = t->op;
    for (; (op->opcode == ZEND_SEND_VAL_EX || op->opcode == ZEND_SEND_VAL) && op->op1_type == IS_CONST &&
           op->op2_type == IS_CONST;
         op++) {
        uint32_t index = index_of_parameter(call->built_in, Z_STR_P(pk_operand_literal(op, PK_OP2)));
        if (index < call->argument_count || index >= PK_MAX_INLINE_ARGUMENTS ||
            arguments.values[index].form != PK_STALE) {
            return false;
        }
        arguments.values[index] = pk_read_literal(t, t->code, t->opcodes, pk_operand_literal(op, PK_OP1));
        if (arguments.values[index].form == PK_STALE) {
            return false;
        }
        arguments.count = MAX(arguments.count, index + 1);
    }
    const zend_op *last = op + (op->opcode == ZEND_CHECK_UNDEF_ARGS);
    const pk_observation *seen = &t->routine->profile[last - t->code->opcodes];
    return ends_built_in_call(last) && (seen->saw & PK_SAW_RUN) && call_built_in(t, arguments, last);
}

static bool end_virtual_call(pk_translator *t)
{
    const pk_virtual_call *call = pk_newest_call(t);
    if (call->built_in) {
        return call_built_in(t, (pk_arguments){0}, t->op);
    }
    if (call->known->identity == PK_ENUM_LOOKUP) {
        return pk_look_up_case(t);
    }
    return call->known->recipe ? pk_construct(t) : pk_inline(t) || pk_call_directly(t);
}

bool pk_translate_call(pk_translator *t)
{
    if (t->state.call_count == 0 || !end_virtual_call(t)) {
        pk_fall_back(t, pk_ends_hooked_call(t) ? PK_BECAUSE_HOOK : PK_BECAUSE_CALL, PK_HELPER_CALL);
    }
    return true;
}

bool pk_translate_frameless_call(pk_translator *t)
{
    pk_arguments arguments = {.function = PK_FRAMELESS_FUNCTION(t->op),
                              .count = t->op->opcode - PK_OPCODE_FRAMELESS_CALL_0};
    const pk_intrinsic *row = pk_find_intrinsic(arguments.function, arguments.count);
    if (!row || (t->seen->saw & PK_SAW_HOOK)) {
        return false;
    }
    /* PHP's own frameless call skips a replaced handler too. */
    pk_require_unobserved_built_in(t, arguments.function);
    for (pk_operand which = PK_OP1; row && which < arguments.count; which++) {
        arguments.values[which] = pk_takes_slices(row) ? pk_read_lazily(t, which) : pk_read(t, which);
        pk_share_operand(t, which);
        row = pk_can_discard(t, which) ? row : NULL;
    }
    arguments.variant = row ? row->variant : 0;
    pk_php_value result = row ? row->translate(t, &arguments) : PK_UNUSABLE;
    if (result.form != PK_STALE) {
        result = outlive_arguments(t, &arguments, result);
        pk_discard(t, PK_DATA);
        pk_add_worth(t, PK_WORTH_OF_A_BUILT_IN);
    }
    return pk_conclude(t, result);
}
