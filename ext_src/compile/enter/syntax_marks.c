#include "compile/enter/syntax_marks.h"

#include "codegen/target.h"
#include "engine/stack.h"
#include "syntax/ast.h"

/* Which child of a declaration they are. A hook has them where a function does. */
enum {
    CLASS_ATTRIBUTES = 3,
    FUNCTION_ATTRIBUTES = 4,
};

bool pk_source_may_have_marks(const uint8_t *source, size_t length)
{
    /* The name stands in an attribute or in an import. */
    const char *text = (const char *)source;
    const char *end = text + length;
    if (!zend_memnstr(text, ZEND_STRL("#["), end)) {
        return false;
    }
    for (const char *initial = "Cc"; *initial; initial++) {
        for (const char *at = text; (at = memchr(at, *initial, (size_t)(end - at))) != NULL && end - at > 7;
             at++) {
            if ((at[1] | 0x20) == 'o' && (at[2] | 0x20) == 'm' &&
                zend_binary_strcasecmp(at, 7, ZEND_STRL("compile")) == 0) {
                return true;
            }
        }
    }
    return false;
}

bool pk_has_compile_mark(const pk_names *names, const zend_ast_decl *declaration)
{
    zend_ast *attributes =
        declaration->child[declaration->kind == ZEND_AST_CLASS ? CLASS_ATTRIBUTES : FUNCTION_ATTRIBUTES];
    for (uint32_t i = 0; attributes && i < zend_ast_get_list(attributes)->children; i++) {
        const zend_ast_list *group = zend_ast_get_list(zend_ast_get_list(attributes)->child[i]);
        for (uint32_t j = 0; j < group->children; j++) {
            if (pk_names_class_is(names, group->child[j]->child[0], "Packed\\Compile")) {
                return true;
            }
        }
    }
    return false;
}

static bool can_be_compiled(const zend_ast_decl *function)
{
    return pk_host_target() && !(function->flags & (ZEND_ACC_GENERATOR | ZEND_ACC_RETURN_REFERENCE));
}

/* Most nodes are such leaves, so this saves most of the calls of walk(). */
PK_INLINE bool holds_no_code(const zend_ast *ast)
{
    return !ast || ast->kind == ZEND_AST_ZVAL ||
           (ast->kind == ZEND_AST_VAR && ast->child[0]->kind == ZEND_AST_ZVAL);
}

static void walk(pk_names *names, zend_ast *ast, bool is_class_marked);

static void walk_declaration(pk_names *names, zend_ast_decl *declaration, bool is_class_marked)
{
    bool is_class = declaration->kind == ZEND_AST_CLASS;
    bool is_method = declaration->kind == ZEND_AST_METHOD || declaration->kind == PK_AST_PROPERTY_HOOK;
    bool has_mark = pk_has_compile_mark(names, declaration);
    if (!is_class && (has_mark || (is_class_marked && is_method)) && can_be_compiled(declaration)) {
        declaration->attr |= PK_AST_IS_COMPILED;
    }
    /* The hooks of a promoted property stand among the constructor's parameters. */
    for (size_t i = 0; i < PK_COUNT_OF(declaration->child); i++) {
        walk(names, declaration->child[i], is_class ? has_mark : is_class_marked);
    }
}

static void walk_children(pk_names *names, zend_ast *ast, bool is_class_marked)
{
    uint32_t count;
    zend_ast **children = pk_ast_children(ast, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!holds_no_code(children[i])) {
            walk(names, children[i], is_class_marked);
        }
    }
}

static void walk(pk_names *names, zend_ast *ast, bool is_class_marked)
{
    if (holds_no_code(ast) || !pk_has_stack(0)) {
        return;
    }
    switch (ast->kind) {
        case ZEND_AST_NAMESPACE:
            pk_names_enter_namespace(names, ast->child[0]);
            walk(names, ast->child[1], false);
            break;
        case ZEND_AST_USE:
        case ZEND_AST_GROUP_USE:
            pk_names_import(names, ast);
            break;
        default:
            if (pk_ast_is_declaration(ast)) {
                walk_declaration(names, (zend_ast_decl *)ast, is_class_marked);
            } else {
                walk_children(names, ast, is_class_marked);
            }
    }
}

void pk_flag_marked_functions(zend_ast *file)
{
    pk_names names = {.follows_classes = true};
    walk(&names, file, false);
    pk_names_destroy(&names);
}
