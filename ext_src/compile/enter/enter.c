#include "compile/enter/enter.h"

#include "compile/bytecode/marks.h"
#include "compile/run/driver.h"
#include "compile/run/step.h"
#include "compile/state/gain.h"
#include "engine/globals.h"
#include "engine/hooks.h"
#include "compile/state/rest.h"
#include "engine/interrupt.h"

/* Stands in `extra_named_params` of a frame that has ended. */
#define ENDED ((zend_array *)&zend_empty_array)

/* The frame of the PHP function whose own opcode has made this call, or NULL. */
static zend_execute_data *calling_frame(const zend_execute_data *call)
{
    zend_execute_data *frame = call->prev_execute_data;
    bool is_from_code =
        !(ZEND_CALL_INFO(call) & ZEND_CALL_TOP) && frame && frame->func && ZEND_USER_CODE(frame->func->type);
    return is_from_code ? frame : NULL;
}

/* NULL unless the frame stands at its prologue's call of enter(). */
static const zend_op *binding_test_of(const zend_execute_data *frame)
{
    const zend_op_array *code = &frame->func->op_array;
    size_t pc = pk_pc_of(frame) + PK_PROLOGUE_BINDING_TEST - PK_PROLOGUE_ENTER_CALL;
    return pc < code->last && code->opcodes[pc].opcode == ZEND_DEFINED ? &code->opcodes[pc] : NULL;
}

/* NULL if it rests, or has to wait for the budget. `scouts` then says whether this call is to be stepped
 * through anyway. */
static PK_NOINLINE pk_binding *bind_frame(const zend_execute_data *frame, const zend_op *test, bool *scouts)
{
    const zend_op_array *code = &frame->func->op_array;
    void **slot = pk_test_slot(frame->run_time_cache, test);
    pk_prologue prologue;
    if (pk_passes_up_call(code) || (*slot == PK_WAITING && !pk_budget_allows_binding()) ||
        !pk_find_prologue(code, &prologue) ||
        test != &code->opcodes[prologue.pc + PK_PROLOGUE_BINDING_TEST]) {
        return NULL;
    }
    pk_binding *binding = pk_binding_within_budget(code, frame->run_time_cache);
    if (!binding) {
        *slot = PK_WAITING;
        /* A worker's later requests bring their own budget. */
        *scouts = PACKED_G(request_number) == 1 && !pk_obstacle_for(code) && pk_has_stack_to_drive();
    } else if (binding->routine && !binding->was_entered) {
        binding->was_entered = true;
        pk_charge_first_call(binding->routine);
    }
    return binding;
}

static bool is_left_to_php(const pk_binding *binding)
{
    return pk_binding_failure(binding) || binding->routine->is_abandoned;
}

static void decline(zend_execute_data *frame, pk_binding *binding)
{
    if (binding && is_left_to_php(binding)) {
        *pk_test_slot(frame->run_time_cache, frame->opline - PK_PROLOGUE_ENTER_CALL) = binding;
    }
    if (!(ZEND_CALL_INFO(frame) & ZEND_CALL_HAS_EXTRA_NAMED_PARAMS)) {
        frame->extra_named_params = NULL;
    }
}

/*
 * The prologue's `return` ends the frame again, and must not free the same things. Where PHP's JIT knows that
 * a parameter is an object or a reference, it lowers its count without a look at the type. So each null
 * points to a decoy.
 */
static void empty_frame(zend_execute_data *frame)
{
    zend_reference *decoy = &PACKED_G(decoy);
    GC_SET_REFCOUNT(decoy, INT32_MAX);
    GC_TYPE_INFO(decoy) = GC_REFERENCE;
    for (int i = 0; i < frame->func->op_array.last_var; i++) {
        Z_REF_P(ZEND_CALL_VAR_NUM(frame, i)) = decoy;
        ZVAL_NULL(ZEND_CALL_VAR_NUM(frame, i));
    }
    ZEND_DEL_CALL_FLAG(frame, ZEND_CALL_HAS_SYMBOL_TABLE | ZEND_CALL_HAS_EXTRA_NAMED_PARAMS);
    frame->extra_named_params = ENDED;
}

