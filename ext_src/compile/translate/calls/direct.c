/* A call from machine code to machine code, with a real frame and no help from the engine. */
#include "compile/translate/calls/calls.h"

#include "engine/globals.h"

static void set_field(pk_translator *t, pk_ref frame, size_t offset, pk_ref value)
{
    pk_store(t, PK_IR_STORE, (pk_address){frame, 0, (int32_t)offset, PK_IN_ARGUMENT}, 0, value);
}

/* The last guards, and then the address of room on PHP's stack. */
static pk_ref reserve_frame(pk_translator *t, const zend_op_array *code)
{
    int64_t size = (ZEND_CALL_FRAME_SLOT + code->last_var + code->T) * (int64_t)sizeof(zval);
    pk_address top = PK_GLOBAL(t, EG(vm_stack_top), PK_IN_CALL);
    pk_ref frame = pk_load(t, PK_IR_LOAD, top, 0);
    pk_ref end = pk_emit_with(t, PK_IR_ADD, frame, size);
    /* Polls for timeouts and signals, since recursion can run for ever with no loop. */
    pk_guard(t, pk_not(t, pk_load(t, PK_IR_LOAD_U8, PK_GLOBAL(t, EG(vm_interrupt), PK_IR_VOLATILE), 0)),
             PK_BECAUSE_INTERRUPT);
    pk_guard(t,
             pk_emit(t, PK_IR_NOT_ABOVE, end,
                     pk_load(t, PK_IR_LOAD, PK_GLOBAL(t, EG(vm_stack_end), PK_IN_CALL), 0)),
             PK_BECAUSE_STACK);
    pk_store(t, PK_IR_STORE, top, 0, end);
    return frame;
}

static void fill_variables(pk_translator *t, pk_ref frame, const zend_op_array *code)
{
    for (uint32_t i = 0; i < (uint32_t)code->last_var; i++) {
        pk_address address = {frame, 0, (int32_t)EX_NUM_TO_VAR(i), PK_IN_ARGUMENT};
        pk_php_value value = pk_own(t, pk_initial_value(t, i));
        if (value.types != MAY_BE_UNDEF) {
            pk_store_zval(t, address, &value, 0);
        } else {
            pk_store(t, PK_IR_STORE_32, address, offsetof(zval, u1.type_info), pk_number(t, IS_UNDEF));
        }
    }
}

/* Returns whether the frame has a reference to its object or closure. One that a slot of ours lends needs
 * none. */
static bool fill_header(pk_translator *t, pk_ref frame, const pk_virtual_call *call)
{
    const pk_php_value *object = pk_argument(t, 0);
    bool owns_object = object && (!object->is_borrowed || object->lender == PK_HEAP_LENDER ||
                                  t->routine->has_dynamic_variables);
    pk_ref receiver = owns_object ? pk_own(t, *object).payload
                      : object    ? object->payload
                                  : call->called_class;
    /* The number of arguments follows the flags. */
    uint64_t fixed = (uint64_t)call->argument_count << 32 | ZEND_CALL_TOP_FUNCTION;
    fixed |= call->is_closure
                 ? ZEND_CALL_DYNAMIC | (owns_object ? ZEND_CALL_CLOSURE : 0)
                 : (object ? ZEND_CALL_HAS_THIS : 0) | (owns_object ? ZEND_CALL_RELEASE_THIS : 0);
    pk_ref flags = pk_number(t, (int64_t)fixed);
    if (call->is_closure) {
        receiver = pk_receiver_in_closure(t, call);
        flags = pk_emit(t, PK_IR_OR, flags, pk_tag_of_bound_object(t, call));
    }
    int64_t first_pc = call->known->binding->routine->prologue_pc;
    set_field(t, frame, offsetof(zend_execute_data, opline),
              pk_emit_with(t, PK_IR_ADD, pk_opcodes_of(t, call), first_pc * (int64_t)sizeof(zend_op)));
    set_field(t, frame, offsetof(zend_execute_data, call), pk_number(t, 0));
    set_field(t, frame, offsetof(zend_execute_data, return_value),
              pk_result_is_used(t) ? pk_effective_address(t, pk_frame_address(t, t->op->result.var))
                                   : pk_number(t, 0));
    set_field(t, frame, offsetof(zend_execute_data, func), call->function);
    set_field(t, frame, offsetof(zend_execute_data, This.value), receiver != 0 ? receiver : pk_number(t, 0));
    set_field(t, frame, offsetof(zend_execute_data, This.u1), flags);
    set_field(t, frame, offsetof(zend_execute_data, prev_execute_data), t->frame);
    set_field(t, frame, offsetof(zend_execute_data, run_time_cache), pk_run_time_cache_of(t, call));
    return owns_object;
}

bool pk_call_directly(pk_translator *t)
{
    if (t->caller || !pk_check_arguments(t)) {
        return false;
    }
    t->round->result.has_direct_call = true;
    pk_add_worth(t, -PK_COST_OF_SAVING_REGISTERS);
    pk_materialise_outer_calls(t);
    const pk_virtual_call call = *pk_newest_call(t);
    const pk_call_cache *call_cache = call.known;
    pk_ref frame = reserve_frame(t, pk_callee_of(call_cache));
    fill_variables(t, frame, pk_callee_of(call_cache));
    bool owns_object = fill_header(t, frame, &call);
    pk_drop_call(t);
    pk_hand_over(t, t->op);
    pk_note_opline(t);

    pk_address current = PK_GLOBAL(t, EG(current_execute_data), PK_IN_CALL);
    pk_ref binding = pk_load_from_call_cache(t, &call, offsetof(pk_call_cache, binding));
    /* Once too many calls have nested, the driver looks at the C stack first. */
    pk_ref routine = pk_emit(t, PK_IR_AFTER, PK_ADDRESS(t, call_cache->binding->routine), call.proof);
    pk_ref code = pk_select(t, t->round->nesting,
                            pk_load_field(t, routine, PK_FIELD(pk_routine, code, PK_IR_VOLATILE, 0)),
                            PK_ADDRESS(t, pk_no_code));
    pk_store(t, PK_IR_STORE, current, 0, frame);
    const pk_ref arguments[] = {frame, t->exit_values, binding,
                                pk_emit_with(t, PK_IR_ADD, t->round->nesting, -1)};
    pk_ref exit = pk_call_code(t, code, arguments, PK_COUNT_OF(arguments));
    pk_take_back(t, t->op);

    pk_detour clean = pk_begin_if(t, owns_object ? pk_number(t, 0) : pk_not(t, exit), false);
    pk_store(t, PK_IR_STORE, current, 0, t->frame);
    pk_store(t, PK_IR_STORE, PK_GLOBAL(t, EG(vm_stack_top), PK_IN_CALL), 0, frame);
    pk_begin_else(t, &clean, !owns_object);
    pk_ref next = PK_CALL(t, PK_HELPER_FINISH_DIRECT_CALL, binding, frame, exit, pk_number(t, t->pc));
    pk_guard(t, pk_emit_with(t, PK_IR_EQUAL, next, t->next_pc), PK_BECAUSE_EXCEPTION);
    pk_end_if(t, &clean);
    return true;
}
