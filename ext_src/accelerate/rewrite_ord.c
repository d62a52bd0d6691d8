#include "accelerate/rewrite.h"

#include "accelerate/explain.h"
#include "accelerate/guards.h"
#include "accelerate/hooked.h"
#include "accelerate/site.h"
#include "accelerate/targets.h"
#include "syntax/ast.h"

typedef struct chain {
    pk_site site;
    size_t width;
    /* The byte that is shifted left by 8 times its index; `string` is NULL until it is seen. */
    pk_simple_read bytes[PK_MAX_WIDTH];
} chain;

/* How many bytes `term` shifts its operand, which it then gives. PK_MAX_WIDTH if that is no whole number. */
static size_t take_shift(zend_ast **term)
{
    zend_ast *ast = *term;
    const zval *amount = ast->kind == ZEND_AST_BINARY_OP ? pk_ast_literal(ast->child[1], IS_LONG) : NULL;
    if (!amount) {
        return 0;
    }
    *term = ast->child[0];
    for (size_t bytes = 0; bytes < PK_MAX_WIDTH; bytes++) {
        /* A product for the top byte could overflow into a float. */
        bool multiplies = ast->attr == ZEND_MUL && bytes < PK_MAX_WIDTH - 1 &&
                          Z_LVAL_P(amount) == (zend_long)1 << 8 * bytes;
        if (multiplies || (ast->attr == ZEND_SL && Z_LVAL_P(amount) == (zend_long)(8 * bytes))) {
            return bytes;
        }
    }
    return PK_MAX_WIDTH;
}

/* The terms have no bit in common, so `+` and `|` are the same. */
static bool joins_terms(const zend_ast *ast)
{
    return ast->kind == ZEND_AST_BINARY_OP && (ast->attr == ZEND_BW_OR || ast->attr == ZEND_ADD);
}

static bool take_terms(chain *found, zend_ast *ast, size_t depth)
{
    if (joins_terms(ast)) {
        return depth < PK_MAX_WIDTH && take_terms(found, ast->child[0], depth + 1) &&
               take_terms(found, ast->child[1], depth + 1);
    }
    size_t index = take_shift(&ast);
    if (index == PK_MAX_WIDTH || found->bytes[index].string) {
        return false;
    }
    const zend_ast_list *arguments = pk_site_take_call(&found->site, ast, PK_ABSORBED_ORD, 1, 1);
    const zend_ast *character = arguments ? arguments->child[0] : NULL;
    found->width++;
    return character && character->kind == ZEND_AST_DIM && character->attr == 0 && character->child[1] &&
           pk_simple_read_of(character->child[0], character->child[1], &found->bytes[index]);
}

static bool bytes_are_adjacent(const chain *found, zend_long step)
{
    const pk_simple_read *lowest = &found->bytes[0];
    for (size_t i = 0; i < found->width; i++) {
        const pk_simple_read *byte = &found->bytes[i];
        if (!byte->string || !pk_simple_reads_match(byte, lowest) ||
            byte->constant != lowest->constant + step * (zend_long)i) {
            return false;
        }
    }
    return true;
}

size_t pk_shortest_ord_chain(void)
{
    /* The check for hooks and the load are then two full calls. */
    return !PK_HAS_FRAMELESS_CALLS && pk_hook_check_needed() == PK_CHECK_EACH_CALL ? 3 : 2;
}

bool pk_rewrite_ord_chain(pk_walk *walk, zend_ast **slot)
{
    if (!joins_terms(*slot)) {
        return false;
    }
    chain found = {.site = {.walk = walk, .slot = slot}};
    if (!take_terms(&found, *slot, 0) || found.width < pk_shortest_ord_chain()) {
        return false;
    }
    pk_endian endian = bytes_are_adjacent(&found, 1) ? PK_LITTLE : PK_BIG;
    const char *target = pk_unsigned_load_target(found.width, endian);
    if ((endian == PK_BIG && !bytes_are_adjacent(&found, -1)) || !pk_site_begin(&found.site, target)) {
        return false;
    }
    pk_explain_rewritten(walk, (*slot)->lineno, "ord", "one load for the whole chain");
    const pk_simple_read *first = &found.bytes[endian == PK_LITTLE ? 0 : found.width - 1];
    zend_ast *arguments = pk_ast_arguments(pk_ast_copy(first->string), pk_ast_read_offset(first), NULL);
    pk_site_replace(&found.site, pk_ast_read_is_safe(first, found.width), pk_ast_call(target, arguments));
    return true;
}
