/* Which variables and temporaries may still be read, at each opcode. */
#ifndef PK_COMPILE_STATE_LIVENESS_H
#define PK_COMPILE_STATE_LIVENESS_H

#include "compile/state/cache.h"

typedef struct pk_liveness {
    uint64_t *sets; /* one for each row, before its opcode runs */
    const pk_op_facts *facts;
    size_t words;
} pk_liveness;

/* The routine keeps it. Its `sets` are NULL if the cache has no room for them. */
pk_liveness pk_liveness_of(pk_routine *routine);

PK_INLINE uint64_t *pk_live_set(const pk_liveness *liveness, uint32_t pc)
{
    return liveness->sets + liveness->facts[pc].row * liveness->words;
}

PK_INLINE bool pk_is_live(const pk_liveness *liveness, uint32_t pc, uint32_t slot)
{
    size_t number = EX_VAR_TO_NUM(slot);
    return pk_live_set(liveness, pc)[number / 64] >> number % 64 & 1;
}

/* Whether code outside the function can read a variable: a stack trace shows the parameters. */
PK_INLINE bool pk_is_exposed(const pk_routine *routine, const zend_op_array *code, uint32_t slot)
{
    return routine->has_dynamic_variables || EX_VAR_TO_NUM(slot) < code->num_args;
}

#endif
