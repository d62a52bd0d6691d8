#include "ir/passes.h"

#include "ir/flow.h"
#include "ir/fold.h"

const pk_ir_pass pk_ir_passes[] = {
    {"fold", pk_ir_fold_all, false},
    {"dce", pk_ir_dce, false},
    {"gvn", pk_ir_gvn, false},
    {"licm", pk_ir_licm, true},
    {"promote", pk_ir_promote, true},
    {"fold", pk_ir_fold_all, false},
    {"gvn", pk_ir_gvn, true},
    {"vectorise", pk_ir_vectorise, false},
    {"lower", pk_ir_lower, false},
    {"narrow", pk_ir_narrow, false},
    {"selects", pk_ir_make_selects, false},
    {"fold", pk_ir_fold_all, false},
    {"gvn", pk_ir_gvn, false},
    {"dce", pk_ir_dce, false},
    {NULL, NULL, false},
};

static bool has_loop(const pk_ir *ir)
{
    bool has = false;
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        has |= pk_ir_block_at(ir, ir->order[rank])->loop != 0;
    }
    return has;
}

void pk_ir_optimise(pk_ir *ir, bool verifies)
{
    pk_ir_run_passes(ir, pk_ir_passes, verifies);
}

void pk_ir_run_passes(pk_ir *ir, const pk_ir_pass *passes, bool verifies)
{
    pk_ir_analyse(ir);
    for (const pk_ir_pass *pass = passes;; pass++) {
        if (verifies) {
            pk_ir_verify(ir);
        }
        if (!pass->run) {
            return;
        }
        if (!pass->is_for_loops || has_loop(ir)) {
            pass->run(ir);
        }
    }
}

static bool fold_branch(pk_ir *ir, pk_label label)
{
    pk_ir_block *block = pk_ir_block_at(ir, label);
    int64_t condition;
    if (!pk_ir_is(ir, block->last, PK_IR_BRANCH) ||
        !pk_ir_is_constant(ir, pk_ir_operand(ir, block->last, 0), &condition)) {
        return false;
    }
    pk_ir_at(ir, block->last)->operation = PK_IR_JUMP;
    pk_ir_at(ir, block->last)->count = 0;
    block->successors[0] = block->successors[condition == 0];
    block->successors[1] = 0;
    return true;
}

void pk_ir_fold_all(pk_ir *ir)
{
    /* Users come after their operands, so only a change at a loop's head calls for another round. */
    for (bool again = true; again;) {
        bool has_lost_edges = false;
        again = false;
        for (uint32_t rank = 0; rank < ir->order_count; rank++) {
            pk_label label = ir->order[rank];
            PK_IR_EACH (ir, label, ref) {
                pk_ref simpler = pk_ir_fold(ir, ref);
                if (simpler != 0) {
                    again |= pk_ir_is_phi(ir, ref) && pk_ir_block_at(ir, label)->loop != 0;
                    pk_ir_replace(ir, ref, simpler);
                }
            }
            has_lost_edges |= fold_branch(ir, label);
        }
        if (has_lost_edges) {
            pk_ir_analyse(ir);
            again = true;
        }
    }
}

static bool has_effect(const pk_ir *ir, pk_ref ref)
{
    if (pk_ir_has(ir, ref, PK_IR_LOADS)) {
        return pk_ir_at(ir, ref)->region == PK_IR_VOLATILE;
    }
    return pk_ir_is_impure_call(ir, ref) || pk_ir_is(ir, ref, PK_IR_VECTOR_END) ||
           pk_ir_has(ir, ref, PK_IR_STORES | PK_IR_EXITS | PK_IR_ENDS_BLOCK);
}

void pk_ir_dce(pk_ir *ir)
{
    bool *is_needed = pk_ir_allocate(ir, ir->instruction_count, sizeof(bool));
    pk_ref *stack = pk_ir_allocate(ir, ir->instruction_count, sizeof(pk_ref));
    size_t depth = 0;
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            if (has_effect(ir, ref)) {
                is_needed[ref] = true;
                stack[depth++] = ref;
            }
        }
    }
    while (depth > 0) {
        const pk_instruction *user = pk_ir_at(ir, stack[--depth]);
        for (uint32_t i = 0; i < user->count; i++) {
            pk_ref operand = user->operands[i] = pk_ir_resolve(ir, user->operands[i]);
            if (!is_needed[operand]) {
                is_needed[operand] = true;
                stack[depth++] = operand;
            }
        }
    }
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            if (!is_needed[ref]) {
                pk_ir_unlink(ir, ref);
            }
        }
    }
}
