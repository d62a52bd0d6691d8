/* The two functions that a prologue calls: see prologue.h. */
#ifndef PK_COMPILE_ENTER_ENTER_H
#define PK_COMPILE_ENTER_ENTER_H

#include "engine/compat.h"

ZEND_FUNCTION(pk_enter);
ZEND_FUNCTION(pk_has_ended);

#endif
