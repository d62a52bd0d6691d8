/* Walks a file's syntax tree, and offers the rewriter each expression whose value is simply read. */
#ifndef PK_ACCELERATE_WALK_H
#define PK_ACCELERATE_WALK_H

#include "accelerate/names.h"

typedef struct pk_walk {
    pk_names names;
    bool returns_reference; /* of the enclosing function */
    bool is_verbatim;
    int depth;
    /* For explain.h: the list that it fills, or NULL, and why the last call was left alone.
     */
    HashTable *report;
    const zend_ast *judged_call;
    const char *obstacle;
} pk_walk;

/* `report` may be NULL. */
void pk_rewrite_file(zend_ast *ast, HashTable *report);

/* Goes on into an expression that the rewriter has copied. */
void pk_walk_value(pk_walk *walk, zend_ast **slot);

#endif
