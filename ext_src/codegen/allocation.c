#include "codegen/allocation.h"

#include <stdlib.h>

#include "core/access.h"

/* Joining walks along lists of ranges. Past this many steps, a huge function keeps its moves. */
#define MAX_JOINING_STEPS 20000000

/* Values that share a location, which saves the moves between them. */
typedef struct group {
    pk_ref leader;
    pk_lifetime lifetime;
    /* A long life makes it worth less, but not in proportion: most short ones find a gap anyway. */
    float priority;
} group;

typedef struct allocator {
    pk_ir *ir;
    const pk_target *target;
    pk_allocation result;
    pk_ref *leaders;
    uint32_t location_count;
    size_t joining_steps;
    /* For each instruction's position, the weight of the calls before it. */
    double *calls_before;
} allocator;

static pk_ref leader_of(const allocator *work, pk_ref value)
{
    for (pk_ref next; (next = work->leaders[value]) != 0; value = next) {
        work->leaders[value] = work->leaders[next] != 0 ? work->leaders[next] : next;
    }
    return value;
}

static bool may_overlap(allocator *work, const pk_live_range *left, const pk_live_range *right)
{
    while (left && right && ++work->joining_steps < MAX_JOINING_STEPS) {
        if (left->to <= right->from) {
            left = left->next;
        } else if (right->to <= left->from) {
            right = right->next;
        } else {
            return true;
        }
    }
    return left && right;
}

static void try_to_join(allocator *work, pk_ref one, pk_ref other)
{
    pk_ref leader = leader_of(work, one);
    pk_ref follower = leader_of(work, other);
    pk_lifetime *kept = &work->result.lifetimes.of[leader];
    pk_lifetime *joining = &work->result.lifetimes.of[follower];
    if (leader == follower || !kept->ranges || !joining->ranges ||
        pk_ir_type(work->ir, one) != pk_ir_type(work->ir, other) ||
        may_overlap(work, kept->ranges, joining->ranges)) {
        return;
    }
    for (pk_live_range **link = &kept->ranges; joining->ranges; link = &(*link)->next) {
        work->joining_steps++;
        if (!*link || joining->ranges->from < (*link)->from) {
            pk_live_range *moved = joining->ranges;
            joining->ranges = moved->next;
            moved->next = *link;
            *link = moved;
        }
    }
    kept->weight += joining->weight;
    kept->depth = kept->depth > joining->depth ? kept->depth : joining->depth;
    work->leaders[follower] = leader;
}

static void join_phis(allocator *work, bool in_same_loop)
{
    const pk_ir *ir = work->ir;
    for (uint32_t rank = ir->order_count; rank-- > 0;) {
        const pk_ir_block *block = pk_ir_block_at(ir, ir->order[rank]);
        for (pk_ref phi = block->first; pk_ir_is_phi(ir, phi); phi = pk_ir_at(ir, phi)->next) {
            for (uint32_t i = 0; i < block->predecessor_count; i++) {
                if ((pk_ir_block_at(ir, block->predecessors[i])->loop == block->loop) == in_same_loop) {
                    try_to_join(work, phi, pk_ir_at(ir, phi)->operands[i]);
                }
            }
        }
    }
}

/* Most instructions of x86 overwrite their first operand. */
static void join_chains(allocator *work)
{
    const pk_ir *ir = work->ir;
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            const pk_instruction *instruction = pk_ir_at(ir, ref);
            bool computes = pk_ir_has(ir, ref, PK_IR_PURE | PK_IR_EXITS) &&
                            !pk_ir_has(ir, ref, PK_IR_COMPARES) && instruction->count >= 2;
            bool keeps_third =
                instruction->operation == PK_IR_SELECT || instruction->operation == PK_IR_COUNT_DOWN;
            pk_ref first = computes ? instruction->operands[keeps_third ? 2 : 0] : 0;
            if (computes && pk_ir_at(ir, first)->block == instruction->block && !pk_ir_is_phi(ir, first)) {
                try_to_join(work, first, ref);
            }
        }
    }
}

static int compare_groups(const void *left_group, const void *right_group)
{
    const group *left = left_group;
    const group *right = right_group;
    if (left->lifetime.depth != right->lifetime.depth) {
        return left->lifetime.depth > right->lifetime.depth ? -1 : 1;
    }
    if (left->priority != right->priority) {
        return left->priority > right->priority ? -1 : 1;
    }
    return left->leader < right->leader ? -1 : 1;
}

/* Returns whether the location is free throughout the ranges. If `takes`, it marks them as taken. */
static bool visit_location(allocator *work, pk_value_location location, const pk_live_range *range,
                           bool takes)
{
    uint64_t **taken = &work->result.occupancy[location];
    if (!*taken && takes) {
        *taken = pk_ir_allocate(work->ir, work->result.lifetimes.end / 64 + 1, sizeof(uint64_t));
    }
    for (; *taken && range; range = range->next) {
        uint32_t last = range->to - 1;
        for (uint32_t word = range->from / 64; word <= last / 64; word++) {
            uint64_t bits = (word == range->from / 64 ? UINT64_MAX << range->from % 64 : UINT64_MAX) &
                            (word == last / 64 ? UINT64_MAX >> (63 - last % 64) : UINT64_MAX);
            if (takes) {
                (*taken)[word] |= bits;
            } else if ((*taken)[word] & bits) {
                return false;
            }
        }
    }
    return true;
}

