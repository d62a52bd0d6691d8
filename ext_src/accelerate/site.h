/* An expression that is being replaced, and the conditions under which its replacement may run. */
#ifndef PK_ACCELERATE_SITE_H
#define PK_ACCELERATE_SITE_H

#include "accelerate/absorbed.h"
#include "accelerate/walk.h"

#define PK_SITE_MAX_CALLS 8

typedef struct pk_site {
    pk_walk *walk;
    zend_ast **slot;
    /* The functions of the removed calls. */
    pk_absorbed_set absorbed;
    /*
     * The removed calls that a namespace could still give another meaning (see binding.h), in source order.
     */
    pk_callee provisional[PK_SITE_MAX_CALLS];
    uint32_t provisional_count;
    /* The arguments that the replacement evaluates as they were written, if any. */
    zend_ast *kept_arguments;
} pk_site;

/* If `ast` calls this function of PHP's with `least` to `most` plain arguments, returns them and notes the
 * call. */
const zend_ast_list *pk_site_take_call(pk_site *site, zend_ast *ast, pk_absorbed function, uint32_t least,
                                       uint32_t most);

/* Whether the expression may be replaced by code that calls `target`. If so, new nodes go on its line. */
bool pk_site_begin(const pk_site *site, const char *target);

/* Puts `replacement` in the slot. The original still runs whenever `guard`, which may be NULL, is false. */
void pk_site_replace(const pk_site *site, zend_ast *guard, zend_ast *replacement);

#endif
