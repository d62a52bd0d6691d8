#include "engine/types.h"

bool pk_type_names_class(zend_type type, const zend_class_entry *scope, const zend_class_entry *given)
{
    if (ZEND_TYPE_HAS_LIST(type)) {
        const zend_type_list *list = ZEND_TYPE_LIST(type);
        uint32_t matches = 0;
        for (uint32_t i = 0; i < list->num_types; i++) {
            matches += pk_type_names_class(list->types[i], scope, given);
        }
        return ZEND_TYPE_IS_INTERSECTION(type) ? matches == list->num_types : matches > 0;
    }
    if (!ZEND_TYPE_HAS_NAME(type)) {
        return false;
    }
    zend_string *name = ZEND_TYPE_NAME(type);
    const zend_class_entry *wanted = zend_string_equals_literal_ci(name, "self")
                                         ? scope
                                         : zend_lookup_class_ex(name, NULL, ZEND_FETCH_CLASS_NO_AUTOLOAD);
    return wanted && instanceof_function(given, wanted);
}
