/*
 * The values and checks of one group. Adding, multiplying and the bit operations need only the low bits of
 * their operands, so a value has to fit its lane only where it is compared, shifted right or divided.
 */
#include "ir/vectorise/loop.h"

#include "core/access.h"

#define HAS_NO_VECTOR_FORM "an operation has no form for vectors"
/* Adding this leaves an integer of up to 51 bits in the low bits of a float. */
#define MAGIC_FLOAT 0x1.8p52
#define MAGIC_LIMIT ((int64_t)1 << 51)

static const uint8_t counterparts[PK_IR_OPERATION_COUNT] = {
    [PK_IR_ADD] = PK_IR_VECTOR_ADD,
    [PK_IR_SUBTRACT] = PK_IR_VECTOR_SUBTRACT,
    [PK_IR_MULTIPLY] = PK_IR_VECTOR_MULTIPLY,
    [PK_IR_AND] = PK_IR_VECTOR_AND,
    [PK_IR_OR] = PK_IR_VECTOR_OR,
    [PK_IR_XOR] = PK_IR_VECTOR_XOR,
    [PK_IR_FLOAT_ADD] = PK_IR_VECTOR_FLOAT_ADD,
    [PK_IR_FLOAT_SUBTRACT] = PK_IR_VECTOR_FLOAT_SUBTRACT,
    [PK_IR_FLOAT_MULTIPLY] = PK_IR_VECTOR_FLOAT_MULTIPLY,
    [PK_IR_FLOAT_DIVIDE] = PK_IR_VECTOR_FLOAT_DIVIDE,
    [PK_IR_SQUARE_ROOT] = PK_IR_VECTOR_SQUARE_ROOT,
    [PK_IR_FLOOR] = PK_IR_VECTOR_FLOOR,
    [PK_IR_CEILING] = PK_IR_VECTOR_CEILING,
};

pk_ir_operation pk_vector_operation(pk_ir_operation operation)
{
    return counterparts[operation];
}

pk_ref pk_exact_lanes_of(pk_vector_loop *loop, pk_ref ref)
{
    pk_interval range = pk_range_of(loop, ref);
    if (!pk_fits_lanes(loop, range, range.least < 0)) {
        pk_fall_short(loop, PK_TOO_WIDE);
    }
    return pk_lanes_of(loop, ref);
}

static pk_ref lanes_of_counter(pk_vector_loop *loop, pk_ref ref)
{
    pk_ref offsets[PK_MAX_PERIOD];
    for (uint32_t lane = 0; lane < loop->lane_count; lane++) {
        offsets[lane] =
            pk_ir_constant(loop->ir, (int64_t)pk_round_of_lane(loop, lane) * pk_node_of(loop, ref)->step);
    }
    pk_ref ramp = pk_repeat_values(loop, offsets, loop->lane_count);
    pk_ref first = pk_emit_in(loop, loop->body, PK_IR_VECTOR_SPLAT,
                              pk_value_in_round(loop, loop->body, ref, loop->done), 0);
    pk_ir_at(loop->ir, first)->lane = (uint8_t)loop->lane;
    return pk_on_lanes(loop, PK_IR_VECTOR_ADD, first, ramp);
}

static bool fits_half_a_word(pk_interval range)
{
    return range.least >= INT32_MIN && range.most <= INT32_MAX;
}

static pk_ref multiply(pk_vector_loop *loop, pk_ref left, pk_ref right, pk_interval range)
{
    if (loop->lane == 0 || (loop->lane == PK_WIDEST && !fits_half_a_word(range))) {
        pk_fall_short(loop, PK_WIDE_PRODUCT);
    }
    return pk_on_lanes(loop, PK_IR_VECTOR_MULTIPLY, left, right);
}

static pk_ref shift(pk_vector_loop *loop, pk_ref ref)
{
    pk_ir_operation operation = pk_operation_of(loop, ref);
    pk_ref value = pk_input(loop, ref, 0);
    if (pk_variation_of(loop, pk_input(loop, ref, 1)) != PK_INVARIANT) {
        pk_refuse_loop(loop, "the count of a shift changes from round to round");
    }
    pk_ref count = pk_first_of(loop, pk_input(loop, ref, 1));
    if (operation == PK_IR_SHIFT_LEFT) {
        return pk_shift_lanes(loop, operation, pk_lanes_of(loop, value), count);
    }
    bool is_negative = pk_range_of(loop, value).least < 0;
    if (is_negative && operation == PK_IR_SHIFT_RIGHT && loop->lane != PK_WIDEST) {
        pk_fall_short(loop, PK_TOO_WIDE);
    }
    return pk_shift_lanes(loop, is_negative ? operation : PK_IR_SHIFT_RIGHT, pk_exact_lanes_of(loop, value),
                          count);
}

