/* Numbers between PHP and a module. */
#ifndef PK_EMBED_VALUES_H
#define PK_EMBED_VALUES_H

#include "engine/compat.h"

#include "core/access.h"
#include "wasm/module.h"

#define PK_ONLY_NUMBERS "only numbers pass between PHP and a module"

bool pk_has_only_numbers(const pk_wasm_signature *signature);

PK_INLINE void pk_word_to_zval(pk_wasm_type type, uint64_t word, zval *result)
{
    if (PK_LIKELY(type >= PK_WASM_I64)) {
        ZVAL_LONG(result, type == PK_WASM_I32 ? (int32_t)word : (int64_t)word);
    } else {
        ZVAL_DOUBLE(result, type == PK_WASM_F64 ? pk_double_of_bits(word) : pk_float_of_bits((uint32_t)word));
    }
}

/* Takes a value that needs no conversion and fits. */
PK_INLINE bool pk_plain_word(pk_wasm_type type, const zval *value, uint64_t *word)
{
    if (PK_LIKELY(type == PK_WASM_I32)) {
        *word = (uint32_t)Z_LVAL_P(value);
        return Z_TYPE_P(value) == IS_LONG && Z_LVAL_P(value) >= INT32_MIN && Z_LVAL_P(value) <= UINT32_MAX;
    }
    if (type == PK_WASM_F32) {
        bool fits =
            Z_TYPE_P(value) == IS_DOUBLE && pk_float_fits(PK_SCALAR(PK_FLOAT32, PK_LITTLE), Z_DVAL_P(value));
        *word = fits ? pk_bits_of_float((float)Z_DVAL_P(value)) : 0;
        return fits;
    }
    *word = (uint64_t)Z_LVAL_P(value);
    return Z_TYPE_P(value) == (type == PK_WASM_I64 ? IS_LONG : IS_DOUBLE);
}

/* Converts by the rules for writes, which can run PHP code. Or throws, naming the place, and returns false.
 */
bool pk_word_from_zval(pk_wasm_type type, const zval *value, uint64_t *word, const char *place_format, ...)
    PK_PRINTF(4, 5);

#endif
