/* The elements of an SplFixedArray. */
#ifndef PK_COMPILE_TRANSLATE_FIXED_ARRAYS_H
#define PK_COMPILE_TRANSLATE_FIXED_ARRAYS_H

#include "compile/translate/values.h"

/* Whether the opcode was seen to work on an SplFixedArray with no references, which this value may be. */
bool pk_is_seen_as_fixed_array(const pk_translator *t, const pk_php_value *value);

pk_ref pk_size_of_fixed_array(pk_translator *t, const pk_php_value *array);
pk_address pk_find_in_fixed_array(pk_translator *t, const pk_php_value *array, pk_ref index,
                                  bool for_writing);

#endif
