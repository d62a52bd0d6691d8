/* If-conversion of short branches. Both ways are worked out, and selects take the place of the phis. */
#include "ir/passes.h"

#include "ir/flow.h"

/* Instructions in both ways, and selects. A mispredicted branch costs several times as much. */
#define MAX_COST 10
#define TOO_COSTLY (MAX_COST + 1)

/* A counter that is stepped on one way can be stepped by 0 on the other, which cannot overflow. */
static bool can_neutralise(const pk_ir *ir, pk_ref ref)
{
    return pk_ir_is(ir, ref, PK_IR_CHECKED_ADD) || pk_ir_is(ir, ref, PK_IR_CHECKED_SUBTRACT);
}

/* By now no tie holds back a division, a shift or a count of zeros whose operand only the branch makes sound.
 */
static bool is_always_sound(const pk_ir *ir, pk_ref ref)
{
    pk_ir_operation operation = pk_ir_at(ir, ref)->operation;
    if (operation >= PK_IR_SHIFT_LEFT && operation <= PK_IR_ROTATE_LEFT_32) {
        return pk_ir_is(ir, pk_ir_operand(ir, ref, 1), PK_IR_CONSTANT);
    }
    return pk_ir_has(ir, ref, PK_IR_PURE) && !pk_ir_has(ir, ref, PK_IR_CALLS) && pk_ir_type(ir, ref) == 'i' &&
           (operation < PK_IR_DIVIDE || operation > PK_IR_UNSIGNED_REMAINDER) &&
           operation != PK_IR_TRAILING_ZEROS && operation != PK_IR_LEADING_ZEROS;
}

static bool is_zero(const pk_ir *ir, pk_ref ref)
{
    int64_t value;
    return pk_ir_is_constant(ir, ref, &value) && value == 0;
}

/* Strips tests against 0 from a condition, and turns `holds` round with each negation. */
static pk_ref bare_condition(const pk_ir *ir, pk_ref condition, bool *holds)
{
    while ((pk_ir_is(ir, condition, PK_IR_EQUAL) || pk_ir_is(ir, condition, PK_IR_UNEQUAL)) &&
           is_zero(ir, pk_ir_operand(ir, condition, 1))) {
        *holds ^= pk_ir_is(ir, condition, PK_IR_EQUAL);
        condition = pk_ir_operand(ir, condition, 0);
    }
    return condition;
}

/* Whether knowing one condition proves another, as `$a && $x !== null` proves that `$x` is an int. */
static bool proves(const pk_ir *ir, pk_ref known, bool is_known_true, pk_ref wanted)
{
    bool must_hold = true;
    known = bare_condition(ir, known, &is_known_true);
    if (known == bare_condition(ir, wanted, &must_hold)) {
        return is_known_true == must_hold;
    }
    const pk_instruction *phi = pk_ir_at(ir, known);
    if (!is_known_true || phi->operation != PK_IR_PHI || phi->count != 2 ||
        pk_ir_block_at(ir, phi->block)->loop == phi->block) {
        return false;
    }
    uint32_t other = is_zero(ir, pk_ir_operand(ir, known, 0));
    return is_zero(ir, pk_ir_operand(ir, known, !other)) &&
           bare_condition(ir, pk_ir_operand(ir, known, other), &is_known_true) ==
               bare_condition(ir, wanted, &(bool){true}) &&
           is_known_true == must_hold;
}

/* Follows one way of a branch until it forks, or joins another. `end` gets its last block. */
static uint32_t cost_of_way(const pk_ir *ir, pk_label start, pk_label *end)
{
    uint32_t cost = 0;
    for (*end = start;; *end = pk_ir_block_at(ir, *end)->successors[0]) {
        const pk_ir_block *block = pk_ir_block_at(ir, *end);
        if (pk_ir_is(ir, block->last, PK_IR_LEAVE) || block->is_cold) {
            return TOO_COSTLY;
        }
        for (pk_ref ref = block->first; ref != block->last; ref = pk_ir_at(ir, ref)->next) {
            cost += can_neutralise(ir, ref) || pk_ir_is(ir, ref, PK_IR_GUARD) ? 2
                    : is_always_sound(ir, ref)                                ? 1
                                                                              : TOO_COSTLY;
        }
        if (block->successors[1] != 0 || pk_ir_block_at(ir, block->successors[0])->predecessor_count > 1) {
            return cost;
        }
    }
}

