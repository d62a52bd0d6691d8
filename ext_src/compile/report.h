/* What the compiler did in this request. The methods of Compile are here too. */
#ifndef PK_COMPILE_REPORT_H
#define PK_COMPILE_REPORT_H

#include "engine/compat.h"

/* For `packed profile`: keeps IR and machine code from now on, and gives those of each entry of the report.
 */
ZEND_FUNCTION(pk_compiled_code);

#endif
