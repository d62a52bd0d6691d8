/* PHP numbers to and from scalars. None of this runs PHP code. */
#ifndef PK_ENGINE_NUMBER_H
#define PK_ENGINE_NUMBER_H

#include "core/access.h"
#include "core/decimal.h"
#include "engine/place.h"

PK_INLINE void pk_number_load(pk_scalar scalar, const uint8_t *at, zval *result)
{
    if (pk_scalar_kind(scalar) == PK_FLOAT) {
        ZVAL_DOUBLE(result, pk_load_float(scalar, at));
    } else {
        ZVAL_LONG(result, pk_load_int(scalar, at));
    }
}

/* Stores a value that needs no conversion and fits. Otherwise it returns false, having done nothing. */
PK_INLINE bool pk_number_try_store(pk_scalar scalar, uint8_t *at, const zval *value)
{
    if (pk_scalar_kind(scalar) != PK_FLOAT) {
        if (PK_UNLIKELY(Z_TYPE_P(value) != IS_LONG) || PK_UNLIKELY(!pk_int_fits(scalar, Z_LVAL_P(value)))) {
            return false;
        }
        pk_store_int(scalar, at, Z_LVAL_P(value));
        return true;
    }
    double number;
    if (PK_LIKELY(Z_TYPE_P(value) == IS_DOUBLE)) {
        number = Z_DVAL_P(value);
    } else if (Z_TYPE_P(value) == IS_LONG) {
        number = (double)Z_LVAL_P(value);
    } else {
        return false;
    }
    if (PK_UNLIKELY(!pk_float_fits(scalar, number))) {
        return false;
    }
    pk_store_float(scalar, at, number);
    return true;
}

/* The same two for a constant type in a byte order that is not. */
PK_INLINE void pk_number_load_as(pk_type type, pk_endian endian, const uint8_t *at, zval *result)
{
    if (PK_LIKELY(endian == PK_LITTLE)) {
        pk_number_load(PK_SCALAR(type, PK_LITTLE), at, result);
    } else {
        pk_number_load(PK_SCALAR(type, PK_BIG), at, result);
    }
}

PK_INLINE bool pk_number_try_store_as(pk_type type, pk_endian endian, uint8_t *at, const zval *value)
{
    return PK_LIKELY(endian == PK_LITTLE) ? pk_number_try_store(PK_SCALAR(type, PK_LITTLE), at, value)
                                          : pk_number_try_store(PK_SCALAR(type, PK_BIG), at, value);
}

/* pk_number_load() for a scalar that is not a constant. */
void pk_number_read(pk_scalar scalar, const uint8_t *at, zval *result);

/* Converts a value by the rules for writes, and stores it. Or throws, stores nothing and returns false. */
bool pk_number_write(pk_scalar scalar, uint8_t *at, const zval *value, const pk_place *place);

/* The same for an element of another typed array, which converts by value whatever strict_types says. */
bool pk_number_convert(pk_scalar scalar, uint8_t *at, pk_scalar source_scalar, const uint8_t *source,
                       const pk_place *place);

/* The integer half of pk_number_write(), for 1 to 64 bits. */
bool pk_int_from_value(const zval *value, size_t bit_count, pk_kind kind, const pk_place *place,
                       int64_t *result);

/* Returns false, without throwing, unless the value is a numeric string. */
bool pk_decimal_from_text(const zval *value, pk_decimal *number);

/* An operand of an integer array. Only text for a uint64 can be beyond the range of an int. */
bool pk_operand_from_value(const zval *value, pk_scalar scalar, const pk_place *place, pk_decimal *result);

/* Whether the PHP code that makes the current write or call declares strict_types. */
bool pk_caller_is_strict(void);

/* The same for a bool, as 0 or 1. Since PHP 8.5 converting NAN warns, and so can run an error handler. */
bool pk_bool_from_value(zval *value, const pk_place *place, int64_t *result);

#define PK_NUMBER_TEXT_SIZE 32

/* Spells an integer of this type, a uint64 as unsigned, and returns `text`. */
PK_COLD const char *pk_spell_integer(pk_scalar scalar, int64_t bits, char text[PK_NUMBER_TEXT_SIZE]);

/* Spells an int or a float for a message, and returns `text`. */
PK_COLD const char *pk_spell_number(const zval *number, char text[PK_NUMBER_TEXT_SIZE]);

#endif
