/* Buffer: a span of bytes. */
#ifndef PK_CLASSES_BUFFER_H
#define PK_CLASSES_BUFFER_H

#include "classes/view.h"

extern zend_class_entry *pk_buffer_ce;

/* Call it after pk_register_typed_arrays(): a Buffer borrows Uint8Array's handlers. */
void pk_register_buffer(void);

/* Takes over one reference to the storage. */
zend_object *pk_buffer_new(pk_storage *storage, size_t offset, size_t size);

#endif
