/* TypedArray and its final classes. */
#ifndef PK_CLASSES_TYPED_ARRAY_H
#define PK_CLASSES_TYPED_ARRAY_H

#include "classes/view.h"

extern zend_class_entry *pk_typed_array_ce;

void pk_register_typed_arrays(void);

/* The element type of one of the final classes. Returns false for any other class. */
bool pk_typed_array_type(const zend_class_entry *class_entry, pk_type *type);

/* Both take over one reference to the storage. An array that owns its bytes is little-endian. */
pk_view *pk_typed_array_view(pk_scalar scalar, pk_span span);
pk_view *pk_typed_array_own(pk_type type, pk_storage *storage);

#endif
