/* The least and the greatest value that an integer can have. */
#ifndef PK_IR_INTERVAL_H
#define PK_IR_INTERVAL_H

#include "ir/ir.h"

typedef struct pk_interval {
    int64_t least;
    int64_t most;
} pk_interval;

#define PK_ANY_INTEGER ((pk_interval){INT64_MIN, INT64_MAX})

/* Of a checked operation that has passed. `may_overflow` says whether it can fail. */
pk_interval pk_interval_of_checked(pk_ir_operation operation, pk_interval left, pk_interval right,
                                   bool *may_overflow);

/* Of any instruction but a phi, given those of its first three operands. */
pk_interval pk_interval_of(const pk_instruction *instruction, const pk_interval operands[3]);

/* By what computes a value, as far as `depth` operations back. */
pk_interval pk_interval_by_shape(const pk_ir *ir, pk_ref ref, int depth);

PK_INLINE bool pk_interval_is_32_bits(pk_interval range)
{
    return range.least >= 0 && range.most <= UINT32_MAX;
}

PK_INLINE pk_interval pk_interval_union(pk_interval left, pk_interval right)
{
    return (pk_interval){left.least < right.least ? left.least : right.least,
                         left.most > right.most ? left.most : right.most};
}

#endif
