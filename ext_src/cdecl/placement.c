#include "cdecl/placement.h"

#include "cdecl/builder.h"
#include "core/size.h"

/* Beyond this, where GCC puts a bit-field depends on how it happens to split its offsets. */
#define MAX_BIT_FIELD_TYPE_ALIGNMENT 16

typedef struct cursor {
    const pk_declared_record *record;
    size_t bit; /* the first free one; sizes stay within PK_MAX_SIZE, so counting bits cannot overflow */
    size_t alignment;
} cursor;

static size_t align_up(size_t offset, size_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

static size_t larger(size_t left, size_t right)
{
    return left > right ? left : right;
}

pk_extent pk_extent_of(pk_qualified declared)
{
    const pk_ctype *stored = declared.type->layouts[PK_LITTLE];
    pk_extent extent = declared.type->kind == PK_DECLARED_RECORD
                           ? declared.type->record->extent
                           : (pk_extent){stored->size, stored->alignment};
    if (declared.alignment != 0) {
        extent.alignment = declared.is_alignment_a_minimum ? larger(extent.alignment, declared.alignment)
                                                           : declared.alignment;
    }
    return extent;
}

/* #pragma pack overrules even an explicit alignment. */
static size_t limited(const cursor *at, size_t alignment)
{
    size_t limit = at->record->pack_limit;
    return limit != 0 && limit < alignment ? limit : alignment;
}

static bool is_packed(const cursor *at, const pk_declared_member *member)
{
    return at->record->attributes.is_packed || member->attributes.is_packed;
}

static void align_plain(cursor *at, const pk_declared_member *member, pk_extent type)
{
    size_t natural = is_packed(at, member) ? 1 : type.alignment;
    size_t alignment = limited(at, larger(natural, member->attributes.alignment));
    at->bit = align_up(at->bit, 8 * alignment);
    at->alignment = larger(at->alignment, alignment);
}

/* Whether a bit-field would touch more units of its type's alignment than the type itself does. */
static bool straddles(size_t bit, size_t width, pk_extent type)
{
    size_t unit = 8 * type.alignment;
    return align_up(bit % unit + width, unit) / unit > type.size / type.alignment;
}

static void align_bit_field(cursor *at, const pk_declared_member *member, pk_extent type)
{
    size_t width = member->width;
    size_t wanted = member->attributes.alignment;
    if (width == 0) {
        /* No kind of packing applies here. */
        at->bit = align_up(at->bit, 8 * larger(type.alignment, wanted));
        return;
    }
    /*
     * A field that is a whole, aligned integer is treated as one. That shows only under an aligned typedef.
     */
    bool packed = is_packed(at, member);
    bool is_whole = !packed && width >= 8 && (width & (width - 1)) == 0 && at->bit % width == 0;
    wanted = limited(at, is_whole ? larger(wanted, width / 8) : wanted);
    if (wanted != 0) {
        at->bit = align_up(at->bit, 8 * wanted);
    }
    bool has_limit = at->record->pack_limit != 0;
    if (!is_whole && !packed && !has_limit && straddles(at->bit, width, type)) {
        at->bit = align_up(at->bit, 8 * type.alignment);
    }
    if (member->name.length > 0) {
        size_t natural = packed && !has_limit ? 1 : limited(at, type.alignment);
        at->alignment = larger(at->alignment, larger(wanted, natural));
    }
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
    }
    return !context->failed;
}

bool pk_place_members(pk_context *context, pk_declared_record *record)
{
    cursor at = {.record = record, .alignment = larger(1, record->attributes.alignment)};
    size_t size = 0;
    for (size_t i = 0; i < record->member_count; i++) {
        pk_declared_member *member = &record->members[i];
        pk_extent type = pk_extent_of(member->declared);
        if (record->is_union) {
            at.bit = 0;
        }
        if (!member->is_bit_field) {
            align_plain(&at, member, type);
        } else if (check_bit_field(context, member, type)) {
            align_bit_field(&at, member, type);
        } else {
            return false;
        }
        member->bit_position = at.bit;
        at.bit += member->is_bit_field ? member->width : 8 * type.size;
        size = larger(size, (at.bit + 7) / 8);
        if (!pk_check_size(context, member->place, size <= PK_MAX_SIZE)) {
            return false;
        }
    }
    record->extent = (pk_extent){align_up(size, at.alignment), at.alignment};
    return true;
}
