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
    /* 64 unsigned bits are written as their signed pattern. */
    bool is_signed = kind == PK_SIGNED || bit_count == 64;
    uint64_t highest = ((uint64_t)1 << (is_signed ? bit_count - 1 : bit_count)) - 1;
    int64_t lowest = is_signed ? -(int64_t)highest - 1 : 0;
    pk_throw_at(zend_ce_value_error, place, "%s %" PRId64 " to %" PRIu64 ", %s given",
                pk_place_is_operand(place) ? "must be from" : "holds", lowest, highest, given);
    return false;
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

static bool int_from_number(const zval *number, size_t bit_count, pk_kind kind, const pk_place *place,
                            int64_t *result)
{
    char text[PK_NUMBER_TEXT_SIZE];
    if (Z_TYPE_P(number) == IS_LONG) {
        *result = Z_LVAL_P(number);
    } else if (!(fabs(Z_DVAL_P(number)) < 0x1p63)) {
        /* -2^63 is refused too: it is also what PHP_INT_MIN - 1 rounds to. */
        return throw_out_of_range(bit_count, kind, pk_spell_number(number, text), place);
    } else {
        *result = (int64_t)Z_DVAL_P(number);
        if ((double)*result != Z_DVAL_P(number)) {
            pk_throw_at(zend_ce_value_error, place, "%s, %s given",
                        pk_place_is_operand(place) ? "must be a whole number" : "holds whole numbers",
                        pk_spell_number(number, text));
            return false;
        }
    }
    return pk_fits_in_bits(*result, bit_count, kind) ||
           throw_out_of_range(bit_count, kind, pk_spell_number(number, text), place);
}

bool pk_int_from_value(const zval *value, size_t bit_count, pk_kind kind, const pk_place *place,
                       int64_t *result)
{
    zval number;
    ZVAL_DEREF(value);
    if ((Z_TYPE_P(value) != IS_LONG && pk_caller_is_strict()) || !weak_number(value, &number)) {
        return pk_throw_wrong_type(place, "int", value);
    }
    return int_from_number(&number, bit_count, kind, place, result);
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
    if (pk_caller_is_strict() || !weak_number(value, &number)) {
        return pk_throw_wrong_type(place, is_float ? "float" : "int", value);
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
            snprintf(text, sizeof(text), "%" PRIu64, value);
            return throw_out_of_range(8 * pk_scalar_width(scalar), pk_scalar_kind(scalar), text, place);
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
