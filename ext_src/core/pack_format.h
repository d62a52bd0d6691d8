/* The formats of PHP's pack() and unpack(). */
#ifndef PK_CORE_PACK_FORMAT_H
#define PK_CORE_PACK_FORMAT_H

#include "core/scalar.h"

/* The scalar that a format code stands for on this host. Returns false if the code is not a number's. */
bool pk_pack_code_scalar(char code, pk_scalar *scalar);

#endif
