#include "compile/helpers/scalars.h"

#include "ext/standard/php_math.h"

#include "core/access.h"

double pk_widen_half(uint64_t half)
{
    return pk_float16_widen((uint16_t)half);
}

uint64_t pk_narrow_to_half(double value)
{
    return pk_float16_narrow(value);
}

/* Versions of PHP differ in how they round, so it is PHP's own function. */
double pk_round_to_whole(double value)
{
    return _php_math_round(value, 0, PHP_ROUND_HALF_UP);
}

uint64_t pk_is_true(uint64_t payload, uint64_t tag)
{
    zval value = pk_zval_of(payload, tag);
    return i_zend_is_true(&value);
}

uint64_t pk_are_identical(uint64_t left, uint64_t left_tag, uint64_t right, uint64_t right_tag)
{
    zval first = pk_zval_of(left, left_tag);
    zval second = pk_zval_of(right, right_tag);
    return fast_is_identical_function(&first, &second);
}

uint64_t pk_is_instance(const zend_class_entry *given, const zend_class_entry *wanted)
{
    return instanceof_function(given, wanted);
}
