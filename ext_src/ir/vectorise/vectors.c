/* Operations on lanes of the width at hand, made of those that every target has. */
#include "ir/vectorise/loop.h"

#include "core/bit_length.h"

#define MAX_DIVIDEND_BITS 30

void pk_fall_short(pk_vector_loop *loop, const char *shortfall)
{
    loop->shortfall = loop->shortfall ? loop->shortfall : shortfall;
}

bool pk_fits_lanes(const pk_vector_loop *loop, pk_interval range, bool is_signed)
{
    if (loop->lane == PK_WIDEST) {
        return is_signed || range.least >= 0;
    }
    int64_t half = (int64_t)1 << ((8 << loop->lane) - 1);
    return is_signed ? range.least >= -half && range.most < half : range.least >= 0 && range.most < 2 * half;
}

/* The only integers that change from group to group are those of counters, which lanes.c splats itself. */
static bool is_invariant(const pk_vector_loop *loop, pk_ref value)
{
    return pk_ir_type(loop->ir, value) != 'v' || pk_ir_at(loop->ir, value)->block == loop->prelude;
}

pk_ref pk_emit_vector(pk_vector_loop *loop, pk_ir_operation operation, unsigned lane, pk_ref left,
                      pk_ref right)
{
    bool is_early = !loop->is_trial && is_invariant(loop, left) && (right == 0 || is_invariant(loop, right));
    pk_ref ref = pk_emit_in(loop, is_early ? loop->prelude : loop->body, operation, left, right);
    pk_ir_at(loop->ir, ref)->lane = (uint8_t)lane;
    return ref;
}

pk_ref pk_on_lanes(pk_vector_loop *loop, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    return pk_emit_vector(loop, operation, loop->lane, left, right);
}

pk_ref pk_splat(pk_vector_loop *loop, pk_ref value)
{
    return pk_on_lanes(loop, PK_IR_VECTOR_SPLAT, value, 0);
}

pk_ref pk_splat_number(pk_vector_loop *loop, int64_t value)
{
    return pk_splat(loop, pk_ir_constant(loop->ir, value));
}

pk_ref pk_repeat_values(pk_vector_loop *loop, const pk_ref *values, uint32_t count)
{
    uint32_t lanes_in_word = 8 >> loop->lane;
    int64_t bits = 8 << loop->lane;
    pk_ref lanes = 0;
    for (uint32_t word = 0; word < (count > lanes_in_word ? loop->ir->vector_size / 8 : 1); word++) {
        pk_ref joined = pk_ir_constant(loop->ir, 0);
        for (uint32_t i = 0; i < lanes_in_word; i++) {
            pk_ref value = pk_before_loop(loop, PK_IR_AND, values[(word * lanes_in_word + i) % count],
                                          (int64_t)(UINT64_MAX >> (64 - bits)));
            joined = pk_emit_in(loop, loop->setup, PK_IR_OR, joined,
                                pk_before_loop(loop, PK_IR_SHIFT_LEFT, value, i * bits));
        }
        lanes = word == 0 ? pk_emit_vector(loop, PK_IR_VECTOR_SPLAT, PK_WIDEST, joined, 0)
                          : pk_emit_vector(loop, PK_IR_VECTOR_SET_WORD, PK_WIDEST, lanes, joined);
        pk_ir_at(loop->ir, lanes)->variant = (uint8_t)word;
    }
    return lanes;
}

static bool is_zero(const pk_vector_loop *loop, pk_ref lanes)
{
    return pk_ir_is(loop->ir, lanes, PK_IR_VECTOR_SPLAT) &&
           pk_input(loop, lanes, 0) == pk_ir_constant(loop->ir, 0);
}

pk_ref pk_blend(pk_vector_loop *loop, pk_mask mask, pk_ref if_true, pk_ref if_false)
{
    pk_ref where_set = mask.is_inverted ? if_false : if_true;
    pk_ref elsewhere = mask.is_inverted ? if_true : if_false;
    pk_ref kept = pk_on_lanes(loop, PK_IR_VECTOR_AND, where_set, mask.lanes);
    pk_ref others = pk_on_lanes(loop, PK_IR_VECTOR_AND_NOT, elsewhere, mask.lanes);
    return is_zero(loop, elsewhere)   ? kept
           : is_zero(loop, where_set) ? others
                                      : pk_on_lanes(loop, PK_IR_VECTOR_OR, kept, others);
}

pk_ref pk_lanes_less(pk_vector_loop *loop, pk_ref left, pk_ref right, bool is_signed)
{
    if (!is_signed) {
        pk_ref sign = pk_splat_number(loop, (int64_t)((uint64_t)1 << ((8 << loop->lane) - 1)));
        left = pk_on_lanes(loop, PK_IR_VECTOR_XOR, left, sign);
        right = pk_on_lanes(loop, PK_IR_VECTOR_XOR, right, sign);
    }
    return pk_on_lanes(loop, PK_IR_VECTOR_LESS, left, right);
}

pk_ref pk_lanes_extreme(pk_vector_loop *loop, pk_ir_operation operation, pk_ref left, pk_ref right,
                        pk_interval range)
{
    bool is_signed = pk_fits_lanes(loop, range, true);
    bool is_minimum = operation == PK_IR_MINIMUM;
    if (!is_signed && !pk_fits_lanes(loop, range, false)) {
        pk_fall_short(loop, PK_TOO_WIDE);
    }
    if (loop->lane == PK_WIDEST) {
        return pk_blend(loop, (pk_mask){pk_lanes_less(loop, left, right, true), !is_minimum}, left, right);
    }
    pk_ir_operation minimum = is_signed ? PK_IR_VECTOR_MINIMUM : PK_IR_VECTOR_UNSIGNED_MINIMUM;
    pk_ir_operation maximum = is_signed ? PK_IR_VECTOR_MAXIMUM : PK_IR_VECTOR_UNSIGNED_MAXIMUM;
    return pk_on_lanes(loop, is_minimum ? minimum : maximum, left, right);
}

