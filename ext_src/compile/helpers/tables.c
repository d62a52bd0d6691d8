#include "compile/helpers/tables.h"

#include "engine/allocate.h"
#include "tables/hash_index.h"
#include "tables/string_array.h"
#include "tables/column.h"

PK_INLINE bool find_string(zend_object *array, uint64_t index, pk_text *text)
{
    pk_string_table table;
    if (!pk_peek_strings(pk_string_array_of(array), &table) || index >= table.count) {
        return false;
    }
    pk_begin_quiet_access();
    bool is_sound = pk_string_at(&table, index, text);
    return pk_end_quiet_access() && is_sound;
}

zend_string *pk_try_string_at(zend_object *array, uint64_t index)
{
    pk_text text;
    return find_string(array, index, &text) ? pk_try_copy_bytes(text.bytes, text.length) : NULL;
}

/* A copy from a mapped file could fail half way, and spoil the string. */
PK_INLINE bool may_refill(const zend_string *spare, zend_object *array, size_t length)
{
    return spare && GC_REFCOUNT(spare) == 1 && length > 1 && !(GC_FLAGS(spare) & IS_STR_PERSISTENT) &&
           ZEND_MM_ALIGNED_SIZE(_ZSTR_STRUCT_SIZE(length)) ==
               ZEND_MM_ALIGNED_SIZE(_ZSTR_STRUCT_SIZE(ZSTR_LEN(spare))) &&
           pk_string_array_of(array)->text.storage->kind != PK_STORAGE_MAPPED;
}

zend_string *pk_try_refill_string(zend_object *array, uint64_t index, zend_string *spare)
{
    pk_text text;
    if (!find_string(array, index, &text)) {
        return NULL;
    }
    if (may_refill(spare, array, text.length)) {
        zend_string_forget_hash_val(spare);
        ZSTR_LEN(spare) = text.length;
        pk_copy_bytes(ZSTR_VAL(spare), text.bytes, text.length);
        ZSTR_VAL(spare)[text.length] = '\0';
        return spare;
    }
    zend_string *string = pk_try_copy_bytes(text.bytes, text.length);
    if (string && spare) {
        zend_string_release(spare);
    }
    return string;
}

int64_t pk_try_find_text(zend_object *index, const uint8_t *bytes, size_t length)
{
    pk_begin_quiet_access();
    int64_t position = pk_find_text_key(pk_hash_index_of(index), (pk_text){bytes, length});
    return pk_end_quiet_access() ? position : PK_INDEX_IS_UNREADABLE;
}

int64_t pk_try_find_integer(zend_object *index, int64_t key)
{
    pk_begin_quiet_access();
    int64_t position = pk_find_integer_key(pk_hash_index_of(index), key);
    return pk_end_quiet_access() ? position : PK_INDEX_IS_UNREADABLE;
}

const zval *pk_try_column_at(zend_object *column, uint64_t row, zval *value)
{
    return pk_try_column_value(pk_column_of(column), row, value) ? value : NULL;
}
