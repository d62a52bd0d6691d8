/* A loop with several entries gets a head that dispatches among them, by a phi that says which was meant. */
#include "ir/flow.h"

#include <string.h>

enum {
    FROM_ENTRY = 1,
    FORWARD = 2,
    BACKWARD = 4,
    IN_CYCLE = FORWARD | BACKWARD,
};

typedef struct search {
    pk_ir *ir;
    /* By label. Edges into a head are ignored, which leaves the loops within its own. */
    bool *is_head;
    uint8_t *marks;
    pk_label *stack;
} search;

/* Marks what one edge or more lead to, or come from. */
static void spread(const search *work, pk_label start, uint8_t mark)
{
    size_t depth = 0;
    for (pk_label label = start; label != 0; label = depth > 0 ? work->stack[--depth] : 0) {
        const pk_ir_block *block = pk_ir_block_at(work->ir, label);
        const pk_label *neighbours = mark == BACKWARD ? block->predecessors : block->successors;
        for (uint32_t i = 0; i < (mark == BACKWARD ? block->predecessor_count : 2); i++) {
            pk_label next = neighbours[i];
            if (next != 0 && !work->is_head[next] && !(work->marks[next] & mark)) {
                work->marks[next] |= mark;
                work->stack[depth++] = next;
            }
        }
    }
}

static bool is_entry(const search *work, pk_label label)
{
    const pk_ir_block *block = pk_ir_block_at(work->ir, label);
    bool is = false;
    for (uint32_t i = 0; work->marks[label] == IN_CYCLE && i < block->predecessor_count; i++) {
        is |= work->marks[block->predecessors[i]] != IN_CYCLE;
    }
    return is;
}

/* An operand for each of the head's predecessors that a phi lacks so far. Nothing reads it. */
static void pad_phi(pk_ir *ir, pk_ref phi, uint32_t count, pk_ref float_zero)
{
    pk_ref zero = pk_ir_type(ir, phi) == 'f' ? float_zero : pk_ir_constant(ir, 0);
    while (pk_ir_at(ir, phi)->count < count) {
        pk_ir_add_operand(ir, phi, zero);
    }
}

/* Gives the head an entry's predecessors and phis. Having several, the entry is reached only by jumps. */
static void take_over(pk_ir *ir, pk_label head, pk_label entry, pk_ref selector, int64_t number,
                      pk_ref float_zero)
{
    while (pk_ir_is_phi(ir, pk_ir_block_at(ir, entry)->first)) {
        pk_ref old = pk_ir_block_at(ir, entry)->first;
        pk_ref phi = pk_ir_new_phi(ir, head, pk_ir_type(ir, old));
        pad_phi(ir, phi, pk_ir_block_at(ir, head)->predecessor_count, float_zero);
        for (uint32_t i = 0; i < pk_ir_at(ir, old)->count; i++) {
            pk_ir_add_operand(ir, phi, pk_ir_at(ir, old)->operands[i]);
        }
        pk_ir_replace(ir, old, phi);
    }
    for (uint32_t i = 0; i < pk_ir_block_at(ir, entry)->predecessor_count; i++) {
        ir->current = pk_ir_block_at(ir, entry)->predecessors[i];
        pk_ir_unlink(ir, pk_ir_block_at(ir, ir->current)->last);
        pk_ir_jump(ir, head);
        pk_ir_add_operand(ir, selector, pk_ir_constant(ir, number));
    }
    pk_ir_block_at(ir, entry)->predecessor_count = 0;
}

static pk_ref emit_float_zero(pk_ir *ir)
{
    ir->current = PK_IR_ENTRY;
    ir->before = pk_ir_block_at(ir, PK_IR_ENTRY)->last;
    pk_ref zero = pk_ir_emit(ir, PK_IR_FROM_BITS, pk_ir_constant(ir, 0), 0, 0);
    ir->before = 0;
    return zero;
}

/* Every path to a use still passes its definition, since each entry could be reached from outside before. */
static pk_label add_head(pk_ir *ir, const pk_label *entries, uint32_t count)
{
    pk_ref float_zero = emit_float_zero(ir);
    pk_label head = pk_ir_new_block(ir, false);
    pk_ref selector = pk_ir_new_phi(ir, head, 'i');
    for (uint32_t i = 0; i < count; i++) {
        take_over(ir, head, entries[i], selector, i, float_zero);
    }
    for (pk_ref phi = pk_ir_block_at(ir, head)->first; phi != 0; phi = pk_ir_at(ir, phi)->next) {
        pad_phi(ir, phi, pk_ir_block_at(ir, head)->predecessor_count, float_zero);
    }
    ir->current = head;
    for (uint32_t i = 0; i + 1 < count; i++) {
        pk_label rest = i + 2 == count ? entries[i + 1] : pk_ir_new_block(ir, false);
        pk_ir_branch(ir, pk_ir_emit(ir, PK_IR_EQUAL, selector, pk_ir_constant(ir, i), 0), entries[i], rest);
        ir->current = rest;
    }
    return head;
}

/* Gives the outermost loop around a block a head, if it has none yet. Returns false if there is no such loop.
 */
static bool find_head(const search *work, pk_label member)
{
    pk_ir *ir = work->ir;
    if (pk_ir_block_at(ir, member)->predecessor_count < 2 || work->is_head[member]) {
        return false;
    }
    memset(work->marks, 0, ir->block_count);
    spread(work, member, FORWARD);
    if (work->marks[member] == 0) {
        return false;
    }
    spread(work, member, BACKWARD);
    uint32_t count = 0;
    for (pk_label label = PK_IR_ENTRY; label < ir->block_count; label++) {
        if (is_entry(work, label)) {
            work->stack[count++] = label;
        }
    }
    work->is_head[count == 1 ? work->stack[0] : add_head(ir, work->stack, count)] = true;
    return true;
}

void pk_ir_make_reducible(pk_ir *ir)
{
    /* An entry gives up its predecessors, so it causes one new block at most. */
    size_t most = 2 * (size_t)ir->block_count;
    search work = {ir, pk_ir_allocate(ir, most, sizeof(bool)), pk_ir_allocate(ir, most, 1),
                   pk_ir_allocate(ir, most, sizeof(pk_label))};
    work.marks[PK_IR_ENTRY] = FROM_ENTRY;
    spread(&work, PK_IR_ENTRY, FROM_ENTRY);
    for (pk_label label = PK_IR_ENTRY; label < ir->block_count; label++) {
        for (uint32_t i = pk_ir_block_at(ir, label)->predecessor_count; i-- > 0;) {
            if (work.marks[pk_ir_block_at(ir, label)->predecessors[i]] == 0) {
                pk_ir_remove_predecessor(ir, label, i);
            }
        }
    }
    for (pk_label label = PK_IR_ENTRY; label < ir->block_count;) {
        label += !find_head(&work, label);
    }
}
