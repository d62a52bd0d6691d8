#include "views/field.h"

#include "layouts/member.h"
#include "views/element.h"
#include "views/factory.h"

static const pk_ctype *current_type(const pk_view *record, const pk_member *member, pk_ctype *scratch)
{
    if (!member->type->is_open) {
        return member->type;
    }
    const uint8_t *bytes = pk_view_readable(record);
    return bytes ? pk_member_type(record->type, member, bytes, record->span.stride, scratch) : NULL;
}

static PK_NOINLINE bool read_open_field(pk_view *record, const pk_member *member, zval *result)
{
    size_t position = record->span.offset + member->offset;
    pk_ctype scratch;
    const pk_ctype *type = current_type(record, member, &scratch);
    if (type && type->is_open) {
        ZVAL_OBJ(result,
                 pk_struct_within(record, type, position, pk_member_room(member, record->span.stride)));
        return true;
    }
    if (!type || !pk_element_read(record, type, position, result)) {
        return false;
    }
    if (type->kind == PK_CTYPE_ARRAY) {
        pk_view_of(Z_OBJ_P(result))->is_flexible = true;
    }
    return true;
}

bool pk_field_read(pk_view *record, const pk_member *member, zval *result)
{
    const pk_span *span = &record->span;
    if (member->bit_width != 0) {
        const uint8_t *bytes =
            pk_storage_readable(span->storage, span->offset, member->offset + pk_member_size(member));
        if (bytes) {
            pk_bit_field_read(member, bytes, result);
        }
        return bytes != NULL;
    }
    return member->type->is_open
               ? read_open_field(record, member, result)
               : pk_element_read(record, member->type, span->offset + member->offset, result);
}

static void write_bit_field(pk_view *record, const pk_member *member, zval *value, const pk_place *place)
{
    const pk_span *span = &record->span;
    GC_ADDREF(&record->std);
    int64_t number;
    if (pk_member_int_from_value(member, value, place, &number)) {
        uint8_t *bytes =
            pk_storage_writable(span->storage, span->offset, member->offset + pk_member_size(member));
        if (bytes) {
            pk_member_store_int(member, bytes, number);
        }
    }
    OBJ_RELEASE(&record->std);
}

void pk_field_write(pk_view *record, const pk_member *member, zval *value)
{
    pk_place root = {.name = pk_record_name(record->type)};
    pk_place place = {.parent = &root, .name = member->name};
    if (member->bit_width != 0) {
        write_bit_field(record, member, value, &place);
        return;
    }
    pk_ctype scratch;
    const pk_ctype *type = current_type(record, member, &scratch);
    if (type) {
        size_t room = type->is_open ? pk_member_room(member, record->span.stride) : type->size;
        pk_element_write(record, type, record->span.offset + member->offset, room, value, &place);
    }
}
