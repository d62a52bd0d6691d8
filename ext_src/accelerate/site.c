#include "accelerate/site.h"

#include "accelerate/binding.h"
#include "accelerate/hooked.h"
#include "syntax/ast.h"

const zend_ast_list *pk_site_take_call(pk_site *site, zend_ast *ast, pk_absorbed function, uint32_t least,
                                       uint32_t most)
{
    if (ast->kind != ZEND_AST_CALL) {
        return NULL;
    }
    pk_callee callee = pk_names_resolve(&site->walk->names, ast);
    const zend_ast_list *arguments =
        pk_callee_is(callee, pk_absorbed_name(function)) ? pk_ast_plain_arguments(ast) : NULL;
    if (!arguments || arguments->children < least || arguments->children > most ||
        site->provisional_count == PK_SITE_MAX_CALLS) {
        return NULL;
    }
    site->absorbed |= 1U << function;
    if (callee.is_provisional) {
        site->provisional[site->provisional_count++] = callee;
    }
    return arguments;
}

static bool helpers_are_available(const char *target)
{
    const char *needed[] = {
        target,  PK_INTERNAL("binds_globally"), PK_INTERNAL("is_unhooked"), "defined", "is_int", "is_string",
        "strlen"};
    for (size_t i = 0; i < PK_COUNT_OF(needed); i++) {
        if (!pk_function_is_available(needed[i])) {
            return false;
        }
    }
    return true;
}

/* To be safe, code that is nested too deeply to search is taken to hold one such call. */
static size_t count_frameless_calls(const pk_names *names, zend_ast *ast, int depth)
{
    if (!ast || pk_walk_is_too_deep(depth)) {
        return ast != NULL;
    }
    size_t found = ast->kind == ZEND_AST_CALL && pk_callee_is_frameless(pk_names_resolve(names, ast));
    uint32_t count;
    zend_ast **children = pk_ast_children(ast, &count);
    for (uint32_t i = 0; i < count; i++) {
        found += count_frameless_calls(names, children[i], depth + 1);
    }
    return found;
}

/*
 * A fault in PHP's tracing JIT: in `f(g())`, where g() is frameless and throws, the JIT may not have stored
 * the frame of f() yet, and PHP then frees arguments that were never sent. An ordinary call among the
 * arguments, or looking up f() at run time, makes it store the frame. A rewrite that would remove that
 * protection is not made.
 */
static bool exposes_jit_fault(const pk_site *site)
{
    pk_walk *walk = site->walk;
    if (site->provisional_count != 0 && count_frameless_calls(&walk->names, site->kept_arguments, 0) != 0) {
        return true;
    }
    pk_outer_call *outer = &walk->outer_call;
    if (outer->arguments && !outer->is_counted) {
        outer->frameless_calls = count_frameless_calls(&walk->names, outer->arguments, 0);
        outer->is_counted = true;
    }
    return outer->frameless_calls > count_frameless_calls(&walk->names, *site->slot, 0);
}

bool pk_site_begin(const pk_site *site, const char *target)
{
    uint32_t line = zend_ast_get_lineno(*site->slot);
    const char *obstacle = pk_ast_obstacle(*site->slot, line);
    if (!obstacle) {
        obstacle = pk_hook_obstacle(site->absorbed);
    }
    if (!obstacle && !helpers_are_available(target)) {
        obstacle = "disable_functions removes a function that the rewritten code needs";
    }
    if (!obstacle && PK_HAS_FRAMELESS_CALLS && exposes_jit_fault(site)) {
        obstacle = "PHP's tracing JIT could then mishandle a frameless call beside it";
    }
    site->walk->obstacle = obstacle;

    CG(zend_lineno) = (int)line;
    return obstacle == NULL;
}

static zend_ast *binding_test(const pk_site *site, pk_absorbed_set unhooked)
{
    zend_string *names[PK_SITE_MAX_CALLS];
    for (uint32_t i = 0; i < site->provisional_count; i++) {
        names[i] = pk_names_local_name(&site->walk->names, site->provisional[i]);
    }
    zend_ast *test = pk_ast_binds_globally(names, site->provisional_count, unhooked);
    for (uint32_t i = 0; i < site->provisional_count; i++) {
        zend_string_release(names[i]);
    }
    return test;
}

void pk_site_replace(const pk_site *site, zend_ast *guard, zend_ast *replacement)
{
    zend_ast *original = *site->slot;
    pk_hook_check check = pk_hook_check_needed();
    /* The guard comes first: code that fails midway must not bind the calls that it never reaches. */
    zend_ast *condition = guard;
    if (check == PK_CHECK_EACH_REQUEST || site->provisional_count != 0) {
        condition =
            pk_ast_and(condition, binding_test(site, check == PK_CHECK_EACH_REQUEST ? site->absorbed : 0));
    }
    if (check == PK_CHECK_EACH_CALL) {
        condition = pk_ast_and(condition, pk_ast_is_unhooked(site->absorbed));
    }
    if (condition) {
        /* The original comes first, so that its calls are the next ones after the binding test. */
        *site->slot = pk_ast_conditional(pk_ast_not(condition), original, replacement);
    } else {
        *site->slot = replacement;
        zend_ast_destroy(original);
    }
}
