#include "accelerate/input.h"

bool pk_quiet_int(const zend_execute_data *call, const zval *argument, zend_long *result)
{
    const zend_execute_data *caller = call->prev_execute_data;
    if (caller && caller->func && ZEND_CALL_USES_STRICT_TYPES(caller)) {
        return false;
    }
    if (Z_TYPE_P(argument) == IS_DOUBLE && Z_DVAL_P(argument) >= 0 && Z_DVAL_P(argument) <= INT32_MAX) {
        *result = (zend_long)Z_DVAL_P(argument);
        return (double)*result == Z_DVAL_P(argument);
    }
    zend_ulong index;
    if (Z_TYPE_P(argument) == IS_STRING &&
        ZEND_HANDLE_NUMERIC_STR(Z_STRVAL_P(argument), Z_STRLEN_P(argument), index)) {
        *result = (zend_long)index;
        return true;
    }
    return false;
}
