/* One field of every record of a StructArray. */
#ifndef PK_VIEWS_COLUMNS_H
#define PK_VIEWS_COLUMNS_H

#include "views/runs.h"

/* Finds the field that a method's first argument names. Returns false after throwing. */
bool pk_find_column(const pk_view *records, const zend_string *path, pk_member *field);

/* Throws a TypeError about that argument. `wanted` is such as "a number". */
PK_COLD void pk_throw_wrong_column(const pk_member *field, const char *wanted);

PK_INLINE bool pk_has_numeric_order(const pk_ctype *type)
{
    return type->kind == PK_CTYPE_SCALAR || type->kind == PK_CTYPE_INT48 || type->kind == PK_CTYPE_BOOL;
}

/* The numbers of such a field. Returns NULL, or the copy that they lie in, for the caller to free. */
void *pk_column_numbers(const pk_run *records, const pk_member *field, pk_run *numbers);

/* Throws a ValueError and returns false unless the indexes of so many elements fit a Uint32Array. */
bool pk_require_orderable(size_t count);

#endif
