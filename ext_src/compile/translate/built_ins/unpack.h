/* unpack() with a literal format, without the array. */
#ifndef PK_COMPILE_TRANSLATE_BUILT_INS_UNPACK_H
#define PK_COMPILE_TRANSLATE_BUILT_INS_UNPACK_H

#include "compile/translate/values.h"

/* Guards that a text or a slice has `size` bytes, and at least one, from an offset on. Gives their spot. */
pk_spot pk_require_bytes(pk_translator *t, const pk_held *data, pk_ref offset, size_t size);

/* An unmade result, which borrows `data`; unusable if the format is none that suits. `offset` is an int. */
pk_held pk_begin_unpack(pk_translator *t, const pk_held *format, const pk_held *data, pk_ref offset);

/* One of its elements, or unusable if it has none under this literal. */
pk_held pk_read_unpacked(pk_translator *t, const pk_held *result, const zval *key);

#endif
