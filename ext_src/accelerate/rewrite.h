/* Each replaces the expression in `slot` and walks on into it, or returns false and leaves it alone. */
#ifndef PK_ACCELERATE_REWRITE_H
#define PK_ACCELERATE_REWRITE_H

#include "accelerate/walk.h"

/* `unpack(...)[key]` */
bool pk_rewrite_element(pk_walk *walk, zend_ast **slot);

/* `unpack(...)`, bare or within current() or array_values(). */
bool pk_rewrite_call(pk_walk *walk, zend_ast **slot);

/* `[, $x] = unpack(...)`, where the value of the assignment is not used. */
bool pk_rewrite_destructuring(pk_walk *walk, zend_ast **slot);

/* `ord($s[$p]) | ord($s[$p + 1]) << 8` and the like. */
bool pk_rewrite_ord_chain(pk_walk *walk, zend_ast **slot);

/* In bytes. A shorter one would not gain. */
size_t pk_shortest_ord_chain(void);

#endif
