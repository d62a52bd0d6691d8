/*
 * `new $class(...$fields)` for the fields of a record, in the steps that the engine takes: make the object,
 * work out the arguments, call the constructor. These are for a method, and act for the code that called it.
 * Whoever begins a construction must keep the layout alive, and finish or abandon it.
 */
#ifndef PK_VIEWS_CONSTRUCTION_H
#define PK_VIEWS_CONSTRUCTION_H

#include "views/object_plan.h"

typedef struct pk_construction {
    const pk_layout *layout;
    const pk_object_plan *plan;
    zend_object *object;
    zend_function *constructor; /* NULL if the class has none */
    /* The arguments, once decoded. At most one is set, by the plan's route. */
    zval *by_position;
    HashTable *by_name;
} pk_construction;

/* It can run PHP code, so find the bytes afterwards. Returns false after throwing, with nothing begun. */
bool pk_construction_begin(pk_construction *construction, pk_layout *layout, zend_string *class_name);

/* It runs no PHP code. Returns false after throwing. */
bool pk_construction_decode(pk_construction *construction, const uint8_t *at, size_t room);

/* Gives the object, unless its constructor throws. */
void pk_construction_finish(pk_construction *construction, zval *result);

/* Frees the object without its destructor. */
void pk_construction_abandon(pk_construction *construction);

#endif
