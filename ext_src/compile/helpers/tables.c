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

zend_string *pk_try_string_at(zend_object *array, uint64_t index)
{
    pk_string_table table;
    if (!pk_peek_strings(pk_string_array_of(array), &table) || index >= table.count) {
        return NULL;
    }
    pk_text text;
    begin_access();
    bool is_sound = pk_string_at(&table, index, &text);
    uint8_t first = text.length == 1 ? text.bytes[0] : 0;
    if (!end_access() || !is_sound) {
        return NULL;
    }
    if (text.length <= 1) {
        return text.length == 0 ? ZSTR_EMPTY_ALLOC() : ZSTR_CHAR(first);
    }
    /* Outside the access, since running out of memory would leave errors deferred. */
    zend_string *string = pk_string_allocate(text.length);
    ZSTR_VAL(string)[text.length] = '\0';
    begin_access();
    pk_copy_bytes(ZSTR_VAL(string), text.bytes, text.length);
    if (!end_access()) {
        zend_string_efree(string);
        return NULL;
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
