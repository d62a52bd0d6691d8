/* The one hook into PHP's compiler. It hands each file's syntax tree to a list of passes, in order. */
#ifndef PK_SYNTAX_HOOK_H
#define PK_SYNTAX_HOOK_H

#include "engine/compat.h"

typedef struct pk_syntax_pass {
    /* For MINIT. `obstacle` says why no pass can run here, or is NULL. Returns whether it is on. */
    bool (*start)(const char *obstacle);
    /* For MSHUTDOWN, if it was on. */
    void (*stop)(void);
    /* A quick look at the text, so that most files need no run. */
    bool (*may_apply)(const uint8_t *source, size_t length);
    void (*run)(zend_ast *file);
} pk_syntax_pass;

#define PK_MAX_SYNTAX_PASSES 4

/* For MINIT and MSHUTDOWN. Unused entries are NULL. If no pass is on, nothing is installed. */
void pk_syntax_start(const pk_syntax_pass *const passes[PK_MAX_SYNTAX_PASSES], int module_type);
void pk_syntax_stop(void);

/* Gives a tree the shape in which a pass would meet it. */
void pk_syntax_run_before(const pk_syntax_pass *pass, zend_ast *file);

#endif
