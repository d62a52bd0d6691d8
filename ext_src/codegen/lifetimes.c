#include "codegen/lifetimes.h"

#include "core/access.h"

#define MAX_WEIGHED_DEPTH 6

typedef struct scan {
    pk_ir *ir;
    pk_lifetimes found;
    /* The values that leave their block are numbered densely for the sets, from 1. The others have 0. */
    uint32_t *numbers;
    pk_ref *values;
    uint32_t numbered;
    size_t words;
    uint64_t *live_at_start; /* a set for each block, by rank */
    uint64_t *live;
    const pk_ir_block *block;
    uint32_t block_start;
} scan;

float pk_block_weight(const pk_ir_block *block)
{
    float weight = (float)(1 << 3 * (block->depth < MAX_WEIGHED_DEPTH ? block->depth : MAX_WEIGHED_DEPTH));
    return block->is_cold ? weight / 256 : weight;
}

uint32_t pk_source_index(const pk_ir *ir, pk_label label)
{
    const pk_ir_block *target = pk_ir_block_at(ir, pk_ir_block_at(ir, label)->successors[0]);
    uint32_t index = 0;
    while (target->predecessors[index] != label) {
        index++;
    }
    return index;
}

/* The scan goes backwards, so a new range never starts after the first. */
static void add_range(scan *work, pk_ref value, uint32_t from, uint32_t to)
{
    pk_lifetime *lifetime = &work->found.of[value];
    pk_live_range *range = lifetime->ranges;
    if (!range || to < range->from) {
        range = pk_ir_allocate(work->ir, 1, sizeof(*range));
        range->next = lifetime->ranges;
        lifetime->ranges = range;
    }
    range->from = from;
    range->to = range->to > to ? range->to : to;
    for (; range->next && range->next->from <= range->to; range->next = range->next->next) {
        range->to = range->next->to > range->to ? range->next->to : range->to;
    }
}

static void weigh(scan *work, pk_ref value)
{
    pk_lifetime *lifetime = &work->found.of[value];
    lifetime->weight += pk_block_weight(work->block);
    if (!work->block->is_cold && work->block->depth > lifetime->depth) {
        lifetime->depth = work->block->depth;
    }
}

/* An exit is rare, so what only exits need may as well lie in memory. */
static void use(scan *work, pk_ref value, uint32_t position, bool is_for_exit)
{
    const pk_instruction *instruction = pk_ir_at(work->ir, value);
    if (instruction->operation == PK_IR_EXIT) {
        for (uint32_t i = 0; i < instruction->count; i++) {
            use(work, instruction->operands[i], position, true);
        }
    } else if (instruction->operation != PK_IR_CONSTANT) {
        uint32_t number = work->numbers[value];
        if (number != 0 ? !(work->live[number / 64] >> number % 64 & 1) : !work->found.of[value].is_used) {
            add_range(work, value, work->block_start, position + 1);
        }
        work->live[number / 64] |= (uint64_t)(number != 0) << number % 64;
        work->found.of[value].is_used = true;
        if (!is_for_exit) {
            weigh(work, value);
        }
    }
}

static void scan_instruction(scan *work, pk_ref ref)
{
    const pk_ir *ir = work->ir;
    uint32_t position = work->found.positions[ref];
    pk_lifetime *lifetime = &work->found.of[ref];
    bool is_early = pk_ir_is_phi(ir, ref) || pk_ir_is(ir, ref, PK_IR_PARAMETER);
    if (lifetime->is_used) {
        lifetime->ranges->from = is_early ? work->block_start : position + 1;
        work->live[work->numbers[ref] / 64] &= ~((uint64_t)1 << work->numbers[ref] % 64);
        weigh(work, ref);
    } else if (pk_ir_has(ir, ref, PK_IR_PURE)) {
        return;
    }
    for (uint32_t i = 0; !is_early && i < pk_ir_at(ir, ref)->count; i++) {
        pk_ref operand = pk_ir_at(ir, ref)->operands[i];
        if (pk_is_fused(ir, ref, i)) {
            for (uint32_t side = 0; side < pk_ir_at(ir, operand)->count; side++) {
                use(work, pk_ir_at(ir, operand)->operands[side], position, false);
            }
        } else {
            use(work, operand, position, pk_is_seldom_read(ir, ref, i));
        }
    }
}

