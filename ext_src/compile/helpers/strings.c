#include "compile/helpers/strings.h"

#include "accelerate/values.h"
#include "core/access.h"
#include "engine/allocate.h"

#define SMALLEST_STRING_BLOCK 64

zend_string *pk_make_string(const char *bytes, size_t length)
{
    zval result;
    pk_bytes_to_zval(bytes, length, &result);
    return Z_STR(result);
}

zend_string *pk_make_cstring(const char *bytes, size_t room)
{
    return pk_make_string(bytes, strnlen(bytes, room));
}

zend_string *pk_make_unpacked_string(const char *bytes, size_t length, uint64_t kind)
{
    zval result;
    pk_unpack_string((pk_pack_kind)kind, (const uint8_t *)bytes, length, &result);
    return Z_STR(result);
}

zend_string *pk_make_slice(zend_string *string, size_t offset, size_t length)
{
    return length == ZSTR_LEN(string) ? zend_string_copy(string)
                                      : pk_make_string(ZSTR_VAL(string) + offset, length);
}

zend_string *pk_make_digits(int64_t number)
{
    return zend_long_to_str(number);
}

zend_string *pk_make_blank_string(size_t length)
{
    zend_string *string = pk_string_allocate(length);
    ZSTR_VAL(string)[length] = '\0';
    return string;
}

zend_string *pk_concatenate(const char *left, size_t left_length, const char *right, size_t right_length)
{
    zend_string *joined = pk_make_blank_string(left_length + right_length);
    memcpy(ZSTR_VAL(joined), left, left_length);
    memcpy(ZSTR_VAL(joined) + left_length, right, right_length);
    return joined;
}

zend_string *pk_join_rope(zend_string **parts, size_t count)
{
    /* Each part is in memory, and a function has few opcodes, so the sum cannot overflow. */
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        length += ZSTR_LEN(parts[i]);
    }
    zend_string *joined = pk_make_blank_string(length);
    char *next = ZSTR_VAL(joined);
    for (size_t i = 0; i < count; i++) {
        memcpy(next, ZSTR_VAL(parts[i]), ZSTR_LEN(parts[i]));
        next += ZSTR_LEN(parts[i]);
        zend_string_release(parts[i]);
    }
    return joined;
}

zend_string *pk_pack_list(const HashTable *list, uint64_t scalar)
{
    size_t width = pk_scalar_width((pk_scalar)scalar);
    size_t count = list->nNumUsed;
    /* PHP counts the bytes in an int. */
    if ((!HT_IS_PACKED(list) && count != 0) || count * width > INT_MAX) {
        return NULL;
    }
    zend_string *string = pk_make_blank_string(count * width);
    uint8_t *bytes = (uint8_t *)ZSTR_VAL(string);
    const zval *values = list->arPacked;
    size_t done = 0;
    for (; width == 1 && done < count && Z_TYPE(values[done]) == IS_LONG; done++) {
        bytes[done] = (uint8_t)Z_LVAL(values[done]);
    }
    for (; done < count && Z_TYPE(values[done]) == IS_LONG; done++) {
        pk_store_int((pk_scalar)scalar, bytes + done * width, Z_LVAL(values[done]));
    }
    if (done < count) {
        zend_string_efree(string);
        return NULL;
    }
    return string;
}

/* Makes the variable's string its own, in a block of `size` bytes. */
static void own_string(zval *variable, size_t size)
{
    zend_string *old = Z_STR_P(variable);
    size_t used = _ZSTR_STRUCT_SIZE(ZSTR_LEN(old));
    zend_string *string;
    if (Z_REFCOUNTED_P(variable) && GC_REFCOUNT(old) == 1 && !(GC_FLAGS(old) & IS_STR_PERSISTENT)) {
        string = pk_reallocate(old, size, used);
        zend_string_forget_hash_val(string);
    } else {
        string = pk_string_allocate(size - _ZSTR_STRUCT_SIZE(0));
        ZSTR_LEN(string) = ZSTR_LEN(old);
        memcpy(ZSTR_VAL(string), ZSTR_VAL(old), ZSTR_LEN(old) + 1);
        zend_string_release(old);
    }
    ZVAL_NEW_STR(variable, string);
}

