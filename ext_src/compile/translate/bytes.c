#include "compile/translate/bytes.h"

#include "core/access.h"
#include "engine/globals.h"
#include "views/codec.h"

uint8_t pk_region_of_storage(pk_translator *t, pk_ref storage, bool may_be_mapped, pk_ref *start)
{
    if (!may_be_mapped) {
        pk_ref is_private =
            pk_emit_with(t, PK_IR_UNEQUAL, pk_load_field(t, storage, PK_STORAGE_KIND), PK_STORAGE_MAPPED);
        *start = pk_guarded(t, is_private, PK_BECAUSE_STORAGE, *start);
    }
    return may_be_mapped ? PK_IR_VOLATILE : PK_IN_STORAGE_BYTES;
}

static pk_address global_address(pk_translator *t, const volatile void *global)
{
    return (pk_address){
        PK_ADDRESS(t, &PACKED_G(defers_bus_errors)), 0,
        (int32_t)((const volatile char *)global - (const volatile char *)&PACKED_G(defers_bus_errors)),
        PK_IR_VOLATILE};
}

void pk_begin_access(pk_translator *t, pk_address address)
{
    if (address.region == PK_IR_VOLATILE) {
        pk_store(t, PK_IR_STORE_8, global_address(t, &PACKED_G(defers_bus_errors)), 0, pk_number(t, 1));
    }
}

void pk_end_access(pk_translator *t, pk_address address)
{
    if (address.region == PK_IR_VOLATILE) {
        pk_store(t, PK_IR_STORE_8, global_address(t, &PACKED_G(defers_bus_errors)), 0, pk_number(t, 0));
        pk_guard(t, pk_not(t, pk_load(t, PK_IR_LOAD, global_address(t, &PACKED_G(deferred_bus_error)), 0)),
                 PK_BECAUSE_LOST_PAGE);
    }
}

/* The largest power of two within a width. */
static size_t piece_of(size_t width)
{
    return width >= 8 ? 8 : width >= 4 ? 4 : width >= 2 ? 2 : 1;
}

static pk_ref extend(pk_translator *t, pk_ref high_bits, size_t bit_count, bool is_signed)
{
    return pk_emit_with(t, is_signed ? PK_IR_SHIFT_SIGNED : PK_IR_SHIFT_RIGHT, high_bits,
                        (int64_t)(64 - bit_count));
}

static pk_ref load_little_endian(pk_translator *t, pk_address address, size_t width, bool is_signed)
{
    size_t piece = piece_of(width);
    pk_ir_operation operation =
        piece == 8 ? PK_IR_LOAD
                   : PK_IR_LOAD_U8 + 2 * pk_trailing_zeros(piece) + (is_signed && piece == width);
    pk_ref low = pk_load(t, operation, address, 0);
    if (piece == width) {
        return low;
    }
    address.offset += (int32_t)piece;
    return pk_emit(t, PK_IR_OR, low,
                   pk_emit_with(t, PK_IR_SHIFT_LEFT, load_little_endian(t, address, width - piece, is_signed),
                                (int64_t)(8 * piece)));
}

static pk_ref load_integer(pk_translator *t, pk_address address, size_t width, pk_endian endian,
                           bool is_signed)
{
    bool swaps = endian == PK_BIG && width > 1;
    pk_ref value = load_little_endian(t, address, width, is_signed && !swaps);
    return swaps ? extend(t, pk_emit(t, PK_IR_SWAP_BYTES, value, 0), 8 * width, is_signed) : value;
}

pk_ref pk_load_integer(pk_translator *t, pk_address address, size_t width, pk_endian endian, bool is_signed)
{
    pk_begin_access(t, address);
    pk_ref value = load_integer(t, address, width, endian, is_signed);
    pk_end_access(t, address);
    return value;
}

/* Code for mapped bytes also runs on plain storage, so a store names that region to order its loads. */
static void store_piece(pk_translator *t, pk_ir_operation operation, pk_address address, int32_t offset,
                        pk_ref value)
{
    bool may_be_mapped = address.region == PK_IR_VOLATILE;
    address.region = may_be_mapped ? PK_IN_STORAGE_BYTES : address.region;
    pk_store(t, operation, address, offset, value);
    pk_ir_at(t->ir, pk_ir_block_at(t->ir, t->ir->current)->last)->may_fault = may_be_mapped;
}

static void end_store(pk_translator *t, pk_address address)
{
    t->guards_outcome = true;
    pk_end_access(t, address);
}

