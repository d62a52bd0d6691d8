/*
 * Each function gets a random number when PHP compiles it, which opcache keeps with it. Two functions with
 * the same number have the same opcodes, so a later request finds its routine without building an image.
 */
#ifndef PK_COMPILE_BYTECODE_SERIAL_H
#define PK_COMPILE_BYTECODE_SERIAL_H

#include "engine/compat.h"

/* Which of a function's `reserved` words has it. */
extern int pk_serial_slot;

/* For MINIT. Returns false if other extensions have taken every such word. */
bool pk_reserve_serial_slot(void);

void pk_give_serial(zend_op_array *code, bool is_wanted_generator);

/* 0 if it has none. */
PK_INLINE uintptr_t pk_serial_of(const zend_op_array *code)
{
    return (uintptr_t)code->reserved[pk_serial_slot];
}

/* The lowest bit of the number marks a generator that would get a prologue if it were another function. */
PK_INLINE bool pk_is_wanted_generator(const zend_op_array *code)
{
    return pk_serial_of(code) % 2 != 0;
}

#endif
