/* The Target enum. */
#ifndef PK_LAYOUTS_TARGET_H
#define PK_LAYOUTS_TARGET_H

#include "engine/compat.h"

#include "cdecl/platform.h"

extern zend_class_entry *pk_target_ce;

void pk_register_target(void);

/* The platform of a Target case, or NULL for NULL. */
const pk_platform *pk_platform_of(zend_object *target);

#endif
