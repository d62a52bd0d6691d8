/* The functions that rewritten code calls. They are no API: any release may change them. */
#ifndef PK_ACCELERATE_TARGETS_H
#define PK_ACCELERATE_TARGETS_H

#include "core/scalar.h"

void pk_register_targets(void);

/* The name of the function ($data, $offset) that reads one number, or declines. */
const char *pk_value_target(pk_scalar scalar);

#endif
