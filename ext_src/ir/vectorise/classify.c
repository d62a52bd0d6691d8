/* How each value changes from round to round, and what each phi of the head is. */
#include "ir/vectorise/loop.h"

#include <stdlib.h>

/* With these and the bounds in setup.c, no affine value can overflow. */
#define MAX_STEP (1 << 16)
#define MAX_FACTOR (1 << 12)
#define MAX_KEPT_BITS ((int64_t)1 << 60)

static bool has_constant(const pk_vector_loop *loop, pk_ref ref, int64_t least, int64_t most, int64_t *value)
{
    return pk_ir_is_constant(loop->ir, pk_input(loop, ref, 1), value) && *value >= least && *value <= most;
}

int64_t pk_period_of(const pk_vector_loop *loop, pk_ref ref)
{
    int64_t value;
    if (!has_constant(loop, ref, 1, PK_MAX_PERIOD, &value)) {
        return 0;
    }
    value += pk_operation_of(loop, ref) == PK_IR_AND;
    return (value & (value - 1)) == 0 ? value : 0;
}

/* For an operation on affine and invariant values. */
static pk_variation vary_with_counter(pk_vector_loop *loop, pk_node *node)
{
    pk_ref ref = node->ref;
    pk_ir_operation operation = pk_unchecked(loop, ref);
    int64_t step = pk_node_of(loop, pk_input(loop, ref, 0))->step;
    int64_t value;
    if (operation == PK_IR_ADD || operation == PK_IR_SUBTRACT) {
        step += pk_node_of(loop, pk_input(loop, ref, 1))->step * (int64_t)(operation == PK_IR_ADD ? 1 : -1);
    } else if (operation == PK_IR_MULTIPLY && has_constant(loop, ref, -MAX_FACTOR, MAX_FACTOR, &value)) {
        step *= value;
    } else if (operation == PK_IR_SHIFT_LEFT && has_constant(loop, ref, 0, 12, &value)) {
        step *= (int64_t)1 << value;
    } else {
        bool repeats = (operation == PK_IR_AND || (operation == PK_IR_REMAINDER && step > 0)) &&
                       pk_period_of(loop, ref) != 0;
        return repeats ? PK_PERIODIC : PK_VARYING;
    }
    if (llabs(step) > MAX_STEP) {
        return PK_VARYING;
    }
    node->step = (int32_t)step;
    return PK_AFFINE;
}

static pk_variation find_variation(pk_vector_loop *loop, pk_node *node)
{
    pk_ref ref = node->ref;
    if (!pk_is_flat(loop, ref)) {
        return pk_ir_varies_in(loop->ir, ref, loop->head) ? PK_VARYING : PK_INVARIANT;
    }
    pk_ir_check_stack(loop->ir);
    unsigned seen = 0;
    for (uint32_t i = 0; i < pk_input_count(loop, ref); i++) {
        seen |= 1U << pk_variation_of(loop, pk_input(loop, ref, i));
    }
    seen &= ~(1U << PK_INVARIANT);
    if (pk_ir_has(loop->ir, ref, PK_IR_LOADS)) {
        return seen != 0 ? PK_VARYING : pk_is_volatile(loop, ref) ? PK_UNIFORM : PK_INVARIANT;
    }
    if (seen == 1U << PK_AFFINE) {
        return vary_with_counter(loop, node);
    }
    bool is_uniform = seen == 1U << PK_UNIFORM && pk_ir_has(loop->ir, ref, PK_IR_COMPARES);
    return seen == 0 ? PK_INVARIANT : is_uniform ? PK_UNIFORM : PK_VARYING;
}

pk_variation pk_variation_of(pk_vector_loop *loop, pk_ref ref)
{
    pk_node *node = pk_node_of(loop, ref);
    if (node->variation == PK_UNCLASSIFIED) {
        node->variation = find_variation(loop, node);
    }
    return node->variation;
}

