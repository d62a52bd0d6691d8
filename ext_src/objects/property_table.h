/*
 * Some of PHP's functions take an object's property table. A view has bytes instead, so its table is a
 * snapshot that each request for it refreshes. What it holds depends on the function's signature, not on its
 * name:
 *
 *   - A Struct shows its fields. An array shows its elements only to a function that works on `array|object`,
 *     such as http_build_query(). To one that inspects objects it has no properties.
 *   - A function that took its subject by reference would write into the snapshot, and is refused.
 *
 * A function with a single parameter, such as next(), only moves a cursor, and counts as neither.
 */
#ifndef PK_OBJECTS_PROPERTY_TABLE_H
#define PK_OBJECTS_PROPERTY_TABLE_H

#include "views/view.h"

/* The get_properties handler of every view. Replacing it also makes ArrayObject refuse a view. */
HashTable *pk_view_get_properties(zend_object *object);

/* Puts the fields or elements that can be read into a table. It can run PHP code, as it frees the old ones.
 */
void pk_view_fill_table(pk_view *view, HashTable *table);

/* Whether the running function wants an object's elements as its properties. Throws if it would change them.
 */
bool pk_is_taken_as_array(const zend_object *object, bool has_text);

#endif
