/* The hook that sees each function as PHP compiles it, and gives some of them a prologue. */
#ifndef PK_COMPILE_ENTER_SELECTION_H
#define PK_COMPILE_ENTER_SELECTION_H

/* For MINIT and MSHUTDOWN. */
void pk_start_selecting(void);
void pk_stop_selecting(void);

#endif
