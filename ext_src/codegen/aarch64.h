/* What the encoders of AArch64 and of its vectors share. */
#ifndef PK_CODEGEN_AARCH64_H
#define PK_CODEGEN_AARCH64_H

#include "codegen/target.h"

/* An integer register that is free within one operation. */
#define PK_AARCH64_TEMPORARY 15
/* In the opcode of a load or a store. */
#define PK_AARCH64_WHOLE_VECTOR 0x04800000

extern const pk_vector_unit pk_neon;

/* Nearly every instruction has its result, and then its operands, in these places. */
PK_INLINE void put(pk_machine_code *code, uint32_t opcode, unsigned to, unsigned left, unsigned right)
{
    pk_put_code(code, opcode | (right & 31) << 16 | (left & 31) << 5 | (to & 31), 4);
}

/* `opcode` is that of a load or a store with an unscaled offset. */
void pk_aarch64_access(pk_machine_code *code, uint32_t opcode, pk_register value, pk_machine_address address);

#endif
