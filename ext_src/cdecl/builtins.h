/* The type names that are known without an include. */
#ifndef PK_CDECL_BUILTINS_H
#define PK_CDECL_BUILTINS_H

#include "cdecl/declared.h"
#include "core/nearest.h"

/* Returns whether the name is built in, and if so stores what it means. Reports nothing. */
bool pk_builtin_find(const pk_platform *platform, pk_slice name, pk_basic *basic);

/* Offers the built-in names, and C's own words for types, to a search. */
void pk_builtin_suggest(pk_nearest *search);

#endif
