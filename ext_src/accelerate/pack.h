/* pack(). Its formats have no names, so reading one again is quicker than finding it in a cache. */
#ifndef PK_ACCELERATE_PACK_H
#define PK_ACCELERATE_PACK_H

#include "classes/compat.h"

/* Whether pk_pack() runs this format when the values suit it. */
bool pk_pack_knows_format(const zend_string *format);

/* Gives what pack() would, or returns NULL to leave the call to PHP. */
zend_string *pk_pack(const zend_string *format, const zval *values, uint32_t count);

#endif
