/* Gives a module its imports and its memory. */
#ifndef PK_EMBED_LINKING_H
#define PK_EMBED_LINKING_H

#include "embed/exports.h"

/* Sets `instance`. `wasi` is set already. Returns false after throwing. */
bool pk_link_instance(pk_exports *exports, HashTable *imports, size_t most_memory);

#endif
