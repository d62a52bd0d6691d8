/*
 * Some of PHP's functions, such as get_object_vars() and http_build_query(), take an object's property table.
 * A view has bytes instead, so its table is a snapshot of its fields or elements that each request for it
 * refreshes. A function that took its argument by reference would write into that snapshot, and is refused.
 */
#ifndef PK_OBJECTS_PROPERTY_TABLE_H
#define PK_OBJECTS_PROPERTY_TABLE_H

#include "views/view.h"

/* The get_properties handler of every view. Replacing it also makes ArrayObject refuse a view. */
HashTable *pk_view_get_properties(zend_object *object);

/* Adds a record's fields to a table, as far as they can be read. */
void pk_add_fields(pk_view *record, HashTable *table);

#endif
