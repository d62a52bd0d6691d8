/*
 * `++` and `--` on a uint64, which PHP holds as a signed int of the same bits. The engine gets two edges
 * wrong. Between -1 and 0 it steps on, but a uint64 must throw. Between PHP_INT_MAX and PHP_INT_MIN it makes
 * a float, but a uint64 steps on.
 */
#ifndef PK_ENGINE_UNSIGNED_STEP_H
#define PK_ENGINE_UNSIGNED_STEP_H

#include "engine/compat.h"

/* Whether the engine's own step would be wrong for a uint64 with these bits. */
PK_INLINE bool pk_is_unsigned_edge(zend_long value, int step)
{
    return step > 0 ? value == -1 || value == ZEND_LONG_MAX : value == 0 || value == ZEND_LONG_MIN;
}

/* Gives the value after such an edge, or throws and returns false. */
bool pk_step_over_edge(zend_long value, int step, zval *stepped);

/*
 * The engine steps a copy of the old value to get that of `++$x` or `--$x`, and no int steps over this edge.
 * This replaces the copy by an object whose do_operation handler gives the right int.
 */
void pk_make_edge_stand_in(zval *old_value);

/* For MINIT. */
void pk_init_edge_stand_in(void);

#endif
