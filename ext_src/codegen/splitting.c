#include "codegen/splitting.h"

#include "ir/flow.h"

typedef struct splitter {
    pk_ir *ir;
    /* By the label of a head: it has no inner loop, and calls only on cold paths. */
    bool *is_tight;
    /* By value: its copy for the loop at hand, if that stands in the loop's preheader. */
    pk_ref *copies;
    uint32_t value_count;
} splitter;

static void find_tight_loops(const splitter *work)
{
    const pk_ir *ir = work->ir;
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        pk_label label = ir->order[rank];
        const pk_ir_block *block = pk_ir_block_at(ir, label);
        if (block->loop == label) {
            work->is_tight[label] = block->preheader != 0;
            work->is_tight[block->outer_loop] = false;
        }
        PK_IR_EACH (ir, label, ref) {
            work->is_tight[block->loop] &= block->is_cold || !pk_ir_has(ir, ref, PK_IR_CALLS);
        }
    }
}

static bool spills_in_tight_loop(const splitter *work, const pk_allocation *allocation)
{
    const pk_ir *ir = work->ir;
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        const pk_ir_block *block = pk_ir_block_at(ir, ir->order[rank]);
        for (pk_ref ref = block->first; ref != 0 && work->is_tight[block->loop] && !block->is_cold;
             ref = pk_ir_at(ir, ref)->next) {
            for (uint32_t i = 0; i < pk_ir_at(ir, ref)->count; i++) {
                pk_value_location location = allocation->locations[pk_ir_at(ir, ref)->operands[i]];
                if (location >= PK_FIRST_WORD_SLOT && location != PK_NO_LOCATION &&
                    !pk_is_seldom_read(ir, ref, i)) {
                    return true;
                }
            }
        }
    }
    return false;
}

static bool can_copy(const pk_ir *ir, pk_ref value)
{
    return (pk_ir_type(ir, value) == 'i' || pk_ir_type(ir, value) == 'f') &&
           !pk_ir_is(ir, value, PK_IR_CONSTANT);
}

static pk_ref copy_at_end(pk_ir *ir, pk_label label, pk_ref value)
{
    ir->current = label;
    ir->before = pk_ir_block_at(ir, label)->last;
    return pk_ir_insert(
        ir, pk_ir_new(ir, pk_ir_type(ir, value) == 'f' ? PK_IR_FLOAT_COPY : PK_IR_COPY, 1, &value));
}

static pk_label tight_loop_of(const splitter *work, pk_label label)
{
    pk_label head = label != 0 ? pk_ir_block_at(work->ir, label)->loop : 0;
    return work->is_tight[head] ? head : 0;
}

/* What an instruction takes in place of one of its operands. */
static pk_ref split_operand(const splitter *work, pk_ref user, uint32_t index)
{
    pk_ir *ir = work->ir;
    pk_ref value = pk_ir_at(ir, user)->operands[index];
    const pk_ir_block *block = pk_ir_block_at(ir, pk_ir_at(ir, user)->block);
    pk_label head = tight_loop_of(work, pk_ir_at(ir, user)->block);
    if (!can_copy(ir, value) || value >= work->value_count ||
        head == tight_loop_of(work, pk_ir_at(ir, value)->block)) {
        return value;
    }
    /* A phi would otherwise share its location with a value on the other side of the loop's edge. */
    if (pk_ir_is_phi(ir, user) && (head == 0 || block->predecessors[index] == block->preheader)) {
        return copy_at_end(ir, block->predecessors[index], value);
    }
    if (head == 0 || block->is_cold || pk_is_seldom_read(ir, user, index)) {
        return value;
    }
    pk_label preheader = pk_ir_block_at(ir, head)->preheader;
    if (pk_ir_at(ir, work->copies[value])->block != preheader) {
        work->copies[value] = copy_at_end(ir, preheader, value);
    }
    return work->copies[value];
}

bool pk_split_around_loops(pk_ir *ir, const pk_allocation *allocation)
{
    splitter work = {ir, pk_ir_allocate(ir, ir->block_count, sizeof(bool)), NULL, ir->instruction_count};
    find_tight_loops(&work);
    if (!spills_in_tight_loop(&work, allocation)) {
        return false;
    }
    work.copies = pk_ir_allocate(ir, work.value_count, sizeof(pk_ref));
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            for (uint32_t i = 0; ref < work.value_count && i < pk_ir_at(ir, ref)->count; i++) {
                pk_ref operand = split_operand(&work, ref, i);
                pk_ir_at(ir, ref)->operands[i] = operand;
            }
        }
    }
    return true;
}
