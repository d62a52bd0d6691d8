/*
 * Parsed schemas, kept across requests so that parsing the same source again costs a lookup. The cache
 * is bounded in entries and bytes, and each thread has its own.
 */
#ifndef PK_LAYOUTS_SCHEMA_CACHE_H
#define PK_LAYOUTS_SCHEMA_CACHE_H

#include "engine/compat.h"

#include "cdecl/schema.h"

typedef enum pk_language {
    PK_LANGUAGE_C,
    PK_LANGUAGE_DESCRIPTOR,
    PK_LANGUAGE_NUMPY_TYPE,
} pk_language;

/* How to read the text of a schema. Only C has more than a language. */
typedef struct pk_notation {
    pk_language language;
    pk_endian endian;
    const pk_platform *platform; /* NULL if none was asked for */
} pk_notation;

#define PK_NOTATION_DESCRIPTOR ((pk_notation){.language = PK_LANGUAGE_DESCRIPTOR})
#define PK_NOTATION_NUMPY_TYPE ((pk_notation){.language = PK_LANGUAGE_NUMPY_TYPE})

/* It outlives its place in the cache for as long as a scope holds it. */
typedef struct pk_shared_schema {
    size_t references;
    size_t scope_count;
    pk_schema *schema;
    pk_notation notation;
    size_t memory;
    size_t length;
    char text[];
} pk_shared_schema;

typedef struct pk_schema_cache pk_schema_cache;

/* Returns one reference, or NULL with `fault` filled. Parsing may take `allowance` bytes of memory. */
pk_shared_schema *pk_schema_cache_get(zend_string *text, pk_notation notation, size_t allowance,
                                      pk_diagnostic *fault);

/* Whether a schema was made of this text, read in this way. */
bool pk_shared_schema_is(const pk_shared_schema *shared, const char *text, size_t length,
                         pk_notation notation);

void pk_shared_schema_release(pk_shared_schema *shared);

/* Accepts NULL. */
void pk_schema_cache_free(pk_schema_cache *cache);

#endif
