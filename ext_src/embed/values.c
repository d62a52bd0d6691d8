#include "embed/values.h"

#include "zend_exceptions.h"

#include "engine/number.h"
#include "wasm/reader.h"

static bool are_numbers(const uint8_t *types, uint32_t count)
{
    while (count > 0 && !pk_wasm_is_reference(types[count - 1])) {
        count--;
    }
    return count == 0;
}

bool pk_has_only_numbers(const pk_wasm_signature *signature)
{
    return are_numbers(signature->parameters, signature->parameter_count) &&
           are_numbers(signature->results, signature->result_count);
}

static bool convert(pk_wasm_type type, const zval *value, uint64_t *word, const pk_place *place)
{
    if (type == PK_WASM_F32 || type == PK_WASM_F64) {
        uint8_t bytes[sizeof(*word)] = {0};
        bool fits = pk_number_write(PK_SCALAR(type == PK_WASM_F32 ? PK_FLOAT32 : PK_FLOAT64, PK_LITTLE),
                                    bytes, value, place);
        *word = pk_load_bits(sizeof(*word), PK_LITTLE, bytes);
        return fits;
    }
    int64_t number;
    if (!pk_int_from_value(value, 64, PK_SIGNED, place, &number)) {
        return false;
    }
    if (type == PK_WASM_I32 && (number < INT32_MIN || number > UINT32_MAX)) {
        pk_throw_at(zend_ce_value_error, place,
                    "is an i32, which takes -2147483648 to 4294967295, " ZEND_LONG_FMT " given",
                    (zend_long)number);
        return false;
    }
    *word = type == PK_WASM_I32 ? (uint32_t)number : (uint64_t)number;
    return true;
}

bool pk_word_from_zval(pk_wasm_type type, const zval *value, uint64_t *word, const char *place_format, ...)
{
    ZVAL_DEREF(value);
    if (pk_plain_word(type, value, word)) {
        return true;
    }
    /* A bool of C or Rust is an i32. */
    if (type == PK_WASM_I32 && (Z_TYPE_P(value) == IS_TRUE || Z_TYPE_P(value) == IS_FALSE)) {
        *word = Z_TYPE_P(value) == IS_TRUE;
        return true;
    }
    char name[256];
    va_list arguments;
    va_start(arguments, place_format);
    vsnprintf(name, sizeof(name), place_format, arguments);
    va_end(arguments);
    return convert(type, value, word, &(pk_place){.name = name}) && !EG(exception);
}
