/* NumPy's description of an element, as a .npy header has it: a type string, or a list of fields. */
#ifndef PK_CDECL_NUMPY_TYPE_H
#define PK_CDECL_NUMPY_TYPE_H

#include "cdecl/schema.h"

/*
 * Rebuilds the type from untrusted UTF-8, for pk_schema_last_record() to give. It takes at least one byte:
 *   - a PK_CTYPE_RECORD for a structured type;
 *   - a PK_CTYPE_SCALAR for a number, with uint8 for a bool and int64 for a date or a duration;
 *   - PK_CTYPE_CHARS for S<n>;
 *   - a PK_CTYPE_ARRAY of n uint32 for U<n>, and for nothing else.
 * Returns NULL and fills `fault` if the text is damaged or the type has no counterpart here.
 */
pk_schema *pk_numpy_type_read(const pk_allocator *allocator, const char *text, size_t length,
                              uintptr_t stack_floor, pk_diagnostic *fault);

#endif
