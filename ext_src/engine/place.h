/* Where a value is going, kept as a chain on the C stack and spelt only if the value is refused. */
#ifndef PK_ENGINE_PLACE_H
#define PK_ENGINE_PLACE_H

#include "engine/compat.h"

typedef struct pk_place {
    const struct pk_place *parent;
    const char *name; /* of the root or a field; NULL for an element */
    size_t index;
    /* Of the root: the value is only computed with, so a message must not say what the place "holds". */
    bool is_operand;
} pk_place;

bool pk_place_is_operand(const pk_place *place);

/* Throws "Field Item.len " or "Element Int8Array[3] ", then the formatted text. */
PK_COLD void pk_throw_at(zend_class_entry *class_entry, const pk_place *place, const char *format, ...)
    PK_PRINTF(3, 4);

/* Throws a TypeError that names what was expected and what was given. Returns false. */
PK_COLD bool pk_throw_wrong_type(const pk_place *place, const char *expected, const zval *given);

#endif
