#include "engine/unsigned_step.h"

static zend_object_handlers stand_in_handlers;

bool pk_step_over_edge(zend_long value, int step, zval *stepped)
{
    if (value == 0 || value == -1) {
        zend_value_error("Cannot %s " ZEND_ULONG_FMT ": the result is outside the range of uint64",
                         step > 0 ? "increment" : "decrement", (zend_ulong)value);
        return false;
    }
    ZVAL_LONG(stepped, ~value);
    return true;
}

/* The engine passes the stand-in as both `result` and `left`. */
static zend_result step_stand_in(uint8_t opcode, zval *result, zval *left, zval *right)
{
    zval_ptr_dtor(result);
    ZVAL_LONG(result, opcode == ZEND_ADD ? ZEND_LONG_MIN : ZEND_LONG_MAX);
    return SUCCESS;
}

void pk_make_edge_stand_in(zval *old_value)
{
    object_init(old_value);
    Z_OBJ_P(old_value)->handlers = &stand_in_handlers;
}

void pk_init_edge_stand_in(void)
{
    stand_in_handlers = std_object_handlers;
    stand_in_handlers.do_operation = step_stand_in;
}
