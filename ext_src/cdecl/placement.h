/* Where the members of a record go on the context's platform. */
#ifndef PK_CDECL_PLACEMENT_H
#define PK_CDECL_PLACEMENT_H

#include "cdecl/declared.h"

/* The size and alignment of a type that has been laid out without a flaw, as GCC's __alignof__ sees it. */
pk_extent pk_extent_of(pk_qualified declared);

/* The same as a record and _Alignof see it, where i386 aligns numbers of 8 bytes to only 4. */
pk_extent pk_member_extent_of(const pk_platform *platform, pk_qualified declared);

/* Refuses a type that a typedef has realigned, if the platform's compilers disagree on the result. */
bool pk_check_realignment(pk_context *context, pk_location place, pk_qualified declared);

/* Sets each member's `bit_position` and the record's `extent`. Its members' types must be laid out. */
bool pk_place_members(pk_context *context, pk_location place, pk_declared_record *record);

#endif
