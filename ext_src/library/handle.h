/* Handle: a pointer that a C function returned, and that PHP can only hand back. */
#ifndef PK_LIBRARY_HANDLE_H
#define PK_LIBRARY_HANDLE_H

#include "engine/compat.h"

#include "cdecl/prototype.h"

typedef struct pk_handle {
    void *address;
    zend_string *target; /* the name of the type that it points at */
    bool is_const;
    zend_object std;
} pk_handle;

void pk_register_handle(void);

/* The handle in a value, or NULL. */
const pk_handle *pk_handle_if(const zval *value);

/* A pointer to `target` as PHP gets it: null, a copy of a string, or a Handle. */
void pk_pointer_to_zval(const pk_passed *target, void *address, zval *result);

#endif
