#include "compile/translate/values.h"

#include "core/access.h"

#define COUNTED_FLAG (IS_TYPE_REFCOUNTED << Z_TYPE_FLAGS_SHIFT)

static pk_php_value string_with_tag(pk_translator *t, pk_ref string, pk_ref tag)
{
    return (pk_php_value){.form = PK_STRING,
                          .types = MAY_BE_STRING,
                          .payload = string,
                          .tag = tag,
                          .length = pk_load_field(t, string, PK_STRING_LENGTH),
                          .room = pk_number(t, 0)};
}

pk_php_value pk_string_value(pk_translator *t, pk_ref string)
{
    pk_ref flags = pk_load_field(t, string, PK_FIELD(zend_string, gc.u.type_info, PK_IN_ENGINE, 0));
    pk_ref is_interned = pk_emit_with(t, PK_IR_AND, flags, IS_STR_INTERNED);
    return string_with_tag(
        t, string,
        pk_select(t, is_interned, pk_number(t, IS_INTERNED_STRING_EX), pk_number(t, IS_STRING_EX)));
}

pk_php_value pk_array_value(pk_translator *t, pk_ref array)
{
    return (pk_php_value){
        .form = PK_ARRAY, .types = MAY_BE_ARRAY, .payload = array, .tag = pk_number(t, IS_ARRAY_EX)};
}

pk_php_value pk_object_value(pk_translator *t, pk_ref object)
{
    return (pk_php_value){
        .form = PK_OBJECT, .types = MAY_BE_OBJECT, .payload = object, .tag = pk_number(t, IS_OBJECT_EX)};
}

pk_ref pk_require_class(pk_translator *t, const pk_php_value *object, const zend_class_entry *class_entry)
{
    pk_ref actual = pk_load_field(t, object->payload, PK_OBJECT_CLASS);
    return pk_guarded(t, pk_emit(t, PK_IR_EQUAL, actual, PK_ADDRESS(t, class_entry)), PK_BECAUSE_CLASS,
                      object->payload);
}

pk_php_value pk_as_number(pk_translator *t, const pk_php_value *number)
{
    return (pk_php_value){.form = PK_NUMBER,
                          .types = PK_NUMBER_TYPES,
                          .is_stored = number->is_stored,
                          .payload = pk_payload_of(t, number),
                          .tag = pk_tag_of(t, number),
                          .as_float = pk_as_float(t, number)};
}

pk_ref pk_as_float(pk_translator *t, const pk_php_value *number)
{
    return number->form == PK_INT      ? pk_emit(t, PK_IR_TO_FLOAT, number->payload, 0)
           : number->form == PK_NUMBER ? number->as_float
                                       : number->payload;
}

pk_ref pk_is_int(pk_translator *t, const pk_php_value *number)
{
    return pk_emit_with(t, PK_IR_EQUAL, pk_tag_of(t, number), IS_LONG);
}

pk_php_value pk_int_or_float(pk_translator *t, pk_ref is_int, pk_ref integer, pk_ref real)
{
    pk_ref payload = pk_select(t, is_int, integer, pk_emit(t, PK_IR_TO_BITS, real, 0));
    pk_ref tag = pk_select(t, is_int, pk_number(t, IS_LONG), pk_number(t, IS_DOUBLE));
    return (pk_php_value){
        .form = PK_NUMBER, .types = PK_NUMBER_TYPES, .payload = payload, .tag = tag, .as_float = real};
}

pk_php_value pk_as_string(pk_translator *t, const pk_php_value *text)
{
    if (text->form == PK_STRING) {
        return *text;
    }
    return (pk_php_value){.form = PK_STRING,
                          .is_borrowed = true,
                          .lender = PK_LASTING_LENDER,
                          .types = MAY_BE_STRING,
                          .payload = pk_payload_of(t, text),
                          .tag = pk_tag_of(t, text),
                          .length = pk_number(t, 1),
                          .room = pk_number(t, 0)};
}

pk_address pk_bytes_of(const pk_php_value *string, pk_ref index)
{
    return (pk_address){string->payload, index, offsetof(zend_string, val), PK_IN_STRING};
}

pk_php_value pk_as_slice(pk_translator *t, const pk_php_value *text)
{
    if (text->form == PK_SLICE) {
        return *text;
    }
    pk_php_value string = pk_as_string(t, text);
    return (pk_php_value){.form = PK_SLICE,
                          .is_borrowed = true,
                          .lender = string.lender,
                          .types = MAY_BE_STRING,
                          .payload = string.payload,
                          .offset = pk_number(t, 0),
                          .length = string.length};
}

pk_ref pk_address_of_slice(pk_translator *t, const pk_php_value *slice)
{
    return pk_effective_address(t, pk_bytes_of(slice, slice->offset));
}

pk_php_value pk_as_mixed(pk_translator *t, pk_php_value value)
{
    value = pk_own(t, value);
    return (pk_php_value){.form = PK_MIXED,
                          .types = value.types,
                          .payload = pk_payload_of(t, &value),
                          .tag = pk_tag_of(t, &value)};
}

