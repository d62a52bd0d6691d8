/* Lays out the blocks, and after them the exits. */
#include "codegen/generate.h"

#include "codegen/emitter.h"
#include "codegen/splitting.h"
#include "core/access.h"

/* A loop's head of up to this many instructions is repeated at its end, which saves a jump in each round. */
#define MAX_REPEATED_HEAD 8

typedef struct layout {
    pk_emitter out;
    /* By label: where a jump to it really goes, which differs for a block with no code. */
    pk_label *destinations;
    size_t *starts;
    pk_move *moves;
    uint64_t saved_registers;
} layout;

static size_t list_phi_moves(layout *work, pk_label label)
{
    const pk_ir *ir = work->out.ir;
    uint32_t index = pk_source_index(ir, label);
    size_t count = 0;
    for (pk_ref phi = ir->blocks[ir->blocks[label].successors[0]].first; pk_ir_is_phi(ir, phi);
         phi = pk_ir_at(ir, phi)->next) {
        work->moves[count] =
            pk_move_of(&work->out, pk_location_of(&work->out, phi), pk_ir_at(ir, phi)->operands[index]);
        count += work->moves[count].to != work->moves[count].from && work->moves[count].to != PK_NO_LOCATION;
    }
    return count;
}

static size_t length_of(const layout *work, pk_label label)
{
    const pk_ir *ir = work->out.ir;
    size_t length = 0;
    PK_IR_EACH (ir, label, ref) {
        bool is_dropped = pk_ir_has(ir, ref, PK_IR_PURE) && pk_location_of(&work->out, ref) == PK_NO_LOCATION;
        length += !pk_ir_is_phi(ir, ref) && !is_dropped;
    }
    return length;
}

static void find_destinations(layout *work)
{
    const pk_ir *ir = work->out.ir;
    for (uint32_t rank = ir->order_count; rank-- > 0;) {
        pk_label label = ir->order[rank];
        const pk_ir_block *block = pk_ir_block_at(ir, label);
        bool is_empty = rank != 0 && block->loop != label && pk_ir_is(ir, block->last, PK_IR_JUMP) &&
                        length_of(work, label) == 1 && list_phi_moves(work, label) == 0;
        pk_label later = is_empty ? work->destinations[block->successors[0]] : label;
        /* A successor that has no destination yet is the head of a loop. */
        work->destinations[label] = later != 0 ? later : block->successors[0];
    }
}

static void jump_unless_next(layout *work, pk_label label, pk_label next)
{
    if (label != next) {
        pk_emit_jump(&work->out, PK_ALWAYS, (pk_open_jump){.label = label});
    }
}

static pk_ref first_after_phis(const pk_ir *ir, const pk_ir_block *block)
{
    pk_ref ref = block->first;
    while (pk_ir_is_phi(ir, ref)) {
        ref = pk_ir_at(ir, ref)->next;
    }
    return ref;
}

static bool is_repeated_head(const layout *work, pk_label label)
{
    const pk_ir_block *block = pk_ir_block_at(work->out.ir, label);
    /* A loop that tests at its end gains nothing. */
    return block->loop == label && block->successors[1] != 0 &&
           !pk_ir_is(work->out.ir, first_after_phis(work->out.ir, block), PK_IR_COUNT_DOWN) &&
           length_of(work, label) <= MAX_REPEATED_HEAD;
}

static void emit_exit(pk_emitter *out, pk_ref exit)
{
    const pk_target *target = out->target;
    const pk_instruction *values = pk_ir_at(out->ir, exit);
    if (values->count > 0) {
        pk_emit_move(out, (pk_move){target->scratch[0], out->exit_buffer_slot, 0, false});
    }
    for (uint32_t i = 0; i < values->count; i++) {
        pk_ir_operation store =
            pk_ir_type(out->ir, values->operands[i]) == 'f' ? PK_IR_STORE_FLOAT : PK_IR_STORE;
        target->store(&out->code, store,
                      (pk_machine_address){target->scratch[0], PK_NO_REGISTER, 0, 8 * (int32_t)i},
                      pk_operand_for(out, store, values->operands[i]));
    }
    target->constant(&out->code, target->result, values->immediate);
}

