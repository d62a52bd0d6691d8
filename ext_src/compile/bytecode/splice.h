/* Adding to a function that PHP is compiling, before pass_two() turns its numbers into addresses. */
#ifndef PK_COMPILE_BYTECODE_SPLICE_H
#define PK_COMPILE_BYTECODE_SPLICE_H

#include "engine/compat.h"

/* Puts NOPs before the opcode at `pc`, on its line, and returns the first. Jumps to that opcode skip them. */
zend_op *pk_insert_opcodes(zend_op_array *code, uint32_t pc, uint32_t count);

/* Takes over the value, and returns its number. */
uint32_t pk_add_literal(zend_op_array *code, const zval *value);

#endif
