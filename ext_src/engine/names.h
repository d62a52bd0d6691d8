/* An argument that lists the arrays or columns to open. */
#ifndef PK_ENGINE_NAMES_H
#define PK_ENGINE_NAMES_H

#include "engine/compat.h"

/* Makes the names the keys of `wanted`, with each as a string for its value. Returns false after throwing. */
bool pk_read_names(HashTable *names, uint32_t argument, HashTable *wanted);

#endif
