#include "syntax/ast.h"

#define MAX_COPIED_DEPTH 24

const zval *pk_ast_literal(zend_ast *ast, int type)
{
    return ast && ast->kind == ZEND_AST_ZVAL && Z_TYPE_P(zend_ast_get_zval(ast)) == type
               ? zend_ast_get_zval(ast)
               : NULL;
}

zend_string *pk_ast_variable_name(zend_ast *ast)
{
    const zval *name = ast && ast->kind == ZEND_AST_VAR ? pk_ast_literal(ast->child[0], IS_STRING) : NULL;
    return name ? Z_STR_P(name) : NULL;
}

zend_ast_list *pk_ast_plain_arguments(zend_ast *call)
{
    zend_ast *list = call->child[call->kind == ZEND_AST_STATIC_CALL ? 2 : 1];
    if (list->kind != ZEND_AST_ARG_LIST) {
        return NULL;
    }
    zend_ast_list *arguments = zend_ast_get_list(list);
    for (uint32_t i = 0; i < arguments->children; i++) {
        if (arguments->child[i]->kind == ZEND_AST_UNPACK || arguments->child[i]->kind == ZEND_AST_NAMED_ARG) {
            return NULL;
        }
    }
    return arguments;
}

/* Kinds that declare nothing and raise nothing while they compile. */
static bool compiles_quietly(const zend_ast *ast)
{
    switch (ast->kind) {
        case ZEND_AST_DIM:
            return ast->child[1] != NULL;
        case ZEND_AST_AND:
        case ZEND_AST_ARG_LIST:
        case ZEND_AST_ARRAY:
        case ZEND_AST_ARRAY_ELEM:
        case ZEND_AST_ASSIGN:
        case ZEND_AST_ASSIGN_OP:
        case ZEND_AST_BINARY_OP:
        case ZEND_AST_CALL:
        case ZEND_AST_CAST:
        case ZEND_AST_CLASS_CONST:
        case ZEND_AST_COALESCE:
        case ZEND_AST_CONDITIONAL:
        case ZEND_AST_CONST:
        case ZEND_AST_GREATER:
        case ZEND_AST_GREATER_EQUAL:
        case ZEND_AST_METHOD_CALL:
        case ZEND_AST_NULLSAFE_METHOD_CALL:
        case ZEND_AST_NULLSAFE_PROP:
        case ZEND_AST_OR:
        case ZEND_AST_POST_DEC:
        case ZEND_AST_POST_INC:
        case ZEND_AST_PRE_DEC:
        case ZEND_AST_PRE_INC:
        case ZEND_AST_PROP:
        case ZEND_AST_SILENCE:
        case ZEND_AST_STATIC_CALL:
        case ZEND_AST_STATIC_PROP:
        case ZEND_AST_UNARY_MINUS:
        case ZEND_AST_UNARY_OP:
        case ZEND_AST_UNARY_PLUS:
        case ZEND_AST_VAR:
        case ZEND_AST_YIELD:
        case ZEND_AST_ZVAL:
            return true;
        default:
            return false;
    }
}

static const char *obstacle_within(zend_ast *ast, uint32_t line, int depth)
{
    if (!ast) {
        return NULL;
    }
    if (!compiles_quietly(ast) || depth > MAX_COPIED_DEPTH) {
        return "an argument is too complex";
    }
    if (zend_ast_get_lineno(ast) != line) {
        return "it spans several lines";
    }
    uint32_t count;
    zend_ast **children = pk_ast_children(ast, &count);
    const char *obstacle = NULL;
    for (uint32_t i = 0; i < count && !obstacle; i++) {
        obstacle = obstacle_within(children[i], line, depth + 1);
    }
    return obstacle;
}

const char *pk_ast_obstacle(zend_ast *ast, uint32_t line)
{
    return obstacle_within(ast, line, 0);
}

/* Not from the arena directly, whose inline functions differ from the engine's in a PHP built with ASan. */
static zend_ast *create_childless(zend_ast_kind kind, uint32_t count)
{
    ZEND_ASSERT(count >= 1 && count <= 3);
    if (count == 1) {
        return zend_ast_create(kind, NULL);
    }
    return count == 2 ? zend_ast_create(kind, NULL, NULL) : zend_ast_create(kind, NULL, NULL, NULL);
}

zend_ast *pk_ast_copy(zend_ast *ast)
{
    if (!ast) {
        return NULL;
    }
    if (ast->kind == ZEND_AST_ZVAL) {
        Z_TRY_ADDREF_P(zend_ast_get_zval(ast));
        return zend_ast_create_zval_ex(zend_ast_get_zval(ast), ast->attr);
    }
    uint32_t count;
    zend_ast **children = pk_ast_children(ast, &count);
    zend_ast *copy;
    if (zend_ast_is_list(ast)) {
        copy = zend_ast_create_list(0, ast->kind);
        for (uint32_t i = 0; i < count; i++) {
            copy = zend_ast_list_add(copy, pk_ast_copy(children[i]));
        }
    } else {
        copy = create_childless(ast->kind, count);
        copy->lineno = ast->lineno;
        for (uint32_t i = 0; i < count; i++) {
            pk_ast_children(copy, &count)[i] = pk_ast_copy(children[i]);
        }
    }
    copy->attr = ast->attr;
    return copy;
}

zend_ast *pk_ast_arguments(zend_ast *first, zend_ast *second, zend_ast *third)
{
    zend_ast *given[] = {first, second, third};
    zend_ast *arguments = zend_ast_create_list(0, ZEND_AST_ARG_LIST);
    for (size_t i = 0; i < PK_COUNT_OF(given) && given[i]; i++) {
        arguments = zend_ast_list_add(arguments, given[i]);
    }
    return arguments;
}

zend_ast *pk_ast_call(const char *function, zend_ast *arguments)
{
    zend_ast *name = zend_ast_create_zval_from_str(zend_string_init(function, strlen(function), false));
    name->attr = ZEND_NAME_FQ;
    return zend_ast_create(ZEND_AST_CALL, name, arguments);
}

zend_ast *pk_ast_and(zend_ast *left, zend_ast *right)
{
    return left ? zend_ast_create(ZEND_AST_AND, left, right) : right;
}

zend_ast *pk_ast_not(zend_ast *ast)
{
    return zend_ast_create_ex(ZEND_AST_UNARY_OP, ZEND_BOOL_NOT, ast);
}

zend_ast *pk_ast_conditional(zend_ast *condition, zend_ast *if_true, zend_ast *if_false)
{
    return zend_ast_create_ex(ZEND_AST_CONDITIONAL, ZEND_PARENTHESIZED_CONDITIONAL, condition, if_true,
                              if_false);
}
