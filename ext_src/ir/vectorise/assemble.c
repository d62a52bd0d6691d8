/*
 * The blocks of a vector loop, and their place in the function:
 *
 *     entry -> setup -> prelude -> vector loop -> finish -> resume -> scalar loop
 *                 \-> skip ------------------------------/
 *
 * After a repair, or at a new page of a mapped file, the scalar loop goes back to the entry.
 */
#include "ir/vectorise/loop.h"

#define ROUNDS_BETWEEN_POLLS (1 << 16)

static pk_ref number(const pk_vector_loop *loop, int64_t value)
{
    return pk_ir_constant(loop->ir, value);
}

static bool is_reentered(const pk_vector_loop *loop)
{
    return loop->has_repairs || loop->paged_load_count > 0;
}

static void jump(pk_vector_loop *loop, pk_label from, pk_label to)
{
    loop->ir->current = from;
    loop->ir->before = 0;
    pk_ir_jump(loop->ir, to);
}

/* Gives the block where the condition holds. The other becomes the body. */
static pk_label fork_body(pk_vector_loop *loop, pk_ref condition)
{
    pk_label taken = pk_ir_new_block(loop->ir, false);
    pk_label other = pk_ir_new_block(loop->ir, false);
    loop->ir->current = loop->body;
    pk_ir_branch(loop->ir, condition, taken, other);
    loop->body = other;
    return taken;
}

static pk_ref emit(pk_vector_loop *loop, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    return pk_emit_in(loop, loop->body, operation, left, right);
}

typedef enum arrival {
    AT_FIRST,
    AFTER_GROUP,
    AFTER_PAUSE,
} arrival;

static void enter_vector_head(pk_vector_loop *loop, pk_label from, pk_ref done, pk_ref stop, arrival how)
{
    jump(loop, from, loop->vector_head);
    pk_ir_add_operand(loop->ir, loop->done, done);
    pk_ir_add_operand(loop->ir, loop->stop, stop);
    for (const pk_carried *carried = loop->carried; carried < loop->carried + loop->carried_count;
         carried++) {
        if (carried->vector != 0) {
            pk_ir_add_operand(loop->ir, carried->vector,
                              how == AT_FIRST      ? carried->first_vector
                              : how == AFTER_GROUP ? carried->next_vector
                                                   : carried->vector);
        }
    }
}

/* Whether running a round a second time is harmless, given that its loads and stores lie apart. */
static bool can_repeat_rounds(const pk_vector_loop *loop)
{
    bool can = loop->period == 0;
    for (const pk_carried *carried = loop->carried; carried < loop->carried + loop->carried_count;
         carried++) {
        can &= carried->vector == 0;
    }
    return can;
}

static void emit_groups(pk_vector_loop *loop)
{
    pk_ir *ir = loop->ir;
    loop->body = loop->vector_head;
    loop->done = pk_ir_new_phi(ir, loop->vector_head, 'i');
    loop->stop = pk_ir_new_phi(ir, loop->vector_head, 'i');
    pk_label group = fork_body(loop, emit(loop, PK_IR_AT_MOST, loop->done, loop->stop));
    pk_label pause = loop->body;
    loop->body = group;
    loop->position =
        loop->direction > 0 ? loop->done : emit(loop, PK_IR_SUBTRACT, number(loop, 0), loop->done);
    pk_emit_group(loop);
    enter_vector_head(loop, loop->body, emit(loop, PK_IR_ADD, loop->done, number(loop, loop->group_size)),
                      loop->stop, AFTER_GROUP);
    loop->body = pause;
}

