/* The start of an SplFixedArray. PHP keeps this private, so check it with pk_fixed_array_is_as_known(). */
#ifndef PK_ENGINE_FIXED_ARRAY_H
#define PK_ENGINE_FIXED_ARRAY_H

#include "engine/compat.h"

#include "ext/spl/spl_fixedarray.h"

typedef struct pk_fixed_array {
    zend_long size;
    zval *elements;
    /* Only if PK_FIXED_ARRAY_NOTES_WRITES: var_dump() and the like must list the elements anew. */
    bool was_written;
} pk_fixed_array;

#define PK_FIXED_ARRAY_NOTES_WRITES (PHP_VERSION_ID < 80300)

PK_INLINE const pk_fixed_array *pk_fixed_array_of(const zend_object *object)
{
    return (const pk_fixed_array *)((const char *)object - object->handlers->offset);
}

/* Asks the object's own handlers. One with no elements cannot tell, and gives false. */
PK_INLINE bool pk_fixed_array_is_as_known(zend_object *object)
{
    zend_long size;
    zval index;
    zval unused;
    ZVAL_LONG(&index, 0);
    return object->handlers->count_elements(object, &size) == SUCCESS && size > 0 &&
           size == pk_fixed_array_of(object)->size &&
           object->handlers->read_dimension(object, &index, BP_VAR_R, &unused) ==
               pk_fixed_array_of(object)->elements;
}

#endif
