/* The two families of rules that placement.c chooses from. */
#ifndef PK_CDECL_PLACEMENT_RULES_H
#define PK_CDECL_PLACEMENT_RULES_H

#include "cdecl/declared.h"

/* A record whose members are being placed. Sizes stay within PK_MAX_SIZE, so counting bits cannot overflow.
 */
typedef struct pk_placement {
    pk_context *context;
    pk_declared_record *record;
    size_t bit; /* the first that no member has claimed */
    size_t alignment;

    /* MSVC: the size of the integer that the member before opened or shared, or 0, and its bits left over. */
    size_t unit_size;
    size_t spare_bits;
} pk_placement;

/* Each sets the `bit_position` of the next member, whose type has that extent, and moves past it. */
void pk_place_as_gcc(pk_placement *at, pk_declared_member *member, pk_extent type);
void pk_place_as_msvc(pk_placement *at, pk_declared_member *member, pk_extent type);

/* Completes a record that has its `extent`. */
void pk_finish_as_msvc(const pk_placement *at, pk_location place);

static inline size_t pk_align_up(size_t offset, size_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

static inline size_t pk_larger(size_t left, size_t right)
{
    return left > right ? left : right;
}

/* A limit of 0 is none. */
static inline size_t pk_limited(size_t alignment, size_t limit)
{
    return limit != 0 && limit < alignment ? limit : alignment;
}

static inline bool pk_is_packed(const pk_placement *at, const pk_declared_member *member)
{
    return at->record->attributes.is_packed || member->attributes.is_packed;
}

#endif
