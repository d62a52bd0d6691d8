/*
 * The range of each value in a round. Nothing is known of most invariants, so an attempt may assume that one
 * is about as small as what it is used with. The scalar loop runs if it is not.
 */
#include "ir/vectorise/loop.h"

#define COUNTER_LIMIT (((int64_t)1 << 30) - 1)
#define LOOKAHEAD 3

uint64_t pk_magnitude_of(pk_interval range)
{
    uint64_t below = range.least < 0 ? 0 - (uint64_t)range.least : 0;
    return range.most > 0 && (uint64_t)range.most > below ? (uint64_t)range.most : below;
}

static pk_interval around_zero(int bits)
{
    return (pk_interval){-((int64_t)1 << bits), (int64_t)1 << bits};
}

static pk_interval likely_range(pk_ir_operation operation, pk_interval other)
{
    uint64_t magnitude = pk_magnitude_of(other);
    pk_interval int32 = {INT32_MIN, INT32_MAX};
    if (operation == PK_IR_MULTIPLY) {
        return magnitude <= UINT16_MAX ? around_zero(15) : int32;
    }
    if (magnitude <= 1 << 24) {
        return around_zero(magnitude <= 1 << 9 ? 12 : 24);
    }
    bool adds = operation == PK_IR_ADD || operation == PK_IR_SUBTRACT;
    return !adds && other.least >= INT32_MIN && other.most <= INT32_MAX ? int32
           : !adds && other.least >= 0 && other.most <= UINT32_MAX      ? (pk_interval){0, UINT32_MAX}
           : adds && magnitude <= (uint64_t)1 << 61                     ? around_zero(61)
                                                                        : PK_ANY_INTEGER;
}

static void assume_like(pk_vector_loop *loop, pk_ref ref, pk_ir_operation operation, pk_ref other)
{
    pk_node *node = pk_node_of(loop, ref);
    if (!loop->assumes || node->bounds.is_assumed || pk_variation_of(loop, ref) != PK_INVARIANT ||
        pk_variation_of(loop, other) == PK_INVARIANT || pk_ir_is(loop->ir, ref, PK_IR_CONSTANT)) {
        return;
    }
    pk_interval known = pk_range_of(loop, ref);
    pk_interval likely = likely_range(operation, pk_range_of(loop, other));
    likely = (pk_interval){known.least > likely.least ? known.least : likely.least,
                           known.most < likely.most ? known.most : likely.most};
    if (likely.least <= likely.most && (likely.least != known.least || likely.most != known.most)) {
        node->bounds.range = likely;
        node->bounds.is_assumed = true;
    }
}

static bool is_absolute(const pk_vector_loop *loop, pk_ref select)
{
    pk_ref zero = pk_ir_constant(loop->ir, 0);
    pk_ref test = pk_input(loop, select, 0);
    pk_ref negated = pk_input(loop, select, 1);
    pk_ref value = pk_input(loop, select, 2);
    return pk_operation_of(loop, test) == PK_IR_LESS && pk_input(loop, test, 0) == value &&
           pk_input(loop, test, 1) == zero && pk_operation_of(loop, negated) == PK_IR_CHECKED_SUBTRACT &&
           pk_input(loop, negated, 0) == zero && pk_input(loop, negated, 1) == value;
}

static pk_interval range_of_operation(pk_vector_loop *loop, pk_ref ref)
{
    pk_ir_operation operation = pk_unchecked(loop, ref);
    uint32_t first = operation == PK_IR_SELECT;
    if (operation == PK_IR_ADD || operation == PK_IR_SUBTRACT || operation == PK_IR_MULTIPLY ||
        operation == PK_IR_SELECT || operation == PK_IR_OR || operation == PK_IR_XOR ||
        operation == PK_IR_MINIMUM || operation == PK_IR_MAXIMUM) {
        assume_like(loop, pk_input(loop, ref, first), operation, pk_input(loop, ref, first + 1));
        assume_like(loop, pk_input(loop, ref, first + 1), operation, pk_input(loop, ref, first));
    }
    pk_interval operands[3] = {PK_ANY_INTEGER, PK_ANY_INTEGER, PK_ANY_INTEGER};
    for (uint32_t i = first; !pk_ir_has(loop->ir, ref, PK_IR_LOADS) && i < pk_input_count(loop, ref); i++) {
        operands[i] = pk_range_of(loop, pk_input(loop, ref, i));
    }
    if (operation == PK_IR_SELECT && is_absolute(loop, ref) && operands[2].least != INT64_MIN) {
        return (pk_interval){0, (int64_t)pk_magnitude_of(operands[2])};
    }
    /* lanes.c drops the group for any other. */
    return operation == PK_IR_TO_INTEGER ? around_zero(51)
                                         : pk_interval_of(pk_ir_at(loop->ir, ref), operands);
}

static pk_interval find_range(pk_vector_loop *loop, pk_node *node)
{
    pk_variation variation = pk_variation_of(loop, node->ref);
    if (pk_ir_type(loop->ir, node->ref) != 'i') {
        return PK_ANY_INTEGER;
    }
    if (variation == PK_INVARIANT) {
        return pk_interval_by_shape(loop->ir, node->ref, LOOKAHEAD);
    }
    if (variation == PK_AFFINE) {
        node->bounds.is_assumed = true;
        return (pk_interval){-COUNTER_LIMIT, COUNTER_LIMIT};
    }
    if (!node->carried) {
        return range_of_operation(loop, node->ref);
    }
    if (node->carried->role == PK_REDUCTION) {
        pk_refuse_loop(loop, "it uses a total while that is being added up");
    }
    pk_interval range = pk_range_of(loop, node->carried->next);
    int64_t start;
    node->bounds.is_assumed = true;
    return pk_ir_is_constant(loop->ir, node->carried->start, &start)
               ? pk_interval_union(range, (pk_interval){start, start})
               : range;
}

pk_interval pk_range_of(pk_vector_loop *loop, pk_ref ref)
{
    pk_node *node = pk_node_of(loop, ref);
    if (!node->bounds.is_known) {
        if (node->bounds.is_sought) {
            pk_refuse_loop(loop, PK_NEEDS_LAST_ROUND);
        }
        pk_ir_check_stack(loop->ir);
        node->bounds.is_sought = true;
        node->bounds.range = find_range(loop, node);
        node->bounds.is_known = true;
        /* It would be too late to check. */
        if (node->bounds.is_assumed && !loop->is_trial) {
            pk_refuse_loop(loop, PK_TOO_WIDE);
        }
    }
    return node->bounds.range;
}

bool pk_may_overflow(pk_vector_loop *loop, pk_ref checked)
{
    bool may_overflow;
    pk_range_of(loop, checked);
    pk_interval_of_checked(pk_operation_of(loop, checked), pk_range_of(loop, pk_input(loop, checked, 0)),
                           pk_range_of(loop, pk_input(loop, checked, 1)), &may_overflow);
    return may_overflow;
}
