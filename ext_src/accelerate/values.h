/* Builds what unpack() returns, straight from a plan. The input must hold plan->size bytes. */
#ifndef PK_ACCELERATE_VALUES_H
#define PK_ACCELERATE_VALUES_H

#include "accelerate/input.h"
#include "core/pack_format.h"

/* Whether we may run the plan: if not, PHP has a warning to give. */
PK_INLINE bool pk_plan_fits(const pk_unpack_plan *plan, size_t length)
{
    /* PHP keeps its position in an int. */
    return plan->size <= length && (!plan->takes_rest || length < INT32_MAX / 2);
}

void pk_unpack_string(pk_pack_kind kind, const uint8_t *bytes, size_t length, zval *result);

void pk_unpack_to_array(const pk_unpack_plan *plan, const uint8_t *bytes, size_t length, zval *result);

/* The same values as a list. That is what array_values() gives only if the keys are distinct. */
void pk_unpack_to_list(const pk_unpack_plan *plan, const uint8_t *bytes, size_t length, zval *result);

/* The array for a fixed plan and bytes that are all zero. Returns false if one key overwrites another. */
bool pk_unpack_blank(const pk_unpack_plan *plan, zval *result);

#endif
