/* The slots of an IntMap. Each `map` is an object whose class has been checked. */
#ifndef PK_COMPILE_TRANSLATE_INT_MAPS_H
#define PK_COMPILE_TRANSLATE_INT_MAPS_H

#include "compile/translate/views.h"

/* With `is_quiet`, a missing key gives null. */
pk_php_value pk_read_from_map(pk_translator *t, pk_ref map, pk_ref key, bool is_quiet);

/* The value of a key that must be there, as a place to update. */
pk_piece pk_find_in_map(pk_translator *t, pk_ref map, pk_ref key);

/* The same, but it adds a missing key with the value 0. That is an effect. */
pk_address pk_place_in_map(pk_translator *t, pk_ref map, pk_ref key);

#endif
