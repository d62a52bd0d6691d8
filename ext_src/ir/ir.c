#include "ir/ir.h"

#include <stdlib.h>
#include <string.h>

#include "core/size.h"
#include "core/stack.h"
#include "ir/fold.h"

#define MAX_INSTRUCTIONS 50000
#define MAX_MEMORY ((size_t)32 << 20)
/* Every pass visits it. Other time goes with the memory that is filled. */
#define WORK_OF_AN_INSTRUCTION 500
#define FIRST_CAPACITY 4
#define FIRST_CONSTANT_SLOTS 256

#define DESCRIPTION(name, word, result, operands, flags) {word, result, operands, flags},
const pk_ir_description pk_ir_operations[PK_IR_OPERATION_COUNT] = {PK_IR_OPERATIONS(DESCRIPTION)};

static const pk_allocator allocator = {realloc, free};

void pk_ir_start(pk_ir *ir)
{
    *ir = (pk_ir){.arena = {.allocator = &allocator},
                  .limits = {MAX_INSTRUCTIONS, MAX_MEMORY, PK_IR_SMALL_FRAME, false}};
}

void pk_ir_free(pk_ir *ir)
{
    pk_arena_release(&ir->arena);
    free(ir->instructions);
    ir->instructions = NULL;
}

void pk_ir_reset(pk_ir *ir)
{
    ir->instruction_count = 0;
    ir->block_count = 0;
    ir->constant_count = 0;
    ir->constants = pk_ir_allocate(ir, FIRST_CONSTANT_SLOTS, sizeof(pk_ref));
    ir->before = 0;
    pk_ir_new(ir, PK_IR_NOTHING, 0, NULL);
    pk_ir_new_block(ir, false);
    ir->current = pk_ir_new_block(ir, false);
}

void pk_ir_fail(pk_ir *ir, const char *failure)
{
    ir->failure = failure;
    longjmp(ir->on_failure, 1);
}

uint64_t pk_ir_work(const pk_ir *ir)
{
    return ir->arena.total / 2 + (uint64_t)ir->instruction_count * WORK_OF_AN_INSTRUCTION;
}

void pk_ir_check_stack(pk_ir *ir)
{
    if (!pk_is_above_floor(ir->stack_floor)) {
        pk_ir_fail(ir, "the C stack is too small");
    }
}

void *pk_ir_allocate(pk_ir *ir, size_t count, size_t size)
{
    size_t total;
    if (!pk_size_multiply(count, size, &total) || ir->arena.total + total > ir->limits.memory) {
        pk_ir_fail(ir, PK_TOO_LARGE);
    }
    void *memory = pk_arena_allocate(&ir->arena, count, size);
    if (!memory) {
        pk_ir_fail(ir, "memory ran out");
    }
    return memory;
}

static bool is_power_of_two(size_t count)
{
    return (count & (count - 1)) == 0;
}

void *pk_ir_grow(pk_ir *ir, void *items, size_t count, size_t size)
{
    if (count == 0) {
        return pk_ir_allocate(ir, FIRST_CAPACITY, size);
    }
    /* Capacities are powers of two, so the count alone tells when a list may be full. */
    if (count < FIRST_CAPACITY || !is_power_of_two(count)) {
        return items;
    }
    return memcpy(pk_ir_allocate(ir, 2 * count, size), items, count * size);
}

pk_label pk_ir_new_block(pk_ir *ir, bool is_cold)
{
    ir->blocks = pk_ir_grow(ir, ir->blocks, ir->block_count, sizeof(pk_ir_block));
    ir->blocks[ir->block_count] = (pk_ir_block){.is_cold = is_cold};
    return ir->block_count++;
}

pk_ref pk_ir_new(pk_ir *ir, pk_ir_operation operation, uint32_t count, const pk_ref *operands)
{
    const size_t step = 1024;
    if (ir->instruction_count % step == 0) {
        if (ir->instruction_count >= ir->limits.instructions) {
            pk_ir_fail(ir, PK_TOO_LARGE);
        }
        pk_instruction *grown = realloc(ir->instructions, (ir->instruction_count + step) * sizeof(*grown));
        if (!grown) {
            pk_ir_fail(ir, "memory ran out");
        }
        ir->instructions = grown;
    }
    pk_ref *copy = count == 0 ? NULL : pk_ir_allocate(ir, count, sizeof(pk_ref));
    if (copy && operands) {
        memcpy(copy, operands, count * sizeof(pk_ref));
    }
    ir->instructions[ir->instruction_count] =
        (pk_instruction){.operation = operation, .count = count, .operands = copy};
    return ir->instruction_count++;
}

/* The table is at most half full. */
static size_t constant_slots(size_t count)
{
    size_t slots = FIRST_CONSTANT_SLOTS;
    while (slots <= 2 * count) {
        slots *= 2;
    }
    return slots;
}

static pk_ref *find_constant(const pk_ir *ir, int64_t value)
{
    size_t mask = constant_slots(ir->constant_count) - 1;
    size_t slot = ((uint64_t)value * UINT64_C(0x9e3779b97f4a7c15) >> 40) & mask;
    while (ir->constants[slot] != 0 && pk_ir_at(ir, ir->constants[slot])->immediate != value) {
        slot = (slot + 1) & mask;
    }
    return &ir->constants[slot];
}