/* What happens when the groups reach their stop. Returns how many rounds are done at the finish. */
static pk_ref emit_pause(pk_vector_loop *loop, pk_ref last_group)
{
    pk_label goes_on = fork_body(loop, emit(loop, PK_IR_AT_MOST, loop->done, last_group));
    pk_label after_groups = loop->body;
    loop->body = goes_on;
    pk_emit_polls(loop);
    pk_ref stop = emit(loop, PK_IR_MINIMUM,
                       emit(loop, PK_IR_ADD, loop->done, number(loop, ROUNDS_BETWEEN_POLLS)), last_group);
    enter_vector_head(loop, loop->body, loop->done, stop, AFTER_PAUSE);
    loop->body = after_groups;
    if (!can_repeat_rounds(loop)) {
        jump(loop, after_groups, loop->finish);
        return loop->done;
    }
    /* One more group takes the rounds that are left over, and some that are done. */
    pk_ref end = pk_emit_in(loop, loop->setup, PK_IR_MULTIPLY, loop->rounds, loop->is_repeatable);
    enter_vector_head(loop, fork_body(loop, emit(loop, PK_IR_LESS, loop->done, end)), last_group, last_group,
                      AFTER_PAUSE);
    jump(loop, loop->body, loop->finish);
    loop->body = loop->finish;
    pk_ref whole_groups =
        emit(loop, PK_IR_AND, emit(loop, PK_IR_ADD, loop->done, number(loop, loop->group_size - 1)),
             number(loop, -(int64_t)loop->group_size));
    return emit(loop, PK_IR_MINIMUM, whole_groups, loop->rounds);
}

static void emit_finish(pk_vector_loop *loop, pk_ref done)
{
    pk_ir *ir = loop->ir;
    loop->body = loop->finish;
    pk_label untouched = fork_body(loop, emit(loop, PK_IR_EQUAL, done, number(loop, 0)));
    pk_emit_in(loop, untouched, PK_IR_VECTOR_END, 0, 0);
    jump(loop, untouched, loop->skip);
    for (pk_carried *carried = loop->carried; carried < loop->carried + loop->carried_count; carried++) {
        carried->last = pk_final_value(loop, carried, done);
    }
    emit(loop, PK_IR_VECTOR_END, 0, 0);
    pk_emit_last_stores(loop, done);
    jump(loop, loop->skip, loop->resume);
    jump(loop, loop->body, loop->resume);
    for (pk_carried *carried = loop->carried; carried < loop->carried + loop->carried_count; carried++) {
        carried->resumed = pk_ir_new_phi(ir, loop->resume, pk_ir_type(ir, carried->phi));
        pk_ir_add_operand(ir, carried->resumed, carried->entering);
        pk_ir_add_operand(ir, carried->resumed, carried->last);
    }
    pk_ir_block_at(ir, loop->resume)->resumes_loop = true;
}

/* So that the builder can tell what a group is worth. */
static void pass_on_worth(const pk_vector_loop *loop)
{
    const pk_ir_block *header = pk_ir_block_at(loop->ir, loop->head);
    float worth = 0;
    for (uint32_t rank = header->rank; rank < header->loop_end; rank++) {
        const pk_ir_block *block = pk_ir_block_at(loop->ir, loop->ir->order[rank]);
        worth += block->frequency < header->frequency ? block->worth * block->frequency / header->frequency
                                                      : block->worth;
    }
    pk_ir_block_at(loop->ir, loop->vector_head)->worth = worth * (float)loop->group_size;
}

void pk_assemble_loop(pk_vector_loop *loop)
{
    pk_ir *ir = loop->ir;
    pk_label *labels[] = {&loop->entry,   &loop->skip,   &loop->resume,
                          &loop->prelude, &loop->finish, &loop->vector_head};
    for (size_t i = 0; i < PK_COUNT_OF(labels); i++) {
        *labels[i] = pk_ir_new_block(ir, false);
    }
    for (pk_carried *carried = loop->carried; carried < loop->carried + loop->carried_count; carried++) {
        carried->entering = is_reentered(loop) ? pk_ir_new_phi(ir, loop->entry, pk_ir_type(ir, carried->phi))
                                               : carried->start;
    }
    loop->setup = loop->entry;
    loop->is_repeatable = number(loop, 1);
    pk_emit_setup(loop);
    pk_ref last_group = pk_before_loop(loop, PK_IR_SUBTRACT, loop->rounds, loop->group_size);
    pk_ref first_stop = pk_before_loop(loop, PK_IR_MINIMUM, last_group, ROUNDS_BETWEEN_POLLS);
    emit_groups(loop);
    emit_finish(loop, emit_pause(loop, last_group));
    /* Last, since everything may have added to these two. */
    jump(loop, loop->setup, loop->prelude);
    enter_vector_head(loop, loop->prelude, number(loop, 0), first_stop, AT_FIRST);
    pass_on_worth(loop);
}

