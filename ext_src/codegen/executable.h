/* Pages of machine code. No thread can ever both write and run one. */
#ifndef PK_CODEGEN_EXECUTABLE_H
#define PK_CODEGEN_EXECUTABLE_H

#include <stddef.h>
#include <stdint.h>

/* Returns a copy of the code that can run, or NULL if the system refuses. */
void *pk_executable_new(const uint8_t *code, size_t size);
void pk_executable_free(void *executable, size_t size);

/* The memory that code of this size takes, in whole pages. */
size_t pk_executable_size(size_t size);

#endif
