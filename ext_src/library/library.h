/* Library: a C library, whose declared functions are its methods. */
#ifndef PK_LIBRARY_LIBRARY_H
#define PK_LIBRARY_LIBRARY_H

#include "layouts/scope.h"
#include "library/library_methods.h"
#include "native/call.h"

typedef struct pk_function {
    /* What the engine calls: see library_methods.h. */
    zend_function *method;
    /* NULL if one of its types has no layout. */
    const pk_prototype *prototype;
    /* `invoke` is NULL until the first call. */
    pk_call call;
    /* It takes and gives only integers and floats. */
    bool is_numeric;
    /* The C stack that its structs take, as libffi walks and copies those that go by value. */
    size_t struct_stack;
} pk_function;

typedef struct pk_library {
    pk_scope *scope; /* NULL in an object that the engine made, as it does for a stream filter */
    void *native;
    zend_string *name;
    HashTable functions; /* name => pk_function, filled on demand */
    /* The prepared ones, by the pool index of their method. */
    pk_function *pooled[PK_POOLED_METHODS];
    /* This thread's errno, and its value after the last call. */
    int *errno_address;
    int last_errno;
    zend_object std;
} pk_library;

extern zend_class_entry *pk_library_ce;

void pk_register_library(void);

/* Why the setting or the build keeps Library::open() from working, or NULL. */
const char *pk_library_refusal(void);

PK_INLINE pk_library *pk_library_of(zend_object *object)
{
    return (pk_library *)((char *)object - offsetof(pk_library, std));
}

/* Returns NULL if it is not declared. */
pk_function *pk_library_function(pk_library *library, zend_string *name);

/* Makes a function ready to call, or throws why it cannot be and returns false. */
bool pk_library_prepare(const pk_library *library, pk_function *function);

/* The handler of every declared function. */
ZEND_NAMED_FUNCTION(pk_call_native);

#endif