/* For each block of the scalar loop, by rank: 1 at its end if the round has passed a cold block. */
static pk_ref *track_repairs(pk_vector_loop *loop)
{
    pk_ir *ir = loop->ir;
    const pk_ir_block *header = pk_ir_block_at(ir, loop->head);
    pk_ref *flags = pk_ir_allocate(ir, header->loop_end - header->rank, sizeof(pk_ref));
    flags[0] = number(loop, 0);
    for (uint32_t rank = header->rank + 1; rank < header->loop_end; rank++) {
        const pk_ir_block *block = pk_ir_block_at(ir, ir->order[rank]);
        pk_ref *flag = &flags[rank - header->rank];
        *flag = block->is_cold ? number(loop, 1)
                               : flags[pk_ir_block_at(ir, block->predecessors[0])->rank - header->rank];
        if (!block->is_cold && block->predecessor_count > 1) {
            *flag = pk_ir_new_phi(ir, ir->order[rank], 'i');
            for (uint32_t i = 0; i < block->predecessor_count; i++) {
                pk_ir_add_operand(ir, *flag,
                                  flags[pk_ir_block_at(ir, block->predecessors[i])->rank - header->rank]);
            }
        }
    }
    return flags;
}

static pk_ref has_turned_page(pk_vector_loop *loop, pk_ref load)
{
    const pk_instruction access = *pk_ir_at(loop->ir, load);
    pk_ref index = emit(loop, PK_IR_SHIFT_LEFT, pk_input(loop, load, 1), number(loop, access.scale));
    pk_ref address = emit(loop, PK_IR_ADD, emit(loop, PK_IR_ADD, pk_input(loop, load, 0), index),
                          number(loop, access.immediate));
    /* No stride is longer. */
    return emit(loop, PK_IR_BELOW, emit(loop, PK_IR_AND, address, number(loop, PK_SMALLEST_PAGE - 1)),
                number(loop, 8));
}

/* Puts another block in the place of a predecessor of the scalar loop's head. */
static void reroute(pk_vector_loop *loop, uint32_t edge, pk_label from)
{
    jump(loop, from, loop->head);
    pk_ir_block *header = pk_ir_block_at(loop->ir, loop->head);
    header->predecessors[edge] = header->predecessors[--header->predecessor_count];
}

static void enter_from(pk_vector_loop *loop, pk_label from, uint32_t edge)
{
    jump(loop, from, loop->entry);
    for (const pk_carried *carried = loop->carried;
         is_reentered(loop) && carried < loop->carried + loop->carried_count; carried++) {
        pk_ir_add_operand(loop->ir, carried->entering, pk_ir_operand(loop->ir, carried->phi, edge));
    }
}

static void attach_edge(pk_vector_loop *loop, uint32_t edge, const pk_ref *repairs)
{
    pk_ir *ir = loop->ir;
    const pk_ir_block header = *pk_ir_block_at(ir, loop->head);
    loop->body = header.predecessors[edge];
    if (loop->body != header.preheader && !is_reentered(loop)) {
        return;
    }
    pk_ir_unlink(ir, pk_ir_block_at(ir, loop->body)->last);
    if (loop->body == header.preheader) {
        enter_from(loop, header.preheader, edge);
        for (const pk_carried *carried = loop->carried; carried < loop->carried + loop->carried_count;
             carried++) {
            pk_ir_at(ir, carried->phi)->operands[edge] = carried->resumed;
        }
        reroute(loop, edge, loop->resume);
        return;
    }
    pk_ref goes_back = repairs[pk_ir_block_at(ir, loop->body)->rank - header.rank];
    for (size_t i = 0; i < loop->paged_load_count; i++) {
        goes_back = emit(loop, PK_IR_OR, goes_back, has_turned_page(loop, loop->paged_loads[i]));
    }
    enter_from(loop, fork_body(loop, goes_back), edge);
    reroute(loop, edge, loop->body);
}

void pk_attach_loop(pk_vector_loop *loop)
{
    loop->ir->before = 0;
    const pk_ref *repairs = is_reentered(loop) ? track_repairs(loop) : NULL;
    for (uint32_t edge = 0; edge < pk_ir_block_at(loop->ir, loop->head)->predecessor_count; edge++) {
        attach_edge(loop, edge, repairs);
    }
}
