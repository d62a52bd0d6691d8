/* The syntax pass that tells later passes which functions the compiler will take. */
#ifndef PK_COMPILE_ENTER_SYNTAX_MARKS_H
#define PK_COMPILE_ENTER_SYNTAX_MARKS_H

#include "syntax/names.h"

bool pk_source_may_have_marks(const uint8_t *source, size_t length);

/* Whether a function or a class has the attribute. */
bool pk_has_compile_mark(const pk_names *names, const zend_ast_decl *declaration);

/* Sets PK_AST_IS_COMPILED. */
void pk_flag_marked_functions(zend_ast *file);

#endif
