/* Where in the order of instructions each value is needed. */
#ifndef PK_CODEGEN_LIFETIMES_H
#define PK_CODEGEN_LIFETIMES_H

#include "ir/ir.h"

/* An instruction reads its operands at an even position, and writes its result at the next. */
typedef struct pk_live_range {
    uint32_t from;
    uint32_t to; /* the first position after it */
    struct pk_live_range *next;
} pk_live_range;

typedef struct pk_lifetime {
    pk_live_range *ranges; /* in order; NULL if the value needs no place */
    /* What its uses would cost in memory, and the depth of the deepest loop among them. */
    float weight;
    uint32_t depth;
    bool is_used;
} pk_lifetime;

typedef struct pk_lifetimes {
    pk_lifetime *of;     /* by value */
    uint32_t *positions; /* by instruction */
    uint32_t end;
} pk_lifetimes;

/* The function must be swept. */
pk_lifetimes pk_find_lifetimes(pk_ir *ir);

/* How often a block runs, as a guess. */
float pk_block_weight(const pk_ir_block *block);

/* Whether an operand is a comparison that its user repeats, to branch on the flags. */
PK_INLINE bool pk_is_fused(const pk_ir *ir, pk_ref user, uint32_t index)
{
    return index == 0 &&
           (pk_ir_is(ir, user, PK_IR_GUARD) || pk_ir_is(ir, user, PK_IR_BRANCH) ||
            pk_ir_is(ir, user, PK_IR_SELECT)) &&
           pk_ir_has(ir, pk_ir_at(ir, user)->operands[0], PK_IR_COMPARES);
}

/* Whether only a rare path out of an instruction reads this operand. */
PK_INLINE bool pk_is_seldom_read(const pk_ir *ir, pk_ref user, uint32_t index)
{
    return index < 2 && pk_ir_is(ir, user, PK_IR_COUNT_DOWN);
}

/* Which of its successor's predecessors a block that ends in a jump is. */
uint32_t pk_source_index(const pk_ir *ir, pk_label label);

#endif
