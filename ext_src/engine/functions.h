/* Standing in for PHP's own functions. */
#ifndef PK_ENGINE_FUNCTIONS_H
#define PK_ENGINE_FUNCTIONS_H

#include "engine/compat.h"

/* Replaces `expected`, or any handler if that is NULL. Returns the one that was there, if any. */
zif_handler pk_replace_handler(const char *name, zif_handler expected, zif_handler handler);

#endif
