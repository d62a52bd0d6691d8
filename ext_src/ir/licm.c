/* Taking work out of loops. */
#include "ir/passes.h"

#include "ir/flow.h"

static bool can_leave(const pk_ir *ir, pk_ref ref, pk_label head, const uint64_t *written_in_loops)
{
    const pk_instruction *instruction = pk_ir_at(ir, ref);
    bool exits = pk_ir_has(ir, ref, PK_IR_EXITS);
    if (pk_ir_block_at(ir, head)->preheader == 0) {
        return false;
    }
    for (uint32_t i = 0; i + exits < instruction->count; i++) {
        if (pk_ir_varies_in(ir, pk_ir_operand(ir, ref, i), head)) {
            return false;
        }
    }
    if (pk_ir_has(ir, ref, PK_IR_LOADS)) {
        return instruction->can_move && instruction->region != PK_IR_VOLATILE &&
               !(written_in_loops[head] >> instruction->region & 1);
    }
    if (!exits) {
        return true;
    }
    /* Such a check would fail on every entry, and not only where it stands. */
    int64_t value;
    if (pk_ir_is(ir, ref, PK_IR_GUARD) && pk_ir_is_constant(ir, pk_ir_operand(ir, ref, 0), &value)) {
        return false;
    }
    pk_ref checkpoint = pk_ir_checkpoint_of(ir, head);
    return checkpoint != 0 &&
           (pk_ir_at(ir, checkpoint)->immediate == 1 || pk_ir_runs_every_round(ir, instruction->block, head));
}

static void hoist_from_block(pk_ir *ir, pk_label label, const uint64_t *written_in_loops)
{
    PK_IR_EACH (ir, label, ref) {
        bool is_check = pk_ir_has(ir, ref, PK_IR_EXITS) && pk_ir_type(ir, ref) != '-';
        if ((!is_check && !pk_ir_has(ir, ref, PK_IR_PURE | PK_IR_LOADS)) ||
            pk_ir_works_on_vectors(pk_ir_at(ir, ref)->operation)) {
            continue;
        }
        for (pk_label head = pk_ir_block_at(ir, label)->loop;
             head != 0 && can_leave(ir, ref, head, written_in_loops);
             head = pk_ir_block_at(ir, head)->outer_loop) {
            if (is_check) {
                pk_instruction *check = pk_ir_at(ir, ref);
                check->operands[check->count - 1] = pk_ir_operand(ir, pk_ir_checkpoint_of(ir, head), 0);
            }
            pk_ir_unlink(ir, ref);
            pk_ir_emit_before_loop(ir, head);
            pk_ir_insert(ir, ref);
        }
    }
}

void pk_ir_licm(pk_ir *ir)
{
    const uint64_t *written_in_loops = pk_ir_written_in_loops(ir);
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        const pk_ir_block *block = pk_ir_block_at(ir, ir->order[rank]);
        if (block->loop != 0 && !block->is_cold) {
            hoist_from_block(ir, ir->order[rank], written_in_loops);
        }
    }
}

static bool is_same_place(const pk_ir *ir, pk_ref one, pk_ref other)
{
    const pk_instruction *left = pk_ir_at(ir, one);
    const pk_instruction *right = pk_ir_at(ir, other);
    return left->region == right->region && left->immediate == right->immediate &&
           left->scale == right->scale &&
           pk_ir_untied(ir, pk_ir_operand(ir, one, 0)) == pk_ir_untied(ir, pk_ir_operand(ir, other, 0)) &&
           pk_ir_untied(ir, pk_ir_operand(ir, one, 1)) == pk_ir_untied(ir, pk_ir_operand(ir, other, 1));
}

static pk_ir_operation store_for(const pk_ir *ir, pk_ref load)
{
    return pk_ir_is(ir, load, PK_IR_LOAD) ? PK_IR_STORE : PK_IR_STORE_FLOAT;
}

/* Whether all that the loop writes in the load's region is that very place. */
static bool is_only_place_written(const pk_ir *ir, pk_ref load, pk_label head)
{
    const pk_ir_block *header = pk_ir_block_at(ir, head);
    for (uint32_t rank = header->rank; rank < header->loop_end; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            if ((pk_ir_written_by(ir, ref) >> pk_ir_at(ir, load)->region & 1) &&
                !(pk_ir_is(ir, ref, store_for(ir, load)) && is_same_place(ir, ref, load))) {
                return false;
            }
        }
    }
    return true;
}

