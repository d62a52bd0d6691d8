/* The values that pass from round to round: totals, which each lane adds up apart, and recurrences. */
#include "ir/vectorise/loop.h"

/* A sum starts within this. Each of the two kinds of addend may add half as much again. */
#define SUM_LIMIT ((int64_t)1 << 61)
/* An addend with a wider range is checked in each lane. */
#define NARROW_ADDEND ((uint64_t)1 << 33)
/* The bits of that limit less those of PK_MAX_ADDENDS. */
#define WIDE_ADDEND_BITS 56

static pk_ref number(const pk_vector_loop *loop, int64_t value)
{
    return pk_ir_constant(loop->ir, value);
}

/* No order of adding overflows within these bounds, so PHP's own does not. */
void pk_bound_sums(pk_vector_loop *loop)
{
    uint64_t most_of_a_round = 1;
    for (size_t i = 0; i < loop->addend_count; i++) {
        uint64_t magnitude = pk_magnitude_of(pk_range_of(loop, loop->addends[i]));
        most_of_a_round += magnitude <= NARROW_ADDEND ? magnitude : 0;
    }
    pk_limit_rounds(loop, number(loop, SUM_LIMIT / (int64_t)most_of_a_round));
    for (const pk_carried *carried = loop->carried; carried < loop->carried + loop->carried_count;
         carried++) {
        if (carried->is_checked) {
            pk_require_before_loop(
                loop,
                pk_before_loop(loop, PK_IR_BELOW,
                               pk_before_loop(loop, PK_IR_ADD, carried->entering, SUM_LIMIT), 2 * SUM_LIMIT));
        }
    }
}

static void check_wide_addends(pk_vector_loop *loop)
{
    for (size_t i = 0; i < loop->addend_count; i++) {
        if (pk_magnitude_of(pk_range_of(loop, loop->addends[i])) > NARROW_ADDEND) {
            pk_ref spare_bits = pk_emit_in(loop, loop->setup, PK_IR_LEADING_ZEROS, loop->rounds, 0);
            pk_ref limit = pk_emit_in(loop, loop->setup, PK_IR_SHIFT_LEFT, number(loop, 1),
                                      pk_before_loop(loop, PK_IR_ADD, spare_bits, WIDE_ADDEND_BITS - 64));
            pk_require_small_lanes(loop, pk_exact_lanes_of(loop, loop->addends[i]), limit);
        }
    }
}

static pk_ref carry(pk_vector_loop *loop, pk_carried *carried, pk_ref initial)
{
    if (carried->vector == 0) {
        carried->vector = loop->is_trial ? initial : pk_ir_new_phi(loop->ir, loop->vector_head, 'v');
        carried->first_vector = initial;
    }
    return carried->vector;
}

static pk_ref splat_entering(pk_vector_loop *loop, const pk_carried *carried)
{
    bool is_float = pk_ir_type(loop->ir, carried->phi) == 'f';
    return pk_splat(loop, is_float ? pk_emit_in(loop, loop->setup, PK_IR_TO_BITS, carried->entering, 0)
                                   : carried->entering);
}

pk_ref pk_lanes_of_recurrence(pk_vector_loop *loop, pk_carried *carried)
{
    if (carried->role != PK_RECURRENCE || loop->direction < 0) {
        pk_refuse_loop(loop, PK_NEEDS_LAST_ROUND);
    }
    pk_ref before = carry(loop, carried, splat_entering(loop, carried));
    before = loop->part == 0 ? before : carried->of_first_part;
    return pk_on_lanes(loop, PK_IR_VECTOR_SLIDE, before, pk_lanes_of(loop, carried->next));
}

/* What each term is raised by, so that narrow lanes can be added up without a sign. */
static int64_t bias_of(pk_vector_loop *loop, const pk_carried *carried)
{
    int64_t least = loop->lane == PK_WIDEST ? 0 : pk_range_of(loop, carried->term).least;
    return least >= 0 ? 0 : (int64_t)(0 - (uint64_t)least);
}

