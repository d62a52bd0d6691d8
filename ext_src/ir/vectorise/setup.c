/* The code before a vector loop, which finds for how many rounds the checks on counters and invariants hold.
 */
#include "ir/vectorise/loop.h"

#include <stdlib.h>

/* An affine value starts within the first, and then cannot overflow within the second. */
#define FIRST_LIMIT ((int64_t)1 << 40)
#define MAX_ROUNDS ((int64_t)1 << 32)
#define MAX_ROOM (INT64_MAX >> 1)

static pk_ref emit(pk_vector_loop *loop, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    return pk_emit_in(loop, loop->setup, operation, left, right);
}

pk_ref pk_before_loop(pk_vector_loop *loop, pk_ir_operation operation, pk_ref left, int64_t right)
{
    return emit(loop, operation, left, pk_ir_constant(loop->ir, right));
}

/* The scalar loop starts from its own first values if it does not hold. */
void pk_require_before_loop(pk_vector_loop *loop, pk_ref condition)
{
    pk_ir *ir = loop->ir;
    int64_t value;
    if (loop->is_trial || (pk_ir_is_constant(ir, condition, &value) && value != 0)) {
        return;
    }
    pk_label passed = pk_ir_new_block(ir, false);
    pk_label failed = pk_ir_new_block(ir, false);
    ir->current = loop->setup;
    pk_ir_branch(ir, condition, passed, failed);
    ir->current = failed;
    pk_ir_jump(ir, loop->skip);
    loop->setup = passed;
}

void pk_limit_rounds(pk_vector_loop *loop, pk_ref most)
{
    loop->rounds = emit(loop, PK_IR_MINIMUM, loop->rounds, most);
}

static void require_within(pk_vector_loop *loop, pk_ref value, pk_interval range)
{
    pk_ref distance = pk_before_loop(loop, PK_IR_SUBTRACT, value, range.least);
    pk_require_before_loop(loop, pk_before_loop(loop, PK_IR_NOT_ABOVE, distance,
                                                (int64_t)((uint64_t)range.most - (uint64_t)range.least)));
}

static void require_small(pk_vector_loop *loop, pk_ref ref)
{
    pk_node *node = pk_node_of(loop, ref);
    if (!node->now.is_bounded) {
        node->now.is_bounded = true;
        loop->spread = emit(loop, PK_IR_OR, loop->spread,
                            pk_before_loop(loop, PK_IR_ADD, pk_first_of(loop, ref), FIRST_LIMIT));
    }
}

/* Before anything relies on what require_small() has asked for. */
static void check_spread(pk_vector_loop *loop)
{
    pk_require_before_loop(loop, pk_before_loop(loop, PK_IR_BELOW, loop->spread, 2 * FIRST_LIMIT));
    loop->spread = pk_ir_constant(loop->ir, 0);
}

pk_ref pk_first_of(pk_vector_loop *loop, pk_ref ref)
{
    pk_ir *ir = loop->ir;
    pk_node *node = pk_node_of(loop, ref);
    if (loop->is_trial || !pk_is_flat(loop, ref)) {
        return node->carried ? node->carried->entering : ref;
    }
    if (node->now.first == 0) {
        pk_ir_check_stack(ir);
        pk_ref operands[3] = {0};
        for (uint32_t i = 0; i < pk_input_count(loop, ref); i++) {
            operands[i] = pk_first_of(loop, pk_input(loop, ref, i));
        }
        ir->current = loop->setup;
        ir->before = 0;
        node->now.first = pk_ir_has(ir, ref, PK_IR_EXITS)
                              ? emit(loop, pk_unchecked(loop, ref), operands[0], operands[1])
                              : pk_ir_emit_like(ir, ref, operands);
    }
    return node->now.first;
}

pk_ref pk_value_in_round(pk_vector_loop *loop, pk_label block, pk_ref ref, pk_ref round)
{
    pk_ref first = pk_first_of(loop, ref);
    int32_t step = pk_node_of(loop, ref)->step;
    return step == 0
               ? first
               : pk_emit_in(loop, block, PK_IR_ADD, first,
                            pk_emit_in(loop, block, PK_IR_MULTIPLY, round, pk_ir_constant(loop->ir, step)));
}