pk_php_value pk_undefined_value(pk_translator *t)
{
    return (pk_php_value){
        .form = PK_MIXED, .types = MAY_BE_UNDEF, .payload = pk_number(t, 0), .tag = pk_number(t, IS_UNDEF)};
}

pk_ref pk_payload_of(pk_translator *t, const pk_php_value *value)
{
    switch (value->form) {
        case PK_NULL:
        case PK_BOOL:
            return pk_number(t, 0);
        case PK_DOUBLE:
            return pk_emit(t, PK_IR_TO_BITS, value->payload, 0);
        case PK_CHAR:
            return pk_load(t, PK_IR_LOAD,
                           (pk_address){PK_ADDRESS(t, zend_one_char_string),
                                        pk_vouch_for(t, pk_emit_with(t, PK_IR_SHIFT_LEFT, value->payload, 3)),
                                        0, PK_IN_ENGINE},
                           0);
        default:
            return value->payload;
    }
}

pk_ref pk_tag_of(pk_translator *t, const pk_php_value *value)
{
    static const uint32_t fixed[] = {
        [PK_NULL] = IS_NULL, [PK_INT] = IS_LONG, [PK_DOUBLE] = IS_DOUBLE, [PK_CHAR] = IS_INTERNED_STRING_EX};
    if (value->form == PK_BOOL) {
        return pk_emit_with(t, PK_IR_ADD, value->payload, IS_FALSE);
    }
    if (value->form == PK_POINTER) {
        return pk_number(t, IS_INDIRECT);
    }
    return value->form < PK_MIXED ? pk_number(t, fixed[value->form]) : value->tag;
}

static pk_ref tag_is_among(pk_translator *t, pk_ref tag, pk_type_set types)
{
    if (types == 0) {
        return pk_number(t, 0);
    }
    int64_t lowest = (int64_t)pk_trailing_zeros(types);
    unsigned rest = (unsigned)types >> lowest;
    /* The tag of a type that has no count is that type alone. */
    pk_ref type = types & PK_COUNTED_TYPES ? pk_emit_with(t, PK_IR_AND, tag, Z_TYPE_MASK) : tag;
    if (rest == 1) {
        return pk_emit_with(t, PK_IR_EQUAL, type, lowest);
    }
    if ((rest & (rest + 1)) == 0) {
        return pk_emit_with(t, PK_IR_BELOW, pk_emit_with(t, PK_IR_SUBTRACT, type, lowest),
                            (int64_t)pk_trailing_zeros(rest + 1));
    }
    pk_ref shifted = pk_emit(t, PK_IR_SHIFT_RIGHT, pk_number(t, types), pk_emit_with(t, PK_IR_AND, tag, 63));
    return pk_emit_with(t, PK_IR_AND, shifted, 1);
}

pk_ref pk_has_type(pk_translator *t, const pk_php_value *value, pk_type_set types)
{
    if ((value->types & ~types) == 0 || (value->types & types) == 0) {
        return pk_number(t, (value->types & types) != 0);
    }
    return tag_is_among(t, pk_tag_of(t, value), value->types & types);
}

/* `address` is where the value lies, or NULL if it has its payload. */
static pk_php_value narrow(pk_translator *t, pk_php_value value, const pk_address *address, pk_type_set types,
                           pk_reason reason)
{
    types = (types & MAY_BE_BOOL ? types | MAY_BE_BOOL : types) & value.types;
    types = types != 0 ? types : value.types;
    pk_ref tag = value.tag;
    pk_ref holds = pk_has_type(t, &value, types);
    if (types == MAY_BE_DOUBLE) {
        pk_guard(t, holds, reason);
        return pk_float_value(address ? pk_load(t, PK_IR_LOAD_FLOAT, *address, 0)
                                      : pk_emit(t, PK_IR_FROM_BITS, value.payload, 0));
    }
    pk_ref payload = address ? pk_load(t, PK_IR_LOAD, *address, 0) : value.payload;
    /* Only of one type is the payload sure to be a pointer. */
    if ((types & PK_COUNTED_TYPES) && (types & (types - 1)) == 0) {
        payload = pk_guarded(t, holds, reason, payload);
    } else {
        pk_guard(t, holds, reason);
    }
    pk_php_value narrowed = {.form = PK_MIXED, .types = types, .payload = payload, .tag = tag};
    if (types == MAY_BE_NULL || types == MAY_BE_LONG) {
        return types == MAY_BE_NULL ? pk_null_value() : pk_int_value(payload);
    }
    if ((types & ~MAY_BE_BOOL) == 0) {
        return pk_bool_value(pk_emit_with(t, PK_IR_EQUAL, tag, IS_TRUE));
    }
    if (types == PK_NUMBER_TYPES) {
        narrowed.form = PK_NUMBER;
        narrowed.as_float = pk_select(t, pk_is_int(t, &narrowed), pk_emit(t, PK_IR_TO_FLOAT, payload, 0),
                                      pk_emit(t, PK_IR_FROM_BITS, payload, 0));
    } else if (types == MAY_BE_STRING || types == MAY_BE_OBJECT) {
        narrowed = types == MAY_BE_STRING ? string_with_tag(t, payload, tag) : pk_object_value(t, payload);
    } else if (types == MAY_BE_ARRAY || types == MAY_BE_REF) {
        narrowed.form = types == MAY_BE_ARRAY ? PK_ARRAY : PK_REFERENCE;
    }
    narrowed.is_borrowed = value.is_borrowed && (types & PK_COUNTED_TYPES);
    narrowed.lender = value.lender;
    return narrowed;
}

