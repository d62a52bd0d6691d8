/* Everything that one piece of C source declares. A schema owns its types, and needs no source. */
#ifndef PK_CDECL_SCHEMA_H
#define PK_CDECL_SCHEMA_H

#include "cdecl/diagnostic.h"
#include "cdecl/platform.h"
#include "core/allocator.h"
#include "core/ctype.h"

#define PK_SCHEMA_MAX_SOURCE ((size_t)1 << 24)

typedef struct pk_schema pk_schema;

/*
 * Returns NULL and fills `fault` if the source is refused. `allocator` must outlive the schema. `platform` is
 * NULL if none was asked for. For `stack_floor`, see core/stack.h.
 */
pk_schema *pk_schema_parse(const pk_allocator *allocator, const char *source, size_t length, pk_endian endian,
                           const pk_platform *platform, uintptr_t stack_floor, pk_diagnostic *fault);

/* Frees a schema with all its types. Accepts NULL. */
void pk_schema_free(pk_schema *schema);

/* The struct or union defined last at file scope. Returns NULL and fills `fault` if there is none, or if it
 * cannot be laid out. */
const pk_ctype *pk_schema_last_record(const pk_schema *schema, pk_diagnostic *fault);

/*
 * A record by its tag or typedef name, or as "struct tag" or "union tag". Returns NULL and fills `fault`
 * if it cannot be laid out, or with line 0 and the nearest name if there is none of that name.
 */
const pk_ctype *pk_schema_record(const pk_schema *schema, const char *name, size_t length,
                                 pk_diagnostic *fault);

/*
 * An enumerator or an integer macro; an unsigned one as its 64-bit pattern. Fails as pk_schema_record() does.
 */
bool pk_schema_constant(const pk_schema *schema, const char *name, size_t length, int64_t *value,
                        pk_diagnostic *fault);

/* One name for each way to ask for a defined record, in source order: "iphdr", "Elf64_Sym". */
const char *const *pk_schema_names(const pk_schema *schema, size_t *count);

typedef struct pk_warning {
    uint32_t line;
    const char *message;
} pk_warning;

/* Each assumption that could change a layout, by its line. */
const pk_warning *pk_schema_warnings(const pk_schema *schema, size_t *count);

/* The bytes that the schema holds. */
size_t pk_schema_memory(const pk_schema *schema);

#endif
