/* The compiler as a part of the extension: its setting, its syntax pass and the class Compile. */
#ifndef PK_COMPILE_COMPILE_H
#define PK_COMPILE_COMPILE_H

#include "syntax/hook.h"

extern const pk_syntax_pass pk_compiler_pass;

void pk_register_compile(void);

/* Whether the setting forbids machine code. */
bool pk_compile_is_turned_off(void);

/* "enabled", or "disabled" and the reason. */
const char *pk_compiler_status(void);

#endif
