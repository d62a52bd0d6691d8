/* One element or field of a view, whatever its type, and an array's length. Fast paths fall back to this. */
#ifndef PK_VIEWS_ELEMENT_H
#define PK_VIEWS_ELEMENT_H

#include "engine/place.h"
#include "views/view.h"

/* A view of an array that lies within `parent`, which is tracked. */
zend_object *pk_view_of_array(const pk_view *parent, const pk_ctype *array, size_t position);

/* Gives a plain value, or a view of a record or an array. Returns false after throwing. */
bool pk_element_read(pk_view *parent, const pk_ctype *type, size_t position, zval *result);

/* Both write the whole value, or throw and change nothing. For the old value's views, see replacement.h. */
void pk_element_write(pk_view *parent, const pk_ctype *type, size_t position, size_t room, zval *value,
                      const pk_place *place);
void pk_element_append(pk_view *array, zval *value, const pk_place *place);

/* Each throws and returns false if the array cannot change its length, or not to that. */
bool pk_array_require_resizable(const pk_view *array);
bool pk_array_set_count(pk_view *array, size_t count); /* the caller fills any new elements */

/* Lets go of what a write had to keep alive past its instruction. */
void pk_element_end_request(void);

/*
 * For `$x = $s->name = $value` the engine reads the value again after the write, through a pointer
 * into the reference that $value may be. PHP code that runs meanwhile could free it. The first may give NULL.
 */
zend_reference *pk_retain_assigned_reference(void);
void pk_release_assigned_reference(zend_reference *reference);

#endif
