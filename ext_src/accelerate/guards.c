#include "accelerate/guards.h"

#include "syntax/ast.h"

#define MAX_CONSTANT INT32_MAX

static bool small_constant(zend_ast *ast, zend_long *constant)
{
    const zval *literal = pk_ast_literal(ast, IS_LONG);
    *constant = literal ? Z_LVAL_P(literal) : -1;
    return *constant >= 0 && *constant <= MAX_CONSTANT;
}

static bool is_operation(const zend_ast *ast, uint8_t opcode)
{
    return ast->kind == ZEND_AST_BINARY_OP && ast->attr == opcode;
}

/* The constant comes last, or beside a lone variable, so that no sum on the way can overflow unseen. */
static bool parse_offset(zend_ast *offset, pk_simple_read *read)
{
    zend_long constant;
    if (small_constant(offset, &read->constant)) {
        return true;
    }
    read->constant = 0;
    if (is_operation(offset, ZEND_ADD) && small_constant(offset->child[0], &constant) &&
        pk_ast_variable_name(offset->child[1])) {
        read->constant = constant;
        offset = offset->child[1];
    } else if ((is_operation(offset, ZEND_ADD) || is_operation(offset, ZEND_SUB)) &&
               small_constant(offset->child[1], &constant)) {
        read->constant = offset->attr == ZEND_ADD ? constant : -constant;
        offset = offset->child[0];
    }
    if (is_operation(offset, ZEND_ADD)) {
        read->terms[0] = offset->child[0];
        read->terms[1] = offset->child[1];
        return pk_ast_variable_name(read->terms[0]) && pk_ast_variable_name(read->terms[1]);
    }
    read->terms[0] = offset;
    return pk_ast_variable_name(offset) != NULL;
}

bool pk_simple_read_of(zend_ast *string, zend_ast *offset, pk_simple_read *read)
{
    *read = (pk_simple_read){.string = string};
    return pk_ast_variable_name(string) && (!offset || parse_offset(offset, read));
}

static bool same_variable(zend_ast *left, zend_ast *right)
{
    return left && right ? zend_string_equals(pk_ast_variable_name(left), pk_ast_variable_name(right))
                         : left == right;
}

bool pk_simple_reads_match(const pk_simple_read *left, const pk_simple_read *right)
{
    return same_variable(left->string, right->string) && same_variable(left->terms[0], right->terms[0]) &&
           same_variable(left->terms[1], right->terms[1]);
}

static zend_ast *call_on(const char *function, zend_ast *variable)
{
    return pk_ast_call(function, pk_ast_arguments(pk_ast_copy(variable), NULL, NULL));
}

static zend_ast *has_type(zend_ast *variable, const char *test)
{
    return pk_ast_and(zend_ast_create(ZEND_AST_ISSET, pk_ast_copy(variable)), call_on(test, variable));
}

static zend_ast *plus(zend_ast *ast, zend_long constant)
{
    return constant == 0 ? ast
                         : zend_ast_create_binary_op(ZEND_ADD, ast, zend_ast_create_zval_from_long(constant));
}

static zend_ast *at_most(zend_ast *left, zend_ast *right)
{
    return zend_ast_create_binary_op(ZEND_IS_SMALLER_OR_EQUAL, left, right);
}

static zend_ast *sum_of_terms(const pk_simple_read *read)
{
    zend_ast *first = pk_ast_copy(read->terms[0]);
    return read->terms[1] ? zend_ast_create_binary_op(ZEND_ADD, first, pk_ast_copy(read->terms[1])) : first;
}

zend_ast *pk_ast_read_is_safe(const pk_simple_read *read, size_t length)
{
    zend_ast *test = has_type(read->string, "is_string");
    zend_long end = read->constant + (zend_long)length;
    if (!read->terms[0]) {
        return pk_ast_and(test,
                          at_most(zend_ast_create_zval_from_long(end), call_on("strlen", read->string)));
    }
    for (size_t i = 0; i < PK_COUNT_OF(read->terms) && read->terms[i]; i++) {
        test = pk_ast_and(test, has_type(read->terms[i], "is_int"));
    }
    test = pk_ast_and(test, at_most(zend_ast_create_zval_from_long(-read->constant), sum_of_terms(read)));
    return pk_ast_and(test, at_most(sum_of_terms(read), plus(call_on("strlen", read->string), -end)));
}

zend_ast *pk_ast_read_offset(const pk_simple_read *read)
{
    return read->terms[0] ? plus(sum_of_terms(read), read->constant)
                          : zend_ast_create_zval_from_long(read->constant);
}
