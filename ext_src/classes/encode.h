/* The parts of pk_encode() that arrays use too. */
#ifndef PK_CLASSES_ENCODE_H
#define PK_CLASSES_ENCODE_H

#include "classes/codec.h"

/*
 * Stores the numbers of `source` side by side as another scalar, or throws and returns false.
 * `target` must not overlap them. Elements count from `first_index`.
 */
bool pk_encode_numbers(pk_scalar scalar, uint8_t *target, const pk_view *source, const pk_place *parent,
                       size_t first_index);

#endif
