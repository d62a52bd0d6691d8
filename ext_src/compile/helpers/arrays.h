/* PHP's arrays. */
#ifndef PK_COMPILE_HELPERS_ARRAYS_H
#define PK_COMPILE_HELPERS_ARRAYS_H

#include "compile/helpers/helper.h"

HashTable *pk_make_array(uint64_t size, uint64_t is_list);
HashTable *pk_make_unpacked(zend_string *data, size_t offset, const zend_string *format);
HashTable *pk_make_tuple(uint64_t forms, uint64_t first, uint64_t second, uint64_t third, uint64_t fourth);

void pk_separate_array(zval *variable);
/* The first two give NULL for a missing key. The others add a null for it, or give NULL if they cannot. */
zval *pk_find_index(const HashTable *array, int64_t index);
zval *pk_find_key(HashTable *array, zend_string *key);
zval *pk_add_index(HashTable *array, int64_t index);
zval *pk_add_key(HashTable *array, zend_string *key);
zval *pk_add_next(HashTable *array);

/* As pk_find_key(), but "7" is not 7. */
zval *pk_find_name(const HashTable *table, zend_string *name);

/* Its value, which may be undefined. The frame is the current one. */
const zval *pk_find_variable_by_name(const zend_execute_data *frame, zend_string *name);

/* unset() for an int or a string as the key. Returns 0, and changes nothing, if that could run PHP code. */
uint64_t pk_remove_quietly(HashTable *array, uint64_t key, uint64_t tag);

/* The first position from this one on that is no hole. */
uint64_t pk_skip_holes(const HashTable *array, uint64_t position);

#endif
