#include "memory/quiet_access.h"

#include "engine/allocate.h"

zend_string *pk_try_copy_bytes(const uint8_t *bytes, size_t length)
{
    if (length <= 1) {
        pk_begin_quiet_access();
        uint8_t first = length == 1 ? bytes[0] : 0;
        return !pk_end_quiet_access() ? NULL : length == 0 ? ZSTR_EMPTY_ALLOC() : ZSTR_CHAR(first);
    }
    zend_string *string = pk_string_allocate(length);
    ZSTR_VAL(string)[length] = '\0';
    pk_begin_quiet_access();
    pk_copy_bytes(ZSTR_VAL(string), bytes, length);
    if (!pk_end_quiet_access()) {
        zend_string_efree(string);
        return NULL;
    }
    return string;
}
