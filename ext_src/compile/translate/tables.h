/* The elements of a StringArray. */
#ifndef PK_COMPILE_TRANSLATE_TABLES_H
#define PK_COMPILE_TRANSLATE_TABLES_H

#include "compile/translate/values.h"

pk_ref pk_count_strings(pk_translator *t, const pk_php_value *array);

/* The string is owned, so no guard may follow. */
pk_php_value pk_read_string(pk_translator *t, const pk_php_value *array, pk_ref index);

/* The same, and it releases `old`, which is a string or has no count. */
pk_php_value pk_refill_string(pk_translator *t, const pk_php_value *array, pk_ref index,
                              const pk_php_value *old);

#endif
