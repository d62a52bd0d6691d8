/* Handler tables for classes that keep C data in front of their zend_object. */
#ifndef PK_ENGINE_HANDLERS_H
#define PK_ENGINE_HANDLERS_H

#include "engine/compat.h"

typedef struct pk_object_kind {
    size_t offset; /* of the zend_object within the class's struct */
    zend_object_free_obj_t free;
    zend_object_clone_obj_t clone; /* NULL refuses `clone` */
    zend_object_compare_t compare; /* NULL if no two objects are equal */
    bool allows_new;
} pk_object_kind;

/* Fills in a table with these handlers, and PHP's standard ones for the rest. */
void pk_init_handlers(zend_object_handlers *handlers, pk_object_kind kind);

/* A get_constructor handler for classes that `new` cannot make. */
zend_function *pk_refuse_construction(zend_object *object);

/* For a class with static methods only. */
void pk_refuse_objects_of(zend_class_entry *class_entry);

#endif
