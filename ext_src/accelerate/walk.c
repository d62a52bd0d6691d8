#include "accelerate/walk.h"

#include "accelerate/explain.h"
#include "accelerate/rewrite.h"
#include "syntax/ast.h"

typedef enum use {
    /* Only its value matters, so another expression can take its place. */
    USE_VALUE,
    /* The same, and even its value is dropped. */
    USE_STATEMENT,
    /* It may be written, referenced or fetched quietly, where PHP tells variables and calls from other
     * expressions. */
    USE_WRITABLE,
    /* Nothing within it may change. */
    USE_VERBATIM,
} use;

static void walk_node(pk_walk *walk, zend_ast **slot, use how);

static bool binds_reference(zend_ast *target, int depth)
{
    if (target->kind == ZEND_AST_REF || pk_walk_is_too_deep(depth)) {
        return true;
    }
    const zend_ast_list *list = target->kind == ZEND_AST_ARRAY ? zend_ast_get_list(target) : NULL;
    for (uint32_t i = 0; list && i < list->children; i++) {
        zend_ast *element = list->child[i];
        if (element && (element->attr || binds_reference(element->child[0], depth + 1))) {
            return true;
        }
    }
    return false;
}

static use use_of_child(const pk_walk *walk, zend_ast *parent, use parent_use, uint32_t index)
{
    /*
     * Three nodes pass their own use on to a child: `[$a] = X` and `@X` have X itself as their value, and
     * the elements of `[$a, $b]` are written if the list is the left side of an assignment.
     */
    use inherited = parent_use == USE_WRITABLE ? USE_WRITABLE : USE_VALUE;
    switch (parent->kind) {
        case ZEND_AST_ASSIGN:
            ZEND_ASSERT(parent->child[0]);
            if (index == 0 || binds_reference(parent->child[0], walk->depth)) {
                return USE_WRITABLE;
            }
            return parent->child[0]->kind == ZEND_AST_ARRAY ? inherited : USE_VALUE;
        case ZEND_AST_FOREACH:
            return index != 0 || binds_reference(parent->child[1], walk->depth) ? USE_WRITABLE : USE_VALUE;
        case ZEND_AST_ASSIGN_COALESCE:
            /* PHP compiles the left side of `??=` twice, and recognises its nodes by their addresses. */
            return index == 0 ? USE_VERBATIM : USE_VALUE;
        case ZEND_AST_ASSIGN_OP:
        case ZEND_AST_COALESCE:
        case ZEND_AST_DIM:
        case ZEND_AST_NULLSAFE_PROP:
        case ZEND_AST_PROP:
            return index == 0 ? USE_WRITABLE : USE_VALUE;
        case ZEND_AST_STMT_LIST:
            return USE_STATEMENT;
        case ZEND_AST_ARRAY:
        case ZEND_AST_SILENCE:
            return inherited;
        case ZEND_AST_ARRAY_ELEM:
            return index == 0 && (parent->attr || parent_use == USE_WRITABLE) ? USE_WRITABLE : USE_VALUE;
        case ZEND_AST_RETURN:
        case ZEND_AST_YIELD:
        case PK_AST_PROPERTY_HOOK_SHORT_BODY:
            return walk->returns_reference ? USE_WRITABLE : USE_VALUE;
        case ZEND_AST_ASSIGN_REF:
        case ZEND_AST_EMPTY:
        case ZEND_AST_ISSET:
        case ZEND_AST_NAMED_ARG:
        case ZEND_AST_POST_DEC:
        case ZEND_AST_POST_INC:
        case ZEND_AST_PRE_DEC:
        case ZEND_AST_PRE_INC:
        case ZEND_AST_REF:
        case ZEND_AST_UNPACK:
        case ZEND_AST_UNSET:
        case PK_AST_PIPE:
            return USE_WRITABLE;
        /* These hold initial values, which PHP may evaluate as constants. Only property hooks are code. */
        case ZEND_AST_PROP_ELEM:
            return index == 3 ? USE_VALUE : USE_VERBATIM;
        case ZEND_AST_PARAM:
            return index == 5 ? USE_VALUE : USE_VERBATIM;
        case ZEND_AST_ATTRIBUTE:
        case ZEND_AST_CONST_ELEM:
        case ZEND_AST_ENUM_CASE:
        case ZEND_AST_STATIC:
            return USE_VERBATIM;
        default:
            return USE_VALUE;
    }
}

static void walk_children(pk_walk *walk, zend_ast *ast, use how)
{
    uint32_t count;
    zend_ast **children = pk_ast_children(ast, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (children[i] && children[i]->kind != ZEND_AST_ZVAL) {
            walk_node(walk, &children[i], use_of_child(walk, ast, how, i));
        }
    }
}