pk_variation pk_variation_of_condition(pk_vector_loop *loop, pk_ref condition)
{
    pk_variation variation = pk_variation_of(loop, condition);
    pk_ir_operation operation = pk_operation_of(loop, condition);
    if (variation == PK_INVARIANT || variation == PK_UNIFORM) {
        return variation;
    }
    if (!pk_is_flat(loop, condition) || operation < PK_IR_UNEQUAL || operation > PK_IR_NOT_ABOVE) {
        return PK_VARYING;
    }
    pk_variation left = pk_variation_of(loop, pk_input(loop, condition, 0));
    pk_variation right = pk_variation_of(loop, pk_input(loop, condition, 1));
    return left <= PK_AFFINE && right <= PK_AFFINE                                    ? PK_AFFINE
           : operation == PK_IR_BELOW && left == PK_PERIODIC && right == PK_INVARIANT ? PK_PERIODIC
                                                                                      : PK_VARYING;
}

bool pk_has_periodic_index(pk_vector_loop *loop, pk_ref access)
{
    return pk_variation_of(loop, pk_input(loop, access, 1)) == PK_PERIODIC;
}

int64_t pk_stride_of(pk_vector_loop *loop, pk_ref access)
{
    return pk_node_of(loop, pk_input(loop, access, 0))->step +
           pk_node_of(loop, pk_input(loop, access, 1))->step *
               ((int64_t)1 << pk_ir_at(loop->ir, access)->scale);
}

static bool find_induction(pk_vector_loop *loop, const pk_carried *carried)
{
    int64_t step = 0;
    int64_t value;
    pk_ref ref = carried->next;
    for (; ref != carried->phi; ref = pk_input(loop, ref, 0)) {
        pk_ir_operation operation = pk_unchecked(loop, ref);
        if (!pk_is_flat(loop, ref) || (operation != PK_IR_ADD && operation != PK_IR_SUBTRACT) ||
            !has_constant(loop, ref, -MAX_FACTOR, MAX_FACTOR, &value) || llabs(step) > MAX_FACTOR) {
            return false;
        }
        step += operation == PK_IR_ADD ? value : -value;
    }
    pk_node_of(loop, ref)->variation = step == 0 ? PK_INVARIANT : PK_AFFINE;
    pk_node_of(loop, ref)->step = (int32_t)step;
    return true;
}

static bool depends_on(pk_vector_loop *loop, pk_ref ref, pk_ref phi)
{
    if (!pk_is_flat(loop, ref)) {
        return ref == phi;
    }
    pk_ir_check_stack(loop->ir);
    pk_node *node = pk_node_of(loop, ref);
    if (node->searched_for != phi) {
        node->searched_for = phi;
        node->is_dependent = false;
        for (uint32_t i = 0; i < pk_input_count(loop, ref); i++) {
            node->is_dependent |= depends_on(loop, pk_input(loop, ref, i), phi);
        }
    }
    return node->is_dependent;
}

static void use_combination(pk_vector_loop *loop, pk_carried *carried, pk_ir_operation combination,
                            pk_ref setting)
{
    if (carried->combination != PK_IR_NOTHING &&
        (carried->combination != combination || carried->setting != setting)) {
        pk_refuse_loop(loop, PK_NEEDS_LAST_ROUND);
    }
    carried->combination = combination;
    carried->setting = setting;
}

/* The term that changes nothing. For an extreme there is none that suits narrow lanes, but the start will do.
 */
static pk_ref neutral_term(const pk_vector_loop *loop, const pk_carried *carried)
{
    bool is_extreme = carried->combination == PK_IR_MINIMUM || carried->combination == PK_IR_MAXIMUM;
    return is_extreme ? carried->start : pk_ir_constant(loop->ir, carried->combination == PK_IR_AND ? -1 : 0);
}