/* With ZEND_CALL_TOP, the frame's end comes back here, and frees neither the frame nor its object. */
static void drive_in_place(pk_binding *binding, zend_execute_data *frame, zval *result)
{
    const zend_op *call = frame->opline;
    zval *target = frame->return_value;
    uint32_t borrowed_flags = ~ZEND_CALL_INFO(frame) & ZEND_CALL_TOP;
    /* A destructor that throws as the frame ends moves the caller on, and the prologue will do that again. */
    zend_execute_data *caller = frame->prev_execute_data;
    const zend_op *caller_opline = caller ? caller->opline : NULL;
    uint32_t trace = EG(jit_trace_num);

    ZEND_ADD_CALL_FLAG(frame, borrowed_flags | (pk_is_unobserved(frame->func) ? 0 : ZEND_CALL_OBSERVED));
    frame->return_value = target ? result : NULL;
    EG(jit_trace_num) = 0;
    EG(current_execute_data) = frame;
    if (binding) {
        pk_drive(binding, frame);
    } else {
        pk_scout(frame);
    }
    /* In the prologue, a handler would see an empty frame, and lose the result if it threw. */
    if (pk_is_interrupted()) {
        pk_handle_interrupt(caller);
    }

    EG(jit_trace_num) = trace;
    if (caller) {
        caller->opline = caller_opline;
    }
    frame->opline = call;
    frame->return_value = target;
    ZEND_DEL_CALL_FLAG(frame, borrowed_flags);
    empty_frame(frame);
}

ZEND_FUNCTION(pk_enter)
{
    ZEND_PARSE_PARAMETERS_NONE();
    zend_execute_data *frame = calling_frame(execute_data);
    if (!frame) {
        return;
    }
    const zend_op *test = binding_test_of(frame);
    pk_binding *binding = test ? pk_binding_in_test(frame->run_time_cache, test) : NULL;
    bool scouts = false;
    binding = binding || !test ? binding : bind_frame(frame, test, &scouts);
    if (binding ? is_left_to_php(binding) || !pk_may_drive(binding) : !scouts) {
        decline(frame, binding);
        return;
    }
    /* Observers are told of the frame's end only if it is the innermost that they follow. */
    if (PK_UNLIKELY(ZEND_OBSERVER_ENABLED)) {
        zend_observer_fcall_end(execute_data, return_value);
    }
    /* Not `return_value`, as that is one of the frame's own temporaries. */
    zval result = {.u1.type_info = IS_UNDEF};
    int64_t gain = PACKED_G(gain);
    drive_in_place(binding, frame, &result);
    EG(current_execute_data) = execute_data;
    binding = binding ? binding : pk_binding_in_test(frame->run_time_cache, test);
    if (binding && binding->routine) {
        pk_settle_gain(binding->routine, gain, PK_COST_OF_ENTERING);
    } else {
        pk_earn(PACKED_G(gain) - gain);
        PACKED_G(gain) = gain;
    }
    /* There is no result if it threw or nothing takes one. Any value but null spares the second call. */
    if (Z_ISUNDEF(result)) {
        RETURN_TRUE;
    }
    RETURN_COPY_VALUE(&result);
}

/* The answer is kept in the frame, since a signal handler may run the function between the two calls. */
ZEND_FUNCTION(pk_has_ended)
{
    ZEND_PARSE_PARAMETERS_NONE();
    const zend_execute_data *frame = calling_frame(execute_data);
    RETURN_BOOL(frame && !(ZEND_CALL_INFO(frame) & ZEND_CALL_HAS_EXTRA_NAMED_PARAMS) &&
                frame->extra_named_params == ENDED);
}
