/* The order of blocks, their dominators and their loops. */
#ifndef PK_IR_FLOW_H
#define PK_IR_FLOW_H

#include "ir/ir.h"

/*
 * Fills in `order` and the facts about each block, and cuts off unreachable ones. Fails for
 * a loop with two heads.
 */
void pk_ir_analyse(pk_ir *ir);

/* Gives each loop one head, in a function on scalars that need not be analysed. */
void pk_ir_make_reducible(pk_ir *ir);

/* Whether every path to `block` passes `dominator`. Label 0, where constants stand, dominates all. */
PK_INLINE bool pk_ir_dominates(const pk_ir *ir, pk_label dominator, pk_label block)
{
    const pk_ir_block *above = pk_ir_block_at(ir, dominator);
    uint32_t number = pk_ir_block_at(ir, block)->tree_number;
    return dominator == 0 || (above->tree_number <= number && number < above->tree_end);
}

PK_INLINE bool pk_ir_is_in_loop(const pk_ir *ir, pk_label block, pk_label head)
{
    uint32_t rank = pk_ir_block_at(ir, block)->rank;
    return block != 0 && pk_ir_block_at(ir, head)->rank <= rank && rank < pk_ir_block_at(ir, head)->loop_end;
}

PK_INLINE bool pk_ir_varies_in(const pk_ir *ir, pk_ref value, pk_label head)
{
    return pk_ir_is_in_loop(ir, pk_ir_at(ir, value)->block, head);
}

/* Whether each complete round of the loop passes the block. */
bool pk_ir_runs_every_round(const pk_ir *ir, pk_label block, pk_label head);

/* The checkpoint before a loop, or 0. */
pk_ref pk_ir_checkpoint_of(const pk_ir *ir, pk_label head);

/* Makes new instructions go to the end of the block that enters a loop. */
void pk_ir_emit_before_loop(pk_ir *ir, pk_label head);

/* The regions that an instruction writes. */
uint64_t pk_ir_written_by(const pk_ir *ir, pk_ref ref);

/* For each loop's head, the regions that the loop writes. */
uint64_t *pk_ir_written_in_loops(pk_ir *ir);

#endif
