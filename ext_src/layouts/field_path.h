/* Paths to fields, such as "header.flags" or "points[2].x". A field called "a.b" wins over b within a. */
#ifndef PK_LAYOUTS_FIELD_PATH_H
#define PK_LAYOUTS_FIELD_PATH_H

#include "layouts/scope.h"

/* Finds what a path names, with its offset from the start of the record. Returns false after throwing. */
bool pk_resolve_path(const pk_layout *layout, const zend_string *path, pk_member *found);

#endif