pk_ref pk_shift_lanes(pk_vector_loop *loop, pk_ir_operation operation, pk_ref lanes, pk_ref count)
{
    pk_ir_operation on_vectors = operation - PK_IR_SHIFT_LEFT + PK_IR_VECTOR_SHIFT_LEFT;
    if (operation == PK_IR_SHIFT_SIGNED && loop->lane == 0) {
        pk_fall_short(loop, PK_TOO_WIDE);
    } else if (operation == PK_IR_SHIFT_SIGNED && loop->lane == PK_WIDEST) {
        pk_ref sign = pk_splat(loop, pk_emit_in(loop, loop->setup, PK_IR_SHIFT_RIGHT,
                                                pk_ir_constant(loop->ir, INT64_MIN), count));
        lanes = pk_on_lanes(loop, PK_IR_VECTOR_SHIFT_RIGHT, lanes, count);
        return pk_on_lanes(loop, PK_IR_VECTOR_SUBTRACT, pk_on_lanes(loop, PK_IR_VECTOR_XOR, lanes, sign),
                           sign);
    } else if (loop->lane == 0) {
        /* Bytes shift in pairs, and lose what has come over from their neighbours. */
        pk_ref own = pk_splat(
            loop, pk_emit_in(loop, loop->setup, operation, pk_ir_constant(loop->ir, UINT8_MAX), count));
        return pk_on_lanes(loop, PK_IR_VECTOR_AND, pk_emit_vector(loop, on_vectors, 1, lanes, count), own);
    }
    return pk_on_lanes(loop, on_vectors, lanes, count);
}

/* Granlund and Montgomery's multiplication by the reciprocal, which is exact for dividends of these bits. */
static pk_ref divide_unsigned(pk_vector_loop *loop, pk_ref lanes, int64_t bits, int64_t divisor)
{
    int64_t shift = pk_bit_length((uint64_t)divisor - 1);
    if ((divisor & (divisor - 1)) != 0) {
        if (bits > MAX_DIVIDEND_BITS || loop->lane == 0 || 2 * bits + 1 > 8 << loop->lane) {
            pk_fall_short(loop, "it divides numbers of more than 30 bits");
            return lanes;
        }
        shift += bits;
        lanes = pk_on_lanes(loop, PK_IR_VECTOR_MULTIPLY, lanes,
                            pk_splat_number(loop, ((int64_t)1 << shift) / divisor + 1));
    }
    return pk_shift_lanes(loop, PK_IR_SHIFT_RIGHT, lanes, pk_ir_constant(loop->ir, shift));
}

pk_ref pk_divide_lanes(pk_vector_loop *loop, pk_ref lanes, pk_interval range, int64_t divisor)
{
    int64_t bits = pk_bit_length(pk_magnitude_of(range));
    if (range.least >= 0) {
        return divide_unsigned(loop, lanes, bits, divisor);
    }
    pk_ref sign = pk_lanes_less(loop, lanes, pk_splat_number(loop, 0), true);
    lanes = pk_on_lanes(loop, PK_IR_VECTOR_SUBTRACT, pk_on_lanes(loop, PK_IR_VECTOR_XOR, lanes, sign), sign);
    lanes = divide_unsigned(loop, lanes, bits, divisor);
    return pk_on_lanes(loop, PK_IR_VECTOR_SUBTRACT, pk_on_lanes(loop, PK_IR_VECTOR_XOR, lanes, sign), sign);
}

static void drop_group_if(pk_vector_loop *loop, pk_ref condition, bool is_true)
{
    pk_ir *ir = loop->ir;
    if (loop->is_trial) {
        return;
    }
    pk_label passed = pk_ir_new_block(ir, false);
    pk_label failed = pk_ir_new_block(ir, true);
    ir->current = loop->body;
    pk_ir_branch(ir, condition, is_true ? failed : passed, is_true ? passed : failed);
    ir->current = failed;
    pk_ir_jump(ir, loop->finish);
    loop->body = passed;
}

void pk_require_in_group(pk_vector_loop *loop, pk_ref condition)
{
    drop_group_if(loop, condition, false);
}

void pk_require_no_bits(pk_vector_loop *loop, pk_ref lanes)
{
    loop->checks_lanes |= !loop->is_trial;
    loop->failures = loop->failures == 0 ? lanes : pk_on_lanes(loop, PK_IR_VECTOR_OR, loop->failures, lanes);
}

void pk_check_lanes(pk_vector_loop *loop)
{
    if (loop->failures != 0) {
        drop_group_if(loop, pk_emit_in(loop, loop->body, PK_IR_VECTOR_ANY, loop->failures, 0), true);
    }
    loop->failures = 0;
}

void pk_require_lanes(pk_vector_loop *loop, pk_mask mask)
{
    pk_require_no_bits(
        loop, mask.is_inverted ? mask.lanes
                               : pk_on_lanes(loop, PK_IR_VECTOR_XOR, mask.lanes, pk_splat_number(loop, -1)));
}

void pk_require_small_lanes(pk_vector_loop *loop, pk_ref lanes, pk_ref limit)
{
    pk_ref allowed = pk_splat(
        loop, pk_before_loop(loop, PK_IR_SUBTRACT, pk_before_loop(loop, PK_IR_SHIFT_LEFT, limit, 1), 1));
    pk_require_no_bits(loop, pk_on_lanes(loop, PK_IR_VECTOR_AND_NOT,
                                         pk_on_lanes(loop, PK_IR_VECTOR_ADD, lanes, pk_splat(loop, limit)),
                                         allowed));
}
