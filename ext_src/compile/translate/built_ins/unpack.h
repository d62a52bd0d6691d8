/* unpack() with a literal format, without the array. */
#ifndef PK_COMPILE_TRANSLATE_BUILT_INS_UNPACK_H
#define PK_COMPILE_TRANSLATE_BUILT_INS_UNPACK_H

#include "compile/translate/values.h"

/* Guards that a text or a slice has `size` bytes, and at least one, from an offset on. Gives their address.
 */
pk_address pk_require_bytes(pk_translator *t, const pk_php_value *data, pk_ref offset, size_t size);

/* A virtual result, which borrows `data`; unusable if the format is none that suits. `offset` is an int. */
pk_php_value pk_begin_unpack(pk_translator *t, const pk_php_value *format, const pk_php_value *data,
                             pk_ref offset);

/* One of its elements, or unusable if it has none under this literal. */
pk_php_value pk_read_unpacked(pk_translator *t, const pk_php_value *result, const zval *key);

#endif
