/*
 * The IR has no switch. A tree or a chain of branches that compare one value with constants gets a table
 * before it, which takes the values from the least constant to the greatest straight to their leaves.
 */
#include "codegen/emitter.h"

#define FEWEST_TESTS 6
#define MAX_ENTRIES 512
#define ENTRIES_FOR_EACH_TEST 8

/* The value that a block's branch compares with a constant, or 0. */
static pk_ref subject_of(const pk_ir *ir, pk_label label, int64_t *constant)
{
    pk_ref branch = pk_ir_block_at(ir, label)->last;
    pk_ref test = pk_ir_is(ir, branch, PK_IR_BRANCH) ? pk_ir_at(ir, branch)->operands[0] : 0;
    if (pk_ir_at(ir, test)->operation < PK_IR_EQUAL || pk_ir_at(ir, test)->operation > PK_IR_AT_MOST) {
        return 0;
    }
    const pk_ref *sides = pk_ir_at(ir, test)->operands;
    return pk_ir_is_constant(ir, sides[1], constant)   ? sides[0]
           : pk_ir_is_constant(ir, sides[0], constant) ? sides[1]
                                                       : 0;
}

/* Whether a block does nothing but go on by the subject, or by a jump with no moves. */
static bool only_dispatches(const pk_emitter *out, pk_label label, pk_ref subject)
{
    const pk_ir *ir = out->ir;
    const pk_ir_block *block = pk_ir_block_at(ir, label);
    int64_t constant;
    bool does = block->predecessor_count == 1 &&
                (pk_ir_is(ir, block->last, PK_IR_JUMP)
                     ? pk_ir_block_at(ir, block->successors[0])->predecessor_count == 1
                     : subject_of(ir, label, &constant) == subject);
    for (pk_ref ref = block->first; does && ref != block->last; ref = pk_ir_at(ir, ref)->next) {
        does = pk_ir_has(ir, ref, PK_IR_PURE) && pk_location_of(out, ref) == PK_NO_LOCATION;
    }
    return does && !pk_ir_is_phi(ir, pk_ir_block_at(ir, block->successors[0])->first);
}

void pk_find_jump_tables(pk_emitter *out)
{
    pk_ir *ir = out->ir;
    out->trees = pk_ir_allocate(ir, ir->block_count, sizeof(pk_branch_tree));
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        pk_label label = ir->order[rank];
        const pk_ir_block *block = pk_ir_block_at(ir, label);
        pk_label above = block->predecessor_count == 1 ? out->trees[block->predecessors[0]].root : 0;
        int64_t constant;
        pk_ref subject = subject_of(ir, label, &constant);
        bool is_inner = above != 0 && only_dispatches(out, label, out->trees[above].subject);
        out->trees[label] = (pk_branch_tree){is_inner       ? above
                                             : subject != 0 ? label
                                                            : 0,
                                             subject, constant, constant, 0};
        pk_branch_tree *tree = &out->trees[out->trees[label].root];
        if (subject != 0) {
            tree->least = constant < tree->least ? constant : tree->least;
            tree->most = constant > tree->most ? constant : tree->most;
            tree->test_count++;
        }
    }
}

static pk_label leaf_for(const pk_emitter *out, pk_label root, int64_t value)
{
    const pk_ir *ir = out->ir;
    pk_label label = root;
    do {
        const pk_ir_block *block = pk_ir_block_at(ir, label);
        bool holds = true;
        int64_t constant;
        if (subject_of(ir, label, &constant) != 0) {
            const pk_instruction *test = pk_ir_at(ir, pk_ir_at(ir, block->last)->operands[0]);
            bool is_less =
                test->operands[0] == out->trees[root].subject ? value < constant : constant < value;
            holds = value == constant
                        ? test->operation == PK_IR_EQUAL || test->operation == PK_IR_AT_MOST
                        : test->operation == PK_IR_UNEQUAL || (test->operation != PK_IR_EQUAL && is_less);
        }
        label = block->successors[!holds];
    } while (label != root && out->trees[label].root == root);
    return label;
}

void pk_emit_jump_table(pk_emitter *out, pk_label label)
{
    const pk_target *target = out->target;
    const pk_branch_tree *tree = &out->trees[label];
    uint64_t span = (uint64_t)tree->most - (uint64_t)tree->least;
    if (tree->test_count < FEWEST_TESTS || span >= MAX_ENTRIES ||
        span >= (uint64_t)ENTRIES_FOR_EACH_TEST * tree->test_count ||
        pk_ir_is(out->ir, tree->subject, PK_IR_CONSTANT)) {
        return;
    }
    pk_register subject = pk_register_for(out, tree->subject, 0);
    target->constant(&out->code, target->scratch[1], tree->least);
    target->binary(&out->code, PK_IR_SUBTRACT, target->scratch[0], subject,
                   (pk_source_operand){target->scratch[1], 0});
    pk_condition is_inside = target->compare(&out->code, PK_IR_NOT_ABOVE, target->scratch[0],
                                             (pk_source_operand){PK_NO_REGISTER, (int64_t)span});
    size_t to_tree = target->jump(&out->code, is_inside ^ 1);
    target->jump_by_table(&out->code);
    size_t table = out->code.size;
    for (uint64_t entry = 0; entry <= span; entry++) {
        out->jumps = pk_ir_grow(out->ir, out->jumps, out->jump_count, sizeof(pk_open_jump));
        out->jumps[out->jump_count++] =
            (pk_open_jump){.jump = out->code.size,
                           .label = leaf_for(out, label, tree->least + (int64_t)entry),
                           .table = table};
        pk_put_code(&out->code, 0, 4);
    }
    target->aim(&out->code, to_tree, out->code.size);
}
