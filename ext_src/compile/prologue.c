#include "compile/prologue.h"

#include "codegen/target.h"
#include "compile/bytecode.h"
#include "compile/policy.h"
#include "syntax/ast.h"
#include "syntax/names.h"

/* Deeper code is left as it is, rather than risk the C stack. */
#define MAX_DEPTH 1000

enum {
    PARAMETERS,
    BODY = 2,
    RETURN_TYPE,
    FUNCTION_ATTRIBUTES
};
enum {
    CLASS_ATTRIBUTES = 3
};

bool pk_source_may_have_marks(const uint8_t *source, size_t length)
{
    /* The name stands in an attribute or in an import. */
    const char *text = (const char *)source;
    const char *end = text + length;
    if (pk_compiles_all() || !zend_memnstr(text, ZEND_STRL("#["), end)) {
        return pk_compiles_all();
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

static bool is_marked(const pk_names *names, zend_ast *attributes)
{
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

static zend_ast *defined_call(const char *name, size_t length)
{
    return pk_ast_call(
        "defined",
        pk_ast_arguments(zend_ast_create_zval_from_str(zend_string_init(name, length, false)), NULL, NULL));
}

static bool is_type_named(zend_ast *type, const char *name)
{
    const zval *spelling = pk_ast_literal(type, IS_STRING);
    return spelling &&
           zend_binary_strcasecmp(Z_STRVAL_P(spelling), Z_STRLEN_P(spelling), name, strlen(name)) == 0;
}

static zend_ast *run_call(const zend_ast_list *parameters)
{
    zend_ast *arguments = zend_ast_create_list(0, ZEND_AST_ARG_LIST);
    for (int clears = 0; clears <= 1; clears++) {
        for (uint32_t i = 0; i < parameters->children; i++) {
            zend_ast *parameter = parameters->child[i];
            zend_ast *type = parameter->child[0];
            bool is_variadic = (parameter->attr & ZEND_PARAM_VARIADIC) != 0;
            bool is_number = !is_variadic && (is_type_named(type, "int") || is_type_named(type, "float") ||
                                              is_type_named(type, "bool"));
            /* A reference is never in a register, so run() finds it in the frame. */
            if (((parameter->attr & ZEND_PARAM_REF) && !is_variadic) || (clears && is_number)) {
                continue;
            }
            zend_ast *argument = zend_ast_create(ZEND_AST_VAR, pk_ast_copy(parameter->child[1]));
            if (clears) {
                zval nothing;
                ZVAL_NULL(&nothing);
                argument = zend_ast_create(ZEND_AST_ASSIGN, argument, zend_ast_create_zval(&nothing));
            }
            arguments = zend_ast_list_add(arguments, argument);
        }
    }
    return pk_ast_call(PK_INTERNAL("run"), arguments);
}

static zend_ast *return_of(const zend_ast_decl *function, zend_ast *call)
{
    if (is_type_named(function->child[RETURN_TYPE], "never")) {
        return zend_ast_create(ZEND_AST_THROW, call);
    }
    bool gives_nothing = is_type_named(function->child[RETURN_TYPE], "void") ||
                         (function->kind == ZEND_AST_METHOD && !function->child[RETURN_TYPE] &&
                          (zend_string_equals_literal_ci(function->name, "__construct") ||
                           zend_string_equals_literal_ci(function->name, "__destruct")));
    return gives_nothing
               ? zend_ast_create_list(2, ZEND_AST_STMT_LIST, call, zend_ast_create(ZEND_AST_RETURN, NULL))
               : zend_ast_create(ZEND_AST_RETURN, call);
}

static bool can_be_compiled(const zend_ast_decl *function)
{
    return pk_host_target() && !(function->flags & (ZEND_ACC_GENERATOR | ZEND_ACC_RETURN_REFERENCE));
}

static void add_prologue(zend_ast_decl *function, bool is_on_trial)
{
    CG(zend_lineno) = (int)function->start_lineno;
    zend_ast *mark =
        is_on_trial ? defined_call(ZEND_STRL(PK_TRIAL_MARK)) : defined_call(ZEND_STRL(PK_BINDING_MARK));
    zend_ast *ready = pk_ast_call(PK_INTERNAL("ready"), pk_ast_arguments(mark, NULL, NULL));
    zend_ast *condition = pk_ast_and(pk_ast_not(defined_call(ZEND_STRL(PK_OFF_MARK))), ready);
    zend_ast *call = run_call(zend_ast_get_list(function->child[PARAMETERS]));
    zend_ast **body = &function->child[BODY];
    if (function->kind == ZEND_AST_ARROW_FUNC) {
        body = (*body)->kind == ZEND_AST_RETURN ? &(*body)->child[0] : body;
        *body = pk_ast_conditional(condition, call, *body);
    } else {
        zend_ast *test = zend_ast_create_list(
            1, ZEND_AST_IF, zend_ast_create(ZEND_AST_IF_ELEM, condition, return_of(function, call)));
        *body = zend_ast_create_list(2, ZEND_AST_STMT_LIST, test, *body);
    }
    if (!is_on_trial && can_be_compiled(function)) {
        function->attr |= PK_AST_IS_COMPILED;
    }
}

static bool declares_ticks(zend_ast *ast)
{
    const zend_ast_list *directives = ast->kind == ZEND_AST_DECLARE ? zend_ast_get_list(ast->child[0]) : NULL;
    for (uint32_t i = 0; directives && i < directives->children; i++) {
        if (zend_string_equals_literal_ci(zend_ast_get_str(directives->child[i]->child[0]), "ticks")) {
            return true;
        }
    }
    return false;
}

static bool assigns_variable_to_this(zend_ast *statement)
{
    zend_ast *target = statement->kind == ZEND_AST_ASSIGN ? statement->child[0] : NULL;
    const zend_string *object =
        target && target->kind == ZEND_AST_PROP ? pk_ast_variable_name(target->child[0]) : NULL;
    return object && zend_string_equals_literal(object, "this") && pk_ast_variable_name(statement->child[1]);
}

/* A prologue would only slow it down, and hide that its callers can do its work: see engine/constructor.h. */
static bool is_assigning_constructor(const zend_ast_decl *function)
{
    bool only_assigns =
        function->kind == ZEND_AST_METHOD && zend_string_equals_literal_ci(function->name, "__construct");
    const zend_ast_list *body = only_assigns ? zend_ast_get_list(function->child[BODY]) : NULL;
    for (uint32_t i = 0; only_assigns && i < body->children; i++) {
        only_assigns = !body->child[i] || assigns_variable_to_this(body->child[i]);
    }
    return only_assigns;
}

/* Most nodes are such leaves, so this saves most of the calls of walk(). */
PK_INLINE bool holds_no_code(const zend_ast *ast)
{
    return !ast || ast->kind == ZEND_AST_ZVAL ||
           (ast->kind == ZEND_AST_VAR && ast->child[0]->kind == ZEND_AST_ZVAL);
}

/* Returns whether there is a loop, other than in a function of its own. */
static bool walk(pk_names *names, zend_ast *ast, bool is_class_marked, int depth);

static void walk_declaration(pk_names *names, zend_ast_decl *declaration, bool is_class_marked, int depth)
{
    bool is_class = declaration->kind == ZEND_AST_CLASS;
    bool has_mark = is_marked(names, declaration->child[is_class ? CLASS_ATTRIBUTES : FUNCTION_ATTRIBUTES]);
    bool has_loop = false;
    for (size_t i = 0; i < PK_COUNT_OF(declaration->child); i++) {
        has_loop |= walk(names, declaration->child[i], is_class && has_mark, depth + 1);
    }
    /* An arrow function that returns a reference must stay a bare variable. */
    bool is_bare =
        declaration->kind == ZEND_AST_ARROW_FUNC && (declaration->flags & ZEND_ACC_RETURN_REFERENCE);
    if (is_class || is_bare || !declaration->child[BODY] || is_assigning_constructor(declaration)) {
        return;
    }
    if (has_mark || (is_class_marked && declaration->kind == ZEND_AST_METHOD)) {
        add_prologue(declaration, false);
    } else if (pk_compiles_all() && (has_loop || pk_is_under_stress()) && can_be_compiled(declaration)) {
        /* With no loop it could not win back the cost of entering, so it is compiled with its callers. */
        add_prologue(declaration, true);
    }
}

static bool walk_children(pk_names *names, zend_ast *ast, bool is_class_marked, int depth)
{
    bool has_loop = ast->kind == ZEND_AST_FOR || ast->kind == ZEND_AST_FOREACH ||
                    ast->kind == ZEND_AST_WHILE || ast->kind == ZEND_AST_DO_WHILE;
    uint32_t count;
    zend_ast **children = pk_ast_children(ast, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (holds_no_code(children[i])) {
            continue;
        }
        /* A prologue would add a tick. Without a block, the directive holds for all that follows. */
        if (!declares_ticks(children[i])) {
            has_loop |= walk(names, children[i], is_class_marked, depth + 1);
        } else if (!children[i]->child[1]) {
            break;
        }
    }
    return has_loop;
}

static bool walk(pk_names *names, zend_ast *ast, bool is_class_marked, int depth)
{
    if (holds_no_code(ast) || depth > MAX_DEPTH ||
        (ast->kind == ZEND_AST_CALL && pk_names_is_assertion(names, ast))) {
        return false;
    }
    switch (ast->kind) {
        case ZEND_AST_NAMESPACE:
            pk_names_enter_namespace(names, ast->child[0]);
            return walk(names, ast->child[1], false, depth + 1);
        case ZEND_AST_USE:
        case ZEND_AST_GROUP_USE:
            pk_names_import(names, ast);
            return false;
        case ZEND_AST_ARROW_FUNC:
        case ZEND_AST_CLASS:
        case ZEND_AST_CLOSURE:
        case ZEND_AST_FUNC_DECL:
        case ZEND_AST_METHOD:
            walk_declaration(names, (zend_ast_decl *)ast, is_class_marked, depth);
            return false;
        default:
            return walk_children(names, ast, is_class_marked, depth);
    }
}

void pk_add_prologues(zend_ast *file)
{
    pk_names names = {.follows_classes = true};
    int last_line = CG(zend_lineno);
    if (pk_function_is_available("defined") && pk_function_is_available(PK_INTERNAL("ready")) &&
        pk_function_is_available(PK_INTERNAL("run"))) {
        walk(&names, file, false, 0);
    }
    CG(zend_lineno) = last_line;
    pk_names_destroy(&names);
}
