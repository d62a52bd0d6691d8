#include "accelerate/pack.h"

#include "core/access.h"
#include "core/pack_format.h"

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
    zend_string *bytes = zend_string_alloc(size + PK_MAX_WIDTH - 1, false);
    ZSTR_LEN(bytes) = size;
    return bytes;
}

static PK_NOINLINE zend_string *pack_items(const zend_string *format, const zval *values, const zval *end)
{
    size_t size;
    if (!measure(format, values, end, &size)) {
        return NULL;
    }
    zend_string *bytes = allocate(size);
    write_items(format, values, end, (uint8_t *)ZSTR_VAL(bytes));
    ZSTR_VAL(bytes)[size] = '\0';
    return bytes;
}

zend_string *pk_pack(const zend_string *format, const zval *values, uint32_t count)
{
    pk_pack_code code = pk_pack_codes[(uint8_t)ZSTR_VAL(format)[0]];
    if (ZSTR_LEN(format) != 1 || count != 1 || code.kind != PK_PACK_NUMBER) {
        return pack_items(format, values, values + count);
    }
    if (!converts_quietly(code.scalar, values)) {
        return NULL;
    }
    /* A constant size lets the compiler choose the allocator's bin. */
    zend_string *bytes = zend_string_alloc(PK_MAX_WIDTH, false);
    ZSTR_LEN(bytes) = pk_scalar_width(code.scalar);
    store_word(code.scalar, (uint8_t *)ZSTR_VAL(bytes), bits_of(code.scalar, values));
    ZSTR_VAL(bytes)[ZSTR_LEN(bytes)] = '\0';
    return bytes;
}
