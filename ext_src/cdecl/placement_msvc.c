/*
 * Microsoft's rules. A bit-field claims a whole integer of its type, and shares it only with the bit-fields
 * right after it whose types have that size. An explicit alignment is required: no packing takes it away.
 */
#include "cdecl/placement_rules.h"

/* A #pragma pack wider than a pointer is ignored. */
static size_t packed_alignment(const pk_placement *at, const pk_declared_member *member, pk_extent type)
{
    size_t limit = at->record->pack_limit <= at->context->platform->pointer_size ? at->record->pack_limit : 0;
    return pk_is_packed(at, member) ? 1 : pk_limited(type.alignment, limit);
}

static void require(uint32_t *required, size_t alignment)
{
    *required = (uint32_t)pk_larger(*required, alignment);
}

static void place_plain(pk_placement *at, pk_declared_member *member, pk_extent type)
{
    uint32_t by_msvc = (uint32_t)pk_larger(member->attributes.alignment, member->declared.alignment);
    uint32_t by_clang = by_msvc;
    const pk_declared_record *inner = pk_declared_innermost(member->declared.type)->record;
    if (inner != NULL) {
        require(&by_msvc, inner->msvc_required_alignment);
        require(&by_clang, inner->clang_required_alignment);
    }
    size_t alignment = pk_larger(packed_alignment(at, member, type), by_msvc);
    if (by_clang > alignment) {
        pk_fail(
            at->context, member->place,
            "MSVC aligns this packed member to %zu and Clang to %zu, because a record in it asks for less "
            "alignment than it has",
            alignment, (size_t)by_clang);
    }
    require(&at->record->msvc_required_alignment, by_msvc);
    require(&at->record->clang_required_alignment, by_clang);
    at->alignment = pk_larger(at->alignment, alignment);
    at->unit_size = 0;
    member->bit_position = pk_align_up(at->bit, 8 * alignment);
    at->bit = member->bit_position + 8 * type.size;
}

/* In a union, a bit-field adds the size of its type but not the alignment, even at width 0. */
static void open_unit(pk_placement *at, pk_declared_member *member, pk_extent type)
{
    bool is_union = at->record->is_union;
    size_t alignment = is_union ? 1 : packed_alignment(at, member, type);
    at->alignment = pk_larger(at->alignment, alignment);
    member->bit_position = pk_align_up(at->bit, 8 * alignment);
    at->bit = member->bit_position + (member->width != 0 || is_union ? 8 * type.size : 0);
    at->unit_size = member->width != 0 ? type.size : 0;
    at->spare_bits = is_union ? 0 : 8 * type.size - member->width;
}

void pk_place_as_msvc(pk_placement *at, pk_declared_member *member, pk_extent type)
{
    if (!member->is_bit_field) {
        place_plain(at, member, type);
    } else if (member->width == 0 && at->unit_size == 0) {
        /* Width 0 only ends a unit, and none is open. */
        member->bit_position = at->bit;
    } else if (member->width != 0 && type.size == at->unit_size && member->width <= at->spare_bits) {
        member->bit_position = at->bit - at->spare_bits;
        at->spare_bits -= member->width;
    } else {
        open_unit(at, member, type);
    }
}

void pk_finish_as_msvc(const pk_placement *at, pk_location place)
{
    pk_declared_record *record = at->record;
    if (record->extent.size == 0) {
        pk_fail(at->context, place, "On Windows, a %s without data has one size in C and another in C++",
                record->keyword);
    }
    /* To MSVC a record requires the alignment that it asks for, and to Clang then all that it has. */
    if (record->attributes.alignment != 0) {
        require(&record->msvc_required_alignment, record->attributes.alignment);
        require(&record->clang_required_alignment, record->extent.alignment);
    }
}
