/* Walks a file's syntax tree, and offers the rewriter each expression whose value is simply read. */
#ifndef PK_ACCELERATE_WALK_H
#define PK_ACCELERATE_WALK_H

#include "accelerate/names.h"

typedef struct pk_walk {
    pk_names names;
    bool returns_reference; /* of the enclosing function */
    int depth;
} pk_walk;

void pk_rewrite_file(zend_ast *ast);

/* Goes on into an expression that the rewriter has copied. */
void pk_walk_value(pk_walk *walk, zend_ast **slot);

#endif
