/* A short list of numbers and bools that is made only to be taken apart, as in `[$a, $b] = pair()`. */
#ifndef PK_COMPILE_TRANSLATE_TUPLES_H
#define PK_COMPILE_TRANSLATE_TUPLES_H

#include "compile/translate/operands.h"

/* For an array literal's element with no key. If it returns false, the literal so far is a real array. */
bool pk_add_to_tuple(pk_translator *t, const pk_php_value *element);

pk_php_value pk_read_tuple(pk_translator *t, const pk_php_value *tuple, const pk_php_value *key);

#endif