pk_ref pk_first_address(pk_vector_loop *loop, pk_ref access)
{
    pk_ref base = pk_first_of(loop, pk_input(loop, access, 0));
    if (pk_has_periodic_index(loop, access)) {
        return base;
    }
    pk_ref index = pk_first_of(loop, pk_input(loop, access, 1));
    return emit(loop, PK_IR_ADD, base,
                pk_before_loop(loop, PK_IR_SHIFT_LEFT, index, pk_ir_at(loop->ir, access)->scale));
}

/* For `smaller` < `larger`, or <=, while the first gains `step` on the second in each round. */
static void limit_by_order(pk_vector_loop *loop, pk_ref smaller, pk_ref larger, int64_t step, bool is_strict)
{
    pk_require_before_loop(loop, emit(loop, is_strict ? PK_IR_LESS : PK_IR_AT_MOST, smaller, larger));
    if (step > 0) {
        /* The difference wraps if a side that does not move is huge. Its lower bits are still not too much.
         */
        pk_ref room = pk_before_loop(loop, PK_IR_AND, emit(loop, PK_IR_SUBTRACT, larger, smaller), MAX_ROOM);
        pk_limit_rounds(loop, pk_before_loop(loop, PK_IR_DIVIDE,
                                             pk_before_loop(loop, PK_IR_ADD, room, step - is_strict), step));
    }
}

static void limit_by_comparison(pk_vector_loop *loop, pk_ref test)
{
    pk_ir_operation operation = pk_operation_of(loop, test);
    pk_ref left = pk_input(loop, test, 0);
    pk_ref right = pk_input(loop, test, 1);
    int64_t step = (int64_t)pk_node_of(loop, left)->step - pk_node_of(loop, right)->step;
    for (uint32_t side = 0; side < 2; side++) {
        if (pk_variation_of(loop, pk_input(loop, test, side)) == PK_AFFINE) {
            require_small(loop, pk_input(loop, test, side));
        }
    }
    if (operation == PK_IR_BELOW || operation == PK_IR_NOT_ABOVE) {
        limit_by_order(loop, pk_ir_constant(loop->ir, 0), pk_first_of(loop, left),
                       -pk_node_of(loop, left)->step, false);
    }
    bool swaps = operation == PK_IR_UNEQUAL && step < 0;
    pk_ref smaller = pk_first_of(loop, swaps ? right : left);
    limit_by_order(loop, smaller, pk_first_of(loop, swaps ? left : right), swaps ? -step : step,
                   operation != PK_IR_AT_MOST && operation != PK_IR_NOT_ABOVE);
}

void pk_require_period(pk_vector_loop *loop, pk_ref index)
{
    if (pk_operation_of(loop, index) == PK_IR_REMAINDER) {
        require_within(loop, pk_first_of(loop, pk_input(loop, index, 0)), (pk_interval){0, FIRST_LIMIT});
    }
}

static void require_length(pk_vector_loop *loop, pk_ref test)
{
    pk_ref index = pk_input(loop, test, 0);
    pk_require_period(loop, index);
    pk_ref last = pk_ir_constant(loop->ir, pk_period_of(loop, index) - 1);
    pk_require_before_loop(loop, emit(loop, PK_IR_BELOW, last, pk_first_of(loop, pk_input(loop, test, 1))));
}

/*
 * Touching a page that a mapped file has lost cuts the file short, so only a group's first lane may be the
 * first to touch one. The scalar loop crosses into the next page, and comes back: see assemble.c.
 */
static void limit_to_page(pk_vector_loop *loop, pk_ref load)
{
    pk_ref address =
        pk_before_loop(loop, PK_IR_ADD, pk_first_address(loop, load), pk_ir_at(loop->ir, load)->immediate);
    pk_ref rest = emit(loop, PK_IR_SUBTRACT, pk_ir_constant(loop->ir, PK_SMALLEST_PAGE),
                       pk_before_loop(loop, PK_IR_AND, address, PK_SMALLEST_PAGE - 1));
    pk_limit_rounds(loop, pk_before_loop(loop, PK_IR_DIVIDE, rest, pk_stride_of(loop, load)));
}