static uint32_t edge_from(const pk_ir *ir, pk_label join, pk_label source)
{
    uint32_t edge = 0;
    while (pk_ir_block_at(ir, join)->predecessors[edge] != source) {
        edge++;
    }
    return edge;
}

static pk_ref select_by_way(pk_ir *ir, pk_ref condition, size_t way, pk_ref if_taken, pk_ref otherwise)
{
    return pk_ir_emit(ir, PK_IR_SELECT, condition, way == 0 ? if_taken : otherwise,
                      way == 0 ? otherwise : if_taken);
}

static void hoist_way(pk_ir *ir, pk_label fork, size_t way, pk_label end)
{
    pk_ref condition = pk_ir_operand(ir, pk_ir_block_at(ir, fork)->last, 0);
    for (pk_label label = pk_ir_block_at(ir, fork)->successors[way];;
         label = pk_ir_block_at(ir, label)->successors[0]) {
        PK_IR_EACH (ir, label, ref) {
            if (pk_ir_is(ir, ref, PK_IR_GUARD)) {
                pk_ref holds = pk_ir_constant(ir, 1);
                holds = proves(ir, condition, way == 0, pk_ir_operand(ir, ref, 0))
                            ? holds
                            : select_by_way(ir, condition, way, pk_ir_operand(ir, ref, 0), holds);
                pk_ir_at(ir, ref)->operands[0] = holds;
                pk_ir_at(ir, ref)->is_speculated = true;
            } else if (can_neutralise(ir, ref)) {
                pk_ref step =
                    select_by_way(ir, condition, way, pk_ir_operand(ir, ref, 1), pk_ir_constant(ir, 0));
                pk_ir_at(ir, ref)->operands[1] = step;
                pk_ir_at(ir, ref)->is_speculated = true;
            }
            if (!pk_ir_has(ir, ref, PK_IR_ENDS_BLOCK)) {
                pk_ir_unlink(ir, ref);
                pk_ir_insert(ir, ref);
            }
        }
        if (label == end) {
            return;
        }
    }
}

/* Whether `stepped` is `other` already on the other way. It has then been neutralised with this condition. */
static bool covers_both_ways(const pk_ir *ir, pk_ref stepped, pk_ref other, pk_ref first_hoisted, size_t way)
{
    pk_ref step = can_neutralise(ir, stepped) && pk_ir_operand(ir, stepped, 0) == other
                      ? pk_ir_operand(ir, stepped, 1)
                      : 0;
    int64_t value;
    return step >= first_hoisted && pk_ir_is(ir, step, PK_IR_SELECT) &&
           pk_ir_is_constant(ir, pk_ir_operand(ir, step, 2 - (uint32_t)way), &value) && value == 0;
}

/* The selects that the phis of a join need, if two of its edges become one. */
static uint32_t cost_of_phis(const pk_ir *ir, pk_label join, const pk_label ends[2])
{
    uint32_t cost = 0;
    for (pk_ref phi = pk_ir_block_at(ir, join)->first; pk_ir_is_phi(ir, phi); phi = pk_ir_at(ir, phi)->next) {
        if (pk_ir_operand(ir, phi, edge_from(ir, join, ends[0])) !=
            pk_ir_operand(ir, phi, edge_from(ir, join, ends[1]))) {
            cost += pk_ir_type(ir, phi) == 'i' ? 1 : TOO_COSTLY;
        }
    }
    return cost;
}

/* Ends the fork with a jump along the way that is kept, and takes the other's edge from the join. */
static void straighten(pk_ir *ir, pk_label fork, const pk_label ends[2], size_t kept, pk_ref first_hoisted)
{
    pk_ir_block *block = pk_ir_block_at(ir, fork);
    pk_ref condition = pk_ir_operand(ir, block->last, 0);
    pk_label join = pk_ir_block_at(ir, ends[0])->successors[0];
    const uint32_t edges[] = {edge_from(ir, join, ends[0]), edge_from(ir, join, ends[1])};
    for (pk_ref phi = pk_ir_block_at(ir, join)->first; pk_ir_is_phi(ir, phi); phi = pk_ir_at(ir, phi)->next) {
        const pk_ref values[] = {pk_ir_operand(ir, phi, edges[0]), pk_ir_operand(ir, phi, edges[1])};
        pk_ref chosen = values[0] == values[1] || covers_both_ways(ir, values[0], values[1], first_hoisted, 0)
                            ? values[0]
                        : covers_both_ways(ir, values[1], values[0], first_hoisted, 1)
                            ? values[1]
                            : select_by_way(ir, condition, 0, values[0], values[1]);
        pk_ir_at(ir, phi)->operands[edges[kept]] = chosen;
    }
    pk_ir_at(ir, block->last)->operation = PK_IR_JUMP;
    pk_ir_at(ir, block->last)->count = 0;
    block->successors[0] = block->successors[kept];
    block->successors[1] = 0;
    pk_ir_remove_predecessor(ir, join, edges[!kept]);
    while (pk_ir_block_at(ir, join)->predecessor_count == 1 &&
           pk_ir_is_phi(ir, pk_ir_block_at(ir, join)->first)) {
        pk_ref phi = pk_ir_block_at(ir, join)->first;
        pk_ir_replace(ir, phi, pk_ir_operand(ir, phi, 0));
    }
}

