/*
 * Turns `unpack('V', $s, $o)[1]` into
 *
 *     uint32_le($s, $o) ?? \unpack('V', declined(1), declined(0))[1]
 *
 * See declined.h for the right side, and binding.h for the test that precedes it in a namespace.
 */
#ifndef PK_ACCELERATE_REWRITE_H
#define PK_ACCELERATE_REWRITE_H

#include "accelerate/walk.h"

/* Replaces the expression in `slot` and walks on into it, or returns false and leaves it alone. */
bool pk_rewrite_value(pk_walk *walk, zend_ast **slot);

#endif
