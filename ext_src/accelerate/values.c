#include "accelerate/values.h"

#include "engine/allocate.h"
#include "engine/lists.h"
#include "engine/number.h"

static bool is_padding(uint8_t byte)
{
    return byte == '\0' || byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

void pk_unpack_string(pk_pack_kind kind, const uint8_t *bytes, size_t length, zval *result)
{
    if (kind == PK_PACK_NUL_TERMINATED) {
        length = strnlen((const char *)bytes, length);
    } else if (kind == PK_PACK_SPACE_PADDED) {
        while (length > 0 && is_padding(bytes[length - 1])) {
            length--;
        }
    }
    pk_bytes_to_zval(bytes, length, result);
}

static size_t count_within(const pk_pack_item *item, size_t remaining)
{
    return item->count == PK_PACK_REST ? remaining / pk_scalar_width(item->code.scalar) : item->count;
}

static void add_named(HashTable *array, const pk_pack_item *item, size_t index, zval *value)
{
    size_t number = pk_unpack_key_number(item, index);
    if (item->name_length == 0) {
        zend_hash_index_update(array, number, value);
        return;
    }
    char digits[MAX_LENGTH_OF_LONG + 1];
    char *end = digits + sizeof(digits) - 1;
    const char *start = number == 0 ? end : zend_print_ulong_to_buf(end, number);
    zend_string *key = number == 0 ? zend_string_init_fast(item->name, item->name_length)
                                   : zend_string_concat2(item->name, item->name_length, start, end - start);
    zend_symtable_update(array, key, value);
    zend_string_release(key);
}

PK_INLINE void add_value(HashTable *array, bool keyed, const pk_pack_item *item, size_t index, zval *value)
{
    pk_check_memory();
    if (keyed) {
        add_named(array, item, index, value);
    } else {
        zend_hash_next_index_insert_new(array, value);
    }
}

PK_INLINE void unpack_plan(const pk_unpack_plan *plan, const uint8_t *bytes, size_t length, bool keyed,
                           zval *result)
{
    size_t list_length = pk_unpack_plan_is_list(plan) ? count_within(plan->items, length) : 0;
    if (list_length != 0) {
        pk_scalar scalar = plan->items[0].code.scalar;
        zval *values = pk_list_new(result, keyed ? 1 : 0, (uint32_t)list_length);
        pk_numbers_to_zvals(scalar, bytes, pk_scalar_width(scalar), list_length, values);
        return;
    }
    array_init_size(result, (uint32_t)MIN(plan->value_count, PK_UNPACK_MAX_ITEMS));
    const uint8_t *end = bytes + length;
    for (const pk_pack_item *item = plan->items; item != plan->items + plan->item_count; item++) {
        size_t count = count_within(item, end - bytes);
        size_t width = pk_scalar_width(item->code.scalar);
        zval value;
        if (item->code.kind == PK_PACK_NUMBER) {
            for (size_t i = 0; i < count; i++) {
                pk_number_read(item->code.scalar, bytes + i * width, &value);
                add_value(Z_ARRVAL_P(result), keyed, item, i, &value);
            }
        } else if (item->code.kind != PK_PACK_SKIP) {
            pk_unpack_string(item->code.kind, bytes, count, &value);
            add_value(Z_ARRVAL_P(result), keyed, item, 0, &value);
        }
        bytes += count * width;
    }
}

void pk_unpack_to_array(const pk_unpack_plan *plan, const uint8_t *bytes, size_t length, zval *result)
{
    unpack_plan(plan, bytes, length, true, result);
}

void pk_unpack_to_list(const pk_unpack_plan *plan, const uint8_t *bytes, size_t length, zval *result)
{
    unpack_plan(plan, bytes, length, false, result);
    /* As array_values() does. On PHP 8.2 the shared empty array differs in the key that `[]` gives next. */
    if (zend_hash_num_elements(Z_ARRVAL_P(result)) == 0) {
        zval_ptr_dtor_nogc(result);
        ZVAL_EMPTY_ARRAY(result);
    }
}

bool pk_unpack_blank(const pk_unpack_plan *plan, zval *result)
{
    uint8_t *zeros = ecalloc(plan->size, 1);
    pk_unpack_to_array(plan, zeros, plan->size, result);
    efree(zeros);
    return zend_hash_num_elements(Z_ARRVAL_P(result)) == plan->value_count;
}
