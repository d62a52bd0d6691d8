/* From declared types to sizes and offsets, as the compilers of the context's platform compute them. */
#ifndef PK_CDECL_LAYOUT_H
#define PK_CDECL_LAYOUT_H

#include "cdecl/declared.h"

/* Fills in the `layouts`, or else the `flaw`, of every type that became complete since the last call. */
bool pk_layout_complete_types(pk_type_table *table);

/* What sizeof and _Alignof give. If the type has no size, notes why in `flaw`. */
pk_extent pk_layout_measure(pk_type_table *table, pk_location place, pk_qualified declared,
                            const pk_flaw **flaw);

#endif
