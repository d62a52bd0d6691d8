/* The array in the bytes of a .npy file, which may be a member of an archive. */
#ifndef PK_NUMPY_LOAD_H
#define PK_NUMPY_LOAD_H

#include "core/python_literal.h"
#include "memory/span.h"

/* What is being opened. */
typedef struct pk_npy_origin {
    const char *path;
    const char *member; /* or NULL */
    bool is_writable;
} pk_npy_origin;

/* Throws "Cannot open …: <cause>" as a DecodeException, unless something has thrown. Returns false. */
PK_COLD bool pk_npy_refuse(const pk_npy_origin *origin, const char *format, ...) PK_PRINTF(2, 3);

/* A typed array, a StructArray or a StringArray; or NULL after throwing. */
zend_object *pk_npy_load(const pk_npy_origin *origin, pk_span bytes, pk_npy_shape *shape);

#endif
