#include "compile/translate/polls.h"

#include "compile/translate/fields.h"
#include "ir/flow.h"

#define MAX_STEP (1 << 20)

static bool is_small(const pk_ir *ir, pk_ref value, int64_t least)
{
    int64_t constant;
    return pk_ir_is_constant(ir, value, &constant) && constant >= least && constant <= MAX_STEP;
}

static bool is_step_from(const pk_ir *ir, pk_ref value, pk_ref phi)
{
    return (pk_ir_is(ir, value, PK_IR_ADD) || pk_ir_is(ir, value, PK_IR_CHECKED_ADD)) &&
           pk_ir_operand(ir, value, 0) == phi && is_small(ir, pk_ir_operand(ir, value, 1), 1);
}

/* A vector loop only takes a counter further. */
static bool starts_small(const pk_ir *ir, pk_ref start)
{
    bool is_resumed = pk_ir_is_phi(ir, start) && pk_ir_block_at(ir, pk_ir_at(ir, start)->block)->resumes_loop;
    return is_small(ir, is_resumed ? pk_ir_operand(ir, start, 0) : start, -MAX_STEP);
}

/* Whether a value grows in every round. Compared without its sign, it may start anywhere. */
static bool is_counter(const pk_ir *ir, pk_ref value, pk_label head, bool is_unsigned)
{
    const pk_ir_block *header = pk_ir_block_at(ir, head);
    pk_ref phi = pk_ir_is(ir, value, PK_IR_ADD) ? pk_ir_operand(ir, value, 0) : value;
    bool grows = pk_ir_is(ir, phi, PK_IR_PHI) && pk_ir_at(ir, phi)->block == head &&
                 (phi == value || is_step_from(ir, value, phi));
    for (uint32_t i = 0; grows && i < header->predecessor_count; i++) {
        pk_ref operand = pk_ir_operand(ir, phi, i);
        grows = header->predecessors[i] == header->preheader ? is_unsigned || starts_small(ir, operand)
                                                             : is_step_from(ir, operand, phi);
    }
    return grows;
}

/* Whether a value is at most the length of a string, an array or a view. */
static bool is_length(const pk_ir *ir, pk_ref value)
{
    if (pk_ir_is(ir, value, PK_IR_SHIFT_SIGNED) || pk_ir_is(ir, value, PK_IR_SHIFT_RIGHT)) {
        value = pk_ir_operand(ir, value, 0);
    }
    return pk_ir_has(ir, value, PK_IR_LOADS) &&
           (pk_ir_at(ir, value)->bits == PK_SIZE_BITS ||
            (pk_ir_is(ir, value, PK_IR_LOAD_U32) && pk_ir_at(ir, value)->region == PK_IN_ARRAY));
}

/* Whether the head leaves the loop once a counter has reached a length. */
static bool ends_with_its_data(const pk_ir *ir, pk_label head)
{
    const pk_ir_block *header = pk_ir_block_at(ir, head);
    if (!pk_ir_is(ir, header->last, PK_IR_BRANCH)) {
        return false;
    }
    bool stays_if_true = pk_ir_is_in_loop(ir, header->successors[0], head);
    pk_ref test = pk_ir_operand(ir, header->last, 0);
    pk_ir_operation operation = pk_ir_at(ir, test)->operation;
    if (stays_if_true == pk_ir_is_in_loop(ir, header->successors[1], head) || operation < PK_IR_LESS ||
        operation > PK_IR_NOT_ABOVE) {
        return false;
    }
    pk_ref length = pk_ir_operand(ir, test, stays_if_true);
    return is_counter(ir, pk_ir_operand(ir, test, !stays_if_true), head, operation >= PK_IR_BELOW) &&
           !pk_ir_varies_in(ir, length, head) && is_length(ir, length);
}

/* Whether each round takes only a few instructions: it has no call, no inner loop and no mapped file. */
static bool has_brief_rounds(const pk_ir *ir, pk_label head, pk_ref poll)
{
    const pk_ir_block *header = pk_ir_block_at(ir, head);
    bool is_brief = true;
    for (uint32_t rank = header->rank; rank < header->loop_end; rank++) {
        is_brief &= pk_ir_block_at(ir, ir->order[rank])->loop == head;
        PK_IR_EACH (ir, ir->order[rank], ref) {
            bool is_volatile =
                pk_ir_has(ir, ref, PK_IR_LOADS | PK_IR_STORES) && pk_ir_at(ir, ref)->region == PK_IR_VOLATILE;
            is_brief &= !pk_ir_has(ir, ref, PK_IR_CALLS) && (!is_volatile || ref == poll);
        }
    }
    return is_brief;
}

void pk_drop_needless_polls(pk_ir *ir, const pk_side_exit *exits)
{
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        pk_label head = ir->order[rank];
        if (pk_ir_block_at(ir, head)->loop != head || !ends_with_its_data(ir, head)) {
            continue;
        }
        PK_IR_EACH (ir, head, guard) {
            if (!pk_ir_is(ir, guard, PK_IR_GUARD) ||
                exits[pk_ir_at(ir, pk_ir_operand(ir, guard, 1))->immediate].reason != PK_BECAUSE_INTERRUPT) {
                continue;
            }
            pk_ref is_quiet = pk_ir_operand(ir, guard, 0);
            pk_ref poll = pk_ir_is(ir, is_quiet, PK_IR_EQUAL) ? pk_ir_operand(ir, is_quiet, 0) : 0;
            if (poll != 0 && has_brief_rounds(ir, head, poll)) {
                pk_ir_unlink(ir, guard);
                pk_ir_unlink(ir, is_quiet);
                pk_ir_unlink(ir, poll);
            }
        }
    }
}
