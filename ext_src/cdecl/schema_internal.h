/* For the code that builds a schema. */
#ifndef PK_CDECL_SCHEMA_INTERNAL_H
#define PK_CDECL_SCHEMA_INTERNAL_H

#include "cdecl/context.h"
#include "cdecl/schema.h"

/* Ends a context. Returns a schema that owns its kept memory, or NULL if it has failed. */
pk_schema *pk_schema_finish(pk_context *context, const pk_ctype *last_record);

#endif
