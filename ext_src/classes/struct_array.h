/* StructArray, and FieldArray for arrays of arrays, strings or bools. */
#ifndef PK_CLASSES_STRUCT_ARRAY_H
#define PK_CLASSES_STRUCT_ARRAY_H

#include "classes/view.h"

extern zend_class_entry *pk_struct_array_ce;
extern zend_class_entry *pk_field_array_ce;

void pk_register_struct_arrays(void);

/* A StructArray for the caller to initialise. */
pk_view *pk_struct_array_create(void);

#endif
