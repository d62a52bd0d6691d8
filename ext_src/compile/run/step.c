#include "compile/run/step.h"

#include "zend_exceptions.h"
#include "zend_vm.h"

#include "compile/bytecode/serial.h"
#include "compile/run/driver.h"
#include "compile/helpers/callbacks.h"
#include "compile/helpers/calls.h"
#include "compile/state/counters.h"
#include "engine/allocate.h"
#include "engine/hooks.h"
#include "engine/interrupt.h"

static void run_included(zend_execute_data *callee)
{
    zend_op_array *code = &callee->func->op_array;
    zend_execute_ex(callee);
    zend_vm_stack_free_call_frame(callee);
    zend_destroy_static_vars(code);
    destroy_op_array(code);
    efree(code);
}

/* Runs a frame that the engine has entered as a call of its own, and does what leaving a nested one does. */
static void run_entered(zend_execute_data *callee, const pk_call_cache *call_cache)
{
    const zend_op_array *code = &callee->func->op_array;
    uint32_t info = ZEND_CALL_INFO(callee);
    /* A generator would take over the frame's reference to the object. This way it makes its own. */
    ZEND_CALL_INFO(callee) =
        (info | ZEND_CALL_TOP) & ~(code->fn_flags & ZEND_ACC_GENERATOR ? ZEND_CALL_RELEASE_THIS : 0);
    if (info & ZEND_CALL_CODE) {
        run_included(callee);
        return;
    }
    zend_object *object = info & ZEND_CALL_RELEASE_THIS ? Z_OBJ(callee->This) : NULL;
    /* Any function may have the address of a closure that is gone. */
    bool is_cached = call_cache->function == callee->func && call_cache->binding &&
                     (!call_cache->is_closure ||
                      (call_cache->key == pk_serial_of(code) && call_cache->class_entry == code->scope));
    pk_run_callee(is_cached ? call_cache->binding : pk_binding_within_budget(code, callee->run_time_cache),
                  callee);
    if (object) {
        OBJ_RELEASE(object);
    }
    zend_vm_stack_free_call_frame(callee);
}

static bool may_end_frame(uint8_t opcode)
{
    return opcode == ZEND_RETURN || opcode == ZEND_HANDLE_EXCEPTION || opcode == ZEND_FAST_RET;
}

/* For an opcode whose handler has entered another frame. */
static PK_NOINLINE void finish_call(pk_binding *binding, zend_execute_data *frame, const zend_op *op)
{
    zend_execute_data *callee = EG(current_execute_data);
    size_t pc = ((uintptr_t)op - (uintptr_t)frame->func->op_array.opcodes) / sizeof(zend_op);
    /* Observers may have been told of its start, and must then be told of its end. */
    ZEND_ADD_CALL_FLAG(callee, ZEND_OBSERVER_ENABLED ? ZEND_CALL_OBSERVED : 0);
    static const pk_call_cache empty = {0};
    run_entered(callee, binding && pc < binding->routine->op_count ? pk_call_cache_at(binding, (uint32_t)pc)
                                                                   : &empty);
    pk_finish_opcode(frame, op);
}

bool pk_step(pk_binding *binding, zend_execute_data *frame)
{
    const zend_op *op = frame->opline;
    pk_count(PK_COUNTER_STEPS);
    uint32_t hidden = may_end_frame(op->opcode) ? pk_hide_possessions(frame) : 0;
    bool has_ended = zend_vm_call_opcode_handler(frame) < 0;
    ZEND_ADD_CALL_FLAG(frame, hidden);
    if (!has_ended && EG(current_execute_data) != frame) {
        finish_call(binding, frame, op);
    }
    return !has_ended;
}

uint64_t pk_step_at(zend_execute_data *frame, pk_binding *binding, uint64_t pc)
{
    binding->slow_sites[pc].count++;
    const zend_op *op = frame->opline = frame->func->op_array.opcodes + pc;
    pk_count(PK_COUNTER_STEPS);
    /* Machine code hands over no opcode that could end the frame. */
    zend_vm_call_opcode_handler(frame);
    if (PK_UNLIKELY(EG(current_execute_data) != frame)) {
        finish_call(binding, frame, op);
    }
    return pk_pc_of(frame);
}

PK_INLINE uint64_t end_call(zend_execute_data *frame, const zend_op *op, uint64_t pc)
{
    /*
     * A signal that the function sent is handled before the next opcode. If that throws, the call must count
     * as the thrower: the next opcode has not stored its operands yet.
     */
    if (pk_is_interrupted()) {
        frame->opline = op;
        pk_handle_interrupt(frame);
    }
    pk_finish_opcode(frame, op);
    return PK_LIKELY(!EG(exception)) ? pc + 1 : pk_pc_of(frame);
}

static PK_NOINLINE uint64_t call_php_function(zend_execute_data *frame, pk_binding *binding, uint64_t pc)
{
    zend_execute_data *call = frame->call;
    zend_function *function = call->func;
    const zend_op *op = frame->opline = frame->func->op_array.opcodes + pc;
    zval *result = op->result_type != IS_UNUSED ? ZEND_CALL_VAR(frame, op->result.var) : NULL;
    const pk_call_cache *call_cache = pk_call_cache_at(binding, (uint32_t)pc);
    binding->slow_sites[pc].count +=
        call_cache->function != function || call_cache->identity == PK_OTHER_FUNCTION;
    frame->call = call->prev_execute_data;
    if (call_cache->recipe && call_cache->function == function && !result &&
        pk_follow_recipe(call_cache, call)) {
        pk_leave_callee(call);
    } else {
        zend_init_func_execute_data(call, &function->op_array, result);
        run_entered(call, call_cache);
    }
    return end_call(frame, op, pc);
}

uint64_t pk_call_at(zend_execute_data *frame, pk_binding *binding, uint64_t pc)
{
    zend_execute_data *call = frame->call;
    const zend_function *function = call->func;
    bool is_built_in = function->type == ZEND_INTERNAL_FUNCTION;
    if (PK_UNLIKELY((function->common.fn_flags & PK_CALL_NEEDS_ENGINE) ||
                    (ZEND_CALL_INFO(call) & ZEND_CALL_HAS_EXTRA_NAMED_PARAMS) ||
                    (zend_execute_internal && is_built_in) || !pk_is_unobserved(function))) {
        return pk_step_at(frame, binding, pc);
    }
    if (!is_built_in) {
        return call_php_function(frame, binding, pc);
    }
    const zend_op *op = frame->opline = frame->func->op_array.opcodes + pc;
    zval unused;
    zval *result = op->result_type != IS_UNUSED ? ZEND_CALL_VAR(frame, op->result.var) : &unused;
    binding->slow_sites[pc].count++;
    frame->call = call->prev_execute_data;
    call->prev_execute_data = frame;
    EG(current_execute_data) = call;
    ZVAL_NULL(result);
    function->internal_function.handler(call, result);
    EG(current_execute_data) = frame;
    zend_vm_stack_free_args(call);
    if (result == &unused) {
        i_zval_ptr_dtor(&unused);
    }
    pk_leave_callee(call);
    return end_call(frame, op, pc);
}
