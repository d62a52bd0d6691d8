#include "accelerate/explain.h"

#include "accelerate/accelerate.h"
#include "accelerate/handlers.h"
#include "accelerate/hooked.h"
#include "accelerate/pack.h"
#include "accelerate/rewrite.h"
#include "accelerate/template.h"
#include "engine/hooks.h"
#include "syntax/ast.h"

static void add_entry(pk_walk *walk, uint32_t line, const char *function, bool accelerated,
                      zend_string *reason)
{
    zval entry;
    array_init(&entry);
    add_assoc_long(&entry, "line", line);
    add_assoc_string(&entry, "function", function);
    add_assoc_bool(&entry, "accelerated", accelerated);
    add_assoc_str(&entry, "reason", reason);
    zend_hash_next_index_insert_new(walk->report, &entry);
}

void pk_explain_rewritten(pk_walk *walk, uint32_t line, const char *function, const char *how)
{
    if (walk->report) {
        add_entry(walk, line, function, true, zend_strpprintf(0, "rewritten: %s", how));
    }
}

/* What the function's handler makes of the format; NULL if it leaves it to PHP. */
static const char *handling(zend_ast *call, bool is_unpack)
{
    const zend_ast_list *arguments = pk_ast_plain_arguments(call);
    const zval *format =
        arguments && arguments->children > 0 ? pk_ast_literal(arguments->child[0], IS_STRING) : NULL;
    if (!format) {
        return "the format is judged at run time";
    }
    if (!is_unpack) {
        return pk_pack_knows_format(Z_STR_P(format)) ? "packed directly" : NULL;
    }
    pk_unpack_plan plan;
    if (!pk_unpack_plan_parse(Z_STRVAL_P(format), Z_STRLEN_P(format), &plan)) {
        return NULL;
    }
    if (pk_plan_suits_template(&plan)) {
        return "fills a copy of a template array";
    }
    return pk_unpack_plan_is_list(&plan) ? "fills a presized list" : "builds its array directly";
}

void pk_explain_call(pk_walk *walk, zend_ast *call, pk_callee callee)
{
    if (!walk->report || !callee.function) {
        return;
    }
    const char *function = ZSTR_VAL(callee.function->common.function_name);
    const char *obstacle = walk->is_compiled   ? "its function is marked for the compiler"
                           : walk->is_verbatim ? "PHP needs this code as it was written"
                                               : walk->obstacle;
    bool is_unpack = pk_callee_is(callee, "unpack");
    if (pk_callee_is(callee, "ord")) {
        const char *reason = walk->is_verbatim ? obstacle : pk_hook_obstacle(1U << PK_ABSORBED_ORD);
        add_entry(walk, call->lineno, function, false,
                  reason ? zend_strpprintf(0, "%s", reason)
                         : zend_strpprintf(
                               0, "not in a one-line chain of %zu to 8 adjacent bytes of a plain variable",
                               pk_shortest_ord_chain()));
    } else if ((is_unpack || pk_callee_is(callee, "pack")) &&
               pk_stock_handler(callee.function) != pk_registered_handler(callee.function)) {
        add_entry(walk, call->lineno, function, false,
                  zend_strpprintf(0, "another extension has replaced it"));
    } else if (is_unpack || pk_callee_is(callee, "pack")) {
        const char *how = handling(call, is_unpack);
        zend_string *reason =
            how && obstacle && is_unpack
                ? zend_strpprintf(0, "%s; not rewritten, as %s", how, obstacle)
                : zend_strpprintf(0, "%s", how ? how : "the format is left to PHP: see docs/accelerator.md");
        add_entry(walk, call->lineno, function, how != NULL, reason);
    }
}

ZEND_FUNCTION(pk_explain)
{
    zend_string *source;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(source)
    ZEND_PARSE_PARAMETERS_END();

    zend_arena *arena;
    zend_ast *tree = zend_compile_string_to_ast(source, &arena, ZSTR_EMPTY_ALLOC());
    if (!tree) {
        RETURN_THROWS();
    }
    array_init(return_value);
    zend_arena *outer_arena = CG(ast_arena);
    CG(ast_arena) = arena;
    pk_syntax_run_before(&pk_accelerator_pass, tree);
    pk_rewrite_file(tree, Z_ARRVAL_P(return_value));
    zend_ast_destroy(tree);
    zend_arena_destroy(CG(ast_arena));
    CG(ast_arena) = outer_arena;
}
