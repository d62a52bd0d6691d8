/* PHP's arrays. */
#ifndef PK_COMPILE_HELPERS_ARRAYS_H
#define PK_COMPILE_HELPERS_ARRAYS_H

#include "compile/helpers/helper.h"

HashTable *pk_make_array(uint64_t size, uint64_t is_list);
HashTable *pk_make_unpacked(zend_string *data, size_t offset, const zend_string *format);

void pk_separate_array(zval *variable);
/* The first two give NULL for a missing key. The others add a null for it, or give NULL if they cannot. */
zval *pk_find_index(const HashTable *array, int64_t index);
zval *pk_find_key(HashTable *array, zend_string *key);
zval *pk_add_index(HashTable *array, int64_t index);
zval *pk_add_key(HashTable *array, zend_string *key);
zval *pk_add_next(HashTable *array);

/* The first position from this one on that is no hole. */
uint64_t pk_skip_holes(const HashTable *array, uint64_t position);

#endif
