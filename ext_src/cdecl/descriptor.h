/*
 * A record type as portable text, for serialize(). It holds offsets rather than C source, so stored
 * data keeps its meaning whatever the parser learns later. Every later release must read it.
 */
#ifndef PK_CDECL_DESCRIPTOR_H
#define PK_CDECL_DESCRIPTOR_H

#include "cdecl/schema.h"

/*
 * Returns text for the caller to release through `allocator`, or NULL if memory ran out. A NUL follows
 * its `length` bytes. docs/serialization.md has the grammar.
 */
char *pk_descriptor_write(const pk_allocator *allocator, const pk_ctype *record, size_t *length);

/*
 * Rebuilds a record from untrusted text, as the last record of a new schema. Returns NULL and fills
 * `fault` if the text is damaged or breaks a guarantee of ctype.h.
 */
pk_schema *pk_descriptor_read(const pk_allocator *allocator, const char *text, size_t length,
                              pk_diagnostic *fault);

#endif
