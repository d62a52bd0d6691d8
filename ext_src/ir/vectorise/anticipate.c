/* A loop that is sure to run to its end makes room for all that it will append, when it first needs any. */
#include "ir/vectorise/loop.h"

/* This much is wasted at most, if something other than the end of its input stops the loop. */
#define MAX_ROUNDS_AHEAD ((int64_t)1 << 20)

static bool is_left_only_at_head(const pk_vector_loop *loop)
{
    const pk_ir *ir = loop->ir;
    const pk_ir_block *header = pk_ir_block_at(ir, loop->head);
    bool is = pk_ir_is(ir, header->last, PK_IR_BRANCH) && !loop->checks_lanes;
    for (uint32_t rank = header->rank + 1; rank < header->loop_end; rank++) {
        for (size_t way = 0; way < 2; way++) {
            pk_label successor = pk_ir_block_at(ir, ir->order[rank])->successors[way];
            is &= successor == 0 || pk_ir_is_in_loop(ir, successor, loop->head);
        }
    }
    return is;
}

/* 0 for a value that is not affine, or not in the flat round. */
static int32_t step_of(pk_vector_loop *loop, pk_ref original)
{
    pk_ref flat = pk_ir_varies_in(loop->ir, original, loop->head) ? pk_node_of(loop, original)->flat : 0;
    return flat != 0 && pk_variation_of(loop, flat) == PK_AFFINE ? pk_node_of(loop, flat)->step : 0;
}

/* A count from damaged data may be far larger than the input, whose bounds then end the loop. */
static pk_ref limit_by_bounds(pk_vector_loop *loop, pk_ref call, pk_ref ahead)
{
    pk_ir *ir = loop->ir;
    const pk_ir_block *header = pk_ir_block_at(ir, loop->head);
    bool is_before = true;
    for (uint32_t rank = header->rank; rank < header->loop_end; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            is_before &= ref != call;
            pk_ref test = pk_ir_is(ir, ref, PK_IR_GUARD) ? pk_input(loop, ref, 0) : 0;
            if (pk_operation_of(loop, test) < PK_IR_LESS || pk_operation_of(loop, test) > PK_IR_NOT_ABOVE ||
                step_of(loop, pk_input(loop, test, 0)) <= 0 ||
                pk_ir_varies_in(ir, pk_input(loop, test, 1), loop->head)) {
                continue;
            }
            pk_ref left = pk_input(loop, test, 1);
            if (is_before && pk_ir_runs_every_round(ir, ir->order[rank], loop->head)) {
                left = pk_ir_emit(ir, PK_IR_SUBTRACT, left, pk_input(loop, test, 0), 0);
            }
            ahead = pk_ir_emit(ir, PK_IR_MINIMUM, ahead, left, 0);
        }
    }
    return ahead;
}

void pk_anticipate_appends(pk_vector_loop *loop)
{
    pk_ir *ir = loop->ir;
    const pk_ir_block *header = pk_ir_block_at(ir, loop->head);
    pk_ref test = is_left_only_at_head(loop) ? pk_input(loop, header->last, 0) : 0;
    bool stays_if_true = pk_ir_is_in_loop(ir, header->successors[0], loop->head);
    if (pk_operation_of(loop, test) < PK_IR_LESS || pk_operation_of(loop, test) > PK_IR_NOT_ABOVE ||
        stays_if_true == pk_ir_is_in_loop(ir, header->successors[1], loop->head)) {
        return;
    }
    pk_ref counter = pk_input(loop, test, !stays_if_true);
    pk_ref limit = pk_input(loop, test, stays_if_true);
    if (step_of(loop, counter) != 1 || pk_ir_varies_in(ir, limit, loop->head)) {
        return;
    }
    for (uint32_t rank = header->rank + 1; rank < header->loop_end; rank++) {
        PK_IR_EACH (ir, ir->order[rank], call) {
            uint32_t last = pk_ir_at(ir, call)->count - 1;
            if (!pk_ir_at(ir, call)->reserves || step_of(loop, pk_input(loop, call, last)) != 1) {
                continue;
            }
            ir->current = ir->order[rank];
            ir->before = call;
            pk_ref ahead = limit_by_bounds(loop, call, pk_ir_emit(ir, PK_IR_SUBTRACT, limit, counter, 0));
            ahead = pk_ir_emit(ir, PK_IR_MAXIMUM, ahead, pk_ir_constant(ir, 0), 0);
            ahead = pk_ir_emit(ir, PK_IR_MINIMUM, ahead, pk_ir_constant(ir, MAX_ROUNDS_AHEAD), 0);
            pk_ref size = pk_ir_emit(ir, PK_IR_ADD, pk_input(loop, call, last), ahead, 0);
            pk_ir_at(ir, call)->operands[last] = size;
        }
    }
}