static void extend_live_values(scan *work, uint32_t to)
{
    for (size_t word = 0; word < work->words; word++) {
        for (uint64_t bits = work->live[word]; bits != 0; bits &= bits - 1) {
            add_range(work, work->values[64 * word + pk_trailing_zeros(bits)], work->block_start, to);
        }
    }
}

static void scan_block(scan *work, pk_label label)
{
    const pk_ir *ir = work->ir;
    const pk_ir_block *block = work->block = pk_ir_block_at(ir, label);
    uint32_t last = work->found.positions[block->last];
    work->block_start = work->found.positions[block->first];
    work->live = work->live_at_start + block->rank * work->words;
    for (size_t way = 0; way < 2 && block->successors[way] != 0; way++) {
        const uint64_t *later =
            work->live_at_start + pk_ir_block_at(ir, block->successors[way])->rank * work->words;
        for (size_t word = 0; word < work->words; word++) {
            work->live[word] |= later[word];
        }
    }
    extend_live_values(work, last + 2);
    for (size_t way = 0; way < 2 && block->successors[way] != 0; way++) {
        for (pk_ref phi = pk_ir_block_at(ir, block->successors[way])->first; pk_ir_is_phi(ir, phi);
             phi = pk_ir_at(ir, phi)->next) {
            use(work, pk_ir_at(ir, phi)->operands[way == 0 ? pk_source_index(ir, label) : 0], last, false);
        }
    }
    for (pk_ref ref = block->last; ref != 0; ref = pk_ir_at(ir, ref)->previous) {
        scan_instruction(work, ref);
    }
    /* What a loop needs at its start, it needs throughout. */
    if (block->loop == label) {
        extend_live_values(
            work, work->found.positions[pk_ir_block_at(ir, ir->order[block->loop_end - 1])->last] + 2);
    }
}

/* A phi reads its operands in other blocks, which label 0 stands for. */
static void number_operands(scan *work, pk_ref user, pk_label block)
{
    const pk_ir *ir = work->ir;
    for (uint32_t i = 0; i < pk_ir_at(ir, user)->count; i++) {
        pk_ref operand = pk_ir_at(ir, user)->operands[i];
        if (pk_ir_is(ir, operand, PK_IR_EXIT) || pk_is_fused(ir, user, i)) {
            number_operands(work, operand, block);
        } else if (pk_ir_at(ir, operand)->block != block && work->numbers[operand] == 0 &&
                   !pk_ir_is(ir, operand, PK_IR_CONSTANT)) {
            work->numbers[operand] = ++work->numbered;
            work->values[work->numbered] = operand;
        }
    }
}

pk_lifetimes pk_find_lifetimes(pk_ir *ir)
{
    scan work = {
        .ir = ir,
        .found = {.of = pk_ir_allocate(ir, ir->instruction_count, sizeof(pk_lifetime)),
                  .positions = pk_ir_allocate(ir, ir->instruction_count, sizeof(uint32_t))},
        .numbers = pk_ir_allocate(ir, ir->instruction_count, sizeof(uint32_t)),
        .values = pk_ir_allocate(ir, ir->instruction_count, sizeof(pk_ref)),
    };
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            work.found.positions[ref] = 2 * count++;
            number_operands(&work, ref, pk_ir_is_phi(ir, ref) ? 0 : ir->order[rank]);
        }
    }
    work.found.end = 2 * count;
    work.words = work.numbered / 64 + 1;
    work.live_at_start = pk_ir_allocate(ir, work.words * ir->order_count, sizeof(uint64_t));
    for (uint32_t rank = ir->order_count; rank-- > 0;) {
        scan_block(&work, ir->order[rank]);
    }
    return work.found;
}
