/* Calls from PHP into a module. */
#ifndef PK_EMBED_CALLS_H
#define PK_EMBED_CALLS_H

#include "embed/exports.h"

/* The handler of every exported function. */
ZEND_NAMED_FUNCTION(pk_call_export);

/* Copies the segments, and calls the start function and `_initialize`. Returns false after throwing. */
bool pk_start_instance(pk_exports *exports);

#endif
