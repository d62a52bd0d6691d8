/* Everything that one piece of C source declares. A schema owns its types and keeps no source. */
#ifndef PK_CDECL_SCHEMA_H
#define PK_CDECL_SCHEMA_H

#include "cdecl/ctype.h"
#include "cdecl/diagnostic.h"
#include "core/allocator.h"

#define PK_SCHEMA_MAX_SOURCE ((size_t)1 << 24)

typedef struct pk_schema pk_schema;

/* Returns NULL and fills `fault` if the source is refused. `allocator` must outlive the schema. */
pk_schema *pk_schema_parse(const pk_allocator *allocator, const char *source, size_t length, pk_endian endian,
                           pk_diagnostic *fault);

/* Frees a schema with all its types. Accepts NULL. */
void pk_schema_free(pk_schema *schema);

/* The struct or union whose definition ends last. Returns NULL and fills `fault` if there is none. */
const pk_ctype *pk_schema_last_record(const pk_schema *schema, pk_diagnostic *fault);

#endif
