/* What the encoders of x86-64 and of its vectors share. */
#ifndef PK_CODEGEN_X86_64_H
#define PK_CODEGEN_X86_64_H

#include "codegen/target.h"

extern const pk_vector_unit pk_avx2;

/* The bytes that follow an opcode. Of each register it takes only the low three bits. */
void pk_x86_put_address(pk_machine_code *code, unsigned reg, pk_machine_address address);

#endif
