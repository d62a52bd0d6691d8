/* The type names that are known without an include. */
#ifndef PK_CDECL_BUILTINS_H
#define PK_CDECL_BUILTINS_H

#include "cdecl/declared.h"
#include "core/nearest.h"

/* Returns whether the name is built in, and if so stores what it means. Reports nothing. */
bool pk_builtin_find(const pk_platform *platform, pk_slice name, pk_basic *basic);

/*
 * For a name that the source makes a `long`. Warns and gives a flaw if it is one such as DWORD, which was
 * meant for a target with a `long` of 4 bytes. Else NULL.
 */
const pk_flaw *pk_doubt_long_builtin(pk_context *context, pk_location place, pk_slice name);

/* Offers the built-in names, and C's own words for types, to a search. */
void pk_builtin_suggest(pk_nearest *search);

#endif
