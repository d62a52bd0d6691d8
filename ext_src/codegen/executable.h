/* Pages of machine code. None is ever writable and executable at once. */
#ifndef PK_CODEGEN_EXECUTABLE_H
#define PK_CODEGEN_EXECUTABLE_H

#include <stddef.h>
#include <stdint.h>

/* Returns a copy of the code that can run, or NULL if the system refuses. */
void *pk_executable_new(const uint8_t *code, size_t size);
void pk_executable_free(void *executable, size_t size);

#endif