void pk_store_integer(pk_translator *t, pk_address address, size_t width, pk_endian endian, pk_ref value)
{
    if (endian == PK_BIG && width > 1) {
        value = extend(t, pk_emit(t, PK_IR_SWAP_BYTES, value, 0), 8 * width, false);
    }
    pk_begin_access(t, address);
    for (size_t done = 0; done < width; done += piece_of(width - done)) {
        store_piece(t, PK_IR_STORE_8 + pk_trailing_zeros(piece_of(width - done)), address, (int32_t)done,
                    pk_emit_with(t, PK_IR_SHIFT_RIGHT, value, (int64_t)(8 * done)));
    }
    end_store(t, address);
}

void pk_require_fit(pk_translator *t, pk_ref value, size_t bit_count, bool is_signed)
{
    if (bit_count < 64) {
        pk_ref biased = is_signed ? pk_emit_with(t, PK_IR_ADD, value, (int64_t)1 << (bit_count - 1)) : value;
        pk_guard(t, pk_emit_with(t, PK_IR_NOT_ABOVE, biased, (int64_t)(((uint64_t)1 << bit_count) - 1)),
                 PK_BECAUSE_RANGE);
    }
}

pk_php_value pk_load_scalar_within_access(pk_translator *t, pk_address address, pk_scalar scalar)
{
    size_t width = pk_scalar_width(scalar);
    if (!pk_scalar_is_integer(scalar) && pk_scalar_endian(scalar) == PK_LITTLE && width > 2) {
        return pk_float_value(pk_load(t, width == 8 ? PK_IR_LOAD_FLOAT : PK_IR_LOAD_FLOAT32, address, 0));
    }
    pk_ref bits =
        load_integer(t, address, width, pk_scalar_endian(scalar), pk_scalar_kind(scalar) == PK_SIGNED);
    if (pk_scalar_is_integer(scalar)) {
        return pk_int_value(bits);
    }
    return pk_float_value(width == 2 ? PK_CALL(t, PK_HELPER_WIDEN_HALF, bits)
                                     : pk_emit(t, width == 4 ? PK_IR_FROM_BITS32 : PK_IR_FROM_BITS, bits, 0));
}

pk_php_value pk_load_scalar(pk_translator *t, pk_address address, pk_scalar scalar)
{
    pk_begin_access(t, address);
    pk_php_value value = pk_load_scalar_within_access(t, address, scalar);
    pk_end_access(t, address);
    return value;
}

pk_ref pk_encode_scalar(pk_translator *t, pk_scalar scalar, const pk_php_value *value)
{
    size_t width = pk_scalar_width(scalar);
    if (!pk_is_number(value) || (pk_scalar_is_integer(scalar) && value->form == PK_DOUBLE)) {
        return 0;
    }
    if (pk_scalar_is_integer(scalar)) {
        pk_guard(t, pk_is_int(t, value), PK_BECAUSE_TYPE);
        pk_require_fit(t, value->payload, 8 * width, pk_scalar_kind(scalar) == PK_SIGNED);
        return value->payload;
    }
    pk_ref real = pk_as_float(t, value);
    if (width == 8) {
        return real;
    }
    /* Without their signs, floats are in the order of their bits. The engine takes infinities and NaNs. */
    pk_ref bits = pk_emit(t, PK_IR_TO_BITS, real, 0);
    uint64_t limit = pk_bits_of_double(width == 2 ? PK_FLOAT16_OVERFLOW : PK_FLOAT32_OVERFLOW);
    pk_guard(t, pk_emit_with(t, PK_IR_LESS, pk_emit_with(t, PK_IR_AND, bits, INT64_MAX), (int64_t)limit),
             PK_BECAUSE_RANGE);
    return width == 2 ? PK_CALL(t, PK_HELPER_NARROW_TO_HALF, real) : pk_emit(t, PK_IR_TO_BITS32, real, 0);
}

void pk_store_scalar(pk_translator *t, pk_address address, pk_scalar scalar, pk_ref encoded)
{
    bool is_float = pk_ir_type(t->ir, encoded) == 'f';
    if (is_float && pk_scalar_endian(scalar) == PK_LITTLE) {
        pk_begin_access(t, address);
        store_piece(t, PK_IR_STORE_FLOAT, address, 0, encoded);
        end_store(t, address);
    } else {
        pk_store_integer(t, address, pk_scalar_width(scalar), pk_scalar_endian(scalar),
                         is_float ? pk_emit(t, PK_IR_TO_BITS, encoded, 0) : encoded);
    }
}

