#include "accelerate/pack.h"

#include "accelerate/handlers.h"
#include "core/access.h"
#include "engine/allocate.h"

#define MAX_OUTPUT (INT32_MAX / 2)

bool pk_pack_knows_format(const zend_string *format)
{
    const char *cursor = ZSTR_VAL(format);
    pk_pack_item item;
    while (cursor != ZSTR_VAL(format) + ZSTR_LEN(format)) {
        if (!pk_pack_read_item(&cursor, &item)) {
            return false;
        }
    }
    return true;
}

/* Whether every PHP version converts the value as C would, and without a word. */
PK_INLINE bool converts_quietly(pk_scalar scalar, const zval *value)
{
    return PK_LIKELY(Z_TYPE_P(value) == IS_LONG) ||
           (Z_TYPE_P(value) == IS_DOUBLE &&
            (!pk_scalar_is_integer(scalar) || fabs(Z_DVAL_P(value)) < 0x1p63));
}

PK_INLINE uint64_t bits_of(pk_scalar scalar, const zval *value)
{
    bool is_long = Z_TYPE_P(value) == IS_LONG;
    if (PK_LIKELY(pk_scalar_is_integer(scalar))) {
        return (uint64_t)(PK_LIKELY(is_long) ? Z_LVAL_P(value) : (zend_long)Z_DVAL_P(value));
    }
    double number = is_long ? (double)Z_LVAL_P(value) : Z_DVAL_P(value);
    return pk_scalar_width(scalar) == 8 ? pk_bits_of_double(number) : pk_bits_of_float((float)number);
}

/* Writes eight bytes whatever the width, which saves a branch on it. */
PK_INLINE void store_word(pk_scalar scalar, uint8_t *at, uint64_t bits)
{
    if (pk_scalar_endian(scalar) == PK_BIG) {
        bits = pk_swap64(bits) >> (64 - 8 * pk_scalar_width(scalar)) % 64;
    }
    pk_store_bits(8, PK_LITTLE, at, bits);
}

/* Replaces `*` by the count that it stands for, and gives the number of values that the item takes. */
PK_INLINE size_t settle_count(pk_pack_item *item, const zval *values, const zval *end)
{
    if (item->code.kind == PK_PACK_NUMBER) {
        item->count = item->count == PK_PACK_REST ? (size_t)(end - values) : item->count;
        return item->count;
    }
    if (item->count == PK_PACK_REST && values != end && Z_TYPE_P(values) == IS_STRING) {
        item->count = Z_STRLEN_P(values) + (item->code.kind == PK_PACK_NUL_TERMINATED);
    }
    return item->code.kind != PK_PACK_SKIP;
}

static bool measure(const zend_string *format, const zval *values, const zval *end, size_t *size)
{
    *size = 0;
    for (const char *cursor = ZSTR_VAL(format); cursor != ZSTR_VAL(format) + ZSTR_LEN(format);) {
        pk_pack_item item;
        if (!pk_pack_read_item(&cursor, &item)) {
            return false;
        }
        size_t taken = settle_count(&item, values, end);
        if (taken > (size_t)(end - values)) {
            return false;
        }
        for (; taken > 0; taken--, values++) {
            if (item.code.kind == PK_PACK_NUMBER ? !converts_quietly(item.code.scalar, values)
                                                 : Z_TYPE_P(values) != IS_STRING) {
                return false;
            }
        }
        *size += item.count * pk_scalar_width(item.code.scalar);
        if (*size > MAX_OUTPUT) {
            return false;
        }
    }
    return values == end;
}

static void write_string(const pk_pack_item *item, uint8_t *at, const zend_string *string)
{
    size_t length = MIN(ZSTR_LEN(string), item->count - (item->code.kind == PK_PACK_NUL_TERMINATED));
    memcpy(at, ZSTR_VAL(string), length);
    memset(at + length, item->code.kind == PK_PACK_SPACE_PADDED ? ' ' : '\0', item->count - length);
}

static void write_items(const zend_string *format, const zval *values, const zval *end, uint8_t *at)
{
    pk_pack_item item;
    const char *cursor = ZSTR_VAL(format);
    while (cursor != ZSTR_VAL(format) + ZSTR_LEN(format) && pk_pack_read_item(&cursor, &item)) {
        size_t taken = settle_count(&item, values, end);
        size_t width = pk_scalar_width(item.code.scalar);
        if (item.code.kind == PK_PACK_NUMBER) {
            for (size_t i = 0; i < taken; i++) {
                store_word(item.code.scalar, at + i * width, bits_of(item.code.scalar, &values[i]));
            }
        } else {
            write_string(&item, at, taken == 0 ? ZSTR_EMPTY_ALLOC() : Z_STR_P(values));
        }
        values += taken;
        at += item.count * width;
    }
}

/* With room for store_word() to overshoot. */
PK_INLINE zend_string *allocate(size_t size)
{
    zend_string *bytes = pk_string_allocate(size + PK_MAX_WIDTH - 1);
    ZSTR_LEN(bytes) = size;
    return bytes;
}

static PK_NOINLINE ZEND_NAMED_FUNCTION(pack_items)
{
    const zval *format = ZEND_CALL_ARG(execute_data, 1);
    const zval *end = format + ZEND_NUM_ARGS();
    size_t size;
    if (!measure(Z_STR_P(format), format + 1, end, &size)) {
        pk_stock_pack(INTERNAL_FUNCTION_PARAM_PASSTHRU);
        return;
    }
    zend_string *bytes = allocate(size);
    write_items(Z_STR_P(format), format + 1, end, (uint8_t *)ZSTR_VAL(bytes));
    ZSTR_VAL(bytes)[size] = '\0';
    RETURN_NEW_STR(bytes);
}

ZEND_NAMED_FUNCTION(pk_fast_pack)
{
    const zval *format = ZEND_CALL_ARG(execute_data, 1);
    if (PK_UNLIKELY(!pk_starts_with_known_code(execute_data) ||
                    (ZEND_CALL_INFO(execute_data) & ZEND_CALL_HAS_EXTRA_NAMED_PARAMS))) {
        pk_stock_pack(INTERNAL_FUNCTION_PARAM_PASSTHRU);
        return;
    }
    pk_pack_code code = pk_pack_codes[(uint8_t)Z_STRVAL_P(format)[0]];
    if (Z_STRLEN_P(format) != 1 || ZEND_NUM_ARGS() != 2 || code.kind != PK_PACK_NUMBER ||
        !converts_quietly(code.scalar, format + 1)) {
        pack_items(INTERNAL_FUNCTION_PARAM_PASSTHRU);
        return;
    }
    /* A constant size lets the compiler choose the allocator's bin. */
    zend_string *bytes = zend_string_alloc(PK_MAX_WIDTH, false);
    size_t width = pk_scalar_width(code.scalar);
    ZSTR_LEN(bytes) = width;
    store_word(code.scalar, (uint8_t *)ZSTR_VAL(bytes), bits_of(code.scalar, format + 1));
    ZSTR_VAL(bytes)[width] = '\0';
    RETURN_NEW_STR(bytes);
}
