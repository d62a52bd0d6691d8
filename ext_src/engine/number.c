#include "engine/number.h"

#include "zend_exceptions.h"
#include "zend_smart_str.h"

bool pk_caller_is_strict(void)
{
    const zend_execute_data *frame = EG(current_execute_data);
    if (frame && frame->func && !ZEND_USER_CODE(frame->func->type)) {
        frame = frame->prev_execute_data;
    }
    return frame && frame->func && ZEND_CALL_USES_STRICT_TYPES(frame);
}

void pk_number_read(pk_scalar scalar, const uint8_t *at, zval *result)
{
#define PK_CASE(constant)                 \
    pk_number_load(constant, at, result); \
    break
    switch (scalar) {
        PK_SCALAR_CASES
        default:
            ZEND_UNREACHABLE();
    }
#undef PK_CASE
}

static bool try_store(pk_scalar scalar, uint8_t *at, const zval *value)
{
#define PK_CASE(constant) return pk_number_try_store(constant, at, value)
    switch (scalar) {
        PK_SCALAR_CASES
        default:
            ZEND_UNREACHABLE();
    }
#undef PK_CASE
    return false;
}

/* What weak typing makes of a value that is to become a number: an int, a float, or nothing. */
static bool weak_number(const zval *value, zval *number)
{
    switch (Z_TYPE_P(value)) {
        case IS_LONG:
        case IS_DOUBLE:
            ZVAL_COPY_VALUE(number, value);
            return true;
        case IS_FALSE:
        case IS_TRUE:
            ZVAL_LONG(number, Z_TYPE_P(value) == IS_TRUE);
            return true;
        case IS_STRING:
            Z_TYPE_INFO_P(number) = is_numeric_string(Z_STRVAL_P(value), Z_STRLEN_P(value), &Z_LVAL_P(number),
                                                      &Z_DVAL_P(number), false);
            return Z_TYPE_P(number) != IS_UNDEF;
        default:
            return false;
    }
}

static PK_COLD bool throw_out_of_range(size_t bit_count, pk_kind kind, const char *given,
                                       const pk_place *place)
{
    bool is_signed = kind == PK_SIGNED;
    uint64_t highest = bit_count == 0 ? 0 : UINT64_MAX >> (64 - bit_count) >> is_signed;
    int64_t lowest = is_signed ? -(int64_t)highest - 1 : 0;
    pk_throw_at(zend_ce_value_error, place, "%s %" PRId64 " to %" PRIu64 ", %s given",
                pk_place_is_operand(place) ? "must be from" : "holds", lowest, highest, given);
    return false;
}

static PK_COLD bool throw_fraction(const char *given, const pk_place *place)
{
    pk_throw_at(zend_ce_value_error, place, "%s, %s given",
                pk_place_is_operand(place) ? "must be a whole number" : "holds whole numbers", given);
    return false;
}

const char *pk_spell_integer(pk_scalar scalar, int64_t bits, char text[PK_NUMBER_TEXT_SIZE])
{
    if (pk_scalar_type(scalar) == PK_UINT64) {
        snprintf(text, PK_NUMBER_TEXT_SIZE, "%" PRIu64, (uint64_t)bits);
    } else {
        snprintf(text, PK_NUMBER_TEXT_SIZE, "%" PRId64, bits);
    }
    return text;
}

const char *pk_spell_number(const zval *number, char text[PK_NUMBER_TEXT_SIZE])
{
    if (Z_TYPE_P(number) == IS_LONG) {
        snprintf(text, PK_NUMBER_TEXT_SIZE, ZEND_LONG_FMT, Z_LVAL_P(number));
    } else {
        smart_str spelt = {0};
        /* A precision of -1 gives the shortest text that reads back the same. */
        smart_str_append_double(&spelt, Z_DVAL_P(number), -1, false);
        smart_str_0(&spelt);
        snprintf(text, PK_NUMBER_TEXT_SIZE, "%s", ZSTR_VAL(spelt.s));
        smart_str_free(&spelt);
    }
    return text;
}

