/* Works out the range of each integer, down the tree of dominators, and drops the checks that cannot fail. */
#include "ir/passes.h"

#include "ir/counted_loops.h"
#include "ir/flow.h"
#include "ir/fold.h"

#define FACTS_CONSULTED 24
#define MAX_LOOKAHEAD 4
#define MAX_ASSUMED_PHIS 8
#define MAX_SIGN_VISITS 48
#define MAX_LENGTH ((int64_t)1 << 60)

/* What a range was before a guard or a branch narrowed it. */
typedef struct narrowing {
    pk_ref value;
    pk_interval before;
    pk_label block;
} narrowing;

typedef struct analysis {
    pk_ir *ir;
    /* Only for the instructions that there were at the start, once they are visited. */
    pk_interval *ranges;
    bool *is_known;
    uint32_t count;
    narrowing *narrowings;
    size_t narrowing_count;
    pk_order_fact *facts;
    size_t fact_count;
    /*
     * Checked operations that cannot overflow. They stay so until the end, as that tells
     * that they do not wrap.
     */
    bool *is_safe;
} analysis;

static pk_interval range_within(const analysis *work, pk_ref ref, int lookahead)
{
    if (ref < work->count && work->is_known[ref]) {
        return work->ranges[ref];
    }
    const pk_instruction *instruction = pk_ir_at(work->ir, ref);
    pk_interval operands[3] = {PK_ANY_INTEGER, PK_ANY_INTEGER, PK_ANY_INTEGER};
    bool has_inputs = !pk_ir_is_phi(work->ir, ref) && !pk_ir_has(work->ir, ref, PK_IR_LOADS | PK_IR_CALLS);
    for (uint32_t i = 0; has_inputs && lookahead > 0 && i < instruction->count && i < 3; i++) {
        pk_ref operand = pk_ir_operand(work->ir, ref, i);
        operands[i] = pk_ir_type(work->ir, operand) == 'i' ? range_within(work, operand, lookahead - 1)
                                                           : PK_ANY_INTEGER;
    }
    return pk_interval_of(instruction, operands);
}

/* For a value that is not visited yet, it goes by the shape of what computes it. */
static pk_interval range_of(const analysis *work, pk_ref ref)
{
    return range_within(work, ref, MAX_LOOKAHEAD);
}

/*
 * Hashes and ciphers cut their state to 32 bits in each round, and nearly always start it so too. A guard
 * before the loop makes sure of that, if this returns true.
 */
static bool starts_with_32_bits(const analysis *work, pk_ref phi)
{
    pk_ir *ir = work->ir;
    pk_label head = pk_ir_at(ir, phi)->block;
    const pk_ir_block *header = pk_ir_block_at(ir, head);
    pk_ref checkpoint = header->preheader != 0 && header->loop == head ? pk_ir_checkpoint_of(ir, head) : 0;
    if (checkpoint == 0 || pk_ir_at(ir, checkpoint)->immediate != 1 || header->predecessor_count != 2) {
        return false;
    }
    pk_ref start = pk_ir_operand(ir, phi, header->predecessors[0] != header->preheader);
    pk_ref next = pk_ir_operand(ir, phi, header->predecessors[0] == header->preheader);
    pk_ref mask = pk_ir_constant(ir, UINT32_MAX);
    if (!pk_ir_is(ir, next, PK_IR_AND) || pk_ir_operand(ir, next, 1) != mask ||
        pk_ir_is(ir, start, PK_IR_CONSTANT)) {
        return false;
    }
    pk_ir_emit_before_loop(ir, head);
    pk_ir_emit(ir, PK_IR_GUARD, pk_ir_emit(ir, PK_IR_NOT_ABOVE, start, mask, 0),
               pk_ir_operand(ir, checkpoint, 0), 0);
    return true;
}

/* A proof by induction, which takes each phi on its way to be as wanted. */
typedef struct induction {
    pk_ref phis[MAX_ASSUMED_PHIS];
    size_t phi_count;
    int visits;
} induction;

