/* The pass: which loops get a vector loop, and with lanes of which width. */
#include "ir/passes.h"

#include <string.h>

#include "ir/vectorise/loop.h"

/* So that a function with very many loops is not given up as too large. */
#define MAX_INSTRUCTIONS 20000
/* With no more than these, the loop's own instructions weigh so much that two vectors should share them. */
#define FEW_LANES 8
#define FEW_STEPS 24

/* Ranges outlast the trial that goes well, as the setup has to check what they assume. */
static void begin_attempt(pk_vector_loop *loop, bool is_trial)
{
    loop->is_trial = is_trial;
    loop->shortfall = NULL;
    for (pk_node *node = loop->newest_node; node; node = node->next) {
        memset(&node->now, 0, sizeof(node->now));
        if (is_trial) {
            memset(&node->bounds, 0, sizeof(node->bounds));
        }
    }
    for (pk_carried *carried = loop->carried; carried < loop->carried + loop->carried_count; carried++) {
        carried->entering = carried->start;
        carried->vector = carried->next_vector = 0;
    }
}

static bool try_width(pk_vector_loop *loop, unsigned lane, bool assumes)
{
    loop->lane = lane;
    loop->group_size = loop->lane_count = loop->ir->vector_size >> lane;
    loop->assumes = assumes;
    begin_attempt(loop, true);
    pk_emit_group(loop);
    return !loop->shortfall;
}

static void vectorise(pk_vector_loop *loop)
{
    pk_flatten_loop(loop);
    pk_classify_loop(loop);
    for (unsigned lane = loop->widest_access; !try_width(loop, lane, false) && !try_width(loop, lane, true);
         lane++) {
        if (lane == PK_WIDEST) {
            pk_refuse_loop(loop, loop->shortfall);
        }
    }
    begin_attempt(loop, false);
    loop->assumes = false;
    bool has_two_parts =
        loop->lane_count <= FEW_LANES && loop->step_count <= FEW_STEPS && loop->paged_load_count == 0;
    loop->group_size *= has_two_parts || loop->period > loop->lane_count ? 2 : 1;
    pk_assemble_loop(loop);
    if (loop->shortfall) {
        pk_refuse_loop(loop, loop->shortfall);
    }
    pk_anticipate_appends(loop);
}

static const char *plain_obstacle(const pk_ir *ir, pk_label head)
{
    const pk_ir_block *header = pk_ir_block_at(ir, head);
    for (uint32_t rank = header->rank; rank < header->loop_end; rank++) {
        if (pk_ir_block_at(ir, ir->order[rank])->loop != head) {
            return "it has another loop in it";
        }
    }
    return ir->vector_obstacle                                    ? ir->vector_obstacle
           : ir->vector_size == 0                                 ? "the CPU has neither AVX2 nor NEON"
           : header->preheader == 0 || header->is_cold            ? "it is entered in several ways, or seldom"
           : header->loop_end - header->rank > PK_MAX_LOOP_BLOCKS ? "it has too many branches"
           : ir->instruction_count > MAX_INSTRUCTIONS             ? "its function is too large"
                                                                  : NULL;
}

/* Gives NULL for a loop that is refused. */
static pk_vector_loop *prepare_loop(pk_ir *ir, pk_label head)
{
    pk_vector_loop *loop = pk_ir_allocate(ir, 1, sizeof(pk_vector_loop));
    loop->ir = ir;
    loop->head = head;
    loop->obstacle = plain_obstacle(ir, head);
    if (!loop->obstacle) {
        if (setjmp(loop->on_refusal) == 0) {
            vectorise(loop);
        }
    }
    pk_loop_verdict *verdict = pk_ir_block_at(ir, head)->verdict;
    if (verdict) {
        *verdict = (pk_loop_verdict){loop->obstacle ? 0 : (uint8_t)loop->group_size, loop->obstacle};
    }
    return loop->obstacle ? NULL : loop;
}

void pk_ir_vectorise(pk_ir *ir)
{
    pk_vector_loop **loops = NULL;
    size_t count = 0;
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        pk_label label = ir->order[rank];
        pk_vector_loop *loop = pk_ir_block_at(ir, label)->loop == label ? prepare_loop(ir, label) : NULL;
        if (loop) {
            loops = pk_ir_grow(ir, loops, count, sizeof(pk_vector_loop *));
            loops[count++] = loop;
        }
    }
    pk_ir_use_ranges(ir);
    for (size_t i = 0; i < count; i++) {
        pk_attach_loop(loops[i]);
    }
    if (count > 0) {
        pk_ir_analyse(ir);
    }
}