/* Whether the ways, which cost this much, meet and are worth doing both. It then moves their work to the
 * fork. */
static bool hoist_ways(pk_ir *ir, pk_label fork, const pk_label ends[2], const pk_label hoisted[2],
                       uint32_t cost)
{
    pk_label join = pk_ir_block_at(ir, ends[0])->successors[0];
    if (cost > MAX_COST || !pk_ir_is(ir, pk_ir_block_at(ir, ends[0])->last, PK_IR_JUMP) ||
        !pk_ir_is(ir, pk_ir_block_at(ir, ends[1])->last, PK_IR_JUMP) ||
        join != pk_ir_block_at(ir, ends[1])->successors[0] ||
        cost + cost_of_phis(ir, join, ends) > MAX_COST) {
        return false;
    }
    ir->current = fork;
    ir->before = pk_ir_block_at(ir, fork)->last;
    hoist_way(ir, fork, 0, hoisted[0]);
    hoist_way(ir, fork, 1, hoisted[1]);
    return true;
}

/* `a && b`: one way forks again, and `way` of that fork goes where the first one's other way does. */
static bool fuse_conditions(pk_ir *ir, pk_label fork, const pk_label ways[2], size_t inner, uint32_t cost)
{
    const pk_ir_block *second = pk_ir_block_at(ir, ways[inner]);
    for (size_t way = 0; second->successors[1] != 0 && second->is_unpredictable && way < 2; way++) {
        pk_label ends[] = {ways[0], ways[1]};
        pk_ref first_hoisted = ir->instruction_count;
        if (cost_of_way(ir, second->successors[way], &ends[inner]) != 0 ||
            !hoist_ways(ir, fork, ends, ways, cost + 2)) {
            continue;
        }
        pk_ref zero = pk_ir_constant(ir, 0);
        pk_ref first = pk_ir_emit(ir, (inner == 0) == (way == 0) ? PK_IR_EQUAL : PK_IR_UNEQUAL,
                                  pk_ir_operand(ir, ir->before, 0), zero, 0);
        pk_ref holds = pk_ir_emit(ir, PK_IR_UNEQUAL, pk_ir_operand(ir, second->last, 0), zero, 0);
        pk_ref both = pk_ir_emit(ir, way == 0 ? PK_IR_OR : PK_IR_AND, first, holds, 0);
        pk_ir_at(ir, second->last)->operands[0] = both;
        straighten(ir, fork, ends, inner, first_hoisted);
        return true;
    }
    return false;
}

static bool convert(pk_ir *ir, pk_label fork)
{
    const pk_ir_block *block = pk_ir_block_at(ir, fork);
    if (!block->is_unpredictable || block->successors[1] == 0) {
        return false;
    }
    pk_label ends[2];
    uint32_t cost = cost_of_way(ir, block->successors[0], &ends[0]);
    cost += cost_of_way(ir, block->successors[1], &ends[1]);
    pk_ref first_hoisted = ir->instruction_count;
    if (hoist_ways(ir, fork, ends, ends, cost)) {
        straighten(ir, fork, ends, 0, first_hoisted);
        return true;
    }
    for (size_t inner = 0; inner < 2; inner++) {
        if (fuse_conditions(ir, fork, ends, inner, cost)) {
            pk_ir_check_stack(ir);
            convert(ir, ends[inner]);
            return true;
        }
    }
    return false;
}

void pk_ir_make_selects(pk_ir *ir)
{
    bool has_changed = false;
    /* An inner branch comes later, and has to go first. */
    for (uint32_t rank = ir->order_count; rank-- > 0;) {
        has_changed |= convert(ir, ir->order[rank]);
    }
    if (has_changed) {
        pk_ir_analyse(ir);
    }
}