static bool is_never_negative(const analysis *work, pk_ref ref, induction *proof)
{
    const pk_ir *ir = work->ir;
    for (size_t i = 0; i < proof->phi_count; i++) {
        if (proof->phis[i] == ref) {
            return true;
        }
    }
    if (range_of(work, ref).least >= 0) {
        return true;
    }
    bool is_phi = pk_ir_is(ir, ref, PK_IR_PHI) && proof->phi_count < MAX_ASSUMED_PHIS;
    bool keeps_sign = is_phi || pk_ir_is(ir, ref, PK_IR_CHECKED_ADD) || pk_ir_is(ir, ref, PK_IR_MINIMUM);
    if (!keeps_sign || ref >= work->count || work->is_known[ref] || ++proof->visits > MAX_SIGN_VISITS) {
        return false;
    }
    if (is_phi) {
        proof->phis[proof->phi_count++] = ref;
    }
    for (uint32_t i = 0; keeps_sign && i < (is_phi ? pk_ir_at(ir, ref)->count : 2); i++) {
        keeps_sign = is_never_negative(work, pk_ir_operand(ir, ref, i), proof);
    }
    return keeps_sign;
}

static pk_interval range_of_phi(const analysis *work, pk_ref phi)
{
    pk_ref start = 0;
    int direction = pk_ir_direction_of(work->ir, phi, &start);
    if (direction != 0) {
        pk_interval first = range_of(work, start);
        return direction > 0 ? (pk_interval){first.least, INT64_MAX} : (pk_interval){INT64_MIN, first.most};
    }
    pk_interval range = {INT64_MAX, INT64_MIN};
    for (uint32_t i = 0; i < pk_ir_at(work->ir, phi)->count; i++) {
        range = pk_interval_union(range, range_of(work, pk_ir_operand(work->ir, phi, i)));
    }
    if (range.least < 0 && range.most >= 0 && is_never_negative(work, phi, &(induction){0})) {
        range.least = 0;
    }
    return !pk_interval_is_32_bits(range) && starts_with_32_bits(work, phi) ? (pk_interval){0, UINT32_MAX}
                                                                            : range;
}

static void narrow(analysis *work, pk_label block, pk_ref value, int64_t least, int64_t most)
{
    if (value >= work->count || !work->is_known[value]) {
        return;
    }
    pk_interval before = work->ranges[value];
    pk_interval after = {least > before.least ? least : before.least,
                         most < before.most ? most : before.most};
    /* An empty range means code that never runs, where nothing is gained. */
    if (after.least <= after.most) {
        work->narrowings = pk_ir_grow(work->ir, work->narrowings, work->narrowing_count, sizeof(narrowing));
        work->narrowings[work->narrowing_count++] = (narrowing){value, before, block};
        work->ranges[value] = after;
    }
}

static void assume(analysis *work, pk_label block, pk_ref test, bool holds)
{
    pk_ir *ir = work->ir;
    pk_ir_operation operation = pk_ir_at(ir, test)->operation;
    if (operation < PK_IR_EQUAL || operation > PK_IR_NOT_ABOVE) {
        return;
    }
    pk_ref smaller = pk_ir_operand(ir, test, !holds);
    pk_ref larger = pk_ir_operand(ir, test, holds);
    pk_interval low = range_of(work, smaller);
    pk_interval high = range_of(work, larger);
    if (operation == PK_IR_EQUAL || operation == PK_IR_UNEQUAL) {
        if ((operation == PK_IR_EQUAL) == holds) {
            narrow(work, block, smaller, high.least, high.most);
            narrow(work, block, larger, low.least, low.most);
        }
        return;
    }
    bool is_unsigned = operation == PK_IR_BELOW || operation == PK_IR_NOT_ABOVE;
    bool is_strict = (operation == PK_IR_LESS || operation == PK_IR_BELOW) == holds;
    if ((is_unsigned && high.least < 0) || high.most == INT64_MIN || low.least == INT64_MAX) {
        return;
    }
    narrow(work, block, smaller, is_unsigned ? 0 : INT64_MIN, high.most - is_strict);
    narrow(work, block, larger, low.least + is_strict, INT64_MAX);
    work->facts = pk_ir_grow(ir, work->facts, work->fact_count, sizeof(pk_order_fact));
    work->facts[work->fact_count++] = (pk_order_fact){smaller, larger, is_strict, block};
}

