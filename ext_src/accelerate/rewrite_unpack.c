#include "accelerate/rewrite.h"

#include "accelerate/explain.h"
#include "accelerate/guards.h"
#include "accelerate/site.h"
#include "accelerate/targets.h"
#include "accelerate/template.h"
#include "syntax/ast.h"

/* A call of unpack() with a literal format that we know. */
typedef struct unpack_call {
    const zend_ast_list *arguments;
    /* In `unpack(F, substr(...))`, the arguments of substr(), if the rewrite reads the string directly. */
    const zend_ast_list *slice;
    /* Set if guards can prove beforehand that the call succeeds. */
    bool is_simple;
    pk_simple_read read;
    pk_unpack_plan plan;
} unpack_call;

static bool slice_is_simple(const zend_ast_list *slice, unpack_call *call)
{
    const zval *length = slice->children == 3 ? pk_ast_literal(slice->child[2], IS_LONG) : NULL;
    bool is_long_enough = slice->children == 2 || (length && Z_LVAL_P(length) >= (zend_long)call->plan.size);
    return !call->plan.takes_rest && is_long_enough &&
           pk_simple_read_of(slice->child[0], slice->child[1], &call->read);
}

static bool take_unpack(pk_site *site, zend_ast *ast, unpack_call *call)
{
    const zend_ast_list *arguments = pk_site_take_call(site, ast, PK_ABSORBED_UNPACK, 2, 3);
    const zval *format = arguments ? pk_ast_literal(arguments->child[0], IS_STRING) : NULL;
    if (!format || !pk_unpack_plan_parse(Z_STRVAL_P(format), Z_STRLEN_P(format), &call->plan)) {
        return false;
    }
    call->arguments = arguments;
    /* With an offset substr() must stay: its warnings come before the offset is evaluated. */
    zend_ast *offset = arguments->children == 3 ? arguments->child[2] : NULL;
#if PK_HAS_FRAMELESS_CALLS
    pk_site without_slice = *site;
#endif
    call->slice = offset ? NULL : pk_site_take_call(site, arguments->child[1], PK_ABSORBED_SUBSTR, 2, 3);
    call->is_simple =
        call->slice ? slice_is_simple(call->slice, call)
                    : !call->plan.takes_rest && pk_simple_read_of(arguments->child[1], offset, &call->read);
#if PK_HAS_FRAMELESS_CALLS
    /* A frameless substr() reports bad arguments differently, so it goes only if guards prove them good. */
    if (call->slice && !call->is_simple) {
        call->slice = NULL;
        *site = without_slice;
    }
#endif
    site->kept_arguments = call->is_simple ? NULL : ast->child[1];
    return true;
}

static bool has_one_number(const unpack_call *call)
{
    const pk_unpack_plan *plan = &call->plan;
    return plan->item_count == 1 && plan->items[0].code.kind == PK_PACK_NUMBER && plan->items[0].count == 1;
}

/* Whether a literal names the value of a format that has one number. */
static bool is_only_key(const unpack_call *call, const zval *key)
{
    zval blank;
    pk_unpack_blank(&call->plan, &blank);
    bool found = Z_TYPE_P(key) == IS_LONG
                     ? zend_hash_index_exists(Z_ARR(blank), Z_LVAL_P(key))
                     : Z_TYPE_P(key) == IS_STRING && zend_symtable_exists(Z_ARR(blank), Z_STR_P(key));
    zval_ptr_dtor_nogc(&blank);
    return found;
}

static bool has_distinct_keys(const pk_unpack_plan *plan)
{
    if (plan->item_count == 1 || !pk_plan_suits_template(plan)) {
        return plan->item_count == 1;
    }
    zval blank;
    bool distinct = pk_unpack_blank(plan, &blank);
    zval_ptr_dtor_nogc(&blank);
    return distinct;
}

static zend_ast *add_walked_copies(pk_walk *walk, zend_ast *list, const zend_ast_list *originals,
                                   uint32_t first)
{
    for (uint32_t i = first; i < originals->children; i++) {
        list = zend_ast_list_add(list, pk_ast_copy(originals->child[i]));
    }
    pk_walk_target_arguments(walk, list);
    return list;
}

/* A call of a target that takes the arguments of input.h. Sets `guard` if it needs one. */
static zend_ast *call_target(const pk_site *site, const unpack_call *call, const char *target,
                             zend_ast **guard)
{
    zend_ast *format = pk_ast_copy(call->arguments->child[0]);
    if (PK_HAS_FRAMELESS_CALLS && call->slice) {
        *guard = pk_ast_read_is_safe(&call->read, call->plan.size);
        return pk_ast_call(target, pk_ast_arguments(format, pk_ast_copy(call->read.string),
                                                    pk_ast_read_offset(&call->read)));
    }
    zend_ast *arguments = add_walked_copies(site->walk, pk_ast_arguments(format, NULL, NULL),
                                            call->slice ? call->slice : call->arguments, call->slice ? 0 : 1);
    if (call->slice && call->slice->children == 2) {
        zval null;
        ZVAL_NULL(&null);
        while (zend_ast_get_list(arguments)->children < PK_OPEN_SLICE_ARITY) {
            arguments = zend_ast_list_add(arguments, zend_ast_create_zval(&null));
        }
    }
    return pk_ast_call(target, arguments);
}