static pk_value_location find_register(allocator *work, uint64_t candidates, const pk_live_range *ranges)
{
    for (; candidates != 0; candidates &= candidates - 1) {
        if (visit_location(work, (pk_value_location)pk_trailing_zeros(candidates), ranges, false)) {
            return (pk_value_location)pk_trailing_zeros(candidates);
        }
    }
    return PK_NO_LOCATION;
}

static pk_value_location choose_location(allocator *work, const group *values)
{
    const pk_live_range *ranges = values->lifetime.ranges;
    double calls = 0;
    for (const pk_live_range *range = ranges; range; range = range->next) {
        uint32_t first = (range->from + 1) / 2;
        calls += range->to / 2 > first ? work->calls_before[range->to / 2] - work->calls_before[first] : 0;
    }
    char type = pk_ir_type(work->ir, values->leader);
    if (type == 'v' && calls > 0) {
        pk_ir_fail(work->ir, "a vector lives across a call");
    }
    uint64_t usable = work->target->usable & (type == 'i' ? UINT32_MAX : ~(uint64_t)UINT32_MAX);
    uint64_t preserved = usable & work->target->preserved;
    /* Any other register is saved and restored around each call, which may cost more than memory does. */
    uint64_t others = 2 * calls <= values->lifetime.weight ? usable & ~preserved : 0;
    bool prefers_preserved = 8 * calls > values->lifetime.weight;
    pk_value_location location = find_register(work, prefers_preserved ? preserved : others, ranges);
    location = location != PK_NO_LOCATION
                   ? location
                   : find_register(work, prefers_preserved ? others : preserved, ranges);
    for (pk_value_location slot = type == 'v' ? PK_FIRST_SLOT : PK_FIRST_WORD_SLOT;
         location == PK_NO_LOCATION; slot++) {
        if (slot == (type == 'v' ? PK_FIRST_WORD_SLOT : work->location_count)) {
            pk_ir_fail(work->ir, type == 'v' ? PK_TOO_MANY_VECTORS : PK_TOO_MANY_VALUES);
        }
        location = visit_location(work, slot, ranges, false) ? slot : location;
    }
    return location;
}

static size_t list_groups(allocator *work, group *groups)
{
    const pk_ir *ir = work->ir;
    size_t count = 0;
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            double *calls = &work->calls_before[work->result.lifetimes.positions[ref] / 2];
            calls[1] =
                calls[0] +
                (pk_ir_has(ir, ref, PK_IR_CALLS) ? pk_block_weight(pk_ir_block_at(ir, ir->order[rank])) : 0);
            const pk_lifetime *lifetime = &work->result.lifetimes.of[ref];
            uint32_t length = 0;
            for (const pk_live_range *range = lifetime->ranges; range; range = range->next) {
                length += range->to - range->from;
            }
            if (length != 0) {
                groups[count++] =
                    (group){ref, *lifetime, lifetime->weight * lifetime->weight / (float)length};
            }
        }
    }
    return count;
}

pk_allocation pk_allocate_registers(pk_ir *ir, const pk_target *target)
{
    allocator work = {.ir = ir, .target = target, .result.lifetimes = pk_find_lifetimes(ir)};
    pk_allocation *result = &work.result;
    result->locations = pk_ir_allocate(ir, ir->instruction_count, sizeof(pk_value_location));
    uint32_t most_slots = ir->limits.frame_size / 8;
    work.location_count =
        PK_FIRST_WORD_SLOT + (ir->instruction_count < most_slots ? ir->instruction_count : most_slots);
    result->occupancy = pk_ir_allocate(ir, work.location_count, sizeof(uint64_t *));
    work.leaders = pk_ir_allocate(ir, ir->instruction_count, sizeof(pk_ref));
    work.calls_before = pk_ir_allocate(ir, result->lifetimes.end / 2 + 1, sizeof(double));
    join_phis(&work, true);
    join_chains(&work);
    join_phis(&work, false);

    group *groups = pk_ir_allocate(ir, result->lifetimes.end / 2, sizeof(group));
    size_t count = list_groups(&work, groups);
    qsort(groups, count, sizeof(group), compare_groups);
    for (size_t i = 0; i < count; i++) {
        pk_value_location location = result->locations[groups[i].leader] = choose_location(&work, &groups[i]);
        visit_location(&work, location, groups[i].lifetime.ranges, true);
        if (location < PK_FIRST_SLOT) {
            result->used_registers |= (uint64_t)1 << location;
        } else {
            /* The lowest free slot is taken, so none is skipped. */
            result->slot_count += location == PK_FIRST_WORD_SLOT + result->slot_count;
            result->vector_slot_count +=
                location == PK_FIRST_SLOT + result->vector_slot_count && location < PK_FIRST_WORD_SLOT;
        }
    }
    for (pk_ref ref = 0; ref < ir->instruction_count; ref++) {
        result->locations[ref] =
            result->lifetimes.of[ref].is_used ? result->locations[leader_of(&work, ref)] : PK_NO_LOCATION;
    }
    return *result;
}

uint64_t pk_registers_live_across(const pk_allocation *allocation, pk_ref ref)
{
    uint32_t position = allocation->lifetimes.positions[ref] + 1;
    uint64_t live = 0;
    for (uint64_t used = allocation->used_registers; used != 0; used &= used - 1) {
        size_t reg = pk_trailing_zeros(used);
        if (reg != allocation->locations[ref]) {
            live |= (allocation->occupancy[reg][position / 64] >> position % 64 & 1) << reg;
        }
    }
    return live;
}
