/* Numbers, and values whose type only shows when the code runs. */
#ifndef PK_COMPILE_HELPERS_SCALARS_H
#define PK_COMPILE_HELPERS_SCALARS_H

#include "compile/helpers/helper.h"

double pk_widen_half(uint64_t half);
uint64_t pk_narrow_to_half(double value);
double pk_round_to_whole(double value);

/* Each value is a zval's two halves. The first takes no object or float. The second gives
 * PK_UNDECIDED for arrays that hold arrays or references, which could be endless. */
#define PK_UNDECIDED 2
uint64_t pk_is_true(uint64_t payload, uint64_t tag);
uint64_t pk_are_identical(uint64_t left, uint64_t left_tag, uint64_t right, uint64_t right_tag);

/* By the literals of an `instanceof`, with no autoloading. Machine code may miss what this puts in the cache.
 */
zend_class_entry *pk_find_class(const zval *names, void **cache);

/* `wanted` may be NULL. */
uint64_t pk_is_instance(const zend_class_entry *given, const zend_class_entry *wanted);

#endif