static void explain(const pk_site *site, const unpack_call *call, const char *plain, const char *sliced)
{
    pk_explain_rewritten(site->walk, call->arguments->lineno, "unpack", call->slice ? sliced : plain);
}

static void explain_number(const pk_site *site, const unpack_call *call)
{
    explain(site, call, "no array", "no array and no substring");
}

/* Loads the one number behind guards, and stores it in `variable` if that is given. */
static bool replace_by_load(const pk_site *site, const unpack_call *call, zend_ast *variable)
{
    const char *target = pk_load_target(call->plan.items[0].code.scalar);
    if (!pk_site_begin(site, target)) {
        return false;
    }
    explain_number(site, call);
    zend_ast *load = pk_ast_call(
        target, pk_ast_arguments(pk_ast_copy(call->read.string), pk_ast_read_offset(&call->read), NULL));
    pk_site_replace(site, pk_ast_read_is_safe(&call->read, call->plan.size),
                    variable ? zend_ast_create(ZEND_AST_ASSIGN, pk_ast_copy(variable), load) : load);
    return true;
}

static bool replace_by_number(const pk_site *site, const unpack_call *call, const char *target)
{
    if (PK_HAS_FRAMELESS_CALLS && call->is_simple) {
        return replace_by_load(site, call, NULL);
    }
    if (!pk_site_begin(site, target)) {
        return false;
    }
    explain_number(site, call);
    zend_ast *guard = NULL;
    zend_ast *replacement = call_target(site, call, target, &guard);
    pk_site_replace(site, guard, replacement);
    return true;
}

/* Takes the element `key` of the array, if that is given. */
static bool replace_by_array(const pk_site *site, const unpack_call *call, const char *target, zend_ast *key)
{
    if (!pk_site_begin(site, target)) {
        return false;
    }
    explain(site, call, "a quicker array", "a quicker array and no substring");
    zend_ast *guard = NULL;
    zend_ast *array = call_target(site, call, target, &guard);
    pk_site_replace(site, guard, key ? zend_ast_create(ZEND_AST_DIM, array, pk_ast_copy(key)) : array);
    return true;
}

/* An unchanged call of unpack() already reaches our fast handler, so only avoiding a substr() is a gain. */
static bool array_target_pays(const unpack_call *call)
{
    return call->slice != NULL;
}

bool pk_rewrite_element(pk_walk *walk, zend_ast **slot)
{
    pk_site site = {.walk = walk, .slot = slot};
    unpack_call call;
    zend_ast *key = (*slot)->child[1];
    if ((*slot)->attr != 0 || !key || key->kind != ZEND_AST_ZVAL ||
        !take_unpack(&site, (*slot)->child[0], &call)) {
        return false;
    }
    if (has_one_number(&call) && is_only_key(&call, zend_ast_get_zval(key))) {
        return replace_by_number(&site, &call, pk_value_target(call.plan.items[0].code.scalar));
    }
    return array_target_pays(&call) && replace_by_array(&site, &call, PK_INTERNAL("unpack"), key);
}

bool pk_rewrite_call(pk_walk *walk, zend_ast **slot)
{
    pk_site site = {.walk = walk, .slot = slot};
    unpack_call call;
    const zend_ast_list *wrapped = pk_site_take_call(&site, *slot, PK_ABSORBED_CURRENT, 1, 1);
    if (wrapped) {
        return take_unpack(&site, wrapped->child[0], &call) && has_one_number(&call) &&
               replace_by_number(&site, &call, PK_INTERNAL("current"));
    }
    wrapped = pk_site_take_call(&site, *slot, PK_ABSORBED_ARRAY_VALUES, 1, 1);
    if (wrapped) {
        return take_unpack(&site, wrapped->child[0], &call) && has_distinct_keys(&call.plan) &&
               replace_by_array(&site, &call, PK_INTERNAL("array_values"), NULL);
    }
    return take_unpack(&site, *slot, &call) && array_target_pays(&call) &&
           replace_by_array(&site, &call, PK_INTERNAL("unpack"), NULL);
}

/* The variable of a list that takes just one value into a plain variable, and that value's key. */
static zend_ast *only_variable(zend_ast *pattern, zval *key)
{
    const zend_ast_list *list = zend_ast_get_list(pattern);
    zend_ast *variable = NULL;
    for (uint32_t i = 0; i < list->children; i++) {
        zend_ast *element = list->child[i];
        if (!element) {
            continue;
        }
        if (variable || element->kind != ZEND_AST_ARRAY_ELEM || element->attr ||
            (element->child[1] && element->child[1]->kind != ZEND_AST_ZVAL)) {
            return NULL;
        }
        variable = element->child[0];
        if (element->child[1]) {
            ZVAL_COPY_VALUE(key, zend_ast_get_zval(element->child[1]));
        } else {
            ZVAL_LONG(key, i);
        }
    }
    return pk_ast_variable_name(variable) ? variable : NULL;
}

bool pk_rewrite_destructuring(pk_walk *walk, zend_ast **slot)
{
    pk_site site = {.walk = walk, .slot = slot};
    unpack_call call;
    zval key;
    zend_ast *variable =
        (*slot)->child[0]->kind == ZEND_AST_ARRAY ? only_variable((*slot)->child[0], &key) : NULL;
    return variable && take_unpack(&site, (*slot)->child[1], &call) && call.is_simple &&
           has_one_number(&call) && is_only_key(&call, &key) && replace_by_load(&site, &call, variable);
}
