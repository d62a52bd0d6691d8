#include "compile/translate/built_ins/unpack.h"

#include "compile/translate/bytes.h"
#include "compile/translate/operands.h"
#include "compile/translate/weigh.h"
#include "core/pack_format.h"

#define MAX_VALUES 256

static bool parse(const zval *format, pk_unpack_plan *plan)
{
    return format && pk_unpack_plan_parse(Z_STRVAL_P(format), Z_STRLEN_P(format), plan) &&
           !plan->takes_rest && plan->value_count != 0 && plan->value_count <= MAX_VALUES;
}

pk_address pk_require_bytes(pk_translator *t, const pk_php_value *data, pk_ref offset, size_t size)
{
    pk_php_value slice = pk_as_slice(t, data);
    pk_ref last = pk_emit_with(t, PK_IR_ADD, offset, (int64_t)size - 1);
    pk_ref start = pk_emit(t, PK_IR_ADD, slice.offset, offset);
    start = pk_guarded(t, pk_emit(t, PK_IR_BELOW, offset, slice.length), PK_BECAUSE_INPUT, start);
    pk_add_worth(t, PK_WORTH_OF_A_BUILT_IN);
    return pk_bytes_of(&slice,
                       pk_guarded(t, pk_emit(t, PK_IR_BELOW, last, slice.length), PK_BECAUSE_INPUT, start));
}

pk_php_value pk_begin_unpack(pk_translator *t, const pk_php_value *format, const pk_php_value *data,
                             pk_ref offset)
{
    pk_unpack_plan plan;
    if (!pk_is_text(format) || !pk_has_bytes(data) || !parse(format->detail, &plan)) {
        return PK_UNUSABLE;
    }
    pk_address start = pk_require_bytes(t, data, offset, plan.size);
    pk_add_worth(t, PK_WORTH_OF_AN_ARRAY);
    return (pk_php_value){.form = PK_VIRTUAL_UNPACK,
                          .is_borrowed = true,
                          .lender = pk_as_slice(t, data).lender,
                          .types = MAY_BE_ARRAY,
                          .detail = format->detail,
                          .payload = start.base,
                          .offset = start.index,
                          .format = pk_payload_of(t, format)};
}

static bool has_key(const pk_pack_item *item, size_t index, const char *key, size_t length)
{
    char digits[MAX_LENGTH_OF_LONG + 1] = "";
    size_t number = pk_unpack_key_number(item, index);
    if (number != 0) {
        snprintf(digits, sizeof(digits), "%zu", number);
    }
    return length == item->name_length + strlen(digits) && memcmp(key, item->name, item->name_length) == 0 &&
           memcmp(key + item->name_length, digits, strlen(digits)) == 0;
}

static pk_php_value read_item(pk_translator *t, pk_address address, const pk_pack_item *item)
{
    if (item->code.kind == PK_PACK_NUMBER) {
        return pk_load_scalar(t, address, item->code.scalar);
    }
    if (item->code.kind == PK_PACK_NUL_PADDED && item->count == 1) {
        return pk_char_value(pk_load(t, PK_IR_LOAD_U8, address, 0));
    }
    return pk_string_value(t, PK_CALL(t, PK_HELPER_MAKE_UNPACKED_STRING, pk_effective_address(t, address),
                                      pk_number(t, (int64_t)item->count), pk_number(t, item->code.kind)));
}

pk_php_value pk_read_unpacked(pk_translator *t, const pk_php_value *result, const zval *key)
{
    pk_unpack_plan plan;
    char digits[MAX_LENGTH_OF_LONG + 1];
    if (!parse(result->detail, &plan) || (Z_TYPE_P(key) != IS_LONG && Z_TYPE_P(key) != IS_STRING)) {
        return PK_UNUSABLE;
    }
    const char *name = Z_TYPE_P(key) == IS_STRING ? Z_STRVAL_P(key) : digits;
    size_t length = Z_TYPE_P(key) == IS_STRING
                        ? Z_STRLEN_P(key)
                        : (size_t)snprintf(digits, sizeof(digits), ZEND_LONG_FMT, Z_LVAL_P(key));
    /* Of two values with one key, the later wins. */
    const pk_pack_item *found = NULL;
    pk_address address = pk_bytes_of(result, result->offset);
    size_t found_offset = 0;
    size_t offset = 0;
    for (const pk_pack_item *item = plan.items; item != plan.items + plan.item_count; item++) {
        size_t width = pk_scalar_width(item->code.scalar);
        for (size_t i = 0; i < pk_unpack_value_count(item); i++) {
            if (has_key(item, i, name, length)) {
                found = item;
                found_offset = offset + i * width;
            }
        }
        offset += item->count * width;
    }
    address.offset += (int32_t)found_offset;
    return found ? read_item(t, address, found) : PK_UNUSABLE;
}
