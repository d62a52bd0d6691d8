/* NumPy's description of an element, as a .npy header has it: a type string, or a list of fields. */
#ifndef PK_CDECL_NUMPY_TYPE_H
#define PK_CDECL_NUMPY_TYPE_H

#include "cdecl/schema.h"

/*
 * Rebuilds the type from untrusted text, for pk_schema_last_record() to give: a record, or else a scalar.
 * Returns NULL and fills `fault` if it is damaged or has no counterpart here.
 */
pk_schema *pk_numpy_type_read(const pk_allocator *allocator, const char *text, size_t length,
                              pk_diagnostic *fault);

#endif
