/* Marked functions with no prologue never reach the compiler, so the report has to look for them. */
#ifndef PK_COMPILE_LEFTOVERS_H
#define PK_COMPILE_LEFTOVERS_H

/* Binds those that this request has used, each with the reason why it runs as PHP. */
void pk_bind_leftovers(void);

#endif
