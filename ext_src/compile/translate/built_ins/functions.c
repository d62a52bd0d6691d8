/* PHP's own functions as inline code. Each takes only the types that need no conversion. */
#include "compile/translate/built_ins/intrinsics.h"

#include <math.h>

#include "ext/standard/php_math.h"

#include "compile/translate/built_ins/pack.h"

static pk_php_value count_function(pk_translator *t, const pk_arguments *arguments)
{
    return pk_count_of(t, &arguments->values[0]);
}

static pk_php_value text_of_byte(pk_translator *t, const pk_arguments *arguments)
{
    if (arguments->values[0].form != PK_INT) {
        return PK_UNUSABLE;
    }
    pk_ref number = arguments->values[0].payload;
    if (PK_BYTE_FUNCTIONS_ARE_STRICT) {
        pk_guard(t, pk_emit_with(t, PK_IR_NOT_ABOVE, number, UINT8_MAX), PK_BECAUSE_RANGE);
    }
    return pk_char_value(pk_emit_with(t, PK_IR_AND, number, UINT8_MAX));
}

static pk_php_value choose(pk_translator *t, const pk_php_value *first, const pk_php_value *second,
                           bool wants_larger)
{
    if (first->form == PK_INT && second->form == PK_INT) {
        pk_ref is_less = pk_emit(t, PK_IR_LESS, first->payload, second->payload);
        return pk_int_value(pk_select(t, is_less, (wants_larger ? second : first)->payload,
                                      (wants_larger ? first : second)->payload));
    }
    /* Versions of PHP differ over NaN, and over which of two equal numbers they take. */
    pk_php_value left = pk_as_number(t, first);
    pk_php_value right = pk_as_number(t, second);
    pk_ref is_less = pk_emit(t, PK_IR_FLOAT_LESS, left.as_float, right.as_float);
    pk_ref is_greater = pk_emit(t, PK_IR_FLOAT_LESS, right.as_float, left.as_float);
    pk_ref is_same = pk_emit(t, PK_IR_AND, pk_emit(t, PK_IR_EQUAL, left.payload, right.payload),
                             pk_emit(t, PK_IR_EQUAL, left.tag, right.tag));
    pk_guard(t, pk_emit(t, PK_IR_OR, pk_emit(t, PK_IR_OR, is_less, is_greater), is_same), PK_BECAUSE_RANGE);
    pk_ref keeps_left = wants_larger ? is_greater : is_less;
    left.payload = pk_select(t, keeps_left, left.payload, right.payload);
    left.tag = pk_select(t, keeps_left, left.tag, right.tag);
    left.as_float = pk_select(t, keeps_left, left.as_float, right.as_float);
    return first->form == PK_DOUBLE && second->form == PK_DOUBLE ? pk_float_value(left.as_float) : left;
}

static pk_php_value extreme(pk_translator *t, const pk_arguments *arguments)
{
    pk_php_value best = arguments->values[0];
    for (uint32_t i = 1; i < arguments->count; i++) {
        best = pk_is_number(&best) && pk_is_number(&arguments->values[i])
                   ? choose(t, &best, &arguments->values[i], arguments->variant)
                   : PK_UNUSABLE;
    }
    return best;
}

static pk_php_value absolute(pk_translator *t, const pk_arguments *arguments)
{
    const pk_php_value *value = &arguments->values[0];
    if (!pk_is_number(value)) {
        return PK_UNUSABLE;
    }
    pk_ref real = pk_emit(
        t, PK_IR_FROM_BITS,
        pk_emit_with(t, PK_IR_AND, pk_emit(t, PK_IR_TO_BITS, pk_as_float(t, value), 0), INT64_MAX), 0);
    if (value->form == PK_DOUBLE) {
        return pk_float_value(real);
    }
    pk_ref zero = pk_number(t, 0);
    pk_ref negated = pk_checked(t, PK_IR_CHECKED_SUBTRACT, zero, value->payload);
    pk_ref integer = pk_select(t, pk_emit(t, PK_IR_LESS, value->payload, zero), negated, value->payload);
    return value->form == PK_INT ? pk_int_value(integer)
                                 : pk_int_or_float(t, pk_is_int(t, value), integer, real);
}

static pk_php_value integer_quotient(pk_translator *t, const pk_arguments *arguments)
{
    const pk_php_value *values = arguments->values;
    if (values[0].form != PK_INT || values[1].form != PK_INT) {
        return PK_UNUSABLE;
    }
    return pk_int_value(pk_emit(t, PK_IR_DIVIDE, values[0].payload, pk_safe_divisor(t, values[1].payload)));
}

static bool are_numbers(const pk_arguments *arguments)
{
    return pk_is_number(&arguments->values[0]) &&
           (arguments->count < 2 || pk_is_number(&arguments->values[1]));
}

/* The variant is an operation of the IR. */
static pk_php_value float_operation(pk_translator *t, const pk_arguments *arguments)
{
    if (!are_numbers(arguments)) {
        return PK_UNUSABLE;
    }
    pk_ref second = arguments->count == 2 ? pk_as_float(t, &arguments->values[1]) : 0;
    return pk_float_value(
        pk_emit(t, (pk_ir_operation)arguments->variant, pk_as_float(t, &arguments->values[0]), second));
}

