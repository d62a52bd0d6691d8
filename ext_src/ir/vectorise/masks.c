/* Conditions, as lanes of ones and of zeros. */
#include "ir/vectorise/loop.h"

static pk_mask inverted(pk_mask mask)
{
    return (pk_mask){mask.lanes, !mask.is_inverted};
}

/* For a condition that is worked out before the loop. */
static pk_mask splat_truth(pk_vector_loop *loop, pk_ref truth)
{
    return (pk_mask){
        pk_splat(loop, pk_emit_in(loop, loop->setup, PK_IR_SUBTRACT, pk_ir_constant(loop->ir, 0), truth)),
        false};
}

pk_mask pk_combine_masks(pk_vector_loop *loop, pk_ir_operation operation, pk_mask left, pk_mask right)
{
    if (operation == PK_IR_XOR) {
        return (pk_mask){pk_on_lanes(loop, PK_IR_VECTOR_XOR, left.lanes, right.lanes),
                         left.is_inverted != right.is_inverted};
    }
    if (operation == PK_IR_OR) {
        return inverted(pk_combine_masks(loop, PK_IR_AND, inverted(left), inverted(right)));
    }
    if (left.is_inverted == right.is_inverted) {
        return (pk_mask){
            pk_on_lanes(loop, left.is_inverted ? PK_IR_VECTOR_OR : PK_IR_VECTOR_AND, left.lanes, right.lanes),
            left.is_inverted};
    }
    return (pk_mask){pk_on_lanes(loop, PK_IR_VECTOR_AND_NOT, (left.is_inverted ? right : left).lanes,
                                 (left.is_inverted ? left : right).lanes),
                     false};
}

static pk_mask compare_lanes(pk_vector_loop *loop, pk_ir_operation operation, const pk_ref lanes[2],
                             pk_interval range)
{
    bool fits_signed = pk_fits_lanes(loop, range, true);
    if (!fits_signed && !pk_fits_lanes(loop, range, false)) {
        pk_fall_short(loop, PK_TOO_WIDE);
    }
    if (operation == PK_IR_EQUAL || operation == PK_IR_UNEQUAL) {
        return (pk_mask){pk_on_lanes(loop, PK_IR_VECTOR_EQUAL, lanes[0], lanes[1]),
                         operation == PK_IR_UNEQUAL};
    }
    bool is_strict = operation == PK_IR_LESS || operation == PK_IR_BELOW;
    bool is_signed = fits_signed && (operation <= PK_IR_AT_MOST || range.least >= 0);
    return (pk_mask){pk_lanes_less(loop, lanes[!is_strict], lanes[is_strict], is_signed), !is_strict};
}

/*
 * For an invariant on `side` that may not fit the lanes. Within the range of the other side it compares as
 * usual, and outside it all lanes have the same answer.
 */
static pk_mask compare_with_any_number(pk_vector_loop *loop, pk_ref test, uint32_t side)
{
    pk_ir_operation operation = pk_operation_of(loop, test);
    pk_interval range = pk_range_of(loop, pk_input(loop, test, !side));
    pk_ref numbers[2];
    numbers[side] = pk_first_of(loop, pk_input(loop, test, side));
    numbers[!side] = pk_before_loop(
        loop, PK_IR_MINIMUM, pk_before_loop(loop, PK_IR_MAXIMUM, numbers[side], range.least), range.most);
    pk_ref lanes[2];
    lanes[side] = pk_splat(loop, numbers[!side]);
    lanes[!side] = pk_lanes_of(loop, pk_input(loop, test, !side));
    /* Clamping can make a false `<=` or `==` true, and a true `<` or `!=` false. */
    pk_ref outside = pk_emit_in(loop, loop->setup, operation, numbers[0], numbers[1]);
    bool holds_if_equal = operation == PK_IR_EQUAL || operation == PK_IR_AT_MOST;
    return pk_combine_masks(loop, holds_if_equal ? PK_IR_AND : PK_IR_OR,
                            compare_lanes(loop, operation, lanes, range), splat_truth(loop, outside));
}

static bool is_boolean(pk_vector_loop *loop, pk_ref ref)
{
    return pk_range_of(loop, ref).least >= 0 && pk_range_of(loop, ref).most <= 1;
}