static bool is_signed_member(const pk_member *member)
{
    return pk_ctype_is_integer(member->type) && pk_scalar_kind(member->type->scalar) == PK_SIGNED;
}

/* How far a bit-field lies above the lowest bit of the integer that its bytes make. */
static int64_t shift_of(const pk_member *member)
{
    return member->bit_order == PK_LITTLE
               ? member->bit_offset
               : (int64_t)(8 * pk_member_size(member)) - member->bit_offset - member->bit_width;
}

pk_php_value pk_load_member(pk_translator *t, pk_address address, const pk_member *member)
{
    const pk_ctype *type = member->type;
    if (member->bit_width != 0 && pk_member_size(member) > PK_MAX_WIDTH) {
        return PK_UNUSABLE;
    }
    if (member->bit_width != 0) {
        pk_ref bits = pk_load_integer(t, address, pk_member_size(member), member->bit_order, false);
        bits = pk_emit_with(t, PK_IR_SHIFT_LEFT, bits, 64 - shift_of(member) - member->bit_width);
        bits = extend(t, bits, member->bit_width, is_signed_member(member));
        return type->kind == PK_CTYPE_BOOL ? pk_bool_value(bits) : pk_int_value(bits);
    }
    if (type->kind == PK_CTYPE_SCALAR) {
        return pk_load_scalar(t, address, type->scalar);
    }
    if (type->kind == PK_CTYPE_INT48) {
        return pk_int_value(pk_load_integer(t, address, type->size, pk_scalar_endian(type->scalar),
                                            is_signed_member(member)));
    }
    if (type->kind == PK_CTYPE_BOOL || (type->kind == PK_CTYPE_CHARS && type->size == 1)) {
        pk_ref byte = pk_load_integer(t, address, 1, PK_LITTLE, false);
        return type->kind == PK_CTYPE_BOOL ? pk_bool_value(pk_emit_with(t, PK_IR_UNEQUAL, byte, 0))
                                           : pk_char_value(byte);
    }
    if (address.region == PK_IR_VOLATILE) {
        return PK_UNUSABLE;
    }
    pk_ref size = pk_number(t, (int64_t)type->size);
    if (type->kind == PK_CTYPE_SSTRING) {
        return pk_string_value(t, PK_CALL(t, PK_HELPER_MAKE_SSTRING, pk_effective_address(t, address), size));
    }
    return pk_string_value(
        t, PK_CALL(t, type->kind == PK_CTYPE_CHARS ? PK_HELPER_MAKE_STRING : PK_HELPER_MAKE_CSTRING,
                   pk_effective_address(t, address), size));
}

pk_ref pk_encode_member(pk_translator *t, const pk_member *member, const pk_php_value *value)
{
    if (member->type->kind == PK_CTYPE_BOOL) {
        return value->form == PK_BOOL ? value->payload : 0;
    }
    size_t bit_count = member->type->kind == PK_CTYPE_INT48 ? 8 * member->type->size : member->bit_width;
    if (bit_count == 0) {
        return member->type->kind == PK_CTYPE_SCALAR ? pk_encode_scalar(t, member->type->scalar, value) : 0;
    }
    if (value->form != PK_INT || pk_member_size(member) > PK_MAX_WIDTH) {
        return 0;
    }
    pk_require_fit(t, value->payload, bit_count, is_signed_member(member));
    return value->payload;
}

void pk_store_member(pk_translator *t, pk_address address, const pk_member *member, pk_ref encoded)
{
    if (member->type->kind == PK_CTYPE_INT48) {
        pk_store_integer(t, address, PK_INT48_WIDTH, pk_scalar_endian(member->type->scalar), encoded);
        return;
    }
    if (member->bit_width == 0) {
        pk_store_scalar(t, address, member->type->scalar, encoded);
        return;
    }
    int64_t mask = (int64_t)(UINT64_MAX >> (64 - member->bit_width) << shift_of(member));
    pk_ref others = pk_emit_with(
        t, PK_IR_AND, pk_load_integer(t, address, pk_member_size(member), member->bit_order, false), ~mask);
    pk_ref ours =
        pk_emit_with(t, PK_IR_AND, pk_emit_with(t, PK_IR_SHIFT_LEFT, encoded, shift_of(member)), mask);
    pk_store_integer(t, address, pk_member_size(member), member->bit_order,
                     pk_emit(t, PK_IR_OR, others, ours));
}
