/* Guards that a value has a declared type. */
#ifndef PK_COMPILE_TRANSLATE_TYPES_H
#define PK_COMPILE_TRANSLATE_TYPES_H

#include "compile/translate/values.h"

/* The MAY_BE bits of what a type takes as it is, whatever the class. */
pk_type_set pk_types_taken(zend_type type);

/* Whether the value is an int that the type takes as a float. */
bool pk_becomes_float(zend_type type, const pk_php_value *value);

/*
 * For parameter `index` of a function, or with -1 its result. `function` is its address when the code runs.
 * Returns false if the value can never pass.
 */
bool pk_require_declared_type(pk_translator *t, const zend_op_array *code, pk_ref function, int32_t index,
                              const pk_php_value *value);

/* For the property with this zend_property_info. */
void pk_require_property_type(pk_translator *t, pk_ref info, const pk_php_value *value);

/* The class of a value, or stdClass if it is no object. No value for a virtual view of an array. */
pk_ref pk_class_of(pk_translator *t, const pk_php_value *value);

#endif
