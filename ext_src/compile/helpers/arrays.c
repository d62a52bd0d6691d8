#include "compile/helpers/arrays.h"

#include "accelerate/values.h"
#include "compile/helpers/releases.h"
#include "compile/state/side_exit.h"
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

HashTable *pk_make_tuple(uint64_t forms, uint64_t first, uint64_t second, uint64_t third, uint64_t fourth)
{
    const uint64_t parts[PK_MAX_TUPLE] = {first, second, third, fourth};
    HashTable *list = pk_array_allocate(PK_MAX_TUPLE, true);
    for (uint32_t i = 0; i < PK_MAX_TUPLE && pk_form_in_tuple(forms, i) != PK_STALE; i++) {
        pk_form form = pk_form_in_tuple(forms, i);
        zval element = pk_zval_of(parts[i], form == PK_BOOL  ? IS_FALSE + parts[i]
                                            : form == PK_INT ? IS_LONG
                                                             : IS_DOUBLE);
        zend_hash_next_index_insert_new(list, &element);
    }
    return list;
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

zval *pk_find_name(const HashTable *table, zend_string *name)
{
    return zend_hash_find(table, name);
}

const zval *pk_find_variable_by_name(const zend_execute_data *frame, zend_string *name)
{
    static const zval undefined = {0};
    HashTable *table = ZEND_CALL_INFO(frame) & ZEND_CALL_HAS_SYMBOL_TABLE ? frame->symbol_table
                                                                          : zend_rebuild_symbol_table();
    const zval *variable = zend_hash_find_ind(table, name);
    return !variable ? &undefined : Z_ISREF_P(variable) ? Z_REFVAL_P(variable) : variable;
}

uint64_t pk_remove_quietly(HashTable *array, uint64_t key, uint64_t tag)
{
    zend_string *name = (zend_string *)key;
    zend_ulong index = key;
    bool is_index = tag == IS_LONG || ZEND_HANDLE_NUMERIC(name, index);
    zval *element = is_index ? zend_hash_index_find(array, index) : zend_hash_find(array, name);
    if (!element || !pk_clear_quietly(element)) {
        return !element;
    }
    if (HT_IS_PACKED(array)) {
        zend_hash_packed_del_val(array, element);
    } else {
        zend_hash_del_bucket(array, (Bucket *)element);
    }
    return 1;
}

uint64_t pk_skip_holes(const HashTable *array, uint64_t position)
{
    while (position < array->nNumUsed && Z_ISUNDEF_P(ZEND_HASH_ELEMENT(array, position))) {
        position++;
    }
    return position;
}
