#include "engine/unsigned_update.h"

#include "engine/handlers.h"
#include "engine/number.h"

typedef struct stand_in {
    uint64_t value;
    zend_object std;
} stand_in;

static zend_object_handlers handlers;

static bool multiply(uint64_t left, uint64_t right, uint64_t *product)
{
    *product = left * right;
    return (left | right) >> 32 == 0 || left == 0 || *product / left == right;
}

static bool raise_to(uint64_t base, uint64_t exponent, uint64_t *power)
{
    *power = base <= 1 && exponent != 0 ? base : 1;
    bool fits = true;
    for (; base > 1 && exponent > 0 && fits; exponent--) {
        fits = multiply(*power, base, power);
    }
    return fits;
}

/* Returns false if the result is no uint64. */
static bool compute(uint8_t opcode, uint64_t left, pk_decimal operand, uint64_t *result)
{
    uint64_t right = operand.magnitude;
    switch (opcode) {
        case ZEND_ADD:
        case ZEND_SUB:
            if ((opcode == ZEND_SUB) != operand.is_negative) {
                *result = left - right;
                return right <= left;
            }
            *result = left + right;
            return *result >= left;
        case ZEND_MUL:
            return multiply(left, right, result) && (!operand.is_negative || left == 0);
        case ZEND_DIV:
            *result = left / right;
            return left % right == 0 && (!operand.is_negative || left == 0);
        case ZEND_MOD:
            *result = left % right;
            return true;
        case ZEND_SR:
            *result = right < 64 ? left >> right : 0;
            return true;
        default:
            return raise_to(left, right, result) && (!operand.is_negative || left == 1);
    }
}

/* Returns false for any operand but a whole number that the operator takes. */
static bool read_operand(uint8_t opcode, const zval *value, pk_decimal *operand)
{
    if (Z_TYPE_P(value) == IS_LONG) {
        *operand = pk_decimal_of(Z_LVAL_P(value));
    } else if (Z_TYPE_P(value) <= IS_TRUE) {
        *operand = pk_decimal_of(Z_TYPE_P(value) == IS_TRUE);
    } else if (Z_TYPE_P(value) == IS_DOUBLE) {
        double real = Z_DVAL_P(value);
        if (pk_caller_is_strict() || !(fabs(real) < 0x1p63) || real != floor(real)) {
            return false;
        }
        *operand = pk_decimal_of((int64_t)real);
    } else if (!pk_decimal_from_text(value, operand) || operand->has_fraction || operand->is_huge) {
        return false;
    }
    return opcode == ZEND_DIV || opcode == ZEND_MOD ? operand->magnitude != 0
                                                    : opcode != ZEND_SR || !operand->is_negative;
}

static PK_COLD void refuse(uint8_t opcode, uint64_t left, pk_decimal right)
{
    static const char *const operators[] = {
        [ZEND_ADD] = "+", [ZEND_SUB] = "-", [ZEND_MUL] = "*", [ZEND_DIV] = "/",
        [ZEND_MOD] = "%", [ZEND_SR] = ">>", [ZEND_POW] = "**"};
    zend_value_error("Cannot compute %" PRIu64 " %s %s%" PRIu64
                     ": a uint64 holds whole numbers from 0 to %" PRIu64,
                     left, operators[opcode], right.is_negative ? "-" : "", right.magnitude, UINT64_MAX);
}

/* PHP has the errors and warnings for the other operands, and gives a float that the write will judge. */
static void compute_as_php_does(uint8_t opcode, uint64_t left, zval *right, zval *result)
{
    zval signed_left;
    ZVAL_LONG(&signed_left, (zend_long)left);
    if (get_binary_op(opcode)(result, &signed_left, right) == FAILURE || EG(exception)) {
        ZVAL_NULL(result);
    } else if (Z_LVAL(signed_left) < 0 || (Z_TYPE_P(result) == IS_LONG && Z_LVAL_P(result) < 0)) {
        zval_ptr_dtor(result);
        ZVAL_NULL(result);
        zend_value_error("Cannot compute with the uint64 %" PRIu64 " and this %s exactly: give an int", left,
                         zend_zval_type_name(right));
    }
}

/* After a FAILURE the engine would try to convert the stand-in. It writes no null, since we have thrown. */
static zend_result operate(uint8_t opcode, zval *result, zval *left, zval *right)
{
    uint64_t old_value = ((stand_in *)((char *)Z_OBJ_P(left) - offsetof(stand_in, std)))->value;
    pk_decimal operand;
    uint64_t new_value;
    /* Our own reference: an error handler may overwrite the variable. */
    zval held;
    ZVAL_COPY_DEREF(&held, right);
    ZVAL_NULL(result);
    if (Z_TYPE(held) == IS_STRING && !pk_decimal_from_text(&held, &operand)) {
        /* PHP makes a number of "5 apples", and warns. */
        zval zero;
        ZVAL_LONG(&zero, 0);
        add_function(&held, &held, &zero);
    }
    if (EG(exception)) {
        zval_ptr_dtor(&held);
        return SUCCESS;
    }
    if (!read_operand(opcode, &held, &operand)) {
        compute_as_php_does(opcode, old_value, &held, result);
    } else if (compute(opcode, old_value, operand, &new_value)) {
        ZVAL_LONG(result, (zend_long)new_value);
    } else {
        refuse(opcode, old_value, operand);
    }
    zval_ptr_dtor(&held);
    return SUCCESS;
}

void pk_make_update_stand_in(zval *old_value)
{
    stand_in *object = zend_object_alloc(sizeof(stand_in), zend_standard_class_def);
    object->value = (uint64_t)Z_LVAL_P(old_value);
    zend_object_std_init(&object->std, zend_standard_class_def);
    object->std.handlers = &handlers;
    ZVAL_OBJ(old_value, &object->std);
}

void pk_init_update_stand_in(void)
{
    pk_init_handlers(&handlers,
                     (pk_object_kind){.offset = offsetof(stand_in, std), .free = zend_object_std_dtor});
    handlers.do_operation = operate;
}
