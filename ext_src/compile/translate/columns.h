/* The values of a Column. */
#ifndef PK_COMPILE_TRANSLATE_COLUMNS_H
#define PK_COMPILE_TRANSLATE_COLUMNS_H

#include "compile/translate/values.h"

pk_ref pk_count_rows(pk_translator *t, const pk_php_value *column);

/* The value may be owned, and then no guard may follow. */
pk_php_value pk_read_column(pk_translator *t, const pk_php_value *column, pk_ref row);

#endif
