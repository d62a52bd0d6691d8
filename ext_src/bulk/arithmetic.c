/* add(), subtract() and multiply(). */
#include "bulk/bulk.h"

#include "zend_exceptions.h"

#include "engine/allocate.h"
#include "engine/errors.h"
#include "engine/number.h"
#include "kernels/arithmetic.h"
#include "memory/bus_error.h"
#include "views/encode.h"
#include "views/factory.h"

static const pk_place operand_place = {.name = "The operand", .is_operand = true};

static void spell_element(const pk_run *run, size_t index, char text[PK_NUMBER_TEXT_SIZE])
{
    zval number;
    pk_number_read(run->scalar, run->bytes + index * run->stride, &number);
    if (Z_TYPE(number) == IS_LONG) {
        pk_spell_integer(run->scalar, Z_LVAL(number), text);
    } else {
        pk_spell_number(&number, text);
    }
}

static void apply(const pk_view *view, pk_operation operation, const pk_run *target, const pk_run *operand)
{
    volatile size_t index = target->count;
    PK_STOP_AT_LOST_PAGE(index = pk_apply(pk_active_kernels, operation, target, operand));
    if (index == target->count) {
        return;
    }
    char left[PK_NUMBER_TEXT_SIZE];
    char right[PK_NUMBER_TEXT_SIZE];
    spell_element(target, index, left);
    spell_element(operand, index, right);
    pk_place array = {.name = pk_short_name(view->std.ce)};
    pk_place element = {.parent = &array, .index = index};
    pk_throw_at(zend_ce_value_error, &element, "cannot hold %s %c %s, which is outside the range of %s", left,
                "+-*"[operation], right, pk_scalar_name(target->scalar));
}

/* The operand may be any int or float: only the results must fit the array. */
static void apply_number(const pk_view *view, pk_operation operation, const pk_run *target, const zval *value)
{
    bool is_integer = pk_scalar_is_integer(target->scalar);
    uint8_t bytes[PK_MAX_WIDTH] = {0};
    pk_run operand = {bytes, target->count, 0, PK_SCALAR(is_integer ? PK_INT64 : PK_FLOAT64, PK_LITTLE)};
    pk_decimal whole = {0};
    if (is_integer ? !pk_operand_from_value(value, target->scalar, &operand_place, &whole)
                   : !pk_number_write(operand.scalar, bytes, value, &operand_place)) {
        return;
    }
    if (is_integer) {
        pk_store_int(operand.scalar, bytes, pk_decimal_bits(whole));
    }
    /* Only an int can be the pattern of a uint64. */
    bool keeps_sign = whole.is_negative && Z_TYPE_P(value) != IS_LONG;
    /* In the array's own type, if that loses nothing, a vector holds more numbers. */
    pk_scalar own = PK_SCALAR(pk_run_type(target), PK_LITTLE);
    int64_t integer = pk_load_int(PK_SCALAR(PK_INT64, PK_LITTLE), bytes);
    double real = pk_load_float(PK_SCALAR(PK_FLOAT64, PK_LITTLE), bytes);
    if (is_integer && !keeps_sign && pk_int_fits(own, integer) && pk_scalar_width(own) != 3) {
        operand.scalar = own;
    } else if (pk_scalar_type(own) == PK_FLOAT32 && pk_float_fits(own, real) && (double)(float)real == real) {
        pk_store_float(own, bytes, real);
        operand.scalar = own;
    }
    apply(view, operation, target, &operand);
}

static void apply_array(const pk_view *view, pk_operation operation, const pk_run *target,
                        const pk_view *source)
{
    pk_run operand;
    if (!pk_readable_run(source, &operand) || !pk_require_same_count(target, &operand)) {
        return;
    }
    bool needs_integers = pk_scalar_is_integer(target->scalar) && !pk_scalar_is_integer(operand.scalar);
    bool is_target = operand.bytes == target->bytes && operand.stride == target->stride &&
                     operand.scalar == target->scalar;
    if (!needs_integers && (is_target || !pk_runs_share_bytes(view, target, source, &operand))) {
        apply(view, operation, target, &operand);
        return;
    }
    pk_scalar scalar = needs_integers ? PK_SCALAR(PK_INT64, PK_LITTLE) : operand.scalar;
    pk_run copy = {pk_allocate(operand.count, pk_scalar_width(scalar)), operand.count,
                   pk_scalar_width(scalar), scalar};
    pk_place place = {.name = "$operand", .is_operand = true};
    if (pk_encode_numbers(scalar, copy.bytes, source, &place, 0) && pk_pages_were_there()) {
        apply(view, operation, target, &copy);
    }
    efree(copy.bytes);
}

static void apply_argument(INTERNAL_FUNCTION_PARAMETERS, pk_operation operation)
{
    zval *operand;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_ZVAL(operand)
    ZEND_PARSE_PARAMETERS_END();

    const pk_view *view = pk_view_of(Z_OBJ_P(ZEND_THIS));
    pk_run target;
    if (!pk_writable_run(view, &target)) {
        RETURN_THROWS();
    }
    if (Z_TYPE_P(operand) == IS_OBJECT && instanceof_function(Z_OBJCE_P(operand), pk_typed_array_ce)) {
        apply_array(view, operation, &target, pk_view_of(Z_OBJ_P(operand)));
    } else if (Z_TYPE_P(operand) >= IS_ARRAY) {
        pk_throw_wrong_type(&operand_place, "Packed\\TypedArray|int|float", operand);
    } else {
        apply_number(view, operation, &target, operand);
    }
}

ZEND_METHOD(Packed_TypedArray, add)
{
    apply_argument(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_ADD);
}

ZEND_METHOD(Packed_TypedArray, subtract)
{
    apply_argument(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_SUBTRACT);
}

ZEND_METHOD(Packed_TypedArray, multiply)
{
    apply_argument(INTERNAL_FUNCTION_PARAM_PASSTHRU, PK_MULTIPLY);
}
