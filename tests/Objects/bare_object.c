/* An extension whose bare_object() makes an object as PDO does, so that the test needs no database driver. */
#include "php.h"

ZEND_BEGIN_ARG_INFO_EX(arginfo_bare_object, 0, 0, 1)
ZEND_ARG_INFO(0, class)
ZEND_END_ARG_INFO()

static ZEND_FUNCTION(bare_object)
{
    zend_class_entry *class_entry = NULL;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "C", &class_entry) == SUCCESS) {
        object_init_ex(return_value, class_entry);
    }
}

static const zend_function_entry functions[] = {ZEND_FE(bare_object, arginfo_bare_object) ZEND_FE_END};

static zend_module_entry bare_object_module_entry = {
    STANDARD_MODULE_HEADER,    "bare_object", functions, NULL, NULL, NULL, NULL, NULL, "1",
    STANDARD_MODULE_PROPERTIES};

ZEND_GET_MODULE(bare_object)