pk_ref pk_ir_constant(pk_ir *ir, int64_t value)
{
    pk_ref *slot = find_constant(ir, value);
    if (*slot != 0) {
        return *slot;
    }
    pk_ref constant = *slot = pk_ir_new(ir, PK_IR_CONSTANT, 0, NULL);
    pk_ir_at(ir, constant)->immediate = value;
    size_t old_slots = constant_slots(ir->constant_count++);
    if (constant_slots(ir->constant_count) != old_slots) {
        const pk_ref *old = ir->constants;
        ir->constants = pk_ir_allocate(ir, 2 * old_slots, sizeof(pk_ref));
        for (size_t i = 0; i < old_slots; i++) {
            if (old[i] != 0) {
                *find_constant(ir, pk_ir_at(ir, old[i])->immediate) = old[i];
            }
        }
    }
    return constant;
}

static void link_before(pk_ir *ir, pk_ref ref, pk_label label, pk_ref next)
{
    pk_ir_block *block = pk_ir_block_at(ir, label);
    pk_instruction *instruction = pk_ir_at(ir, ref);
    pk_ref *link_back = next != 0 ? &pk_ir_at(ir, next)->previous : &block->last;
    instruction->block = label;
    instruction->previous = *link_back;
    instruction->next = next;
    *(*link_back != 0 ? &pk_ir_at(ir, *link_back)->next : &block->first) = ref;
    *link_back = ref;
}

pk_ref pk_ir_insert(pk_ir *ir, pk_ref ref)
{
    link_before(ir, ref, ir->current, ir->before);
    return ref;
}

void pk_ir_unlink(pk_ir *ir, pk_ref ref)
{
    pk_instruction *instruction = pk_ir_at(ir, ref);
    pk_ir_block *block = pk_ir_block_at(ir, instruction->block);
    *(instruction->previous != 0 ? &pk_ir_at(ir, instruction->previous)->next : &block->first) =
        instruction->next;
    *(instruction->next != 0 ? &pk_ir_at(ir, instruction->next)->previous : &block->last) =
        instruction->previous;
    instruction->block = 0;
}

void pk_ir_replace(pk_ir *ir, pk_ref ref, pk_ref replacement)
{
    pk_ir_unlink(ir, ref);
    pk_ir_at(ir, ref)->replacement = replacement;
}

pk_ref pk_ir_emit(pk_ir *ir, pk_ir_operation operation, pk_ref first, pk_ref second, pk_ref third)
{
    const pk_ref operands[] = {first, second, third};
    pk_ref ref = pk_ir_new(ir, operation, (uint32_t)strlen(pk_ir_operations[operation].operands), operands);
    pk_ref simpler = pk_ir_fold(ir, ref);
    return simpler != 0 ? simpler : pk_ir_insert(ir, ref);
}

pk_ref pk_ir_emit_like(pk_ir *ir, pk_ref model, const pk_ref *operands)
{
    pk_ref ref = pk_ir_new(ir, pk_ir_at(ir, model)->operation, pk_ir_at(ir, model)->count, operands);
    pk_instruction *copy = pk_ir_at(ir, ref);
    pk_ref *own_operands = copy->operands;
    *copy = *pk_ir_at(ir, model);
    copy->operands = own_operands;
    copy->block = copy->replacement = 0;
    pk_ref simpler = pk_ir_fold(ir, ref);
    return simpler != 0 ? simpler : pk_ir_insert(ir, ref);
}

static void connect(pk_ir *ir, size_t way, pk_label successor)
{
    pk_ir_block *block = pk_ir_block_at(ir, successor);
    block->predecessors = pk_ir_grow(ir, block->predecessors, block->predecessor_count, sizeof(pk_label));
    block->predecessors[block->predecessor_count++] = ir->current;
    pk_ir_block_at(ir, ir->current)->successors[way] = successor;
}

void pk_ir_jump(pk_ir *ir, pk_label successor)
{
    pk_ir_insert(ir, pk_ir_new(ir, PK_IR_JUMP, 0, NULL));
    connect(ir, 0, successor);
}

void pk_ir_branch(pk_ir *ir, pk_ref condition, pk_label if_true, pk_label if_false)
{
    pk_ir_insert(ir, pk_ir_new(ir, PK_IR_BRANCH, 1, &condition));
    connect(ir, 0, if_true);
    connect(ir, 1, if_false);
}

pk_ref pk_ir_new_phi(pk_ir *ir, pk_label label, char type)
{
    pk_ref phi = pk_ir_new(ir,
                           type == 'f'   ? PK_IR_FLOAT_PHI
                           : type == 'v' ? PK_IR_VECTOR_PHI
                                         : PK_IR_PHI,
                           0, NULL);
    link_before(ir, phi, label, pk_ir_block_at(ir, label)->first);
    return phi;
}

void pk_ir_add_operand(pk_ir *ir, pk_ref phi, pk_ref operand)
{
    pk_instruction *instruction = pk_ir_at(ir, phi);
    instruction->operands = pk_ir_grow(ir, instruction->operands, instruction->count, sizeof(pk_ref));
    instruction->operands[instruction->count++] = operand;
}

void pk_ir_remove_predecessor(pk_ir *ir, pk_label label, uint32_t index)
{
    pk_ir_block *block = pk_ir_block_at(ir, label);
    uint32_t last = --block->predecessor_count;
    block->predecessors[index] = block->predecessors[last];
    for (pk_ref ref = block->first; pk_ir_is_phi(ir, ref); ref = pk_ir_at(ir, ref)->next) {
        pk_instruction *phi = pk_ir_at(ir, ref);
        phi->operands[index] = phi->operands[last];
        phi->count = last;
    }
}