static void require_a_group(pk_vector_loop *loop)
{
    pk_require_before_loop(
        loop, emit(loop, PK_IR_AT_MOST, pk_ir_constant(loop->ir, loop->group_size), loop->rounds));
}

static void prepare_condition(pk_vector_loop *loop, pk_ref condition)
{
    pk_variation variation = pk_variation_of_condition(loop, condition);
    bool was_unlimited = pk_ir_is(loop->ir, loop->rounds, PK_IR_CONSTANT);
    if (variation == PK_INVARIANT) {
        pk_require_before_loop(loop, pk_first_of(loop, condition));
    } else if (variation == PK_PERIODIC) {
        require_length(loop, condition);
    } else if (variation == PK_AFFINE) {
        limit_by_comparison(loop, condition);
    }
    /* A short loop should not wait for all the other checks. */
    if (was_unlimited && !pk_ir_is(loop->ir, loop->rounds, PK_IR_CONSTANT)) {
        require_a_group(loop);
    }
}

static void prepare_checked(pk_vector_loop *loop, pk_ref checked)
{
    bool multiplies = pk_operation_of(loop, checked) == PK_IR_CHECKED_MULTIPLY;
    for (uint32_t side = 0; side < 2; side++) {
        pk_ref operand = pk_input(loop, checked, side);
        if (multiplies && pk_variation_of(loop, checked) == PK_INVARIANT) {
            require_within(loop, pk_first_of(loop, operand), (pk_interval){INT32_MIN, INT32_MAX});
        } else {
            require_small(loop, operand);
        }
    }
}

/* In the round's order, so that an invariant load follows the checks that make it safe. */
static void prepare_step(pk_vector_loop *loop, const pk_step *step, bool *has_gaps)
{
    if (step->is_condition) {
        prepare_condition(loop, step->ref);
    } else if (pk_ir_has(loop->ir, step->ref, PK_IR_EXITS)) {
        if (pk_variation_of(loop, step->ref) <= PK_AFFINE) {
            prepare_checked(loop, step->ref);
        }
    } else if (pk_ir_has(loop->ir, step->ref, PK_IR_LOADS)) {
        int64_t stride = pk_stride_of(loop, step->ref);
        *has_gaps |= stride > 1 << pk_ir_size_shift(pk_operation_of(loop, step->ref));
        if (pk_variation_of(loop, step->ref) == PK_INVARIANT) {
            check_spread(loop);
            pk_first_of(loop, step->ref);
        } else if (pk_is_volatile(loop, step->ref) && stride != 0) {
            limit_to_page(loop, step->ref);
        }
    }
}

static void check_assumption(pk_vector_loop *loop, const pk_node *node)
{
    pk_ref first = pk_first_of(loop, node->ref);
    require_within(loop, first, node->bounds.range);
    if (node->step != 0) {
        pk_ref end =
            pk_ir_constant(loop->ir, node->step > 0 ? node->bounds.range.most : node->bounds.range.least);
        limit_by_order(loop, node->step > 0 ? first : end, node->step > 0 ? end : first, abs(node->step),
                       false);
    }
}

/* The ranges are those of the trial that went well. */
void pk_emit_setup(pk_vector_loop *loop)
{
    loop->spread = pk_ir_constant(loop->ir, 0);
    loop->rounds = pk_ir_constant(loop->ir, MAX_ROUNDS);
    bool has_gaps = false;
    for (size_t i = 0; i < loop->step_count; i++) {
        prepare_step(loop, &loop->steps[i], &has_gaps);
    }
    check_spread(loop);
    for (const pk_node *node = loop->newest_node; node; node = node->next) {
        if (node->bounds.is_assumed) {
            check_assumption(loop, node);
        }
    }
    /* The last lane takes the gap after its element too, which is there only if another element follows. */
    loop->rounds = pk_before_loop(loop, PK_IR_SUBTRACT, loop->rounds, has_gaps);
    pk_bound_sums(loop);
    require_a_group(loop);
    pk_check_overlaps(loop);
}
