#include "engine/functions.h"

zif_handler pk_replace_handler(const char *name, zif_handler expected, zif_handler handler)
{
    zend_function *function = zend_hash_str_find_ptr(CG(function_table), name, strlen(name));
    if (!function || function->type != ZEND_INTERNAL_FUNCTION) {
        return NULL;
    }
    zif_handler previous = function->internal_function.handler;
    if (!expected || previous == expected) {
        function->internal_function.handler = handler;
    }
    return previous;
}
