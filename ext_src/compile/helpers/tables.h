/* Reading tables. Where the method would throw, these fail, and the engine repeats the call. */
#ifndef PK_COMPILE_HELPERS_TABLES_H
#define PK_COMPILE_HELPERS_TABLES_H

#include "compile/helpers/helper.h"
#include "memory/quiet_access.h"

/* These give NULL on failure. The bytes may be in a mapped file. */
const zval *pk_try_column_at(zend_object *column, uint64_t row, zval *value);
zend_string *pk_try_string_at(zend_object *array, uint64_t index);
/* Unless it fails, this takes over a reference to `spare`, which is NULL or not interned. */
zend_string *pk_try_refill_string(zend_object *array, uint64_t index, zend_string *spare);

/* As pk_find_text_key() and pk_find_integer_key(). */
int64_t pk_try_find_text(zend_object *index, const uint8_t *bytes, size_t length);
int64_t pk_try_find_integer(zend_object *index, int64_t key);

#endif