/* `next` is the block whose code follows. */
static void emit_block(layout *work, pk_label label, pk_label next)
{
    pk_emitter *out = &work->out;
    const pk_ir *ir = out->ir;
    const pk_ir_block *block = pk_ir_block_at(ir, label);
    for (pk_ref ref = block->first; ref != block->last; ref = pk_ir_at(ir, ref)->next) {
        pk_emit_instruction(out, ref);
    }
    pk_label first = work->destinations[block->successors[0]];
    pk_label second = work->destinations[block->successors[1]];
    if (pk_ir_is(ir, block->last, PK_IR_LEAVE) &&
        pk_ir_at(ir, pk_ir_at(ir, block->last)->operands[0])->immediate == 0) {
        /* Exit 0 is the usual way out, so it is spared two jumps. */
        emit_exit(out, pk_ir_at(ir, block->last)->operands[0]);
        out->target->leave(&out->code, work->saved_registers, out->code.frame_size);
    } else if (pk_ir_is(ir, block->last, PK_IR_LEAVE)) {
        pk_emit_jump(out, PK_ALWAYS, (pk_open_jump){.exit = pk_ir_at(ir, block->last)->operands[0]});
    } else if (pk_ir_is(ir, block->last, PK_IR_BRANCH)) {
        pk_emit_jump_table(out, label);
        /* The conditional jump takes the way that stays in the loop, unless that one follows anyway. */
        bool swaps = first == next || (second != next && ir->blocks[second].depth > ir->blocks[first].depth);
        pk_emit_jump(out, pk_emit_test(out, block->last) ^ swaps,
                     (pk_open_jump){.label = swaps ? second : first});
        jump_unless_next(work, swaps ? first : second, next);
    } else {
        pk_emit_moves(out, work->moves, list_phi_moves(work, label));
        if (ir->blocks[first].rank <= block->rank && !block->is_cold && is_repeated_head(work, first)) {
            emit_block(work, first, next);
        } else {
            jump_unless_next(work, first, next);
        }
    }
}

