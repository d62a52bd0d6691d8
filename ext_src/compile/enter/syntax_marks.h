/* The syntax pass that tells later passes which functions the compiler will take. */
#ifndef PK_COMPILE_ENTER_SYNTAX_MARKS_H
#define PK_COMPILE_ENTER_SYNTAX_MARKS_H

#include "engine/compat.h"

bool pk_source_may_have_marks(const uint8_t *source, size_t length);

/* Sets PK_AST_IS_COMPILED. */
void pk_flag_marked_functions(zend_ast *file);

#endif
