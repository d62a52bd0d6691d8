/* Whole PHP lists to and from runs of scalars, with one tight loop per type. */
#ifndef PK_ENGINE_LISTS_H
#define PK_ENGINE_LISTS_H

#include "core/scalar.h"
#include "engine/place.h"

/* Throws an Error and returns false if no PHP array can hold `count` elements. */
bool pk_require_list_size(size_t count);

/* Fills `count` zvals with the numbers that lie `stride` bytes apart. */
void pk_numbers_to_zvals(pk_scalar scalar, const uint8_t *source, size_t stride, size_t count, zval *target);

/* Makes an array of `count` undefined slots, numbered from `first_key` (0 or 1), and returns the first. */
zval *pk_list_new(zval *result, uint32_t first_key, uint32_t count);

/* Stores an array's values side by side, or throws and returns false. Elements count from `first_index`. */
bool pk_numbers_from_array(pk_scalar scalar, uint8_t *target, HashTable *values, const pk_place *parent,
                           size_t first_index);

#endif