static void walk_declaration(pk_walk *walk, zend_ast_decl *declaration)
{
    pk_outer_call outer_call = walk->outer_call;
    walk->outer_call = (pk_outer_call){0};
    bool outer_returns_reference = walk->returns_reference;
    walk->returns_reference =
        declaration->kind != ZEND_AST_CLASS && (declaration->flags & ZEND_ACC_RETURN_REFERENCE);
    bool was_compiled = walk->is_compiled;
    walk->is_compiled |= (declaration->attr & PK_AST_IS_COMPILED) != 0;
    /* The body of an arrow function can be a bare expression. */
    use how = declaration->attr & PK_AST_IS_COMPILED ? USE_VERBATIM
              : walk->returns_reference              ? USE_WRITABLE
                                                     : USE_VALUE;
    for (size_t i = 0; i < PK_COUNT_OF(declaration->child); i++) {
        walk_node(walk, &declaration->child[i], how);
    }
    walk->is_compiled = was_compiled;
    walk->returns_reference = outer_returns_reference;
    walk->outer_call = outer_call;
}

/*
 * `callee` is the built-in function that the call is sure to reach, or NULL. An argument that it takes by
 * value is used as `how` says; any other may be written.
 */
static void walk_arguments(pk_walk *walk, zend_ast *list, const zend_function *callee, use how)
{
    bool is_outermost = !walk->outer_call.arguments;
    if (is_outermost) {
        walk->outer_call.arguments = list;
    }
    zend_ast_list *arguments = zend_ast_get_list(list);
    for (uint32_t i = 0; i < arguments->children; i++) {
        bool by_reference = callee && ARG_SHOULD_BE_SENT_BY_REF(callee, i + 1);
        walk_node(walk, &arguments->child[i], by_reference ? USE_WRITABLE : how);
    }
    if (is_outermost) {
        walk->outer_call = (pk_outer_call){0};
    }
}

static void walk_call(pk_walk *walk, zend_ast *call)
{
    pk_callee callee = pk_names_resolve(&walk->names, call);
    pk_explain_call(walk, call, callee);
    if (pk_names_is_assertion(&walk->names, call)) {
        walk_node(walk, &call->child[1], USE_VERBATIM);
        return;
    }
    if (pk_ast_plain_arguments(call) && callee.function && !callee.is_provisional) {
        walk_arguments(walk, call->child[1], callee.function, USE_VALUE);
    } else {
        walk_children(walk, call, USE_VALUE);
    }
}

static void visit(pk_walk *walk, zend_ast *ast, use how)
{
    switch (ast->kind) {
        case ZEND_AST_NAMESPACE:
            pk_names_enter_namespace(&walk->names, ast->child[0]);
            walk_node(walk, &ast->child[1], USE_VALUE);
            break;
        case ZEND_AST_USE:
        case ZEND_AST_GROUP_USE:
            pk_names_import(&walk->names, ast);
            break;
        case ZEND_AST_ARROW_FUNC:
        case ZEND_AST_CLASS:
        case ZEND_AST_CLOSURE:
        case ZEND_AST_FUNC_DECL:
        case ZEND_AST_METHOD:
        case PK_AST_PROPERTY_HOOK:
            walk_declaration(walk, (zend_ast_decl *)ast);
            break;
        case ZEND_AST_CALL:
            walk_call(walk, ast);
            break;
        case ZEND_AST_ARG_LIST:
            walk_arguments(walk, ast, NULL, USE_WRITABLE);
            break;
        default:
            walk_children(walk, ast, how);
    }
}

static bool rewrite(pk_walk *walk, zend_ast **slot, use how)
{
    zend_ast_kind kind = (*slot)->kind;
    const zend_ast *call = kind == ZEND_AST_DIM ? (*slot)->child[0] : *slot;
    if (call != walk->judged_call) {
        walk->judged_call = call;
        walk->obstacle = how == USE_WRITABLE ? "PHP may need a reference to its result" : NULL;
    }
    if (walk->is_verbatim || how == USE_WRITABLE) {
        /* A sum cannot be written or referenced anyway, so it may be replaced even here. */
        return !walk->is_verbatim && kind == ZEND_AST_BINARY_OP && pk_rewrite_ord_chain(walk, slot);
    }
    switch (kind) {
        case ZEND_AST_DIM:
            return pk_rewrite_element(walk, slot);
        case ZEND_AST_CALL:
            return pk_rewrite_call(walk, slot);
        case ZEND_AST_BINARY_OP:
            return pk_rewrite_ord_chain(walk, slot);
        case ZEND_AST_ASSIGN:
            return how == USE_STATEMENT && pk_rewrite_destructuring(walk, slot);
        default:
            return false;
    }
}

static void walk_node(pk_walk *walk, zend_ast **slot, use how)
{
    if (!*slot || pk_walk_is_too_deep(walk->depth) || (how == USE_VERBATIM && !walk->report)) {
        return;
    }
    bool was_verbatim = walk->is_verbatim;
    walk->is_verbatim |= how == USE_VERBATIM;
    walk->depth++;
    if (!rewrite(walk, slot, how)) {
        visit(walk, *slot, how);
    }
    walk->depth--;
    walk->is_verbatim = was_verbatim;
}

void pk_walk_target_arguments(pk_walk *walk, zend_ast *list)
{
    walk_arguments(walk, list, NULL, USE_VALUE);
}

void pk_rewrite_file(zend_ast *ast, HashTable *report)
{
    pk_walk walk = {.report = report};
    int last_line = CG(zend_lineno);
    walk_node(&walk, &ast, USE_WRITABLE);
    CG(zend_lineno) = last_line;
    pk_names_destroy(&walk.names);
}
