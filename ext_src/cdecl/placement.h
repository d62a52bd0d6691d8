/* Where the members of a record go, by the rules of GCC for x86-64 Linux. */
#ifndef PK_CDECL_PLACEMENT_H
#define PK_CDECL_PLACEMENT_H

#include "cdecl/declared.h"

/* The size and alignment of a type that has been laid out without a flaw. */
pk_extent pk_extent_of(pk_qualified declared);

/* Sets each member's `bit_position` and the record's `extent`. Its members' types must be laid out. */
bool pk_place_members(pk_context *context, pk_declared_record *record);

#endif
