#include "compile/helpers/scalars.h"

#include "core/access.h"

uint64_t pk_widen_half(uint64_t half)
{
    return pk_bits_of_double(pk_float16_widen((uint16_t)half));
}

uint64_t pk_narrow_to_half(uint64_t bits)
{
    return pk_float16_narrow(pk_double_of_bits(bits));
}

uint64_t pk_apply_to_float(double (*function)(double), uint64_t bits)
{
    return pk_bits_of_double(function(pk_double_of_bits(bits)));
}

uint64_t pk_apply_to_floats(double (*function)(double, double), uint64_t left, uint64_t right)
{
    return pk_bits_of_double(function(pk_double_of_bits(left), pk_double_of_bits(right)));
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
