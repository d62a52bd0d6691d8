/* pack(). Its formats have no names, so reading one again is quicker than finding it in a cache. */
#ifndef PK_ACCELERATE_PACK_H
#define PK_ACCELERATE_PACK_H

#include "engine/compat.h"

/* Whether pk_fast_pack() runs this format when the values suit it. */
bool pk_pack_knows_format(const zend_string *format);

/* The handler of pack(). It passes whatever is unusual to pk_stock_pack. */
ZEND_NAMED_FUNCTION(pk_fast_pack);

#endif