static void enter_block(analysis *work, pk_label label)
{
    pk_ir *ir = work->ir;
    while (work->narrowing_count > 0 &&
           !pk_ir_dominates(ir, work->narrowings[work->narrowing_count - 1].block, label)) {
        const narrowing *undone = &work->narrowings[--work->narrowing_count];
        work->ranges[undone->value] = undone->before;
    }
    while (work->fact_count > 0 && !pk_ir_dominates(ir, work->facts[work->fact_count - 1].block, label)) {
        work->fact_count--;
    }
    const pk_ir_block *block = pk_ir_block_at(ir, label);
    const pk_ir_block *predecessor =
        block->predecessor_count == 1 ? pk_ir_block_at(ir, block->predecessors[0]) : NULL;
    if (predecessor && pk_ir_is(ir, predecessor->last, PK_IR_BRANCH)) {
        assume(work, label, pk_ir_operand(ir, predecessor->last, 0), predecessor->successors[0] == label);
    }
}

static size_t first_fact(const analysis *work)
{
    return work->fact_count > FACTS_CONSULTED ? work->fact_count - FACTS_CONSULTED : 0;
}

/* Whether earlier facts prove a test of an index against a length. */
static bool is_known_below(const analysis *work, pk_ref test)
{
    const pk_ir *ir = work->ir;
    pk_ref index = pk_ir_operand(ir, test, 0);
    pk_ref length = pk_ir_operand(ir, test, 1);
    for (size_t i = first_fact(work); i < work->fact_count; i++) {
        const pk_order_fact *fact = &work->facts[i];
        bool is_bound =
            fact->larger == length ||
            (pk_ir_is(ir, fact->larger, PK_IR_MINIMUM) &&
             (pk_ir_operand(ir, fact->larger, 0) == length || pk_ir_operand(ir, fact->larger, 1) == length));
        if (fact->smaller == index && is_bound && fact->is_strict && range_of(work, index).least >= 0) {
            return true;
        }
    }
    return false;
}

/* Whether earlier facts prove the guard, or a new guard before its loop does. */
static bool is_covered(analysis *work, pk_ref guard)
{
    pk_ir *ir = work->ir;
    pk_ref test = pk_ir_operand(ir, guard, 0);
    if (!pk_ir_is(ir, test, PK_IR_BELOW)) {
        return false;
    }
    if (is_known_below(work, test)) {
        return true;
    }
    pk_ref length = pk_ir_operand(ir, test, 1);
    /* What the length is by its nature, since what was learnt within the loop does not hold before it. */
    pk_interval lengths = pk_interval_by_shape(ir, length, 0);
    for (size_t i = first_fact(work);
         lengths.least >= 0 && lengths.most <= MAX_LENGTH && i < work->fact_count; i++) {
        if (pk_ir_check_before_loop(ir, guard, &work->facts[i])) {
            return true;
        }
    }
    return false;
}

static void visit_guard(analysis *work, pk_ref guard)
{
    pk_ir *ir = work->ir;
    pk_ref test = pk_ir_operand(ir, guard, 0);
    pk_label block = pk_ir_at(ir, guard)->block;
    if (range_of(work, test).least > 0 || is_covered(work, guard)) {
        pk_ir_replace(ir, guard, pk_ir_constant(ir, 1));
    }
    assume(work, block, test, true);
}

