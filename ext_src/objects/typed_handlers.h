/* Element access, specialised for each type and byte order. */
#ifndef PK_CLASSES_TYPED_HANDLERS_H
#define PK_CLASSES_TYPED_HANDLERS_H

#include "classes/view.h"

extern zend_object_handlers pk_typed_handlers[PK_SCALAR_COUNT];

void pk_init_typed_handlers(void);

#endif
