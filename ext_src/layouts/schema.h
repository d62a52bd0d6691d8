/* Schema: the PHP object for a whole piece of C source. */
#ifndef PK_LAYOUTS_SCHEMA_H
#define PK_LAYOUTS_SCHEMA_H

#include "layouts/scope.h"

void pk_register_schema(void);

/*
 * Parses the arguments ($source, $endian, $target) of a parse() method. Returns one reference, or NULL after
 * throwing.
 */
pk_scope *pk_scope_from_arguments(zend_execute_data *execute_data);

/* Retains the scope. */
zend_object *pk_schema_object(pk_scope *scope);

#endif