/* Returns a simpler value, or 0. It may rewrite the instruction. */
static pk_ref simplify(analysis *work, pk_ref ref)
{
    pk_ir *ir = work->ir;
    pk_ir_operation operation = pk_ir_at(ir, ref)->operation;
    if (pk_ir_has(ir, ref, PK_IR_PURE) && work->ranges[ref].least == work->ranges[ref].most) {
        return pk_ir_constant(ir, work->ranges[ref].least);
    }
    if (operation == PK_IR_BELOW && is_known_below(work, ref)) {
        return pk_ir_constant(ir, 1);
    }
    if (operation < PK_IR_DIVIDE || operation > PK_IR_CHECKED_MULTIPLY || pk_ir_at(ir, ref)->count < 2) {
        return 0;
    }
    pk_interval left = range_of(work, pk_ir_operand(ir, ref, 0));
    pk_interval right = range_of(work, pk_ir_operand(ir, ref, 1));
    if (operation >= PK_IR_CHECKED_ADD) {
        bool may_overflow;
        pk_interval_of_checked(operation, left, right, &may_overflow);
        work->is_safe[ref] = !may_overflow;
    }
    if (left.least < 0 || right.least != right.most || right.most <= 0) {
        return 0;
    }
    /* narrow.c looks for rotations by this. */
    if ((operation == PK_IR_SHIFT_SIGNED || operation == PK_IR_SHIFT_RIGHT) && left.most <= UINT32_MAX &&
        right.most < 32) {
        pk_ir_at(ir, ref)->operation = PK_IR_SHIFT_RIGHT_32;
    }
    if (operation == PK_IR_AND && left.most <= right.most &&
        ((uint64_t)right.most & ((uint64_t)right.most + 1)) == 0) {
        return pk_ir_operand(ir, ref, 0);
    }
    if (operation == PK_IR_REMAINDER && (right.most & (right.most - 1)) == 0) {
        pk_ref mask = pk_ir_constant(ir, right.most - 1);
        pk_ir_at(ir, ref)->operation = PK_IR_AND;
        pk_ir_at(ir, ref)->operands[1] = mask;
    }
    return 0;
}

static void visit(analysis *work, pk_ref ref)
{
    pk_ir *ir = work->ir;
    if (pk_ir_is(ir, ref, PK_IR_GUARD)) {
        visit_guard(work, ref);
    } else if (pk_ir_type(ir, ref) == 'i' && ref < work->count) {
        work->ranges[ref] = pk_ir_is_phi(ir, ref) ? range_of_phi(work, ref) : range_of(work, ref);
        work->is_known[ref] = true;
        pk_ref simpler = simplify(work, ref);
        if (simpler != 0) {
            pk_ir_replace(ir, ref, simpler);
        }
    }
}

void pk_ir_use_ranges(pk_ir *ir)
{
    analysis work = {
        .ir = ir,
        .ranges = pk_ir_allocate(ir, ir->instruction_count, sizeof(pk_interval)),
        .is_known = pk_ir_allocate(ir, ir->instruction_count, sizeof(bool)),
        .is_safe = pk_ir_allocate(ir, ir->instruction_count, sizeof(bool)),
        .count = ir->instruction_count,
    };
    pk_label *tree = pk_ir_allocate(ir, ir->order_count, sizeof(pk_label));
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        tree[pk_ir_block_at(ir, ir->order[rank])->tree_number] = ir->order[rank];
        PK_IR_EACH (ir, ir->order[rank], ref) {
            if (pk_ir_is(ir, ref, PK_IR_AFTER)) {
                pk_ir_replace(ir, ref, pk_ir_operand(ir, ref, 0));
            }
        }
    }
    for (uint32_t i = 0; i < ir->order_count; i++) {
        enter_block(&work, tree[i]);
        PK_IR_EACH (ir, tree[i], ref) {
            visit(&work, ref);
        }
    }
    for (uint32_t i = 0; i < ir->order_count; i++) {
        PK_IR_EACH (ir, tree[i], ref) {
            if (pk_ir_is(ir, ref, PK_IR_CHECKPOINT)) {
                pk_ir_unlink(ir, ref);
            } else if (ref < work.count && work.is_safe[ref]) {
                pk_ir_drop_check(ir, ref);
            }
        }
    }
}