static pk_mask compare_integers(pk_vector_loop *loop, pk_ref test)
{
    pk_ir_operation operation = pk_operation_of(loop, test);
    pk_ref left = pk_input(loop, test, 0);
    pk_ref right = pk_input(loop, test, 1);
    if (operation <= PK_IR_UNEQUAL && right == pk_ir_constant(loop->ir, 0) && is_boolean(loop, left)) {
        return operation == PK_IR_EQUAL ? inverted(pk_mask_of(loop, left)) : pk_mask_of(loop, left);
    }
    int64_t limit;
    /* A check costs less with an inverted mask, and a limit one lower may fit a narrower lane. */
    if ((operation == PK_IR_LESS || operation == PK_IR_BELOW) && pk_ir_is_constant(loop->ir, right, &limit) &&
        limit > 0) {
        operation = operation == PK_IR_LESS ? PK_IR_AT_MOST : PK_IR_NOT_ABOVE;
        right = pk_ir_constant(loop->ir, limit - 1);
    }
    pk_interval range = pk_interval_union(pk_range_of(loop, left), pk_range_of(loop, right));
    if (operation <= PK_IR_AT_MOST && !pk_fits_lanes(loop, range, true) &&
        !pk_fits_lanes(loop, range, false)) {
        for (uint32_t side = 0; side < 2; side++) {
            if (pk_variation_of(loop, pk_input(loop, test, side)) == PK_INVARIANT) {
                return compare_with_any_number(loop, test, side);
            }
        }
    }
    pk_ref lanes[2] = {pk_lanes_of(loop, left)};
    lanes[1] = pk_lanes_of(loop, right);
    return compare_lanes(loop, operation, lanes, range);
}

static pk_mask select_masks(pk_vector_loop *loop, pk_ref select)
{
    pk_mask condition = pk_mask_of(loop, pk_input(loop, select, 0));
    pk_mask ways[2];
    for (uint32_t way = 0; way < 2; way++) {
        pk_mask taken = way == 0 ? condition : inverted(condition);
        int64_t value;
        if (pk_ir_is_constant(loop->ir, pk_input(loop, select, 2 - way), &value)) {
            pk_mask other = pk_mask_of(loop, pk_input(loop, select, 1 + way));
            return value != 0 ? pk_combine_masks(loop, PK_IR_OR, inverted(taken), other)
                              : pk_combine_masks(loop, PK_IR_AND, taken, other);
        }
        ways[way] =
            pk_combine_masks(loop, PK_IR_AND, taken, pk_mask_of(loop, pk_input(loop, select, 1 + way)));
    }
    return pk_combine_masks(loop, PK_IR_OR, ways[0], ways[1]);
}

static pk_mask find_mask(pk_vector_loop *loop, pk_ref ref)
{
    pk_ir_operation operation = pk_operation_of(loop, ref);
    pk_interval range = pk_range_of(loop, ref);
    if (range.least == range.most || pk_variation_of(loop, ref) == PK_INVARIANT) {
        pk_ref value =
            range.least == range.most ? pk_ir_constant(loop->ir, range.least) : pk_first_of(loop, ref);
        return splat_truth(loop, pk_before_loop(loop, PK_IR_UNEQUAL, value, 0));
    }
    if (operation >= PK_IR_EQUAL && operation <= PK_IR_NOT_ABOVE) {
        return compare_integers(loop, ref);
    }
    if (operation >= PK_IR_FLOAT_EQUAL && operation <= PK_IR_FLOAT_AT_MOST) {
        pk_ref left = pk_lanes_of(loop, pk_input(loop, ref, 0));
        return (pk_mask){pk_on_lanes(loop, operation - PK_IR_FLOAT_EQUAL + PK_IR_VECTOR_FLOAT_EQUAL, left,
                                     pk_lanes_of(loop, pk_input(loop, ref, 1))),
                         false};
    }
    if (operation == PK_IR_SELECT) {
        return select_masks(loop, ref);
    }
    if ((operation == PK_IR_AND || operation == PK_IR_OR || operation == PK_IR_XOR) &&
        is_boolean(loop, pk_input(loop, ref, 0)) && is_boolean(loop, pk_input(loop, ref, 1))) {
        pk_mask left = pk_mask_of(loop, pk_input(loop, ref, 0));
        return pk_combine_masks(loop, operation, left, pk_mask_of(loop, pk_input(loop, ref, 1)));
    }
    pk_ref lanes = pk_exact_lanes_of(loop, ref);
    return (pk_mask){pk_on_lanes(loop, PK_IR_VECTOR_EQUAL, lanes, pk_splat_number(loop, 0)), true};
}

pk_mask pk_mask_of(pk_vector_loop *loop, pk_ref ref)
{
    pk_node *node = pk_node_of(loop, ref);
    if (node->now.mask.lanes == 0) {
        pk_ir_check_stack(loop->ir);
        node->now.mask = find_mask(loop, ref);
    }
    return node->now.mask;
}
