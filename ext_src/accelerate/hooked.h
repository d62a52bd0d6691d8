/*
 * A call that another extension has hooked must really be made. What is hooked as a file is compiled is not
 * rewritten. Hooks can also come later, so rewritten code asks is_unhooked(), and runs as written if not.
 */
#ifndef PK_ACCELERATE_HOOKED_H
#define PK_ACCELERATE_HOOKED_H

#include "accelerate/absorbed.h"

typedef enum pk_hook_check {
    /* Only PHP's own extensions are loaded. */
    PK_CHECK_NEVER,
    /* Another may replace a handler for some requests, as profilers do. */
    PK_CHECK_EACH_REQUEST,
    /* An observer may add a hook at any time. */
    PK_CHECK_EACH_CALL,
} pk_hook_check;

void pk_hook_check_start(void);
pk_hook_check pk_hook_check_needed(void);

/* Why code that is compiled now must keep its calls of these functions, or NULL. */
const char *pk_hook_obstacle(pk_absorbed_set functions);

zend_ast *pk_ast_is_unhooked(pk_absorbed_set functions);

/* is_unhooked(int $functions): bool */
ZEND_FUNCTION(pk_is_unhooked);
void pk_is_unhooked_frameless(zval *result, zval *functions);

#endif
