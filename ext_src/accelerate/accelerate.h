/* The accelerator as a syntax pass. docs/accelerator.md explains how it works. */
#ifndef PK_ACCELERATE_ACCELERATE_H
#define PK_ACCELERATE_ACCELERATE_H

#include "syntax/hook.h"

extern const pk_syntax_pass pk_accelerator_pass;

/* "enabled", or why not. */
const char *pk_accelerator_status(void);

/* Packed\Internal\accelerator_status(), which gives the same to `packed explain`. It is always there. */
extern const zend_function_entry pk_status_functions[];

#endif