static bool int_from_float(const zval *number, size_t bit_count, pk_kind kind, const pk_place *place,
                           int64_t *result)
{
    char text[PK_NUMBER_TEXT_SIZE];
    double real = Z_DVAL_P(number);
    if (kind == PK_UNSIGNED && bit_count == 64 && real >= 0x1p63 && real < 0x1p64) {
        pk_throw_at(zend_ce_value_error, place,
                    "takes no float from 2^63 on, as it may have been rounded: give an int or decimal text "
                    "instead of %s",
                    pk_spell_number(number, text));
        return false;
    }
    /* -2^63 is refused too: it is also what PHP_INT_MIN - 1 rounds to. */
    if (!(fabs(real) < 0x1p63)) {
        return throw_out_of_range(bit_count, kind, pk_spell_number(number, text), place);
    }
    *result = (int64_t)real;
    if ((double)*result != real) {
        return throw_fraction(pk_spell_number(number, text), place);
    }
    return pk_decimal_fits(pk_decimal_of(*result), bit_count, kind) ||
           throw_out_of_range(bit_count, kind, pk_spell_number(number, text), place);
}

static bool int_from_number(const zval *number, size_t bit_count, pk_kind kind, const pk_place *place,
                            int64_t *result)
{
    if (Z_TYPE_P(number) == IS_DOUBLE) {
        return int_from_float(number, bit_count, kind, place, result);
    }
    char text[PK_NUMBER_TEXT_SIZE];
    *result = Z_LVAL_P(number);
    return pk_fits_in_bits(*result, bit_count, kind) ||
           throw_out_of_range(bit_count, kind, pk_spell_number(number, text), place);
}

bool pk_decimal_from_text(const zval *value, pk_decimal *number)
{
    zval rounded;
    if (Z_TYPE_P(value) != IS_STRING || !weak_number(value, &rounded)) {
        return false;
    }
    *number = pk_read_decimal(Z_STRVAL_P(value), Z_STRLEN_P(value));
    return true;
}

static PK_COLD bool refuse_text(const zval *value, bool has_fraction, size_t bit_count, pk_kind kind,
                                const pk_place *place)
{
    char text[2 * PK_NUMBER_TEXT_SIZE];
    int shown = (int)(sizeof(text) - sizeof("..."));
    snprintf(text, sizeof(text), "%.*s%s", shown, Z_STRVAL_P(value),
             Z_STRLEN_P(value) > (size_t)shown ? "..." : "");
    return has_fraction ? throw_fraction(text, place) : throw_out_of_range(bit_count, kind, text, place);
}

bool pk_int_from_value(const zval *value, size_t bit_count, pk_kind kind, const pk_place *place,
                       int64_t *result)
{
    ZVAL_DEREF(value);
    bool may_convert = Z_TYPE_P(value) == IS_LONG || !pk_caller_is_strict();
    pk_decimal decimal;
    zval number;
    if (may_convert && pk_decimal_from_text(value, &decimal)) {
        *result = pk_decimal_bits(decimal);
        if (decimal.has_fraction || !pk_decimal_fits(decimal, bit_count, kind)) {
            return refuse_text(value, decimal.has_fraction, bit_count, kind, place);
        }
        /* As PHP's own `int` parameters refuse "9223372036854775807.0", which they read as a float. */
        weak_number(value, &number);
        return kind == PK_UNSIGNED || Z_TYPE(number) == IS_LONG || Z_DVAL(number) < 0x1p63 ||
               pk_throw_wrong_type(place, "int", value);
    }
    if (!may_convert || !weak_number(value, &number)) {
        return pk_throw_wrong_type(place, "int", value);
    }
    return int_from_number(&number, bit_count, kind, place, result);
}

