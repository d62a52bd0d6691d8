/* Walks a file's syntax tree, and offers the rewriter each expression whose value is simply read. */
#ifndef PK_ACCELERATE_WALK_H
#define PK_ACCELERATE_WALK_H

#include "engine/stack.h"
#include "syntax/names.h"

/* Such code is left as it is. A rewrite copies up to 24 more levels without asking. */
PK_INLINE bool pk_walk_is_too_deep(int depth)
{
    return depth >= 200 || !pk_has_stack((size_t)8 << 10);
}

/* The outermost call of this function whose arguments are being walked. */
typedef struct pk_outer_call {
    zend_ast *arguments; /* NULL if there is none */
    bool is_counted;
    size_t frameless_calls;
} pk_outer_call;

typedef struct pk_walk {
    pk_outer_call outer_call;
    pk_names names;
    bool returns_reference; /* of the enclosing function */
    bool is_verbatim;
    bool is_compiled; /* within a marked function */
    int depth;
    /*
     * For explain.h: the list that it fills, or NULL, and why the last call was left alone.
     */
    HashTable *report;
    const zend_ast *judged_call;
    const char *obstacle;
} pk_walk;

/* `report` may be NULL. */
void pk_rewrite_file(zend_ast *ast, HashTable *report);

/* Rewrites within the arguments of a call of a target. */
void pk_walk_target_arguments(pk_walk *walk, zend_ast *list);

#endif
