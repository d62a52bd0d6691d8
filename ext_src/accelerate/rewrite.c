#include "accelerate/rewrite.h"

#include "accelerate/ast.h"
#include "accelerate/binding.h"
#include "accelerate/targets.h"
#include "core/pack_format.h"

static zend_ast *target_argument(pk_walk *walk, zend_ast *original)
{
    zend_ast *argument = pk_ast_copy(original);
    pk_walk_value(walk, &argument);
    /* A frameless call reads its variables last, and would appear in the trace of an undefined one. */
    return PK_HAS_FRAMELESS_CALLS && argument->kind == ZEND_AST_VAR ? pk_ast_read_now(argument) : argument;
}

static zend_ast *declined_argument(zend_long remaining)
{
    return pk_ast_call(PK_TARGET("declined"),
                       pk_ast_arguments(zend_ast_create_zval_from_long(remaining), NULL, NULL));
}

static zend_ast *fast_value(pk_walk *walk, zend_ast *element, pk_scalar scalar)
{
    const zend_ast_list *arguments = zend_ast_get_list(element->child[0]->child[1]);
    bool has_offset = arguments->children == 3;
    zend_ast *data = target_argument(walk, arguments->child[1]);
    zend_ast *offset =
        has_offset ? target_argument(walk, arguments->child[2]) : zend_ast_create_zval_from_long(0);
    zend_ast *attempt = pk_ast_call(pk_value_target(scalar), pk_ast_arguments(data, offset, NULL));
    /* Left of ?? a call is never compiled as frameless. */
    if (PK_HAS_FRAMELESS_CALLS) {
        attempt = pk_ast_read_now(attempt);
    }
    zend_ast *stock = pk_ast_call("unpack", pk_ast_arguments(pk_ast_copy(arguments->child[0]),
                                                             declined_argument(has_offset),
                                                             has_offset ? declined_argument(0) : NULL));
    return zend_ast_create(ZEND_AST_COALESCE, attempt,
                           zend_ast_create(ZEND_AST_DIM, stock, pk_ast_copy(element->child[1])));
}

static bool targets_are_available(pk_scalar scalar)
{
    return pk_function_is_available(pk_value_target(scalar)) &&
           pk_function_is_available(PK_TARGET("declined")) &&
           pk_function_is_available(PK_TARGET("binds_globally")) && pk_function_is_available("defined");
}

bool pk_rewrite_value(pk_walk *walk, zend_ast **slot)
{
    zend_ast *element = *slot;
    if (element->kind != ZEND_AST_DIM || element->attr != 0 || element->child[0]->kind != ZEND_AST_CALL) {
        return false;
    }
    pk_callee callee = pk_names_resolve(&walk->names, element->child[0]);
    const zend_ast_list *arguments = pk_ast_plain_arguments(element->child[0]);
    if (!pk_callee_is(callee, "unpack") || !arguments || arguments->children < 2 || arguments->children > 3) {
        return false;
    }
    const zval *format = pk_ast_literal(arguments->child[0], IS_STRING);
    const zval *key = pk_ast_literal(element->child[1], IS_LONG);
    pk_scalar scalar;
    if (!format || Z_STRLEN_P(format) != 1 || !pk_pack_code_scalar(Z_STRVAL_P(format)[0], &scalar) || !key ||
        Z_LVAL_P(key) != 1 || pk_ast_obstacle(element, element->lineno) || !targets_are_available(scalar)) {
        return false;
    }

    CG(zend_lineno) = (int)element->lineno;
    *slot = fast_value(walk, element, scalar);
    if (callee.is_provisional) {
        zend_string *name = pk_names_local_name(&walk->names, callee);
        *slot = pk_ast_conditional(pk_ast_binds_locally(&name, 1), element, *slot);
        zend_string_release(name);
    } else {
        zend_ast_destroy(element);
    }
    return true;
}
