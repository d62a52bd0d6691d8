/* A function's static variables, among which are those that a closure has captured. */
#ifndef PK_COMPILE_TRANSLATE_STATIC_VARIABLES_H
#define PK_COMPILE_TRANSLATE_STATIC_VARIABLES_H

#include "compile/translate/values.h"

/* Guards that a function has its table of them in this request, and gives the address of the first. */
pk_ref pk_find_static_variables(pk_translator *t, pk_ref function);

/* What an opcode that binds one would put in its variable. For a reference, this has a guard. */
pk_php_value pk_read_static_variable(pk_translator *t, pk_ref variables, const zend_op *op, bool has_guard);

#endif
