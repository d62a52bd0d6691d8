#include "cdecl/placement.h"

#include "cdecl/builder.h"
#include "cdecl/placement_rules.h"
#include "core/size.h"

/* Beyond this, where GCC puts a bit-field depends on how it happens to split its offsets. */
#define MAX_BIT_FIELD_TYPE_ALIGNMENT 16

static pk_extent own_extent(const pk_declared *type)
{
    const pk_ctype *stored = type->layouts[PK_LITTLE];
    return type->kind == PK_DECLARED_RECORD ? type->record->extent
                                            : (pk_extent){stored->size, stored->alignment};
}

pk_extent pk_extent_of(pk_qualified declared)
{
    pk_extent extent = own_extent(declared.type);
    if (declared.alignment != 0) {
        extent.alignment = declared.is_alignment_a_minimum ? pk_larger(extent.alignment, declared.alignment)
                                                           : declared.alignment;
    }
    return extent;
}

pk_extent pk_member_extent_of(const pk_platform *platform, pk_qualified declared)
{
    pk_extent extent = pk_extent_of(declared);
    if (declared.alignment == 0 && pk_declared_innermost(declared.type)->kind != PK_DECLARED_RECORD) {
        extent.alignment = pk_limited(extent.alignment, platform->eight_byte_alignment);
    }
    return extent;
}

/* Clang always lowers an alignment as a typedef asks. MSVC never does, and GCC only for a complete type. */
bool pk_check_realignment(pk_context *context, pk_location place, pk_qualified declared)
{
    const pk_platform *platform = context->platform;
    size_t own = own_extent(declared.type).alignment;
    if (declared.alignment != 0 && declared.alignment < own && !platform->prefers_gcc &&
        (platform->is_microsoft || declared.is_alignment_a_minimum)) {
        pk_fail(context, place,
                "The compilers of this target disagree on whether a typedef lowers the alignment %zu to %zu",
                own, (size_t)declared.alignment);
        return false;
    }
    return true;
}

static bool check_bit_field(pk_context *context, const pk_declared_member *member, pk_extent type)
{
    bool is_bool = member->declared.type->kind == PK_DECLARED_BOOL;
    size_t type_width = is_bool ? 1 : 8 * type.size;
    bool is_int48 = member->declared.type->kind == PK_DECLARED_INT48;
    if (!is_bool && !is_int48 && !pk_declared_is_integer(member->declared.type)) {
        pk_fail(context, member->place, "A bit-field must have an integer type");
    } else if (type.size == 3 || is_int48 || type.alignment > MAX_BIT_FIELD_TYPE_ALIGNMENT) {
        pk_fail(context, member->place, "A bit-field of a type of %zu bytes aligned to %zu is not supported",
                type.size, type.alignment);
    } else if (member->width > type_width) {
        pk_fail(context, member->place, "A bit-field of %zu bits is wider than its type of %zu",
                member->width, type_width);
    } else if (member->width == 0 && member->name.length > 0) {
        pk_fail(context, member->place, "A bit-field with a name cannot have the width 0");
    } else if ((member->attributes.alignment != 0 || member->declared.alignment != 0) &&
               !context->platform->prefers_gcc) {
        pk_fail(context, member->place,
                "The compilers of this target disagree on a bit-field with an explicit alignment");
    }
    return !context->failed;
}

static bool place_member(pk_placement *at, pk_declared_member *member)
{
    pk_context *context = at->context;
    pk_extent type = pk_member_extent_of(context->platform, member->declared);
    if (member->is_bit_field ? !check_bit_field(context, member, type)
                             : !pk_check_realignment(context, member->place, member->declared)) {
        return false;
    }
    if (at->record->is_union) {
        at->bit = 0;
    }
    (context->platform->is_microsoft ? pk_place_as_msvc : pk_place_as_gcc)(at, member, type);
    return !context->failed && pk_check_size(context, member->place, at->bit <= 8 * PK_MAX_SIZE);
}

bool pk_place_members(pk_context *context, pk_location place, pk_declared_record *record)
{
    pk_placement at = {
        .context = context, .record = record, .alignment = pk_larger(1, record->attributes.alignment)};
    size_t size = 0;
    for (size_t i = 0; i < record->member_count; i++) {
        if (!place_member(&at, &record->members[i])) {
            return false;
        }
        size = pk_larger(size, (at.bit + 7) / 8);
    }
    record->extent = (pk_extent){pk_align_up(size, at.alignment), at.alignment};
    if (context->platform->is_microsoft) {
        pk_finish_as_msvc(&at, place);
    }
    return !context->failed;
}
