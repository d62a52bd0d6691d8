/* StructArray, and FieldArray for arrays of arrays, strings or bools. */
#ifndef PK_CLASSES_STRUCT_ARRAY_H
#define PK_CLASSES_STRUCT_ARRAY_H

#include "classes/view.h"

extern zend_class_entry *pk_struct_array_ce;
extern zend_class_entry *pk_field_array_ce;

void pk_register_struct_arrays(void);

/* Both take over one reference to the storage, and retain the layout's scope. */
pk_view *pk_struct_array_view(const pk_layout *layout, pk_span span);
pk_view *pk_struct_array_own(const pk_layout *layout, pk_storage *storage, size_t count);

#endif
