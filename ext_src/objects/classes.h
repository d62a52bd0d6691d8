/* Registers the classes of views, for MINIT. */
#ifndef PK_OBJECTS_CLASSES_H
#define PK_OBJECTS_CLASSES_H

#include "engine/compat.h"

void pk_register_typed_arrays(void);
/* After pk_register_typed_arrays(): a Buffer starts from the handlers of Uint8Array. */
void pk_register_buffer(void);
void pk_register_struct(void);
/* StructArray, and FieldArray for arrays of arrays, strings or bools. */
void pk_register_struct_arrays(void);

#endif
