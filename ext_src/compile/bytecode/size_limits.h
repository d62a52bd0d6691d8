/* Functions that are refused at sight, because compiling them would cost more than it could gain. */
#ifndef PK_COMPILE_BYTECODE_SIZE_LIMITS_H
#define PK_COMPILE_BYTECODE_SIZE_LIMITS_H

#include "compile/bytecode/bytecode.h"

/* The limit that the function is past, or NULL. */
const char *pk_exceeded_limit(const zend_op_array *code);

/* Whether it is too large to be compiled as a whole. Its loops still may be, as far as they fit together. */
bool pk_is_oversized(const zend_op_array *code);

/* Sets `is_skipped` and `row` for each opcode, and returns the number of rows. */
uint32_t pk_choose_opcodes(const zend_op_array *code, pk_op_facts *facts);

#endif
