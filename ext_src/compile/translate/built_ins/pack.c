#include "compile/translate/built_ins/pack.h"

#include "compile/translate/bytes.h"
#include "core/pack_format.h"

/* Finds a type for each value. Returns false unless the format has numbers only, and just as many. */
static bool find_scalars(const pk_php_value *format, size_t count, pk_scalar *scalars)
{
    const zval *literal = pk_is_text(format) ? format->detail : NULL;
    if (!literal) {
        return false;
    }
    size_t found = 0;
    for (const char *cursor = Z_STRVAL_P(literal); cursor != Z_STRVAL_P(literal) + Z_STRLEN_P(literal);) {
        pk_pack_item item;
        if (!pk_pack_read_item(&cursor, &item) || item.code.kind != PK_PACK_NUMBER ||
            (item.count != PK_PACK_REST && item.count > count - found)) {
            return false;
        }
        for (size_t end = item.count == PK_PACK_REST ? count : found + item.count; found < end; found++) {
            scalars[found] = item.code.scalar;
        }
    }
    return found == count;
}

pk_php_value pk_pack_arguments(pk_translator *t, const pk_arguments *arguments)
{
    const pk_php_value *values = arguments->values + 1;
    size_t count = arguments->count - 1;
    pk_scalar scalars[PK_MAX_INLINE_ARGUMENTS] = {0};
    size_t size = 0;
    if (!find_scalars(&arguments->values[0], count, scalars)) {
        return PK_UNUSABLE;
    }
    for (size_t i = 0; i < count; i++) {
        if (pk_scalar_is_integer(scalars[i]) ? values[i].form != PK_INT : !pk_is_number(&values[i])) {
            return PK_UNUSABLE;
        }
        size += pk_scalar_width(scalars[i]);
    }
    if (size == 1) {
        return pk_char_value(pk_emit_with(t, PK_IR_AND, values[0].payload, UINT8_MAX));
    }
    pk_php_value string =
        pk_string_value(t, PK_CALL(t, PK_HELPER_MAKE_BLANK_STRING, pk_number(t, (int64_t)size)));
    pk_address address = pk_bytes_of(&string, 0);
    for (size_t i = 0; i < count; i++) {
        size_t width = pk_scalar_width(scalars[i]);
        pk_ref bits =
            pk_scalar_is_integer(scalars[i])
                ? values[i].payload
                : pk_emit(t, width == 4 ? PK_IR_TO_BITS32 : PK_IR_TO_BITS, pk_as_float(t, &values[i]), 0);
        pk_store_scalar(t, address, scalars[i], bits);
        address.offset += (int32_t)width;
    }
    return string;
}

pk_php_value pk_pack_spread(pk_translator *t, const pk_php_value *format, const pk_php_value *list)
{
    const zval *literal = format->form == PK_STRING ? format->detail : NULL;
    const char *cursor = literal ? Z_STRVAL_P(literal) : "";
    pk_pack_item item;
    if (!literal || !pk_pack_read_item(&cursor, &item) || item.count != PK_PACK_REST ||
        cursor != Z_STRVAL_P(literal) + Z_STRLEN_P(literal) || list->form != PK_ARRAY) {
        return PK_UNUSABLE;
    }
    pk_pack_code code = item.code;
    if (code.kind != PK_PACK_NUMBER || !pk_scalar_is_integer(code.scalar)) {
        return PK_UNUSABLE;
    }
    pk_ref string = PK_CALL(t, PK_HELPER_PACK_LIST, list->payload, pk_number(t, code.scalar));
    t->guards_outcome = true;
    return pk_string_value(t, pk_guarded(t, string, PK_BECAUSE_TYPE, string));
}
