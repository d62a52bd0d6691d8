/*
 * Reads from a plain variable at a simple offset can be checked beforehand, with no side effect and in
 * instructions that the JIT mostly proves away. If a check fails, the code runs as it was written.
 */
#ifndef PK_ACCELERATE_GUARDS_H
#define PK_ACCELERATE_GUARDS_H

#include "engine/compat.h"

/*
 * `$string` at `$first + $second + constant`, where either variable may be missing. The nodes are borrowed.
 */
typedef struct pk_simple_read {
    zend_ast *string;
    zend_ast *terms[2];
    zend_long constant;
} pk_simple_read;

/* Recognises such a read. A NULL offset is 0. */
bool pk_simple_read_of(zend_ast *string, zend_ast *offset, pk_simple_read *read);

/* Whether two reads differ in their constant at most. */
bool pk_simple_reads_match(const pk_simple_read *left, const pk_simple_read *right);

/* An expression that is true if the variables have the right types and `length` bytes are there. */
zend_ast *pk_ast_read_is_safe(const pk_simple_read *read, size_t length);

zend_ast *pk_ast_read_offset(const pk_simple_read *read);

#endif
