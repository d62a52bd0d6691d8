/* foreach over the elements of an array or the fields of a struct. */
#ifndef PK_OBJECTS_ITERATOR_H
#define PK_OBJECTS_ITERATOR_H

#include "engine/compat.h"

zend_object_iterator *pk_get_element_iterator(zend_class_entry *class_entry, zval *object, int by_reference);
zend_object_iterator *pk_get_field_iterator(zend_class_entry *class_entry, zval *object, int by_reference);

/* For an array that is no view: it goes by the object's handlers. */
zend_object_iterator *pk_get_counted_iterator(zend_class_entry *class_entry, zval *object, int by_reference);

typedef struct pk_iterator {
    zend_object_iterator base;
    size_t position;
    zval current;
} pk_iterator;

/* Of a struct that starts with a pk_iterator. The rest is zeros. Throws and gives NULL for `by_reference`. */
zend_object_iterator *pk_new_iterator(size_t size, zval *object, int by_reference,
                                      const zend_object_iterator_funcs *functions);

extern const zend_object_iterator_funcs pk_element_iterator_functions;
extern const zend_object_iterator_funcs pk_counted_iterator_functions;

#endif
