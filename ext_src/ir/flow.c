#include "ir/flow.h"

#define UNREACHED UINT32_MAX

static void set_ranks(pk_ir *ir)
{
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        ir->blocks[ir->order[rank]].rank = rank;
    }
}

/* Reverse postorder, in which a branch's first successor comes first. */
static void find_order(pk_ir *ir)
{
    pk_label *stack = pk_ir_allocate(ir, ir->block_count, sizeof(pk_label));
    uint8_t *ways_taken = pk_ir_allocate(ir, ir->block_count, 1);
    pk_label *end = (pk_label *)pk_ir_allocate(ir, ir->block_count, sizeof(pk_label)) + ir->block_count;
    for (pk_label label = 0; label < ir->block_count; label++) {
        pk_ir_block *block = &ir->blocks[label];
        block->rank = UNREACHED;
        block->dominator = block->loop = block->outer_loop = block->preheader = 0;
        block->depth = block->loop_end = block->tree_number = block->tree_end = 0;
    }
    ir->order = end;
    size_t depth = 0;
    stack[depth++] = PK_IR_ENTRY;
    ir->blocks[PK_IR_ENTRY].rank = 0;
    while (depth > 0) {
        pk_label label = stack[depth - 1];
        if (ways_taken[label] == 2) {
            *--ir->order = stack[--depth];
            continue;
        }
        pk_label successor = ir->blocks[label].successors[1 - ways_taken[label]++];
        if (successor != 0 && ir->blocks[successor].rank == UNREACHED) {
            ir->blocks[successor].rank = 0;
            stack[depth++] = successor;
        }
    }
    ir->order_count = (uint32_t)(end - ir->order);
    set_ranks(ir);
}

static pk_label common_dominator(const pk_ir *ir, pk_label left, pk_label right)
{
    while (left != right) {
        if (ir->blocks[left].rank > ir->blocks[right].rank) {
            left = ir->blocks[left].dominator;
        } else {
            right = ir->blocks[right].dominator;
        }
    }
    return left;
}

/* One pass is enough if every loop has one head, which find_loop() checks. */
static void find_dominators(pk_ir *ir)
{
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        pk_ir_block *block = &ir->blocks[ir->order[rank]];
        for (uint32_t i = block->predecessor_count; i-- > 0;) {
            pk_label predecessor = block->predecessors[i];
            if (ir->blocks[predecessor].rank == UNREACHED) {
                pk_ir_remove_predecessor(ir, ir->order[rank], i);
            } else if (ir->blocks[predecessor].rank < rank) {
                block->dominator =
                    block->dominator == 0 ? predecessor : common_dominator(ir, block->dominator, predecessor);
            }
        }
    }
    uint32_t *sizes = pk_ir_allocate(ir, ir->block_count, sizeof(uint32_t));
    for (uint32_t rank = ir->order_count; rank-- > 0;) {
        sizes[ir->blocks[ir->order[rank]].dominator] += ++sizes[ir->order[rank]];
    }
    /* Until a block's children are all numbered, its `tree_end` is the next free number. */
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        pk_ir_block *block = &ir->blocks[ir->order[rank]];
        block->tree_number = ir->blocks[block->dominator].tree_end;
        block->tree_end = block->tree_number + 1;
        ir->blocks[block->dominator].tree_end += sizes[ir->order[rank]];
    }
}

/* Inner loops have been found already. Walks back from the jumps to the head. */
static void find_loop(pk_ir *ir, pk_label head, pk_label *stack)
{
    pk_ir_block *header = &ir->blocks[head];
    size_t depth = 0;
    size_t entries = 0;
    for (uint32_t i = 0; i < header->predecessor_count; i++) {
        pk_label predecessor = header->predecessors[i];
        if (ir->blocks[predecessor].rank < header->rank) {
            header->preheader = entries++ == 0 ? predecessor : 0;
        } else if (pk_ir_dominates(ir, head, predecessor)) {
            header->loop = head;
            stack[depth++] = predecessor;
        } else {
            pk_ir_fail(ir, "a jump leads into the middle of a loop");
        }
    }
    while (depth > 0) {
        pk_label label = stack[--depth];
        pk_label outermost = ir->blocks[label].loop;
        while (outermost != 0 && ir->blocks[outermost].outer_loop != 0) {
            outermost = ir->blocks[outermost].outer_loop;
        }
        if (outermost == head) {
            continue;
        }
        pk_ir_block *block = &ir->blocks[outermost != 0 ? outermost : label];
        *(outermost != 0 ? &block->outer_loop : &block->loop) = head;
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            stack[depth++] = block->predecessors[i];
        }
    }
}

