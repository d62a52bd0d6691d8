/* Constructors that only promote or assign their parameters. An object can be filled in without calling one.
 */
#ifndef PK_ENGINE_CONSTRUCTOR_H
#define PK_ENGINE_CONSTRUCTOR_H

#include "engine/compat.h"

/* Where a parameter goes: a declared property of its own, whose default needs no release. */
typedef struct pk_assigned_property {
    uint32_t offset;
    /* The MAY_BE bits of what the parameter and the property both take as it is. */
    uint32_t types;
} pk_assigned_property;

/* Whether `new` only has to allocate the object, with pk_new_ordinary_object(), and call any constructor. */
bool pk_class_is_ordinary(const zend_class_entry *class_entry);
zend_object *pk_new_ordinary_object(zend_class_entry *class_entry);

/*
 * Fills in one for each parameter, or returns false unless the class is ordinary and has such a constructor,
 * with at most `room` parameters. Who may call it, and who observes it, is not checked.
 */
bool pk_find_assigned_properties(const zend_class_entry *class_entry, pk_assigned_property *properties,
                                 uint32_t room);

/* Whether parameter `index` of such a constructor, and its property, take an object of this class. */
bool pk_constructor_takes(zend_object *object, uint32_t index, uint32_t offset,
                          const zend_class_entry *given);

/* Takes over the value. */
PK_INLINE void pk_initialise_property(zend_object *object, uint32_t offset, const zval *value)
{
    zval *property = OBJ_PROP(object, offset);
    ZVAL_COPY_VALUE(property, value);
    Z_PROP_FLAG_P(property) = 0;
}

#endif
