/*
 * A call site caches its method by the object's class, and sends arguments as that method says before we see
 * them. Libraries with different declarations therefore have different class entries: copies of Library's
 * own, with its name, that extend it. A request has only a few, and all further libraries share one whose
 * methods are never cached.
 */
#ifndef PK_LIBRARY_LIBRARY_CLASSES_H
#define PK_LIBRARY_LIBRARY_CLASSES_H

#include "engine/compat.h"

/* For MINIT. */
void pk_copy_library_class(zend_class_entry *original);

zend_class_entry *pk_class_for_declarations(const zend_string *declarations);

bool pk_is_shared_library_class(const zend_class_entry *class_entry);

/* For the end of a request. */
void pk_forget_library_classes(void);

#endif
