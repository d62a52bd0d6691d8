/* The System V and Arm rules, as GCC applies them: a bit-field takes any free bits that suit it. */
#include "cdecl/placement_rules.h"

/* #pragma pack overrules even an explicit alignment. */
static size_t limited(const pk_placement *at, size_t alignment)
{
    return pk_limited(alignment, at->record->pack_limit);
}

/* Each of these moves to where a member starts, and returns the alignment that it asks of its record. */

static size_t align_plain(pk_placement *at, const pk_declared_member *member, pk_extent type)
{
    size_t natural = pk_is_packed(at, member) ? 1 : type.alignment;
    size_t alignment = limited(at, pk_larger(natural, member->attributes.alignment));
    at->bit = pk_align_up(at->bit, 8 * alignment);
    return alignment;
}

/* No kind of packing applies here. */
static size_t align_zero_width(pk_placement *at, const pk_declared_member *member, pk_extent type)
{
    size_t alignment = pk_larger(type.alignment, member->attributes.alignment);
    at->bit = pk_align_up(at->bit, 8 * alignment);
    return alignment;
}

/* Whether a bit-field would touch more units of its type's alignment than the type itself does. */
static bool straddles(size_t bit, size_t width, pk_extent type)
{
    size_t unit = 8 * type.alignment;
    return pk_align_up(bit % unit + width, unit) / unit > type.size / type.alignment;
}

static size_t align_bit_field(pk_placement *at, const pk_declared_member *member, pk_extent type)
{
    size_t width = member->width;
    bool packed = pk_is_packed(at, member);
    /* A field that is a whole, aligned integer is treated as one. That shows only under an aligned typedef.
     */
    bool is_whole = !packed && width >= 8 && (width & (width - 1)) == 0 && at->bit % width == 0;
    size_t whole = is_whole ? pk_limited(width / 8, at->context->platform->eight_byte_alignment) : 0;
    size_t wanted = limited(at, pk_larger(member->attributes.alignment, whole));
    if (wanted != 0) {
        at->bit = pk_align_up(at->bit, 8 * wanted);
    }
    bool has_limit = at->record->pack_limit != 0;
    if (!is_whole && !packed && !has_limit && straddles(at->bit, width, type)) {
        at->bit = pk_align_up(at->bit, 8 * type.alignment);
    }
    return pk_larger(wanted, packed && !has_limit ? 1 : limited(at, type.alignment));
}

static size_t align_member(pk_placement *at, const pk_declared_member *member, pk_extent type)
{
    if (!member->is_bit_field) {
        return align_plain(at, member, type);
    }
    size_t alignment =
        member->width == 0 ? align_zero_width(at, member, type) : align_bit_field(at, member, type);
    return member->name.length > 0 || at->context->platform->aligns_to_unnamed_bit_fields ? alignment : 1;
}

void pk_place_as_gcc(pk_placement *at, pk_declared_member *member, pk_extent type)
{
    at->alignment = pk_larger(at->alignment, align_member(at, member, type));
    member->bit_position = at->bit;
    at->bit += member->is_bit_field ? member->width : 8 * type.size;
}