bool pk_operand_from_value(const zval *value, pk_scalar scalar, const pk_place *place, pk_decimal *result)
{
    bool is_unsigned =
        pk_scalar_type(scalar) == PK_UINT64 && pk_decimal_from_text(value, result) && !result->is_negative;
    int64_t bits = 0;
    bool is_valid = pk_int_from_value(value, 64, is_unsigned ? PK_UNSIGNED : PK_SIGNED, place, &bits);
    *result = is_unsigned ? (pk_decimal){.magnitude = (uint64_t)bits} : pk_decimal_of(bits);
    return is_valid;
}

static bool store_number(pk_scalar scalar, uint8_t *at, const zval *number, const pk_place *place)
{
    if (try_store(scalar, at, number)) {
        return true;
    }
    if (pk_scalar_kind(scalar) == PK_FLOAT) {
        char text[PK_NUMBER_TEXT_SIZE];
        const char *largest = pk_scalar_type(scalar) == PK_FLOAT16 ? "65504" : "3.4028235E+38";
        pk_throw_at(zend_ce_value_error, place, "holds -%s to %s, %s given", largest, largest,
                    pk_spell_number(number, text));
        return false;
    }
    int64_t integer = 0;
    if (!int_from_number(number, 8 * pk_scalar_width(scalar), pk_scalar_kind(scalar), place, &integer)) {
        return false;
    }
    pk_store_int(scalar, at, integer);
    return true;
}

bool pk_number_write(pk_scalar scalar, uint8_t *at, const zval *value, const pk_place *place)
{
    ZVAL_DEREF(value);
    bool is_float = pk_scalar_kind(scalar) == PK_FLOAT;
    if (Z_TYPE_P(value) == IS_LONG || (is_float && Z_TYPE_P(value) == IS_DOUBLE)) {
        return store_number(scalar, at, value, place);
    }
    zval number;
    int64_t integer = 0;
    if (is_float) {
        if (pk_caller_is_strict() || !weak_number(value, &number)) {
            return pk_throw_wrong_type(place, "float", value);
        }
    } else if (pk_int_from_value(value, 8 * pk_scalar_width(scalar), pk_scalar_kind(scalar), place,
                                 &integer)) {
        ZVAL_LONG(&number, integer);
    } else {
        return false;
    }
    return store_number(scalar, at, &number, place);
}

bool pk_number_convert(pk_scalar scalar, uint8_t *at, pk_scalar source_scalar, const uint8_t *source,
                       const pk_place *place)
{
    zval number;
    pk_number_read(source_scalar, source, &number);
    if (pk_scalar_type(source_scalar) == PK_UINT64 && Z_LVAL(number) < 0) {
        /* It only looks negative. A 64-bit integer keeps the pattern; any other type gets the value. */
        uint64_t value = (uint64_t)Z_LVAL(number);
        if (pk_scalar_kind(scalar) == PK_FLOAT) {
            ZVAL_DOUBLE(&number, (double)value);
        } else if (pk_scalar_width(scalar) < 8) {
            char text[PK_NUMBER_TEXT_SIZE];
            return throw_out_of_range(8 * pk_scalar_width(scalar), pk_scalar_kind(scalar),
                                      pk_spell_integer(source_scalar, Z_LVAL(number), text), place);
        }
    } else if (pk_scalar_type(scalar) == PK_UINT64 && Z_TYPE(number) == IS_DOUBLE &&
               Z_DVAL(number) >= 0x1p63 && Z_DVAL(number) < 0x1p64) {
        ZVAL_LONG(&number, (zend_long)(uint64_t)Z_DVAL(number));
    }
    return store_number(scalar, at, &number, place);
}

bool pk_bool_from_value(zval *value, const pk_place *place, int64_t *result)
{
    ZVAL_DEREF(value);
    bool is_bool = Z_TYPE_P(value) == IS_FALSE || Z_TYPE_P(value) == IS_TRUE;
    bool is_scalar = Z_TYPE_P(value) >= IS_FALSE && Z_TYPE_P(value) <= IS_STRING;
    if (!is_bool && (!is_scalar || pk_caller_is_strict())) {
        return pk_throw_wrong_type(place, "bool", value);
    }
    *result = zend_is_true(value) ? 1 : 0;
    return !EG(exception);
}
