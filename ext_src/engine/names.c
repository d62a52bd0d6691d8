#include "engine/names.h"

bool pk_read_names(HashTable *names, uint32_t argument, HashTable *wanted)
{
    zval *name;
    ZEND_HASH_FOREACH_VAL (names, name) {
        ZVAL_DEREF(name);
        if (Z_TYPE_P(name) != IS_STRING && Z_TYPE_P(name) != IS_LONG) {
            zend_argument_type_error(argument, "must hold only names, %s given", zend_zval_type_name(name));
            return false;
        }
        zval text;
        ZVAL_STR(&text, zval_get_string(name));
        zend_symtable_update(wanted, Z_STR(text), &text);
    }
    ZEND_HASH_FOREACH_END();
    return true;
}
