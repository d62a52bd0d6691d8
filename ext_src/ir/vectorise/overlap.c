/* Whether the stores of a group can change what its loads give, or overwrite each other. */
#include "ir/vectorise/loop.h"

#include <stdlib.h>

typedef void (*pair_visitor)(pk_vector_loop *loop, pk_ref store, pk_ref other);

static int64_t size_of(const pk_vector_loop *loop, pk_ref access)
{
    return (int64_t)1 << pk_ir_size_shift(pk_operation_of(loop, access));
}

static bool may_alias(pk_vector_loop *loop, pk_ref store, pk_ref other)
{
    return pk_is_volatile(loop, other)
               ? pk_variation_of(loop, other) != PK_UNIFORM
               : pk_ir_at(loop->ir, store)->region == pk_ir_at(loop->ir, other)->region;
}

static void visit_pairs(pk_vector_loop *loop, pair_visitor visit)
{
    for (size_t place = 0; place < loop->place_count; place++) {
        pk_ref store = loop->places.stores[place];
        for (size_t earlier = 0; earlier < place; earlier++) {
            if (may_alias(loop, store, loop->places.stores[earlier])) {
                visit(loop, store, loop->places.stores[earlier]);
            }
        }
        for (const pk_step *step = loop->steps; step < loop->steps + loop->step_count; step++) {
            if (!step->is_condition && pk_ir_has(loop->ir, step->ref, PK_IR_LOADS) &&
                may_alias(loop, store, step->ref)) {
                visit(loop, store, step->ref);
            }
        }
    }
}

static bool keep_their_distance(pk_vector_loop *loop, pk_ref store, pk_ref other)
{
    return pk_stride_of(loop, store) == pk_stride_of(loop, other) && !pk_has_periodic_index(loop, other) &&
           !pk_is_terminated(loop, store) && !pk_is_terminated(loop, other);
}

/*
 * Of two accesses that keep their distance: the store must not be this far ahead of the other. `group` is the
 * bytes that one of them passes in a group.
 */
static pk_interval unsafe_distances(pk_vector_loop *loop, pk_ref store, pk_ref other, int64_t group)
{
    int64_t stride = llabs(pk_stride_of(loop, store));
    if (stride == 0) {
        return (pk_interval){1 - size_of(loop, store), size_of(loop, other) - 1};
    }
    if (pk_ir_has(loop->ir, other, PK_IR_STORES)) {
        return (pk_interval){1 - group, group - 1};
    }
    /* flatten.c has already given the stored value to the loads of the very place that follow a store. */
    bool is_same_place = pk_share_base(loop, store, other) &&
                         pk_ir_at(loop->ir, store)->immediate == pk_ir_at(loop->ir, other)->immediate &&
                         !pk_node_of(loop, other)->follows_own_store;
    return (pk_interval){pk_node_of(loop, other)->follows_store && !is_same_place ? 1 - stride : 1,
                         group - 1};
}

static int64_t sign_of(pk_vector_loop *loop, pk_ref store)
{
    return pk_stride_of(loop, store) < 0 ? -1 : 1;
}

static int64_t offset_between(const pk_vector_loop *loop, pk_ref store, pk_ref other)
{
    return pk_ir_at(loop->ir, store)->immediate - pk_ir_at(loop->ir, other)->immediate;
}

static void refuse_dependence(pk_vector_loop *loop, pk_ref store, pk_ref other)
{
    if (pk_share_base(loop, store, other) && keep_their_distance(loop, store, other)) {
        int64_t distance = offset_between(loop, store, other) * sign_of(loop, store);
        pk_interval unsafe = unsafe_distances(loop, store, other, loop->ir->vector_size);
        if (distance >= unsafe.least && distance <= unsafe.most) {
            pk_refuse_loop(loop, "a round reads or overwrites what another has just written");
        }
    }
}

void pk_refuse_dependences(pk_vector_loop *loop)
{
    visit_pairs(loop, refuse_dependence);
}

static pk_ref emit(pk_vector_loop *loop, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    return pk_emit_in(loop, loop->setup, operation, left, right);
}

static pk_ref is_outside(pk_vector_loop *loop, pk_ref distance, pk_interval range)
{
    return emit(loop, PK_IR_BELOW, pk_ir_constant(loop->ir, range.most - range.least),
                pk_before_loop(loop, PK_IR_SUBTRACT, distance, range.least));
}

/* The bytes that an access touches in all the rounds. */
static void find_extent(pk_vector_loop *loop, pk_ref access, pk_ref *start, pk_ref *end)
{
    int64_t stride = pk_stride_of(loop, access);
    int64_t size = size_of(loop, access) > llabs(stride) ? size_of(loop, access) : llabs(stride);
    if (pk_has_periodic_index(loop, access)) {
        size += (pk_period_of(loop, pk_input(loop, access, 1)) - 1) << pk_ir_at(loop->ir, access)->scale;
    }
    pk_ref first = pk_before_loop(loop, PK_IR_ADD, pk_first_address(loop, access),
                                  pk_ir_at(loop->ir, access)->immediate);
    pk_ref last = emit(
        loop, PK_IR_ADD, first,
        pk_before_loop(loop, PK_IR_MULTIPLY, pk_before_loop(loop, PK_IR_SUBTRACT, loop->rounds, 1), stride));
    *start = stride < 0 ? last : first;
    *end = pk_before_loop(loop, PK_IR_ADD, stride < 0 ? first : last, size);
}

static void check_overlap(pk_vector_loop *loop, pk_ref store, pk_ref other)
{
    if (!keep_their_distance(loop, store, other)) {
        pk_ref starts[2];
        pk_ref ends[2];
        find_extent(loop, store, &starts[0], &ends[0]);
        find_extent(loop, other, &starts[1], &ends[1]);
        pk_ref is_before = emit(loop, PK_IR_NOT_ABOVE, ends[0], starts[1]);
        pk_require_before_loop(
            loop, emit(loop, PK_IR_OR, is_before, emit(loop, PK_IR_NOT_ABOVE, ends[1], starts[0])));
        return;
    }
    pk_ref distance = pk_ir_constant(loop->ir, 0);
    if (!pk_share_base(loop, store, other)) {
        pk_ref stored = pk_first_address(loop, store);
        distance = emit(loop, PK_IR_SUBTRACT, stored, pk_first_address(loop, other));
    }
    distance = pk_before_loop(loop, PK_IR_MULTIPLY,
                              pk_before_loop(loop, PK_IR_ADD, distance, offset_between(loop, store, other)),
                              sign_of(loop, store));
    int64_t group = loop->group_size * llabs(pk_stride_of(loop, store));
    pk_require_before_loop(loop, is_outside(loop, distance, unsafe_distances(loop, store, other, group)));
    if (group != 0) {
        loop->is_repeatable = emit(loop, PK_IR_AND, loop->is_repeatable,
                                   is_outside(loop, distance, (pk_interval){1 - group, group - 1}));
    }
}

void pk_check_overlaps(pk_vector_loop *loop)
{
    visit_pairs(loop, check_overlap);
}
