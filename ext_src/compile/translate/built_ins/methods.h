/* The arguments that the methods of Reader, Writer and Buffer have in common. */
#ifndef PK_COMPILE_TRANSLATE_BUILT_INS_METHODS_H
#define PK_COMPILE_TRANSLATE_BUILT_INS_METHODS_H

#include "compile/translate/bytes.h"
#include "compile/translate/built_ins/intrinsics.h"

/* Guards that the byte order, in argument `index` or else in `field`, is the one that was seen. */
bool pk_require_endian(pk_translator *t, const pk_arguments *arguments, uint32_t index, const pk_field *field,
                       pk_endian *endian);

/* The width in an argument, if it is a constant from 1 to 8; else 0. */
size_t pk_constant_width(const pk_translator *t, const pk_php_value *argument);

/* Guards that an argument is 1 to 8, and gives it; or no value if it is no int. */
pk_ref pk_require_width(pk_translator *t, const pk_php_value *argument);

#endif
