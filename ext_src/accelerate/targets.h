/* The functions that rewritten code calls. They are no API: any release may change them. */
#ifndef PK_ACCELERATE_TARGETS_H
#define PK_ACCELERATE_TARGETS_H

#include "core/scalar.h"

void pk_register_targets(void);

/* The function that takes unpack()'s arguments, for a format of one number, and returns the number. */
const char *pk_value_target(pk_scalar scalar);

/* The function ($string, $offset) that returns a number; frameless where PHP can. It needs guards.h. */
const char *pk_load_target(pk_scalar scalar);

#endif