/* For each word, the sum of the terms in it. */
static pk_ref sum_by_word(pk_vector_loop *loop, const pk_carried *carried)
{
    pk_ref lanes = pk_lanes_of(loop, carried->term);
    if (loop->lane == PK_WIDEST) {
        return lanes;
    }
    int64_t bias = bias_of(loop, carried);
    uint64_t most = (uint64_t)pk_range_of(loop, carried->term).most + (uint64_t)bias;
    if (most >> (8 << loop->lane) != 0) {
        pk_fall_short(loop, PK_TOO_WIDE);
    }
    lanes = bias == 0 ? lanes : pk_on_lanes(loop, PK_IR_VECTOR_ADD, lanes, pk_splat_number(loop, bias));
    if (most <= UINT8_MAX) {
        return pk_emit_vector(loop, PK_IR_VECTOR_SUM_BYTES, PK_WIDEST, lanes, 0);
    }
    for (unsigned lane = loop->lane + 1; lane <= PK_WIDEST; lane++) {
        int64_t half = 4 << lane;
        pk_ref low_half =
            pk_emit_vector(loop, PK_IR_VECTOR_SPLAT, lane, number(loop, ((int64_t)1 << half) - 1), 0);
        pk_ref low = pk_emit_vector(loop, PK_IR_VECTOR_AND, lane, lanes, low_half);
        lanes =
            pk_emit_vector(loop, PK_IR_VECTOR_ADD, lane, low,
                           pk_emit_vector(loop, PK_IR_VECTOR_SHIFT_RIGHT, lane, lanes, number(loop, half)));
    }
    return lanes;
}

static pk_ref combine(pk_vector_loop *loop, const pk_carried *carried, pk_ref left, pk_ref right)
{
    pk_ir_operation operation = pk_vector_operation(carried->combination);
    return operation != PK_IR_NOTHING
               ? pk_on_lanes(loop, operation, left, right)
               : pk_lanes_extreme(loop, carried->combination, left, right, pk_range_of(loop, carried->term));
}

static pk_ref add_up(pk_vector_loop *loop, const pk_carried *carried, pk_ref left, pk_ref right)
{
    return carried->combination == PK_IR_ADD ? pk_emit_vector(loop, PK_IR_VECTOR_ADD, PK_WIDEST, left, right)
                                             : combine(loop, carried, left, right);
}

/* The parts are combined first, so that the total waits for one operation in each group. */
static void reduce(pk_vector_loop *loop, pk_carried *carried)
{
    bool is_sum = carried->combination == PK_IR_ADD;
    pk_ref terms = is_sum ? sum_by_word(loop, carried) : pk_exact_lanes_of(loop, carried->term);
    int64_t neutral = carried->combination == PK_IR_MINIMUM   ? pk_range_of(loop, carried->term).most
                      : carried->combination == PK_IR_MAXIMUM ? pk_range_of(loop, carried->term).least
                      : carried->combination == PK_IR_AND     ? -1
                                                              : 0;
    pk_ref totals = carry(loop, carried, pk_splat_number(loop, neutral));
    carried->next_vector =
        add_up(loop, carried, totals,
               loop->part == 0 ? terms : add_up(loop, carried, carried->of_first_part, terms));
    carried->of_first_part = terms;
}

void pk_carry_over(pk_vector_loop *loop)
{
    check_wide_addends(loop);
    pk_carried *end = loop->carried + loop->carried_count;
    for (pk_carried *carried = loop->carried; carried < end; carried++) {
        if (carried->role == PK_REDUCTION) {
            reduce(loop, carried);
        } else if (carried->role == PK_RECURRENCE && pk_variation_of(loop, carried->next) > PK_AFFINE) {
            carry(loop, carried, splat_entering(loop, carried));
            pk_exact_lanes_of(loop, carried->next);
        }
    }
    /* Only now is it known which recurrences on counters have lanes, and no slide needs the first part's any
     * more. */
    for (pk_carried *carried = loop->carried; carried < end; carried++) {
        if (carried->role == PK_RECURRENCE && carried->vector != 0) {
            carried->next_vector = carried->of_first_part = pk_lanes_of(loop, carried->next);
        }
    }
}