/* Gives each loop a stretch of the order, and deals its blocks into that. */
static void gather_loops(pk_ir *ir)
{
    uint32_t *sizes = pk_ir_allocate(ir, ir->block_count, sizeof(uint32_t));
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        pk_ir_block *block = &ir->blocks[ir->order[rank]];
        for (pk_label head = block->loop; head != 0; head = ir->blocks[head].outer_loop) {
            sizes[head]++;
            block->depth++;
        }
    }
    pk_label *order = pk_ir_allocate(ir, ir->order_count, sizeof(pk_label));
    /*
     * Until a loop is complete, its `loop_end` is its next free rank. Label 0 stands for the
     * whole function.
     */
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        pk_label label = ir->order[rank];
        pk_ir_block *block = &ir->blocks[label];
        if (block->loop == label) {
            block->loop_end = ir->blocks[block->outer_loop].loop_end;
            ir->blocks[block->outer_loop].loop_end += sizes[label];
        }
        order[ir->blocks[block->loop].loop_end++] = label;
    }
    ir->order = order;
    set_ranks(ir);
}

void pk_ir_analyse(pk_ir *ir)
{
    find_order(ir);
    find_dominators(ir);
    pk_label *stack = pk_ir_allocate(ir, ir->block_count, 2 * sizeof(pk_label));
    for (uint32_t rank = ir->order_count; rank-- > 0;) {
        find_loop(ir, ir->order[rank], stack);
    }
    gather_loops(ir);
}

bool pk_ir_runs_every_round(const pk_ir *ir, pk_label block, pk_label head)
{
    const pk_ir_block *header = &ir->blocks[head];
    for (uint32_t i = 0; i < header->predecessor_count; i++) {
        if (pk_ir_is_in_loop(ir, header->predecessors[i], head) &&
            !pk_ir_dominates(ir, block, header->predecessors[i])) {
            return false;
        }
    }
    return true;
}

pk_ref pk_ir_checkpoint_of(const pk_ir *ir, pk_label head)
{
    /* Only what was moved out of the loop can follow it, and none of that has an effect. */
    pk_ref ref = ir->blocks[ir->blocks[head].preheader].last;
    while (ref != 0 && !pk_ir_is(ir, ref, PK_IR_CHECKPOINT)) {
        ref = pk_ir_is_impure_call(ir, ref) || pk_ir_has(ir, ref, PK_IR_STORES) ? 0
                                                                                : pk_ir_at(ir, ref)->previous;
    }
    return ref;
}

void pk_ir_emit_before_loop(pk_ir *ir, pk_label head)
{
    ir->current = ir->blocks[head].preheader;
    ir->before = ir->blocks[ir->current].last;
}

uint64_t pk_ir_written_by(const pk_ir *ir, pk_ref ref)
{
    if (pk_ir_is_impure_call(ir, ref)) {
        return (uint64_t)pk_ir_at(ir, ref)->immediate;
    }
    if (pk_ir_is(ir, ref, PK_IR_VECTOR_END)) {
        return (uint64_t)1 << PK_IR_VOLATILE;
    }
    return pk_ir_has(ir, ref, PK_IR_STORES) ? (uint64_t)1 << pk_ir_at(ir, ref)->region : 0;
}

uint64_t *pk_ir_written_in_loops(pk_ir *ir)
{
    uint64_t *written = pk_ir_allocate(ir, ir->block_count, sizeof(uint64_t));
    for (uint32_t rank = ir->order_count; rank-- > 0;) {
        pk_label label = ir->order[rank];
        const pk_ir_block *block = &ir->blocks[label];
        PK_IR_EACH (ir, label, ref) {
            written[block->loop] |= pk_ir_written_by(ir, ref);
        }
        if (block->loop == label) {
            written[block->outer_loop] |= written[label];
        }
    }
    return written;
}
