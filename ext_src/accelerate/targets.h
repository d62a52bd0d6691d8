/*
 * The functions that rewritten code calls. They are no API: any release may change them. Besides those
 * below, PK_INTERNAL("unpack"), ("current") and ("array_values") take the arguments of input.h, and give
 * what that function gives for the result of unpack().
 */
#ifndef PK_ACCELERATE_TARGETS_H
#define PK_ACCELERATE_TARGETS_H

#include "core/scalar.h"

void pk_register_targets(void);

/* Takes the arguments of input.h, for a format of one number, and returns the number. */
const char *pk_value_target(pk_scalar scalar);

/* Both take ($string, $offset) and return a number; frameless where PHP can. They need guards.h. */
const char *pk_load_target(pk_scalar scalar);
const char *pk_unsigned_load_target(size_t width, pk_endian endian);

#endif
