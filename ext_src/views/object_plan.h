/*
 * How the fields of a layout reach the constructor of a class. A plan belongs to its layout, which lasts no
 * longer than the request, so the class that it names cannot become another.
 */
#ifndef PK_VIEWS_OBJECT_PLAN_H
#define PK_VIEWS_OBJECT_PLAN_H

#include "layouts/scope.h"

/* From the fastest to the most general. Each has the effect of named arguments. */
typedef enum pk_object_route {
    PK_ROUTE_PROPERTIES, /* the constructor would only assign the values as they are, so it is not called */
    PK_ROUTE_POSITIONS,  /* the fields are its first parameters, in some order */
    PK_ROUTE_NAMES,
} pk_object_route;

#define PK_NOT_A_SCALAR ((pk_scalar)PK_SCALAR_COUNT)

typedef struct pk_field_route {
    size_t offset;
    /* The offset of a property, or the index of an argument. */
    uint32_t target;
    pk_scalar scalar; /* or PK_NOT_A_SCALAR */
} pk_field_route;

typedef struct pk_object_plan {
    zend_class_entry *class_entry;
    pk_object_route route;
    /* `new` only has to allocate: any scope may call the constructor, and no handler has a say. */
    bool only_allocates;
    /* The record is known to pass pk_require_walkable(), whatever its room. */
    bool is_walkable;
    /* One for each member; unused on PK_ROUTE_NAMES. */
    pk_field_route fields[];
} pk_object_plan;

/* The plan for a class, or NULL if there is none yet. */
const pk_object_plan *pk_object_plan_find(const pk_layout *layout, const zend_class_entry *class_entry);

/* Makes the plan. The class must have had an instance, so that its defaults are evaluated. */
const pk_object_plan *pk_object_plan_add(pk_layout *layout, zend_class_entry *class_entry);

#endif
