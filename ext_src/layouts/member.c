#include "layouts/member.h"

#include "core/bit_field.h"
#include "core/size.h"
#include "engine/errors.h"
#include "engine/number.h"
#include "engine/stack.h"

#define VALUES_ALWAYS_ALLOWED 65536
#define MAX_VALUES_PER_BYTE 1024

static pk_kind kind_of(const pk_member *member)
{
    return member->type->kind == PK_CTYPE_BOOL ? PK_UNSIGNED : pk_scalar_kind(member->type->scalar);
}

int64_t pk_member_load_int(const pk_member *member, const uint8_t *record)
{
    const uint8_t *at = record + member->offset;
    if (member->type->kind == PK_CTYPE_INT48) {
        return pk_load_int48(member->type->scalar, at);
    }
    if (member->bit_width == 0) {
        return member->type->kind == PK_CTYPE_BOOL ? *at != 0 : pk_load_int(member->type->scalar, at);
    }
    uint64_t bits = pk_load_bit_field(at, member->bit_offset, member->bit_width, member->bit_order);
    return kind_of(member) == PK_SIGNED ? pk_sign_extend(bits, member->bit_width) : (int64_t)bits;
}

void pk_member_store_int(const pk_member *member, uint8_t *record, int64_t value)
{
    uint8_t *at = record + member->offset;
    if (member->bit_width != 0) {
        pk_store_bit_field(at, member->bit_offset, member->bit_width, member->bit_order, (uint64_t)value);
    } else {
        pk_store_bits(member->type->size, pk_scalar_endian(member->type->scalar), at, (uint64_t)value);
    }
}

void pk_bit_field_read(const pk_member *member, const uint8_t *record, zval *result)
{
    int64_t value = pk_member_load_int(member, record);
    if (member->type->kind == PK_CTYPE_BOOL) {
        ZVAL_BOOL(result, value != 0);
    } else {
        ZVAL_LONG(result, value);
    }
}

bool pk_member_int_from_value(const pk_member *member, zval *value, const pk_place *place, int64_t *result)
{
    if (member->type->kind == PK_CTYPE_BOOL) {
        return pk_bool_from_value(value, place, result);
    }
    size_t bit_count = member->bit_width != 0 ? member->bit_width : 8 * member->type->size;
    return pk_int_from_value(value, bit_count, kind_of(member), place, result);
}

pk_ctype pk_flexible_with_count(const pk_ctype *flexible, size_t count)
{
    pk_ctype complete = *flexible;
    complete.is_open = false;
    complete.count = count;
    complete.size = count * pk_flexible_element_size(flexible);
    return complete;
}

const pk_ctype *pk_member_type(const pk_ctype *owner, const pk_member *member, const uint8_t *record,
                               size_t room, pk_ctype *scratch)
{
    if (!pk_is_flexible(member->type)) {
        return member->type;
    }
    size_t element_size = pk_flexible_element_size(member->type);
    size_t available = room - member->offset;
    uint64_t count = available / element_size;
    const pk_member *counter = member->counted_by;
    if (counter) {
        int64_t claimed = pk_member_load_int(counter, record);
        if ((uint64_t)claimed > count) {
            char text[MAX_LENGTH_OF_LONG + 1];
            snprintf(text, sizeof(text), kind_of(counter) == PK_SIGNED ? "%" PRId64 : "%" PRIu64, claimed);
            pk_throw(pk_decode_exception_ce,
                     "Field %s.%s counts %s elements of %s, and the %zu byte%s that remain can hold %" PRIu64,
                     pk_record_name(owner), counter->name, text, member->name, available,
                     pk_plural(available), count);
            return NULL;
        }
        count = (uint64_t)claimed;
    } else if (available % element_size != 0 && room > owner->size) {
        /* Within the record's own size, what is left over is only padding. */
        pk_throw(pk_decode_exception_ce,
                 "Field %s.%s ends in a partial element: each takes %zu bytes, and %zu remain",
                 pk_record_name(owner), member->name, element_size, available);
        return NULL;
    }
    *scratch = pk_flexible_with_count(member->type, count);
    return scratch;
}

