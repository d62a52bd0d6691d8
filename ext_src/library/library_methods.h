/*
 * The engine's descriptions of C functions as methods. Frames and closures point into one without holding
 * its Library, so they belong to the request, and libraries share those with the same names.
 *
 * The engine caches a method for each call site and class. Libraries can share a class, so the handler
 * looks up the C function in the object that it is called on. The JIT keeps a method's address even beyond
 * the request. Therefore only methods in a fixed pool may be cached: whichever method has that address later
 * has the same handler, and no by-reference parameter.
 */
#ifndef PK_LIBRARY_LIBRARY_METHODS_H
#define PK_LIBRARY_LIBRARY_METHODS_H

#include "engine/globals.h"

#include "cdecl/prototype.h"

/* Whether C may put a pointer where this parameter points, so that it takes a PHP variable by reference. */
PK_INLINE bool pk_is_out_parameter(const pk_passed *type)
{
    return type->kind == PK_PASSED_POINTER && type->target->kind == PK_PASSED_POINTER &&
           !type->target->is_const;
}

/* `prototype` may be NULL, for a method that only throws. */
zend_function *pk_method_for(const zend_string *name, const pk_prototype *prototype, bool may_be_cached);

/* PK_POOLED_METHODS or more for a method outside the pool. */
PK_INLINE size_t pk_pooled_method_index(const zend_function *method)
{
    return ((uintptr_t)method - (uintptr_t)PACKED_G(pooled_methods)) / sizeof(zend_internal_function);
}

/* Whether arguments that were sent to one method mean the same to another. */
bool pk_methods_agree(const zend_function *called, const zend_function *wanted);

/* For the end of a request, after its objects were freed. */
void pk_free_library_methods(void);

#endif
