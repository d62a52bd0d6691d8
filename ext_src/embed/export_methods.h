/*
 * The engine's descriptions of exported functions as methods. There is one for each name in a request, and
 * its handler looks the name up in the object that it is called on. As in library/library_methods.h, and for
 * the same reasons, only those in a fixed pool may be cached.
 */
#ifndef PK_EMBED_EXPORT_METHODS_H
#define PK_EMBED_EXPORT_METHODS_H

#include "engine/globals.h"

void pk_init_export_methods(void);

zend_function *pk_export_method(const zend_string *name);

/* PK_POOLED_METHODS or more for a method outside the pool. */
PK_INLINE size_t pk_export_method_index(const zend_function *method)
{
    return ((uintptr_t)method - (uintptr_t)PACKED_G(pooled_exports)) / sizeof(zend_internal_function);
}

/* For the end of a request, after its objects were freed. */
void pk_free_export_methods(void);

#endif