static void emit_blocks(layout *work)
{
    pk_ir *ir = work->out.ir;
    pk_label *sequence = pk_ir_allocate(ir, ir->order_count + 1, sizeof(pk_label));
    size_t count = 0;
    for (int is_cold = 0; is_cold <= 1; is_cold++) {
        for (uint32_t rank = 0; rank < ir->order_count; rank++) {
            pk_label label = ir->order[rank];
            if ((rank != 0 && ir->blocks[label].is_cold) == is_cold && work->destinations[label] == label) {
                sequence[count++] = label;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        pk_label label = sequence[i];
        if (i > 0 && (is_repeated_head(work, sequence[i - 1]) ||
                      (ir->blocks[label].loop == label && !is_repeated_head(work, label)))) {
            work->out.target->align_loop(&work->out.code);
        }
        work->starts[label] = work->out.code.size;
        work->out.store_end = 0;
        emit_block(work, label, sequence[i + 1]);
    }
}

/* Both operations wrap, so the opposite one gives the old value back. */
static void emit_undo(pk_emitter *out, pk_ref checked)
{
    pk_ir_operation opposite = pk_ir_is(out->ir, checked, PK_IR_CHECKED_ADD) ? PK_IR_SUBTRACT : PK_IR_ADD;
    pk_register reg = (pk_register)pk_location_of(out, checked);
    out->target->binary(&out->code, opposite, reg, reg,
                        pk_operand_for(out, opposite, pk_ir_at(out->ir, checked)->operands[1]));
}

static void jump_to(pk_emitter *out, pk_condition condition, size_t destination)
{
    out->target->aim(&out->code, out->target->jump(&out->code, condition), destination);
}

static void aim_jumps(layout *work)
{
    pk_emitter *out = &work->out;
    size_t epilogue = out->code.size;
    out->target->leave(&out->code, work->saved_registers, out->code.frame_size);
    size_t *exit_starts = pk_ir_allocate(out->ir, out->ir->instruction_count, sizeof(size_t));
    for (size_t i = 0; i < out->jump_count; i++) {
        pk_open_jump open = out->jumps[i];
        if (open.table != 0) {
            pk_store_bits(4, PK_LITTLE, out->code.bytes + open.jump,
                          work->starts[work->destinations[open.label]] - open.table);
            continue;
        }
        out->store_end = 0;
        size_t destination = open.exit == 0 ? work->starts[open.label] : out->code.size;
        if (open.undone != 0) {
            emit_undo(out, open.undone);
        }
        if (open.countdown != 0) {
            jump_to(out, pk_emit_refill(out, open.countdown), open.resumption);
        }
        if (open.exit != 0 && exit_starts[open.exit] == 0) {
            exit_starts[open.exit] = out->code.size;
            out->store_end = 0;
            emit_exit(out, open.exit);
            jump_to(out, PK_ALWAYS, epilogue);
        } else if (open.undone != 0 || open.countdown != 0) {
            jump_to(out, PK_ALWAYS, exit_starts[open.exit]);
        } else if (open.exit != 0) {
            destination = exit_starts[open.exit];
        }
        out->target->aim(&out->code, open.jump, destination);
    }
}

static void emit_entry(layout *work)
{
    pk_emitter *out = &work->out;
    const pk_target *target = out->target;
    pk_value_location next_slot = (pk_value_location)(PK_FIRST_WORD_SLOT + out->allocation.slot_count);
    out->exit_buffer_slot = next_slot++;
    for (uint64_t rest = out->allocation.used_registers & ~target->preserved; rest != 0; rest &= rest - 1) {
        out->save_slots[pk_trailing_zeros(rest)] = next_slot++;
    }
    work->saved_registers = out->allocation.used_registers & target->preserved;
    out->vector_slots = 8 * (next_slot - PK_FIRST_WORD_SLOT);
    out->code.frame_size =
        (size_t)out->vector_slots + (size_t)out->ir->vector_size * out->allocation.vector_slot_count;
    if (out->code.frame_size > out->ir->limits.frame_size) {
        pk_ir_fail(out->ir,
                   out->allocation.vector_slot_count != 0 ? PK_TOO_MANY_VECTORS : PK_TOO_MANY_VALUES);
    }
    out->readers = pk_ir_allocate(out->ir, next_slot, sizeof(uint32_t));
    target->enter(&out->code, work->saved_registers, out->code.frame_size);

    pk_emit_move(out, (pk_move){out->exit_buffer_slot, target->arguments[1], 0, false});
    size_t count = 0;
    for (pk_ref ref = out->ir->blocks[PK_IR_ENTRY].first; pk_ir_is(out->ir, ref, PK_IR_PARAMETER);
         ref = pk_ir_at(out->ir, ref)->next) {
        work->moves[count++] = (pk_move){pk_location_of(out, ref),
                                         target->arguments[pk_ir_at(out->ir, ref)->immediate], 0, false};
    }
    pk_emit_moves(out, work->moves, count);
}

pk_machine_code pk_generate(pk_ir *ir, const pk_target *target)
{
    layout work = {
        .out = {.ir = ir, .target = target, .allocation = pk_allocate_registers(ir, target), .code.ir = ir},
        .destinations = pk_ir_allocate(ir, ir->block_count, sizeof(pk_label)),
        .starts = pk_ir_allocate(ir, ir->block_count, sizeof(size_t)),
    };
    if (pk_split_around_loops(ir, &work.out.allocation)) {
        work.out.allocation = pk_allocate_registers(ir, target);
    }
    work.moves = pk_ir_allocate(ir, work.out.allocation.lifetimes.end / 2, sizeof(pk_move));
    find_destinations(&work);
    pk_find_jump_tables(&work.out);
    emit_entry(&work);
    emit_blocks(&work);
    aim_jumps(&work);
    return work.out.code;
}