/* What a value adds to the phi that it comes from, or 0 for nothing. */
static pk_ref term_of(pk_vector_loop *loop, pk_carried *carried, pk_ref ref)
{
    if (ref == carried->phi) {
        return 0;
    }
    if (!depends_on(loop, ref, carried->phi)) {
        if (pk_variation_of(loop, ref) != PK_INVARIANT) {
            pk_refuse_loop(loop, "only some rounds assign a variable that outlives them");
        }
        use_combination(loop, carried, PK_IR_OR, ref);
        return pk_ir_constant(loop->ir, 1);
    }
    pk_ir_check_stack(loop->ir);
    pk_node_of(loop, ref)->is_in_chain = true;
    pk_ir_operation operation = pk_unchecked(loop, ref);
    if (operation == PK_IR_SELECT && !depends_on(loop, pk_input(loop, ref, 0), carried->phi)) {
        pk_ref if_true = term_of(loop, carried, pk_input(loop, ref, 1));
        pk_ref if_false = term_of(loop, carried, pk_input(loop, ref, 2));
        pk_ref neutral = neutral_term(loop, carried);
        return pk_emit_flat(loop, PK_IR_SELECT, pk_input(loop, ref, 0), if_true != 0 ? if_true : neutral,
                            if_false != 0 ? if_false : neutral);
    }
    bool combines = operation == PK_IR_ADD || operation == PK_IR_SUBTRACT || operation == PK_IR_AND ||
                    operation == PK_IR_OR || operation == PK_IR_XOR || operation == PK_IR_MINIMUM ||
                    operation == PK_IR_MAXIMUM;
    uint32_t side =
        combines && operation != PK_IR_SUBTRACT && !depends_on(loop, pk_input(loop, ref, 0), carried->phi);
    if (!combines || depends_on(loop, pk_input(loop, ref, !side), carried->phi)) {
        pk_refuse_loop(loop, PK_NEEDS_LAST_ROUND);
    }
    pk_ref operand = pk_input(loop, ref, !side);
    use_combination(loop, carried, operation == PK_IR_SUBTRACT ? PK_IR_ADD : operation, 0);
    if (carried->combination == PK_IR_ADD) {
        if (loop->addend_count == PK_MAX_ADDENDS) {
            pk_refuse_loop(loop, "it has too many sums");
        }
        loop->addends[loop->addend_count++] = operand;
    }
    pk_ref earlier = term_of(loop, carried, pk_input(loop, ref, side));
    if (earlier == 0 && operation != PK_IR_SUBTRACT) {
        return operand;
    }
    return pk_emit_flat(loop, operation, earlier != 0 ? earlier : neutral_term(loop, carried), operand, 0);
}

static void find_reduction(pk_vector_loop *loop, pk_carried *carried)
{
    if (pk_ir_type(loop->ir, carried->phi) == 'f') {
        pk_refuse_loop(loop,
                       "it carries a float from round to round, and a sum of floats must keep its order");
    }
    pk_ref total = carried->next;
    int64_t bits;
    carried->kept_bits = -1;
    if (pk_operation_of(loop, total) == PK_IR_AND && has_constant(loop, total, 1, MAX_KEPT_BITS, &bits) &&
        (bits & (bits + 1)) == 0) {
        carried->kept_bits = bits;
        total = pk_input(loop, total, 0);
    }
    size_t addends_before = loop->addend_count;
    pk_ref term = term_of(loop, carried, total);
    bool keeps_bits_apart = carried->setting == 0 && carried->combination != PK_IR_MINIMUM &&
                            carried->combination != PK_IR_MAXIMUM;
    if (term == 0 || (carried->kept_bits != -1 && !keeps_bits_apart)) {
        pk_refuse_loop(loop, PK_NEEDS_LAST_ROUND);
    }
    carried->term = term;
    /* A sum that wraps needs no bounds. */
    bool is_checked = false;
    for (size_t i = 0; i < loop->step_count; i++) {
        is_checked |= !loop->steps[i].is_condition && pk_node_of(loop, loop->steps[i].ref)->is_in_chain &&
                      depends_on(loop, loop->steps[i].ref, carried->phi);
    }
    loop->addend_count = is_checked ? loop->addend_count : addends_before;
    carried->is_checked = is_checked;
}

