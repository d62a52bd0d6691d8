#include "compile/helpers/tables.h"

#include "engine/allocate.h"
#include "memory/bus_error.h"
#include "tables/hash_index.h"
#include "tables/string_array.h"

static void begin_access(void)
{
    pk_defer_bus_errors();
    pk_keep_order();
}

/* Returns whether all pages were there. If not, the driver clears the error at the exit that follows. */
static bool end_access(void)
{
    pk_keep_order();
    PACKED_G(defers_bus_errors) = false;
    return !PACKED_G(deferred_bus_error);
}

zend_string *pk_try_copy_bytes(const uint8_t *bytes, size_t length)
{
    if (length <= 1) {
        begin_access();
        uint8_t first = length == 1 ? bytes[0] : 0;
        return !end_access() ? NULL : length == 0 ? ZSTR_EMPTY_ALLOC() : ZSTR_CHAR(first);
    }
    /* Outside the access, since running out of memory would leave errors deferred. */
    zend_string *string = pk_string_allocate(length);
    ZSTR_VAL(string)[length] = '\0';
    begin_access();
    pk_copy_bytes(ZSTR_VAL(string), bytes, length);
    if (!end_access()) {
        zend_string_efree(string);
        return NULL;
    }
    return string;
}

PK_INLINE bool find_string(zend_object *array, uint64_t index, pk_text *text)
{
    pk_string_table table;
    if (!pk_peek_strings(pk_string_array_of(array), &table) || index >= table.count) {
        return false;
    }
    begin_access();
    bool is_sound = pk_string_at(&table, index, text);
    return end_access() && is_sound;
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
    begin_access();
    int64_t position = pk_find_text_key(pk_hash_index_of(index), (pk_text){bytes, length});
    return end_access() ? position : PK_INDEX_IS_UNREADABLE;
}

int64_t pk_try_find_integer(zend_object *index, int64_t key)
{
    begin_access();
    int64_t position = pk_find_integer_key(pk_hash_index_of(index), key);
    return end_access() ? position : PK_INDEX_IS_UNREADABLE;
}
