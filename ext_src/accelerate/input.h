/*
 * The bytes that a call of unpack() is to read. A target takes unpack()'s arguments, or in place of
 * `substr(...)` that function's: ($format, $string, $offset, $length), or for a substr() without a
 * length ($format, $string, $offset, null, null).
 */
#ifndef PK_ACCELERATE_INPUT_H
#define PK_ACCELERATE_INPUT_H

#include "engine/compat.h"

#define PK_SLICE_ARITY 4
#define PK_OPEN_SLICE_ARITY 5

typedef struct pk_input {
    zend_string *format;
    const uint8_t *bytes;
    size_t length;
    /* How many may be read, to the end of the string. */
    size_t readable;
} pk_input;

/* An int that PHP would make of this argument without a word. */
bool pk_quiet_int(const zend_execute_data *call, const zval *argument, zend_long *result);

PK_INLINE bool pk_int_argument(const zend_execute_data *call, uint32_t number, zend_long *result)
{
    const zval *argument = ZEND_CALL_ARG(call, number);
    if (PK_LIKELY(Z_TYPE_P(argument) == IS_LONG)) {
        *result = Z_LVAL_P(argument);
        return true;
    }
    /* Passing `result` on would keep the caller's variable out of a register. */
    zend_long converted = 0;
    bool is_quiet = pk_quiet_int(call, argument, &converted);
    *result = converted;
    return is_quiet;
}

/* Returns false if PHP's own functions might complain about the arguments, or do something rare. */
PK_INLINE bool pk_input_of(const zend_execute_data *call, uint32_t max_arguments, pk_input *input)
{
    uint32_t count = ZEND_CALL_NUM_ARGS(call);
    const zval *format = ZEND_CALL_ARG(call, 1);
    const zval *data = ZEND_CALL_ARG(call, 2);
    zend_long offset = 0;
    if (PK_UNLIKELY(count < 2 || count > max_arguments) || PK_UNLIKELY(Z_TYPE_P(format) != IS_STRING) ||
        PK_UNLIKELY(Z_TYPE_P(data) != IS_STRING) ||
        (count > 2 && PK_UNLIKELY(!pk_int_argument(call, 3, &offset)))) {
        return false;
    }
    size_t size = Z_STRLEN_P(data);
    if (PK_UNLIKELY(offset < 0) && count >= PK_SLICE_ARITY) {
        offset += (zend_long)size;
    }
    if (PK_UNLIKELY((size_t)offset > size)) {
        return false;
    }
    *input =
        (pk_input){Z_STR_P(format), (const uint8_t *)Z_STRVAL_P(data) + offset, size - offset, size - offset};
    if (count == PK_SLICE_ARITY) {
        zend_long length;
        if (PK_UNLIKELY(!pk_int_argument(call, 4, &length)) || PK_UNLIKELY(length < 0)) {
            return false;
        }
        input->length = MIN(input->length, (size_t)length);
    }
    return true;
}

#endif
