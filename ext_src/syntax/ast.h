/* Reading, copying and building PHP's syntax trees. New nodes take their line from CG(zend_lineno). */
#ifndef PK_SYNTAX_AST_H
#define PK_SYNTAX_AST_H

#include "engine/compat.h"

/* The name of a function that only rewritten code and the `packed` command call. */
#define PK_INTERNAL(name) ("Packed\\Internal\\" name)

/* In the `attr` of a function that the compiler will take. Other passes leave its code as it is. */
#define PK_AST_IS_COMPILED 0x4000

/* The value of a literal of this type, or NULL. */
const zval *pk_ast_literal(zend_ast *ast, int type);

/* The name of a plain variable, or NULL for any other node. */
zend_string *pk_ast_variable_name(zend_ast *ast);

PK_INLINE bool pk_ast_is_declaration(const zend_ast *ast)
{
    return ast->kind == ZEND_AST_ARROW_FUNC || ast->kind == ZEND_AST_CLASS || ast->kind == ZEND_AST_CLOSURE ||
           ast->kind == ZEND_AST_FUNC_DECL || ast->kind == ZEND_AST_METHOD ||
           ast->kind == PK_AST_PROPERTY_HOOK;
}

/* The children of any node but a declaration. */
PK_INLINE zend_ast **pk_ast_children(zend_ast *ast, uint32_t *count)
{
    if (zend_ast_is_list(ast)) {
        *count = zend_ast_get_list(ast)->children;
        return zend_ast_get_list(ast)->child;
    }
    *count = zend_ast_is_special(ast) ? 0 : zend_ast_get_num_children(ast);
    return ast->child;
}

/* A call's arguments if they are all plain ones, with no spread, name or `...`; else NULL. */
zend_ast_list *pk_ast_plain_arguments(zend_ast *call);

/*
 * Why an expression cannot be rewritten as a whole, or NULL if it can. It must stand on `line` alone,
 * as the line of a warning depends on how a call is compiled, and be harmless to compile twice.
 */
const char *pk_ast_obstacle(zend_ast *ast, uint32_t line);

/* Copies an expression that has no obstacle. */
zend_ast *pk_ast_copy(zend_ast *ast);

/* An argument list of up to three; the first NULL ends it. */
zend_ast *pk_ast_arguments(zend_ast *first, zend_ast *second, zend_ast *third);

/* A call of a fully qualified function. */
zend_ast *pk_ast_call(const char *function, zend_ast *arguments);

/* `left && right`, or `right` alone if `left` is NULL. */
zend_ast *pk_ast_and(zend_ast *left, zend_ast *right);
zend_ast *pk_ast_not(zend_ast *ast);
zend_ast *pk_ast_conditional(zend_ast *condition, zend_ast *if_true, zend_ast *if_false);

#endif
