/* The array that every class's __serialize() gives. Where a function fails, it has thrown. */
#ifndef PK_OBJECTS_SERIALIZATION_H
#define PK_OBJECTS_SERIALIZATION_H

#include "layouts/scope.h"

/* `layout` may be NULL. */
void pk_begin_stored_data(zval *data, const pk_layout *layout);

/* Checks the version, and that there are no more than so many entries. */
bool pk_require_stored_format(const zend_object *object, const HashTable *data, uint32_t entry_count);
const zval *pk_find_stored_entry(const zend_object *object, const HashTable *data, const char *key, int type);

PK_COLD void pk_throw_damaged_data(const zend_object *object, const char *cause, const char *detail);

#endif
