/* Properties of objects whose class the run-time cache does not hold. */
#ifndef PK_COMPILE_HELPERS_PROPERTIES_H
#define PK_COMPILE_HELPERS_PROPERTIES_H

#include "compile/helpers/helper.h"

/* Stands for the description of any property that has no type. */
extern const zend_property_info pk_untyped_property;

/* NULL unless the name is that of a plain property at this offset, which code in `scope` may use. */
const zend_property_info *pk_describe_property(const zend_object *object, zend_string *name,
                                               const zend_class_entry *scope, uint64_t offset);

#endif