static pk_ref divide(pk_vector_loop *loop, pk_ref ref)
{
    int64_t divisor;
    if (!pk_ir_is_constant(loop->ir, pk_input(loop, ref, 1), &divisor) || divisor < 1 ||
        divisor > INT32_MAX) {
        pk_refuse_loop(loop, "it divides integers by something other than a small positive constant");
    }
    pk_ref dividend = pk_exact_lanes_of(loop, pk_input(loop, ref, 0));
    pk_ref quotient = pk_divide_lanes(loop, dividend, pk_range_of(loop, pk_input(loop, ref, 0)), divisor);
    if (pk_operation_of(loop, ref) == PK_IR_DIVIDE) {
        return quotient;
    }
    /* pk_divide_lanes() has made sure that any other product suits the lanes. */
    pk_ref whole =
        (divisor & (divisor - 1)) == 0
            ? pk_shift_lanes(loop, PK_IR_SHIFT_LEFT, quotient,
                             pk_ir_constant(loop->ir, (int64_t)pk_trailing_zeros((uint64_t)divisor)))
            : pk_on_lanes(loop, PK_IR_VECTOR_MULTIPLY, quotient, pk_splat_number(loop, divisor));
    return pk_on_lanes(loop, PK_IR_VECTOR_SUBTRACT, dividend, whole);
}

static pk_ref convert(pk_vector_loop *loop, pk_ref ref)
{
    pk_ref operand = pk_input(loop, ref, 0);
    pk_ref lanes = pk_lanes_of(loop, operand);
    pk_ref magic = pk_splat_number(loop, (int64_t)pk_bits_of_double(MAGIC_FLOAT));
    if (pk_operation_of(loop, ref) == PK_IR_TO_FLOAT) {
        if (pk_magnitude_of(pk_range_of(loop, operand)) >= MAGIC_LIMIT) {
            pk_require_small_lanes(loop, lanes, pk_ir_constant(loop->ir, MAGIC_LIMIT));
        }
        return pk_on_lanes(loop, PK_IR_VECTOR_FLOAT_SUBTRACT,
                           pk_on_lanes(loop, PK_IR_VECTOR_ADD, lanes, magic), magic);
    }
    /* The sum of a larger float, or of a NaN, has another exponent, and so gives a larger integer. */
    lanes =
        pk_on_lanes(loop, PK_IR_VECTOR_FLOAT_ADD, pk_on_lanes(loop, PK_IR_VECTOR_TRUNCATE, lanes, 0), magic);
    lanes = pk_on_lanes(loop, PK_IR_VECTOR_SUBTRACT, lanes, magic);
    pk_require_small_lanes(loop, lanes, pk_ir_constant(loop->ir, MAGIC_LIMIT));
    return lanes;
}

static pk_ref compute(pk_vector_loop *loop, pk_ref ref)
{
    pk_ir_operation operation = pk_unchecked(loop, ref);
    pk_ref first = pk_input(loop, ref, 0);
    pk_ref second = pk_input_count(loop, ref) > 1 ? pk_input(loop, ref, 1) : 0;
    if (operation != PK_IR_MINIMUM && operation != PK_IR_MAXIMUM &&
        counterparts[operation] == PK_IR_NOTHING) {
        pk_refuse_loop(loop, HAS_NO_VECTOR_FORM);
    }
    pk_ref left = pk_lanes_of(loop, first);
    int64_t mask;
    if (operation == PK_IR_AND && loop->lane != PK_WIDEST && pk_ir_is_constant(loop->ir, second, &mask) &&
        (~(uint64_t)mask << (64 - (8 << loop->lane))) == 0) {
        return left;
    }
    pk_ref right = second != 0 ? pk_lanes_of(loop, second) : 0;
    if (operation != PK_IR_MULTIPLY && counterparts[operation] != PK_IR_NOTHING) {
        return pk_on_lanes(loop, counterparts[operation], left, right);
    }
    pk_interval range = pk_interval_union(pk_range_of(loop, first), pk_range_of(loop, second));
    return operation == PK_IR_MULTIPLY ? multiply(loop, left, right, range)
                                       : pk_lanes_extreme(loop, operation, left, right, range);
}