static void classify_access(pk_vector_loop *loop, pk_ref access)
{
    bool is_load = pk_ir_has(loop->ir, access, PK_IR_LOADS);
    unsigned size = pk_ir_size_shift(pk_operation_of(loop, access));
    pk_variation base = pk_variation_of(loop, pk_input(loop, access, 0));
    bool is_periodic = is_load && base == PK_INVARIANT && !pk_is_volatile(loop, access) &&
                       pk_has_periodic_index(loop, access);
    if (!is_periodic && (base > PK_AFFINE || pk_variation_of(loop, pk_input(loop, access, 1)) > PK_AFFINE)) {
        pk_refuse_loop(loop, "an index does not move by a constant step");
    }
    int64_t stride = is_periodic ? 0 : pk_stride_of(loop, access);
    bool is_global = pk_is_global(loop, access);
    if (pk_is_volatile(loop, access) &&
        (is_load ? stride <= 0 && !is_global
                 : !is_global || pk_variation_of(loop, pk_input(loop, access, 2)) != PK_INVARIANT)) {
        pk_refuse_loop(loop, "it does not read a mapped file forwards");
    }
    if (stride == 0) {
        if (is_load && !is_periodic && pk_variation_of(loop, access) == PK_VARYING) {
            pk_refuse_loop(loop, "an index does not move");
        }
        return;
    }
    bool has_gaps = is_load && stride > 1 << size && stride <= 8 && (stride & (stride - 1)) == 0 &&
                    pk_operation_of(loop, access) != PK_IR_LOAD_FLOAT32;
    if (llabs(stride) != 1 << size && !has_gaps && !pk_is_terminated(loop, access)) {
        pk_refuse_loop(loop, "its elements do not lie side by side, as those of typed arrays and strings do");
    }
    if (loop->direction * stride < 0) {
        pk_refuse_loop(loop, "one index rises and another falls");
    }
    loop->direction = stride > 0 ? 1 : -1;
    while (1 << loop->widest_access < llabs(stride)) {
        loop->widest_access++;
    }
}

void pk_classify_loop(pk_vector_loop *loop)
{
    for (pk_carried *carried = loop->carried; carried < loop->carried + loop->carried_count; carried++) {
        pk_node_of(loop, carried->phi)->carried = carried;
        carried->role = find_induction(loop, carried)                   ? PK_INDUCTION
                        : depends_on(loop, carried->next, carried->phi) ? PK_REDUCTION
                                                                        : PK_RECURRENCE;
    }
    for (size_t i = 0; i < loop->step_count; i++) {
        if (!loop->steps[i].is_condition &&
            pk_ir_has(loop->ir, loop->steps[i].ref, PK_IR_LOADS | PK_IR_STORES)) {
            classify_access(loop, loop->steps[i].ref);
        }
        /* A count says before the loop whether vectors are worth setting up, but data does not. */
        if (loop->steps[i].fails_often && pk_variation_of_condition(loop, loop->steps[i].ref) == PK_VARYING) {
            pk_refuse_loop(loop, "it was seen to end after a few rounds");
        }
    }
    for (size_t place = 0; place < loop->place_count; place++) {
        classify_access(loop, loop->places.stores[place]);
    }
    if (loop->direction == 0) {
        pk_refuse_loop(loop, "it goes through no typed array or string");
    }
    /* Lanes that lie past a failed check are loaded too, so no address may need a check of data. */
    for (const pk_tie *tie = loop->ties; tie < loop->ties + loop->tie_count; tie++) {
        if ((pk_node_of(loop, tie->original)->is_in_address ||
             pk_variation_of(loop, tie->value) <= PK_PERIODIC) &&
            pk_variation_of_condition(loop, tie->condition) > PK_PERIODIC) {
            pk_refuse_loop(loop, "the bounds of an index depend on the data");
        }
    }
    for (pk_carried *carried = loop->carried; carried < loop->carried + loop->carried_count; carried++) {
        if (carried->role == PK_REDUCTION) {
            find_reduction(loop, carried);
        }
    }
    pk_refuse_dependences(loop);
}
