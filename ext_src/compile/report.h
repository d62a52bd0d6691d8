/* What the compiler did in this request. Compile::report() is here too. */
#ifndef PK_COMPILE_REPORT_H
#define PK_COMPILE_REPORT_H

#include "engine/compat.h"

/* For `packed profile`: keeps the IR from now on, and gives that of each entry of the report so far. */
ZEND_FUNCTION(pk_compiled_ir);

#endif
