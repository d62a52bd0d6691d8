/* A host that links instances with each other, and lets them go on after a trap. */
#ifndef PK_TESTS_WASM_HOST_H
#define PK_TESTS_WASM_HOST_H

#include "wasm/instance.h"

typedef struct guest guest;

/* Ends the process unless the condition holds. It is for what would make later answers meaningless. */
void require(bool condition, const char *problem);

/* Keeps the module until free_guests(). Returns NULL with `fault` filled if it is refused. */
guest *load_guest(const char *path, pk_wasm_fault *fault);

/* Returns NULL if an import is missing or does not match. The instance has not been started. */
pk_wasm_instance *link_guest(guest *linked);

/* Offers its exports to later guests. */
void register_guest(pk_wasm_instance *instance, pk_wasm_name name);

/* Not sooner, as a table may hold the functions of any instance, even one whose start has trapped. */
void free_guests(void);

#endif