static pk_ref emit(pk_vector_loop *loop, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    return pk_emit_in(loop, loop->body, operation, left, right);
}

static pk_ref word_of(pk_vector_loop *loop, pk_ref lanes, uint32_t word)
{
    pk_ref ref = pk_emit_vector(loop, PK_IR_VECTOR_WORD, PK_WIDEST, lanes, 0);
    pk_ir_at(loop->ir, ref)->variant = (uint8_t)word;
    return ref;
}

static pk_ref lane_of(pk_vector_loop *loop, pk_ref lanes, uint32_t lane, pk_interval range)
{
    int64_t bits = 8 << loop->lane;
    pk_ref word = word_of(loop, lanes, lane * (uint32_t)bits / 64);
    word = emit(loop, PK_IR_SHIFT_LEFT, word, number(loop, 64 - bits - lane * bits % 64));
    return emit(loop, range.least < 0 ? PK_IR_SHIFT_SIGNED : PK_IR_SHIFT_RIGHT, word,
                number(loop, 64 - bits));
}

static pk_ref final_sum(pk_vector_loop *loop, const pk_carried *carried, pk_ref done)
{
    pk_ref sum = emit(loop, PK_IR_SUBTRACT, carried->entering,
                      emit(loop, PK_IR_MULTIPLY, done, number(loop, bias_of(loop, carried))));
    for (uint32_t word = 0; word < loop->ir->vector_size / 8; word++) {
        sum = emit(loop, PK_IR_ADD, sum, word_of(loop, carried->vector, word));
    }
    return sum;
}

static pk_ref final_total(pk_vector_loop *loop, const pk_carried *carried)
{
    /* The first lane of each word gathers the others. */
    pk_ref lanes = carried->vector;
    for (int64_t bits = 32; bits >= 8 << loop->lane; bits /= 2) {
        lanes = combine(loop, carried, lanes,
                        pk_emit_vector(loop, PK_IR_VECTOR_SHIFT_RIGHT, PK_WIDEST, lanes, number(loop, bits)));
    }
    pk_ref total = carried->setting != 0 ? number(loop, 0) : carried->entering;
    for (uint32_t lane = 0; lane < loop->lane_count; lane += 8 >> loop->lane) {
        total = emit(loop, carried->combination, total,
                     lane_of(loop, lanes, lane, pk_range_of(loop, carried->term)));
    }
    if (carried->setting == 0) {
        return total;
    }
    pk_ref setting = pk_first_of(loop, carried->setting);
    loop->ir->current = loop->body;
    return pk_ir_emit(loop->ir, PK_IR_SELECT, total, setting, carried->entering);
}

pk_ref pk_final_value(pk_vector_loop *loop, const pk_carried *carried, pk_ref done)
{
    if (carried->role == PK_INDUCTION) {
        return pk_value_in_round(loop, loop->body, carried->phi, done);
    }
    if (carried->role == PK_REDUCTION) {
        pk_ref total =
            carried->combination == PK_IR_ADD ? final_sum(loop, carried, done) : final_total(loop, carried);
        return emit(loop, PK_IR_AND, total, number(loop, carried->kept_bits));
    }
    if (pk_variation_of(loop, carried->next) <= PK_AFFINE) {
        return pk_value_in_round(loop, loop->body, carried->next,
                                 emit(loop, PK_IR_ADD, done, number(loop, -1)));
    }
    pk_ref last = lane_of(loop, carried->vector, loop->direction > 0 ? loop->lane_count - 1 : 0,
                          pk_range_of(loop, carried->next));
    return pk_ir_type(loop->ir, carried->phi) == 'f' ? emit(loop, PK_IR_FROM_BITS, last, 0) : last;
}