pk_php_value pk_narrow(pk_translator *t, pk_php_value value, pk_type_set types, pk_reason reason)
{
    return narrow(t, value, NULL, types, reason);
}

static pk_address tag_address(pk_address address)
{
    return (pk_address){address.base, address.index, address.offset + (int32_t)offsetof(zval, u1.type_info),
                        address.region + 1};
}

pk_php_value pk_load_zval(pk_translator *t, pk_address address, pk_type_set known, pk_type_set types,
                          pk_reason reason)
{
    pk_php_value value = {.form = PK_MIXED,
                          .is_borrowed = true,
                          .types = known,
                          .tag = pk_load(t, PK_IR_LOAD_U32, tag_address(address), 0)};
    return narrow(t, value, &address, types, reason);
}

pk_address pk_behind_reference(pk_translator *t, pk_ref reference, bool for_writing)
{
    /* A typed property that shares it has a say in what is written. */
    if (for_writing) {
        pk_guard(
            t, pk_not(t, pk_load_field(t, reference, PK_FIELD(zend_reference, sources.ptr, PK_IN_ENGINE, 0))),
            PK_BECAUSE_TYPE);
    }
    return (pk_address){reference, 0, offsetof(zend_reference, val), PK_IN_REFERENCE};
}

bool pk_follow_reference(pk_translator *t, pk_address *address, pk_type_set seen, bool for_writing)
{
    if ((seen & MAY_BE_REF) && !(seen & PK_SEEN_DIRECT)) {
        pk_php_value reference =
            pk_load_zval(t, *address, PK_ANY_TYPE | MAY_BE_REF, MAY_BE_REF, PK_BECAUSE_TYPE);
        *address = pk_behind_reference(t, reference.payload, for_writing);
        return true;
    }
    return !(seen & MAY_BE_REF);
}

void pk_store_zval(pk_translator *t, pk_address address, const pk_php_value *value, pk_type_set old_types)
{
    if (value->form == PK_DOUBLE) {
        pk_store(t, PK_IR_STORE_FLOAT, address, 0, value->payload);
    } else if (value->form != PK_NULL && value->form != PK_BOOL) {
        pk_store(t, PK_IR_STORE, address, 0, pk_payload_of(t, value));
    }
    if (old_types != value->types || (value->form != PK_INT && value->form != PK_DOUBLE)) {
        pk_store(t, PK_IR_STORE_32, tag_address(address), 0, pk_tag_of(t, value));
    }
}

pk_ref pk_change_count(pk_translator *t, pk_ref counted, int64_t change)
{
    pk_ref count = pk_emit_with(t, PK_IR_ADD, pk_load_field(t, counted, PK_COUNT_OF_REFERENCES), change);
    pk_store_field(t, counted, PK_COUNT_OF_REFERENCES, count);
    return count;
}

pk_ref pk_is_counted(pk_translator *t, const pk_php_value *value)
{
    return pk_emit_with(t, PK_IR_AND, value->tag, COUNTED_FLAG);
}

static pk_php_value materialise(pk_translator *t, const pk_php_value *virtual_value)
{
    switch (virtual_value->form) {
        case PK_VIRTUAL_VIEW:
            return pk_object_value(t, PK_CALL(t, PK_HELPER_MAKE_VIEW, virtual_value->payload,
                                              virtual_value->offset, PK_ADDRESS(t, virtual_value->detail)));
        case PK_VIRTUAL_UNPACK:
            return pk_array_value(t, PK_CALL(t, PK_HELPER_MAKE_UNPACKED, virtual_value->payload,
                                             virtual_value->offset, virtual_value->format));
        case PK_TUPLE:
            return pk_array_value(t, PK_CALL(t, PK_HELPER_MAKE_TUPLE, PK_ADDRESS(t, virtual_value->detail),
                                             virtual_value->parts[0], virtual_value->parts[1],
                                             virtual_value->parts[2], virtual_value->parts[3]));
        default:
            return pk_string_value(t, PK_CALL(t, PK_HELPER_MAKE_SLICE, virtual_value->payload,
                                              virtual_value->offset, virtual_value->length));
    }
}

pk_php_value pk_own(pk_translator *t, pk_php_value value)
{
    if (pk_is_virtual(&value)) {
        return materialise(t, &value);
    }
    if (value.is_borrowed && value.form == PK_OBJECT) {
        pk_change_count(t, value.payload, 1);
    } else if (value.is_borrowed && pk_may_be_counted(&value)) {
        pk_detour counted = pk_begin_if(t, pk_is_counted(t, &value), false);
        pk_change_count(t, value.payload, 1);
        pk_end_if(t, &counted);
    }
    value.is_borrowed = false;
    value.lender = PK_HEAP_LENDER;
    return value;
}
