/* The parts of pk_encode() that other files use too. */
#ifndef PK_VIEWS_ENCODE_H
#define PK_VIEWS_ENCODE_H

#include "kernels/run.h"
#include "views/codec.h"

/*
 * Stores the numbers of `source` side by side as another scalar, or throws and returns false.
 * `target` must not overlap them. Elements count from `first_index`.
 */
bool pk_encode_numbers(pk_scalar scalar, uint8_t *target, const pk_view *source, const pk_place *parent,
                       size_t first_index);
bool pk_encode_run(pk_scalar scalar, uint8_t *target, const pk_run *source, const pk_place *parent,
                   size_t first_index);

/* pk_encode() for a record and an array that the caller holds a reference to. */
bool pk_encode_fields(const pk_layout *layout, uint8_t *at, size_t room, HashTable *values,
                      const pk_place *place);

/* Whether a string field takes the value, under the caller's strict_types. */
bool pk_converts_to_string(const zval *value);

/* Both throw a ValueError and return false if there is more than fits. */
bool pk_require_element_room(size_t capacity, size_t count, const pk_place *place);
bool pk_require_byte_room(size_t capacity, size_t size, const pk_place *place);

#endif