size_t pk_reserve_string(zval *variable, size_t length)
{
    /* Four sizes to each doubling, as PHP's allocator has for small blocks; it rounds large ones to pages. */
    size_t size = MAX(_ZSTR_STRUCT_SIZE(length), SMALLEST_STRING_BLOCK);
    size_t step = SMALLEST_STRING_BLOCK / 4;
    while (8 * step < size && step < ZEND_MM_CHUNK_SIZE / 2) {
        step *= 2;
    }
    size = (size + step - 1) / step * step;
    own_string(variable, size);
    return size - _ZSTR_HEADER_SIZE;
}

void pk_append_string(zval *variable, const zend_string *tail, size_t offset, size_t length)
{
    size_t start = Z_STRLEN_P(variable);
    bool is_itself = tail == Z_STR_P(variable);
    own_string(variable, ZEND_MM_ALIGNED_SIZE(_ZSTR_STRUCT_SIZE(start + length)));
    memcpy(Z_STRVAL_P(variable) + start, (is_itself ? Z_STRVAL_P(variable) : ZSTR_VAL(tail)) + offset,
           length);
    Z_STRVAL_P(variable)[start + length] = '\0';
    Z_STRLEN_P(variable) = start + length;
}

zend_string *pk_extend_string(zend_string *left, const zend_string *right, size_t offset, size_t length)
{
    zval text;
    ZVAL_STR(&text, left);
    pk_append_string(&text, right, offset, length);
    return Z_STR(text);
}

zend_string *pk_combine_strings(zend_string *left, zend_string *right, uint64_t opcode)
{
    zval operands[2];
    zval result;
    ZVAL_STR(&operands[0], left);
    ZVAL_STR(&operands[1], right);
    get_binary_op((int)opcode)(&result, &operands[0], &operands[1]);
    return Z_STR(result);
}

int64_t pk_integer_in_string(const zend_string *text)
{
    zend_long integer;
    double real;
    return is_numeric_string(ZSTR_VAL(text), ZSTR_LEN(text), &integer, &real, false) == IS_LONG ? integer
                                                                                                : INT64_MIN;
}

static bool is_in_set(uint8_t byte, uint64_t set)
{
    return byte < 64 && (set >> byte & 1);
}

size_t pk_count_leading(const uint8_t *bytes, size_t length, uint64_t set)
{
    size_t count = 0;
    while (count < length && is_in_set(bytes[count], set)) {
        count++;
    }
    return count;
}

size_t pk_count_trailing(const uint8_t *bytes, size_t length, uint64_t set)
{
    size_t count = 0;
    while (count < length && is_in_set(bytes[length - 1 - count], set)) {
        count++;
    }
    return count;
}

uint64_t pk_bytes_are_same(const char *left, const char *right, size_t length)
{
    return left == right || memcmp(left, right, length) == 0;
}

int64_t pk_compare_bytes(const char *left, size_t left_length, const char *right, size_t right_length)
{
    /* zend_binary_strcmp() gives 0 for equal addresses, but slices that start there may differ in length. */
    if (left == right) {
        return ZEND_THREEWAY_COMPARE(left_length, right_length);
    }
    return zend_binary_strcmp(left, left_length, right, right_length);
}

int64_t pk_find_bytes(const char *text, size_t text_length, const char *part, size_t part_length)
{
    const char *found = zend_memnstr(text, part, part_length, text + text_length);
    return found ? found - text : -1;
}

uint64_t pk_strings_are_equal(zend_string *left, zend_string *right)
{
    return zend_fast_equal_strings(left, right);
}

int64_t pk_compare_strings(zend_string *left, zend_string *right)
{
    return left == right ? 0 : zendi_smart_strcmp(left, right);
}

int64_t pk_find_case(const zval *table, zend_string *subject)
{
    const zval *entry = zend_hash_find(Z_ARR_P(table), subject);
    return entry ? Z_LVAL_P(entry) : 0;
}