size_t pk_occupied_size(const pk_ctype *record, const uint8_t *at, size_t room)
{
    size_t size = record->size;
    for (size_t i = 0; i < record->member_count; i++) {
        const pk_member *member = &record->members[i];
        if (!member->type->is_open) {
            continue;
        }
        size_t taken = room - member->offset;
        if (!pk_is_flexible(member->type)) {
            taken = pk_occupied_size(member->type, at + member->offset, taken);
        } else if (member->counted_by) {
            size_t element_size = pk_flexible_element_size(member->type);
            uint64_t count = (uint64_t)pk_member_load_int(member->counted_by, at);
            taken = count <= taken / element_size ? count * element_size : taken;
        }
        size = MAX(size, member->offset + taken);
    }
    return size;
}

bool pk_is_walkable(const pk_ctype *type, size_t count, size_t room)
{
    double bytes = (double)(type->is_open ? room : type->size);
    double values = type->inner_values + type->values_per_extra_byte * bytes;
    return (double)count * (values - MAX_VALUES_PER_BYTE * bytes) <= VALUES_ALWAYS_ALLOWED;
}

bool pk_require_walkable(const pk_ctype *type, size_t count, size_t room)
{
    if (PK_LIKELY(pk_is_walkable(type, count, room))) {
        return true;
    }
    char name[128];
    pk_ctype_spell(type, name, sizeof(name));
    pk_throw(pk_decode_exception_ce,
             "The members of %s overlap to hold more than the limit of %d values for each byte: read single "
             "fields instead",
             name, MAX_VALUES_PER_BYTE);
    return false;
}

bool pk_real_size(const pk_ctype *type, const uint8_t *at, size_t room, size_t *size)
{
    *size = type->size;
    if (type->is_open && !(pk_require_stack_for(type) && pk_require_walkable(type, 1, type->size))) {
        return false;
    }
    for (size_t i = 0; type->is_open && i < type->member_count; i++) {
        const pk_member *member = &type->members[i];
        if (!member->type->is_open) {
            continue;
        }
        pk_ctype scratch;
        const pk_ctype *member_type = pk_member_type(type, member, at, room, &scratch);
        size_t member_size;
        if (!member_type ||
            !pk_real_size(member_type, at + member->offset, room - member->offset, &member_size)) {
            return false;
        }
        *size = MAX(*size, member->offset + member_size);
    }
    return true;
}

static bool claimed_member_size(const pk_ctype *owner, const pk_member *member, const uint8_t *record,
                                size_t *size)
{
    if (!pk_is_flexible(member->type)) {
        return pk_require_stack_for(member->type) &&
               pk_claimed_size(member->type, record + member->offset, size);
    }
    *size = PK_ALL_REMAINING;
    const pk_member *counter = member->counted_by;
    int64_t count = counter ? pk_member_load_int(counter, record) : 0;
    if (counter && !pk_size_multiply((size_t)count, pk_flexible_element_size(member->type), size)) {
        pk_throw(pk_decode_exception_ce,
                 "Field %s.%s counts %" PRId64 " elements of %s, which no data can hold",
                 pk_record_name(owner), counter->name, count, member->name);
        return false;
    }
    return true;
}

bool pk_claimed_size(const pk_ctype *type, const uint8_t *at, size_t *size)
{
    *size = type->size;
    for (size_t i = 0; i < type->member_count; i++) {
        const pk_member *member = &type->members[i];
        size_t member_size = 0;
        if (member->type->is_open && !claimed_member_size(type, member, at, &member_size)) {
            return false;
        }
        *size = member_size == PK_ALL_REMAINING ? member_size : MAX(*size, member->offset + member_size);
    }
    return true;
}
