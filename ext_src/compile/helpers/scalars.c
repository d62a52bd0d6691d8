#include "compile/helpers/scalars.h"

#include "ext/standard/php_math.h"

#include "compile/helpers/arrays.h"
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

static uint64_t are_arrays_identical(HashTable *left, HashTable *right)
{
    if (left == right || left->nNumOfElements != right->nNumOfElements) {
        return left == right;
    }
    uint32_t position = 0;
    zend_ulong index;
    zend_string *name;
    zval *element;
    ZEND_HASH_FOREACH_KEY_VAL (left, index, name, element) {
        position = (uint32_t)pk_skip_holes(right, position);
        zval *other = ZEND_HASH_ELEMENT(right, position);
        zend_string *other_name = HT_IS_PACKED(right) ? NULL : ((Bucket *)other)->key;
        zend_ulong other_index = HT_IS_PACKED(right) ? position : ((Bucket *)other)->h;
        if (Z_TYPE_P(element) == IS_ARRAY || Z_ISREF_P(element) || Z_ISREF_P(other)) {
            return PK_UNDECIDED;
        }
        if (index != other_index ||
            (name != other_name && !(name && other_name && zend_string_equals(name, other_name))) ||
            !fast_is_identical_function(element, other)) {
            return false;
        }
        position++;
    }
    ZEND_HASH_FOREACH_END();
    return true;
}

uint64_t pk_are_identical(uint64_t left, uint64_t left_tag, uint64_t right, uint64_t right_tag)
{
    zval first = pk_zval_of(left, left_tag);
    zval second = pk_zval_of(right, right_tag);
    return Z_TYPE(first) == IS_ARRAY && Z_TYPE(second) == IS_ARRAY
               ? are_arrays_identical(Z_ARR(first), Z_ARR(second))
               : fast_is_identical_function(&first, &second);
}

zend_class_entry *pk_find_class(const zval *names, void **cache)
{
    return *cache = zend_lookup_class_ex(Z_STR(names[0]), Z_STR(names[1]), ZEND_FETCH_CLASS_NO_AUTOLOAD);
}

uint64_t pk_is_instance(const zend_class_entry *given, const zend_class_entry *wanted)
{
    return wanted && instanceof_function(given, wanted);
}
