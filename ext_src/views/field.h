/* One field of a Struct, whatever kind of member it is. */
#ifndef PK_VIEWS_FIELD_H
#define PK_VIEWS_FIELD_H

#include "views/view.h"

/* As pk_element_read() and pk_element_write(). */
bool pk_field_read(pk_view *record, const pk_member *member, zval *result);
void pk_field_write(pk_view *record, const pk_member *member, zval *value);

#endif
