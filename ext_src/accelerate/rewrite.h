/*
 * Turns `unpack('V', $s, $o)[1]` into `value_uint32_le('V', $s, $o)`. See stock.h for what that does with
 * bad arguments, binding.h for the test that precedes it in a namespace, and guards.h for frameless calls.
 */
#ifndef PK_ACCELERATE_REWRITE_H
#define PK_ACCELERATE_REWRITE_H

#include "accelerate/walk.h"

/* Replaces the expression in `slot` and walks on into it, or returns false and leaves it alone. */
bool pk_rewrite_value(pk_walk *walk, zend_ast **slot);

#endif
