/* The Endian enum. */
#ifndef PK_ENGINE_ENDIAN_H
#define PK_ENGINE_ENDIAN_H

#include "engine/compat.h"
#include "zend_enum.h"

#include "core/scalar.h"

extern zend_class_entry *pk_endian_ce;

void pk_register_endian(void);

/* The byte order of an Endian case; little-endian for an argument that was left out (NULL). */
PK_INLINE pk_endian pk_endian_of(zend_object *endian)
{
    return endian && Z_STRVAL_P(zend_enum_fetch_case_name(endian))[0] == 'B' ? PK_BIG : PK_LITTLE;
}

#define PK_PARAM_ENDIAN(object) Z_PARAM_OBJ_OF_CLASS(object, pk_endian_ce)

#endif
