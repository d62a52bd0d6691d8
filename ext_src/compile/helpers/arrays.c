#include "compile/helpers/arrays.h"

#include "accelerate/values.h"
#include "engine/allocate.h"

HashTable *pk_make_array(uint64_t size, uint64_t is_list)
{
    return pk_array_allocate((uint32_t)size, is_list != 0);
}

HashTable *pk_make_unpacked(zend_string *data, size_t offset, const zend_string *format)
{
    pk_unpack_plan plan;
    zval result;
    pk_unpack_plan_parse(ZSTR_VAL(format), ZSTR_LEN(format), &plan);
    pk_unpack_to_array(&plan, (const uint8_t *)ZSTR_VAL(data) + offset, ZSTR_LEN(data) - offset, &result);
    return Z_ARR(result);
}

void pk_separate_array(zval *variable)
{
    SEPARATE_ARRAY(variable);
}

zval *pk_find_index(const HashTable *array, int64_t index)
{
    return zend_hash_index_find(array, (zend_ulong)index);
}

zval *pk_find_key(HashTable *array, zend_string *key)
{
    return zend_symtable_find(array, key);
}

zval *pk_add_index(HashTable *array, int64_t index)
{
    return zend_hash_index_lookup(array, (zend_ulong)index);
}

zval *pk_add_key(HashTable *array, zend_string *key)
{
    zend_ulong index;
    return ZEND_HANDLE_NUMERIC(key, index) ? zend_hash_index_lookup(array, index)
                                           : zend_hash_lookup(array, key);
}

zval *pk_add_next(HashTable *array)
{
    return zend_hash_next_index_insert(array, &EG(uninitialized_zval));
}

uint64_t pk_skip_holes(const HashTable *array, uint64_t position)
{
    while (position < array->nNumUsed && Z_ISUNDEF_P(ZEND_HASH_ELEMENT(array, position))) {
        position++;
    }
    return position;
}
