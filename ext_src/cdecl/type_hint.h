/* Which names may be proposed for an unknown type. A hint of another size would lead to a wrong layout. */
#ifndef PK_CDECL_TYPE_HINT_H
#define PK_CDECL_TYPE_HINT_H

#include "cdecl/context.h"
#include "core/nearest.h"

/*
 * Offers a name to a search if it has the wanted name's digits, which tell its width. Without digits, one
 * letter can tell the size, as in WORD and DWORD, so the wanted name must be a plain slip of the fingers.
 */
void pk_consider_type_name(pk_nearest *search, pk_slice candidate);

/* The same for a struct or union, where any near name with the same digits will do. */
void pk_consider_record_name(pk_nearest *search, pk_slice candidate);

#endif
