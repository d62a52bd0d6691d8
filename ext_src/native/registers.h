/* Where the x86-64 System V convention puts a function's arguments. */
#ifndef PK_NATIVE_REGISTERS_H
#define PK_NATIVE_REGISTERS_H

#include "cdecl/prototype.h"

/*
 * The index of the struct parameter whose first half takes the last integer register and whose second half
 * takes a float register, or the parameter count if none does. Every type must be one that can be passed.
 */
size_t pk_struct_in_last_register(const pk_prototype *prototype);

#endif
