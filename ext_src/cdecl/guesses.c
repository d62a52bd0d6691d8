#include "cdecl/guesses.h"

#include "cdecl/placement.h"

/* No packing changes the offsets or the size of a record without any. */
static bool has_padding(const pk_declared_record *record)
{
    size_t used_bits = 0;
    for (size_t i = 0; i < record->member_count; i++) {
        const pk_declared_member *member = &record->members[i];
        size_t bits = member->is_bit_field ? member->width : 8 * pk_extent_of(member->declared).size;
        if (member->bit_position > used_bits) {
            return true;
        }
        used_bits = member->bit_position + bits > used_bits ? member->bit_position + bits : used_bits;
    }
    return record->member_count > 0 && (used_bits + 7) / 8 < record->extent.size;
}

const pk_flaw *pk_deciding_guess(pk_declared_record *record)
{
    if (record->ignored_alignment > record->extent.alignment) {
        return record->alignment_guess;
    }
    if (record->packing_guess != NULL && record->packing_guess->is_withdrawn) {
        record->packing_guess = NULL;
    }
    /* A packing also lowers a record's alignment, and so moves it within another. */
    for (size_t i = 0; i < record->member_count; i++) {
        const pk_declared_record *inner = pk_declared_innermost(record->members[i].declared.type)->record;
        if (inner != NULL && inner->extent.alignment > 1) {
            pk_flaw_note(&record->packing_guess, inner->packing_guess);
        }
    }
    return record->packing_guess != NULL && has_padding(record) ? record->packing_guess : NULL;
}
