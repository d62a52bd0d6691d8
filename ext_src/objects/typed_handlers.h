/* Element access, specialised for each type and byte order. */
#ifndef PK_OBJECTS_TYPED_HANDLERS_H
#define PK_OBJECTS_TYPED_HANDLERS_H

#include "engine/compat.h"

/* Fills in pk_typed_handlers. */
void pk_init_typed_handlers(void);

#endif