static pk_ref lanes_of_operation(pk_vector_loop *loop, pk_ref ref)
{
    if (pk_ir_has(loop->ir, ref, PK_IR_COMPARES)) {
        pk_mask mask = pk_mask_of(loop, ref);
        return pk_blend(loop, mask, pk_splat_number(loop, 1), pk_splat_number(loop, 0));
    }
    switch (pk_operation_of(loop, ref)) {
        case PK_IR_SELECT: {
            pk_mask mask = pk_mask_of(loop, pk_input(loop, ref, 0));
            pk_ref if_true = pk_lanes_of(loop, pk_input(loop, ref, 1));
            return pk_blend(loop, mask, if_true, pk_lanes_of(loop, pk_input(loop, ref, 2)));
        }
        case PK_IR_SHIFT_LEFT:
        case PK_IR_SHIFT_RIGHT:
        case PK_IR_SHIFT_SIGNED:
            return shift(loop, ref);
        case PK_IR_DIVIDE:
        case PK_IR_REMAINDER:
            return divide(loop, ref);
        case PK_IR_TO_FLOAT:
        case PK_IR_TO_INTEGER:
            return convert(loop, ref);
        case PK_IR_TO_BITS:
        case PK_IR_FROM_BITS:
            return pk_lanes_of(loop, pk_input(loop, ref, 0));
        default:
            return compute(loop, ref);
    }
}

static pk_ref find_lanes(pk_vector_loop *loop, const pk_node *node)
{
    pk_ref ref = node->ref;
    bool is_float = pk_ir_type(loop->ir, ref) == 'f';
    if (is_float && loop->lane != PK_WIDEST) {
        pk_fall_short(loop, PK_TOO_WIDE);
    }
    switch (pk_variation_of(loop, ref)) {
        case PK_INVARIANT:
            return pk_splat(loop,
                            is_float ? pk_emit_in(loop, loop->setup, PK_IR_TO_BITS, pk_first_of(loop, ref), 0)
                                     : pk_first_of(loop, ref));
        case PK_AFFINE:
            return lanes_of_counter(loop, ref);
        case PK_UNIFORM:
            pk_refuse_loop(loop, HAS_NO_VECTOR_FORM);
        default:
            break;
    }
    /* This also makes the assumptions about its operands. */
    pk_range_of(loop, ref);
    if (node->carried) {
        return pk_lanes_of_recurrence(loop, node->carried);
    }
    if (!pk_ir_has(loop->ir, ref, PK_IR_LOADS)) {
        return lanes_of_operation(loop, ref);
    }
    if (pk_is_volatile(loop, ref)) {
        pk_refuse_loop(loop, "it needs bytes of a mapped file before the round reads them");
    }
    return pk_load_lanes(loop, ref);
}

pk_ref pk_lanes_of(pk_vector_loop *loop, pk_ref ref)
{
    pk_node *node = pk_node_of(loop, ref);
    if (node->now.lanes == 0) {
        if (node->now.is_being_computed) {
            pk_refuse_loop(loop, PK_NEEDS_LAST_ROUND);
        }
        pk_ir_check_stack(loop->ir);
        node->now.is_being_computed = true;
        node->now.lanes = find_lanes(loop, node);
    }
    return node->now.lanes;
}

static void check_overflow(pk_vector_loop *loop, pk_ref checked)
{
    pk_ir_operation operation = pk_operation_of(loop, checked);
    if (operation == PK_IR_CHECKED_MULTIPLY || loop->lane != PK_WIDEST) {
        pk_fall_short(loop, PK_WIDE_PRODUCT);
    }
    pk_ref result = pk_lanes_of(loop, checked);
    pk_ref left = pk_lanes_of(loop, pk_input(loop, checked, 0));
    pk_ref right = pk_lanes_of(loop, pk_input(loop, checked, 1));
    pk_ref changed = pk_on_lanes(loop, PK_IR_VECTOR_XOR, left, result);
    pk_ref other = pk_on_lanes(loop, PK_IR_VECTOR_XOR, right, operation == PK_IR_CHECKED_ADD ? result : left);
    pk_ref both = pk_on_lanes(loop, PK_IR_VECTOR_AND, changed, other);
    pk_require_no_bits(loop, pk_on_lanes(loop, PK_IR_VECTOR_AND, both, pk_splat_number(loop, INT64_MIN)));
}

