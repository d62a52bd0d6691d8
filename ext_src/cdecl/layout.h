/* From declared types to sizes and offsets, as GCC computes them for x86-64 Linux. */
#ifndef PK_CDECL_LAYOUT_H
#define PK_CDECL_LAYOUT_H

#include "cdecl/declared.h"

/* Fills in the `layouts` of every type that became complete since the last call. */
bool pk_layout_complete_types(pk_type_table *table);

#endif
