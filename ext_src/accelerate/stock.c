#include "accelerate/stock.h"

#include "accelerate/absorbed.h"
#include "accelerate/handlers.h"
#include "accelerate/input.h"

/* Hides a target's frame, so that PHP code run meanwhile sees the caller as the engine would leave it. */
typedef struct detour {
    zend_execute_data *target;
    zend_execute_data *caller;
    const zend_op *caller_opline;
} detour;

static bool begin_detour(zend_execute_data *target, detour *state)
{
    zend_execute_data *caller = target->prev_execute_data;
    if (!caller || !caller->func || !ZEND_USER_CODE(caller->func->type)) {
        zend_throw_error(NULL, "%s() serves only code that packed has rewritten", get_active_function_name());
        return false;
    }
    *state = (detour){target, caller, caller->opline};
    EG(current_execute_data) = caller;
    return true;
}

static void end_detour(const detour *state)
{
    /* A throw sends the caller to its handlers at once, but the engine does that when the target returns. */
    state->caller->opline = state->caller_opline;
    EG(current_execute_data) = state->target;
}

/* Moves the arguments into the call, so that they are released when they would have been. */
static void call_stock(const detour *state, pk_absorbed absorbed, zval *arguments, uint32_t count,
                       zval *result)
{
    ZVAL_NULL(result);
    zend_function *function = pk_absorbed_function(absorbed);
    if (!function) {
        zend_throw_error(NULL, "Call to undefined function %s()", pk_absorbed_name(absorbed));
        return;
    }
    zend_execute_data *call = zend_vm_stack_push_call_frame(ZEND_CALL_TOP_FUNCTION, function, count, NULL);
    for (uint32_t i = 0; i < count; i++) {
        ZVAL_COPY_VALUE(ZEND_CALL_ARG(call, i + 1), &arguments[i]);
        ZVAL_NULL(&arguments[i]);
    }
    call->prev_execute_data = state->caller;
    EG(current_execute_data) = call;
    pk_stock_handler(function)(call, result);
    EG(current_execute_data) = state->caller;
    zend_vm_stack_free_args(call);
    zend_vm_stack_free_call_frame(call);
}

static void take_only_element(zval *values, zval *result)
{
    /*
     * The format has one value, so the first key is the wanted one. If unpack() gave false, any key will do.
     */
    zval key;
    ZVAL_LONG(&key, 1);
    if (Z_TYPE_P(values) == IS_ARRAY) {
        zend_hash_get_current_key_zval(Z_ARRVAL_P(values), &key);
    }
    zend_fetch_dimension_const(result, values, &key, BP_VAR_R);
    zval_ptr_dtor(&key);
}

void pk_stock_unpack(zend_execute_data *target, pk_result_use use, zval *result)
{
    detour state;
    if (!begin_detour(target, &state)) {
        return;
    }
    zval *arguments = ZEND_CALL_ARG(target, 1);
    uint32_t count = ZEND_CALL_NUM_ARGS(target);
    zval values = {0};
    ZVAL_NULL(&values);
    if (count >= PK_SLICE_ARITY) {
        zval slice = {0};
        call_stock(&state, PK_ABSORBED_SUBSTR, arguments + 1, count == PK_SLICE_ARITY ? 3 : 2, &slice);
        zval_ptr_dtor(&arguments[1]);
        ZVAL_COPY_VALUE(&arguments[1], &slice);
        count = 2;
    }
    if (!EG(exception)) {
        call_stock(&state, PK_ABSORBED_UNPACK, arguments, count, &values);
    }
    if (!EG(exception)) {
        if (use == PK_RESULT_WHOLE) {
            ZVAL_COPY(result, &values);
        } else if (use == PK_RESULT_ONLY_ELEMENT) {
            take_only_element(&values, result);
        } else {
            call_stock(&state, use == PK_RESULT_CURRENT ? PK_ABSORBED_CURRENT : PK_ABSORBED_ARRAY_VALUES,
                       &values, 1, result);
        }
    }
    zval_ptr_dtor_nogc(&values);
    end_detour(&state);
}
