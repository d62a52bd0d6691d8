/* NumPy's spellings of one number or string: "i4", "d", "float64", "M8[ns]", "S5". */
#ifndef PK_CDECL_NUMPY_CODE_H
#define PK_CDECL_NUMPY_CODE_H

#include "cdecl/context.h"

typedef struct pk_numpy_code {
    char kind;   /* i, u, f, b for bool, S, U or V. Dates and durations are i. */
    size_t size; /* in bytes, or for U in characters; 0 if a string has none yet */
} pk_numpy_code;

/* `spelling` has no byte order. Refuses by name what has no counterpart here. */
bool pk_numpy_code_read(pk_context *context, pk_slice spelling, pk_numpy_code *code);

#endif
