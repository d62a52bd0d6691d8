#include "accelerate/stock.h"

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
static void call_stock(const detour *state, const char *name, zval *arguments, uint32_t count, zval *result)
{
    ZVAL_NULL(result);
    zend_function *function = zend_hash_str_find_ptr(EG(function_table), name, strlen(name));
    if (!function || function->type != ZEND_INTERNAL_FUNCTION) {
        zend_throw_error(NULL, "Call to undefined function %s()", name);
        return;
    }
    zend_execute_data *call = zend_vm_stack_push_call_frame(ZEND_CALL_TOP_FUNCTION, function, count, NULL);
    for (uint32_t i = 0; i < count; i++) {
        ZVAL_COPY_VALUE(ZEND_CALL_ARG(call, i + 1), &arguments[i]);
        ZVAL_NULL(&arguments[i]);
    }
    call->prev_execute_data = state->caller;
    EG(current_execute_data) = call;
    function->internal_function.handler(call, result);
    EG(current_execute_data) = state->caller;
    zend_vm_stack_free_args(call);
    zend_vm_stack_free_call_frame(call);
}

void pk_stock_unpack_value(zend_execute_data *target, zval *result)
{
    detour state;
    if (!begin_detour(target, &state)) {
        return;
    }
    zval values;
    call_stock(&state, "unpack", ZEND_CALL_ARG(target, 1), ZEND_CALL_NUM_ARGS(target), &values);
    if (!EG(exception)) {
        /* The format has one value, so the first key is the wanted one. On false any key does. */
        zval key;
        ZVAL_LONG(&key, 1);
        if (Z_TYPE(values) == IS_ARRAY) {
            zend_hash_get_current_key_zval(Z_ARRVAL(values), &key);
        }
        zend_fetch_dimension_const(result, &values, &key, BP_VAR_R);
        zval_ptr_dtor(&key);
    }
    zval_ptr_dtor(&values);
    end_detour(&state);
}