static void promote_place(pk_ir *ir, pk_ref load, pk_label head, pk_ref *at_end, pk_ref *phis)
{
    const pk_ir_block *header = pk_ir_block_at(ir, head);
    pk_ref initial = pk_ir_new(ir, pk_ir_at(ir, load)->operation, 2, pk_ir_at(ir, load)->operands);
    pk_ir_at(ir, initial)->region = pk_ir_at(ir, load)->region;
    pk_ir_at(ir, initial)->can_move = true;
    pk_ir_at(ir, initial)->scale = pk_ir_at(ir, load)->scale;
    pk_ir_at(ir, initial)->immediate = pk_ir_at(ir, load)->immediate;
    pk_ir_emit_before_loop(ir, head);
    at_end[header->preheader] = pk_ir_insert(ir, initial);

    for (uint32_t rank = header->rank; rank < header->loop_end; rank++) {
        pk_label label = ir->order[rank];
        const pk_ir_block *block = pk_ir_block_at(ir, label);
        phis[label] = block->predecessor_count > 1 ? pk_ir_new_phi(ir, label, pk_ir_type(ir, initial)) : 0;
        pk_ref value = phis[label] != 0 ? phis[label] : at_end[block->predecessors[0]];
        PK_IR_EACH (ir, label, ref) {
            if (pk_ir_is(ir, ref, pk_ir_at(ir, initial)->operation) && is_same_place(ir, ref, initial)) {
                pk_ir_replace(ir, ref, value);
            } else if (pk_ir_is(ir, ref, store_for(ir, initial)) && is_same_place(ir, ref, initial)) {
                value = pk_ir_operand(ir, ref, 2);
            }
        }
        at_end[label] = value;
    }
    for (uint32_t rank = header->rank; rank < header->loop_end; rank++) {
        const pk_ir_block *block = pk_ir_block_at(ir, ir->order[rank]);
        for (uint32_t i = 0; phis[ir->order[rank]] != 0 && i < block->predecessor_count; i++) {
            pk_ir_add_operand(ir, phis[ir->order[rank]], at_end[block->predecessors[i]]);
        }
    }
}

/* A load of the loop that may move and whose address is fixed, from one of these regions; or 0. */
static pk_ref find_candidate(const pk_ir *ir, pk_label head, uint64_t regions)
{
    const pk_ir_block *header = pk_ir_block_at(ir, head);
    for (uint32_t rank = header->rank; rank < header->loop_end; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            if ((pk_ir_is(ir, ref, PK_IR_LOAD) || pk_ir_is(ir, ref, PK_IR_LOAD_FLOAT)) &&
                pk_ir_at(ir, ref)->can_move && (regions >> pk_ir_at(ir, ref)->region & 1) &&
                !pk_ir_varies_in(ir, pk_ir_operand(ir, ref, 0), head) &&
                !pk_ir_varies_in(ir, pk_ir_operand(ir, ref, 1), head)) {
                return ref;
            }
        }
    }
    return 0;
}

void pk_ir_promote(pk_ir *ir)
{
    const uint64_t *written_in_loops = pk_ir_written_in_loops(ir);
    pk_ref *at_end = pk_ir_allocate(ir, ir->block_count, sizeof(pk_ref));
    pk_ref *phis = pk_ir_allocate(ir, ir->block_count, sizeof(pk_ref));
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        pk_label head = ir->order[rank];
        if (pk_ir_block_at(ir, head)->loop != head || pk_ir_block_at(ir, head)->preheader == 0) {
            continue;
        }
        uint64_t regions = written_in_loops[head] & ~((uint64_t)1 << PK_IR_VOLATILE);
        for (pk_ref load; regions != 0 && (load = find_candidate(ir, head, regions)) != 0;) {
            regions &= ~((uint64_t)1 << pk_ir_at(ir, load)->region);
            if (is_only_place_written(ir, load, head)) {
                promote_place(ir, load, head, at_end, phis);
            }
        }
    }
}
