/* Settings and per-thread state. Nothing here is shared between threads, so nothing needs a lock. */
#ifndef PK_CLASSES_GLOBALS_H
#define PK_CLASSES_GLOBALS_H

#include "classes/compat.h"

ZEND_BEGIN_MODULE_GLOBALS(packed)
    bool accelerate;
    uintptr_t layouts_made;
    /* This points into the memory of one request. */
    zend_reference *orphaned_reference;
ZEND_END_MODULE_GLOBALS(packed)

ZEND_EXTERN_MODULE_GLOBALS(packed)

#define PACKED_G(name) ZEND_MODULE_GLOBALS_ACCESSOR(packed, name)

#endif
