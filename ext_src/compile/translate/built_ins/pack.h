/* pack() with a literal format of numbers. */
#ifndef PK_COMPILE_TRANSLATE_BUILT_INS_PACK_H
#define PK_COMPILE_TRANSLATE_BUILT_INS_PACK_H

#include "compile/translate/built_ins/intrinsics.h"

/* Each gives an unusable value if the format or the values are none that suit. */
pk_php_value pk_pack_arguments(pk_translator *t, const pk_arguments *arguments);
pk_php_value pk_pack_spread(pk_translator *t, const pk_php_value *format, const pk_php_value *list);

#endif
