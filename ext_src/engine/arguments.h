/* Arguments that several classes have in common. A check or a parser returns false after throwing. */
#ifndef PK_ENGINE_ARGUMENTS_H
#define PK_ENGINE_ARGUMENTS_H

#include "engine/endian.h"
#include "engine/errors.h"

PK_INLINE bool pk_require_at_least_or(zend_class_entry *error, uint32_t argument, zend_long value,
                                      zend_long least)
{
    if (PK_LIKELY(value >= least)) {
        return true;
    }
    zend_argument_error(error, argument, "must be at least " ZEND_LONG_FMT ", " ZEND_LONG_FMT " given", least,
                        value);
    return false;
}

PK_INLINE bool pk_require_between_or(zend_class_entry *error, uint32_t argument, zend_long value,
                                     zend_long least, zend_long most)
{
    if (PK_LIKELY(value >= least && value <= most)) {
        return true;
    }
    zend_argument_error(error, argument,
                        "must be between " ZEND_LONG_FMT " and " ZEND_LONG_FMT ", " ZEND_LONG_FMT " given",
                        least, most, value);
    return false;
}

/* These two are for a number that may have come from the data, and so throw an InvalidData. */
PK_INLINE bool pk_require_at_least(uint32_t argument, zend_long value, zend_long least)
{
    return pk_require_at_least_or(pk_length_error_ce, argument, value, least);
}

PK_INLINE bool pk_require_between(uint32_t argument, zend_long value, zend_long least, zend_long most)
{
    return pk_require_between_or(pk_length_error_ce, argument, value, least, most);
}

/* The only argument, a number of bytes. It is below 2^63, so adding an offset to it cannot wrap. */
PK_INLINE bool pk_length_argument(zend_execute_data *execute_data, zend_class_entry *error, size_t *length)
{
    zend_long given;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_LONG(given)
    ZEND_PARSE_PARAMETERS_END_EX(return false);
    *length = given;
    return pk_require_at_least_or(error, 1, given, 0);
}

/* The argument of align(). */
PK_INLINE bool pk_boundary_argument(zend_execute_data *execute_data, zend_class_entry *error,
                                    zend_long *boundary)
{
    *boundary = 1;
    ZEND_PARSE_PARAMETERS_START(0, 1)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(*boundary)
    ZEND_PARSE_PARAMETERS_END_EX(return false);
    return pk_require_at_least_or(error, 1, *boundary, 1);
}

/* The bytes to the next multiple of `boundary`, and past a byte that is partly used. */
PK_INLINE size_t pk_distance_to_boundary(size_t position, size_t bit_offset, size_t boundary)
{
    size_t partial = bit_offset != 0;
    return partial + (boundary - (position + partial) % boundary) % boundary;
}

/*
 * For a fast path: the call has `required` arguments, and then perhaps an Endian, which replaces `*endian`.
 */
PK_INLINE bool pk_plain_endian_argument(const zend_execute_data *execute_data, uint32_t required,
                                        pk_endian *endian)
{
    if (PK_LIKELY(ZEND_NUM_ARGS() == required)) {
        return true;
    }
    const zval *last = ZEND_CALL_ARG(execute_data, required + 1);
    if (ZEND_NUM_ARGS() != required + 1 || Z_TYPE_P(last) != IS_OBJECT || Z_OBJCE_P(last) != pk_endian_ce) {
        return false;
    }
    *endian = pk_endian_of(Z_OBJ_P(last));
    return true;
}

#endif
