/* Switches the accelerator on and off. docs/accelerator.md explains how it works. */
#ifndef PK_ACCELERATE_ACCELERATE_H
#define PK_ACCELERATE_ACCELERATE_H

/* For MINIT and MSHUTDOWN. With packed.accelerate=0 they install nothing. */
void pk_accelerator_start(int module_type);
void pk_accelerator_stop(void);

/* "enabled", or why not, for phpinfo(). */
const char *pk_accelerator_status(void);

#endif
