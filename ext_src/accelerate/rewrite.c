#include "accelerate/rewrite.h"

#include "accelerate/ast.h"
#include "accelerate/binding.h"
#include "accelerate/guards.h"
#include "accelerate/targets.h"
#include "core/pack_format.h"

static bool targets_are_available(pk_scalar scalar)
{
    const char *needed[] = {pk_value_target(scalar),
                            pk_load_target(scalar),
                            PK_TARGET("binds_globally"),
                            "defined",
                            "is_int",
                            "is_string",
                            "strlen"};
    for (size_t i = 0; i < PK_COUNT_OF(needed); i++) {
        if (!pk_function_is_available(needed[i])) {
            return false;
        }
    }
    return true;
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
    zend_ast *condition = NULL;
    if (callee.is_provisional) {
        zend_string *name = pk_names_local_name(&walk->names, callee);
        condition = pk_ast_binds_globally(&name, 1);
        zend_string_release(name);
    }
    zend_ast *fast;
    pk_simple_read read;
    if (PK_HAS_FRAMELESS_CALLS &&
        pk_simple_read_of(arguments->child[1], arguments->children == 3 ? arguments->child[2] : NULL,
                          &read)) {
        condition = pk_ast_and(condition, pk_ast_read_is_safe(&read, pk_scalar_width(scalar)));
        fast = pk_ast_call(pk_load_target(scalar),
                           pk_ast_arguments(pk_ast_copy(read.string), pk_ast_read_offset(&read, 0), NULL));
    } else {
        fast = pk_ast_call(pk_value_target(scalar), pk_ast_copy(element->child[0]->child[1]));
        for (uint32_t i = 0; i < arguments->children; i++) {
            pk_walk_value(walk, &zend_ast_get_list(fast->child[1])->child[i]);
        }
    }
    if (condition) {
        *slot = pk_ast_conditional(pk_ast_not(condition), element, fast);
    } else {
        *slot = fast;
        zend_ast_destroy(element);
    }
    return true;
}