/* A volatile access to a global, or a test of what it gave. Its place in the order matters. */
static pk_ref once_for_group(pk_vector_loop *loop, pk_ref ref)
{
    pk_node *node = pk_node_of(loop, ref);
    if (pk_ir_type(loop->ir, ref) != '-' && pk_variation_of(loop, ref) == PK_INVARIANT) {
        return pk_first_of(loop, ref);
    }
    if (node->now.first == 0 && !loop->is_trial) {
        pk_ref operands[3] = {0};
        for (uint32_t i = 0; i < pk_input_count(loop, ref); i++) {
            operands[i] = once_for_group(loop, pk_input(loop, ref, i));
        }
        loop->ir->current = loop->body;
        node->now.first = pk_ir_emit_like(loop->ir, ref, operands);
    }
    return node->now.first;
}

static void check_condition(pk_vector_loop *loop, const pk_step *step)
{
    pk_variation variation = pk_variation_of_condition(loop, step->ref);
    if (variation == PK_UNIFORM) {
        pk_require_in_group(loop, once_for_group(loop, step->ref));
    } else if (variation == PK_VARYING && pk_range_of(loop, step->ref).least <= 0) {
        pk_mask holds = pk_mask_of(loop, step->ref);
        if (!pk_ir_is(loop->ir, step->predicate, PK_IR_CONSTANT)) {
            pk_mask matters = pk_mask_of(loop, step->predicate);
            holds = pk_combine_masks(loop, PK_IR_OR, holds, (pk_mask){matters.lanes, !matters.is_inverted});
        }
        pk_require_lanes(loop, holds);
    }
}

static void emit_step(pk_vector_loop *loop, const pk_step *step)
{
    pk_ref ref = step->ref;
    if (step->is_condition) {
        check_condition(loop, step);
    } else if (pk_ir_has(loop->ir, ref, PK_IR_EXITS)) {
        if (pk_variation_of(loop, ref) > PK_AFFINE && !pk_node_of(loop, ref)->is_in_chain &&
            pk_may_overflow(loop, ref)) {
            check_overflow(loop, ref);
        }
    } else if (pk_is_volatile(loop, ref) && pk_stride_of(loop, ref) == 0) {
        once_for_group(loop, ref);
    } else if (pk_is_volatile(loop, ref)) {
        /* Its first lane has to be a load that the scalar loop would do. */
        pk_check_lanes(loop);
        pk_node_of(loop, ref)->now.lanes = pk_load_lanes(loop, ref);
    }
}

static bool is_poll(pk_vector_loop *loop, const pk_step *step)
{
    bool is_uniform = step->is_condition
                          ? pk_variation_of(loop, step->ref) == PK_UNIFORM
                          : pk_is_volatile(loop, step->ref) && pk_stride_of(loop, step->ref) == 0;
    return is_uniform && loop->paged_load_count == 0;
}

void pk_emit_polls(pk_vector_loop *loop)
{
    for (const pk_step *step = loop->steps; step < loop->steps + loop->step_count; step++) {
        if (is_poll(loop, step)) {
            emit_step(loop, step);
        }
    }
}

static void emit_part(pk_vector_loop *loop, pk_ref *stored)
{
    for (pk_node *node = loop->newest_node; node; node = node->next) {
        node->now.lanes = node->now.mask.lanes = 0;
        node->now.is_being_computed = false;
    }
    for (const pk_step *step = loop->steps; step < loop->steps + loop->step_count; step++) {
        if (!is_poll(loop, step)) {
            emit_step(loop, step);
        }
    }
    /* A range of a converted float holds only if the conversion is checked, whether or not its lanes are
     * needed. */
    PK_IR_EACH (loop->ir, loop->flat, ref) {
        if (pk_ir_is(loop->ir, ref, PK_IR_TO_INTEGER) && pk_variation_of(loop, ref) != PK_INVARIANT) {
            pk_lanes_of(loop, ref);
        }
    }
    for (size_t place = 0; place < loop->place_count; place++) {
        stored[place] = pk_lanes_to_store(loop, place);
    }
    pk_carry_over(loop);
}

void pk_emit_group(pk_vector_loop *loop)
{
    pk_ref stored[2][PK_MAX_PLACES] = {{0}};
    uint32_t parts = loop->group_size / loop->lane_count;
    for (loop->part = 0; loop->part < parts; loop->part++) {
        emit_part(loop, stored[loop->part]);
    }
    pk_check_lanes(loop);
    for (loop->part = 0; loop->part < parts; loop->part++) {
        for (size_t place = 0; place < loop->place_count; place++) {
            if (stored[loop->part][place] != 0) {
                pk_store_lanes(loop, place, stored[loop->part][place]);
            }
        }
    }
}