/* The variant is a helper. */
static pk_php_value library_function(pk_translator *t, const pk_arguments *arguments)
{
    if (!are_numbers(arguments)) {
        return PK_UNUSABLE;
    }
    pk_ref floats[PK_IR_MAX_PURE_ARGUMENTS];
    for (uint32_t i = 0; i < arguments->count; i++) {
        floats[i] = pk_as_float(t, &arguments->values[i]);
    }
    return pk_float_value(pk_call_helper(t, (pk_helper)arguments->variant, 0, floats, arguments->count));
}

static pk_php_value power(pk_translator *t, const pk_arguments *arguments)
{
    return pk_compute(t, ZEND_POW, &arguments->values[0], &arguments->values[1]);
}

static pk_php_value conversion(pk_translator *t, const pk_arguments *arguments)
{
    if (arguments->variant == IS_LONG) {
        return pk_to_int(t, &arguments->values[0]);
    }
    return are_numbers(arguments) ? pk_float_value(pk_as_float(t, &arguments->values[0])) : PK_UNUSABLE;
}

static pk_php_value type_test(pk_translator *t, const pk_arguments *arguments)
{
    const pk_php_value *value = &arguments->values[0];
    return value->form == PK_STALE ? PK_UNUSABLE
                                   : pk_bool_value(pk_has_type(t, value, (pk_type_set)arguments->variant));
}

/* The variant compares the bits, less the sign, with those of infinity. For is_nan(), it is negated. */
static pk_php_value float_test(pk_translator *t, const pk_arguments *arguments)
{
    if (!are_numbers(arguments)) {
        return PK_UNUSABLE;
    }
    pk_ref bits = pk_emit_with(
        t, PK_IR_AND, pk_emit(t, PK_IR_TO_BITS, pk_as_float(t, &arguments->values[0]), 0), INT64_MAX);
    pk_ref passes = pk_emit_with(t, (pk_ir_operation)arguments->variant, bits, 0x7ff0000000000000);
    return pk_bool_value(arguments->variant == PK_IR_AT_MOST ? pk_not(t, passes) : passes);
}

const pk_intrinsic pk_function_intrinsics[] = {
    {"count", count_function, 1, 1, 0},
    {"chr", text_of_byte, 1, 1, 0},
    {"pack", pk_pack_arguments, 1, PK_MAX_INLINE_ARGUMENTS, 0},
    {"min", extreme, 2, PK_MAX_INLINE_ARGUMENTS, false},
    {"max", extreme, 2, PK_MAX_INLINE_ARGUMENTS, true},
    {"abs", absolute, 1, 1, 0},
    {"intdiv", integer_quotient, 2, 2, 0},
    {"pow", power, 2, 2, 0},
    {"fdiv", float_operation, 2, 2, PK_IR_FLOAT_DIVIDE},
    {"sqrt", float_operation, 1, 1, PK_IR_SQUARE_ROOT},
    {"floor", float_operation, 1, 1, PK_IR_FLOOR},
    {"ceil", float_operation, 1, 1, PK_IR_CEILING},
    {"round", library_function, 1, 1, PK_HELPER_ROUND},
    {"sin", library_function, 1, 1, PK_HELPER_SIN},
    {"cos", library_function, 1, 1, PK_HELPER_COS},
    {"tan", library_function, 1, 1, PK_HELPER_TAN},
    {"asin", library_function, 1, 1, PK_HELPER_ASIN},
    {"acos", library_function, 1, 1, PK_HELPER_ACOS},
    {"atan", library_function, 1, 1, PK_HELPER_ATAN},
    {"tanh", library_function, 1, 1, PK_HELPER_TANH},
    {"exp", library_function, 1, 1, PK_HELPER_EXP},
    {"log", library_function, 1, 1, PK_HELPER_LOG},
    {"log10", library_function, 1, 1, PK_HELPER_LOG10},
    {"atan2", library_function, 2, 2, PK_HELPER_ATAN2},
    {"fmod", library_function, 2, 2, PK_HELPER_FMOD},
    {"hypot", library_function, 2, 2, PK_HELPER_HYPOT},
    {"intval", conversion, 1, 1, IS_LONG},
    {"floatval", conversion, 1, 1, IS_DOUBLE},
    {"is_null", type_test, 1, 1, MAY_BE_NULL},
    {"is_bool", type_test, 1, 1, MAY_BE_BOOL},
    {"is_int", type_test, 1, 1, MAY_BE_LONG},
    {"is_float", type_test, 1, 1, MAY_BE_DOUBLE},
    {"is_string", type_test, 1, 1, MAY_BE_STRING},
    {"is_array", type_test, 1, 1, MAY_BE_ARRAY},
    {"is_object", type_test, 1, 1, MAY_BE_OBJECT},
    {"is_finite", float_test, 1, 1, PK_IR_LESS},
    {"is_infinite", float_test, 1, 1, PK_IR_EQUAL},
    {"is_nan", float_test, 1, 1, PK_IR_AT_MOST},
    {0},
};
