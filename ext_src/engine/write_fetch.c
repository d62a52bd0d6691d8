#include "engine/write_fetch.h"
#include "engine/unsigned_step.h"

bool pk_writes_into_its_operand(uint8_t opcode)
{
    switch (opcode) {
        case ZEND_ASSIGN_DIM:
        case ZEND_ASSIGN_DIM_OP:
        case ZEND_ASSIGN_OBJ:
        case ZEND_ASSIGN_OBJ_OP:
        case ZEND_ASSIGN_OBJ_REF:
        case ZEND_FETCH_DIM_FUNC_ARG:
        case ZEND_FETCH_DIM_RW:
        case ZEND_FETCH_DIM_UNSET:
        case ZEND_FETCH_DIM_W:
        case ZEND_FETCH_OBJ_FUNC_ARG:
        case ZEND_FETCH_OBJ_RW:
        case ZEND_FETCH_OBJ_UNSET:
        case ZEND_FETCH_OBJ_W:
        case ZEND_POST_DEC_OBJ:
        case ZEND_POST_INC_OBJ:
        case ZEND_PRE_DEC_OBJ:
        case ZEND_PRE_INC_OBJ:
        case ZEND_UNSET_DIM:
        case ZEND_UNSET_OBJ:
            return true;
        default:
            return false;
    }
}

bool pk_require_write_through(zval *fetched)
{
    if (Z_TYPE_P(fetched) == IS_OBJECT && pk_writes_into_its_operand(pk_fetch_consumer())) {
        return true;
    }
    zval_ptr_dtor(fetched);
    ZVAL_NULL(fetched);
    zend_throw_error(NULL, "Cannot take a reference to a packed element or field, or change it in place: "
                           "assign a whole value instead");
    return false;
}

static bool step_as_php_does(const zval *old_value, int step, zval *new_value)
{
    ZVAL_COPY_VALUE(new_value, old_value);
    if (step > 0) {
        increment_function(new_value);
    } else {
        decrement_function(new_value);
    }
    if (Z_TYPE_P(new_value) != Z_TYPE_P(old_value)) {
        zend_value_error("Cannot %s " ZEND_LONG_FMT ": the result is outside the range of int",
                         step > 0 ? "increment" : "decrement", Z_LVAL_P(old_value));
    }
    return !EG(exception);
}

static zval *apply_step(zend_object *object, zval *offset, bool is_uint64, zval *old_value)
{
    uint8_t opcode = pk_fetch_consumer();
    int step = pk_step_of(opcode);
    bool is_at_edge = is_uint64 && pk_is_unsigned_edge(Z_LVAL_P(old_value), step);
    zval new_value;
    if (is_at_edge ? pk_step_over_edge(Z_LVAL_P(old_value), step, &new_value)
                   : step_as_php_does(old_value, step, &new_value)) {
        object->handlers->write_dimension(object, offset, &new_value);
    }
    if (EG(exception)) {
        return NULL;
    }
    if (is_at_edge && (opcode == ZEND_PRE_INC || opcode == ZEND_PRE_DEC)) {
        pk_make_edge_stand_in(old_value);
    }
    /* The engine steps this copy to get the expression's value. Unless it is a reference, it complains. */
    ZVAL_NEW_REF(old_value, old_value);
    return old_value;
}

zval *pk_fetch_dimension_for_write(zend_object *object, zval *offset, bool is_uint64, zval *result)
{
    object->handlers->read_dimension(object, offset, BP_VAR_R, result);
    if (EG(exception)) {
        return NULL;
    }
    if (pk_step_of(pk_fetch_consumer()) != 0 &&
        (Z_TYPE_P(result) == IS_LONG || Z_TYPE_P(result) == IS_DOUBLE)) {
        return apply_step(object, offset, is_uint64, result);
    }
    return pk_require_write_through(result) ? result : NULL;
}
