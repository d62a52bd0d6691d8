/* foreach over the elements of an array or the fields of a struct. */
#ifndef PK_OBJECTS_ITERATOR_H
#define PK_OBJECTS_ITERATOR_H

#include "engine/compat.h"

zend_object_iterator *pk_get_element_iterator(zend_class_entry *class_entry, zval *object, int by_reference);
zend_object_iterator *pk_get_field_iterator(zend_class_entry *class_entry, zval *object, int by_reference);

#endif
