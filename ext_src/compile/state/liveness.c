#include "compile/state/liveness.h"

static void set_bit(uint64_t *set, uint32_t slot, bool is_live)
{
    size_t number = EX_VAR_TO_NUM(slot);
    set[number / 64] = (set[number / 64] & ~((uint64_t)1 << number % 64)) | (uint64_t)is_live << number % 64;
}

static bool overwrites_first_operand(const zend_op *op)
{
    return op->op1_type == IS_CV && (op->opcode == ZEND_ASSIGN || op->opcode == ZEND_UNSET_CV);
}

/* These add to their result. */
static bool keeps_result(const zend_op *op)
{
    return op->opcode == ZEND_ADD_ARRAY_ELEMENT || op->opcode == ZEND_ADD_ARRAY_UNPACK ||
           op->opcode == ZEND_ROPE_ADD;
}

/* Turns what is live after an opcode into what is live before it. */
static void pass_backwards(const zend_op_array *code, uint32_t pc, const pk_liveness *liveness,
                           uint64_t *live)
{
    const zend_op *op = &code->opcodes[pc];
    memset(live, 0, liveness->words * sizeof(uint64_t));
    bool is_fetch = op->opcode == ZEND_FE_FETCH_R;
    uint32_t successor;
    /* The next opcode comes first here, and then the target of a jump. */
    for (uint32_t way = 0; pk_successor_at(code, pc, way ^ (way < 2), &successor); way++) {
        for (size_t word = 0; successor != PK_NO_PC && word < liveness->words; word++) {
            live[word] |= pk_live_set(liveness, successor)[word];
        }
        /* A foreach sets its variable only if it goes on. */
        if (is_fetch && way == 0) {
            set_bit(live, op->op2.var, false);
        }
    }
    /*
     * Opcache may put a foreach's key straight into its variable, which keeps its value when
     * the loop ends.
     */
    bool may_skip_result = op->result_type == IS_CV && pk_successors_of(code, pc).target != PK_NO_PC;
    if (pk_is_slot(pk_operand_type(op, PK_RESULT)) && op->opcode != ZEND_CATCH && !may_skip_result) {
        set_bit(live, op->result.var, keeps_result(op));
    }
    if (overwrites_first_operand(op)) {
        set_bit(live, op->op1.var, false);
    }
    for (pk_operand which = PK_OP1; which <= (pc + 1 < code->last ? PK_DATA : PK_OP2); which++) {
        if (pk_is_slot(pk_operand_type(op, which)) && !(which == PK_OP1 && overwrites_first_operand(op)) &&
            !(which == PK_OP2 && is_fetch)) {
            set_bit(live, pk_operand_slot(op, which), true);
        }
    }
    /* PHP's JIT may go on from here, and it trusts the types even of dead variables. */
    for (int i = 0; (pk_suspends(op->opcode) || op->opcode == ZEND_GENERATOR_RETURN) && i < code->last_var;
         i++) {
        set_bit(live, EX_NUM_TO_VAR(i), true);
    }
}

static void fill_sets(const pk_routine *routine, const zend_op_array *code, pk_liveness liveness,
                      uint64_t *live, uint64_t *always)
{
    /* A handler of exceptions may read any variable. */
    for (int i = 0; i < code->last_var; i++) {
        set_bit(always, EX_NUM_TO_VAR(i),
                code->last_try_catch > 0 || pk_is_exposed(routine, code, EX_NUM_TO_VAR(i)));
        /* So may a skipped opcode. The only temporaries that outlast a loop have live ranges. */
        set_bit(liveness.sets, EX_NUM_TO_VAR(i), true);
    }
    /* The engine frees these temporaries if an exception is thrown, even where nothing else reads them. */
    for (uint32_t i = 0; i < (uint32_t)code->last_live_range; i++) {
        for (uint32_t pc = code->live_range[i].start; pc < code->live_range[i].end; pc++) {
            if (!routine->facts[pc].is_skipped) {
                set_bit(pk_live_set(&liveness, pc), code->live_range[i].var & ~ZEND_LIVE_MASK, true);
            }
        }
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t pc = code->last; pc-- > routine->prologue_pc;) {
            if (routine->facts[pc].is_skipped) {
                continue;
            }
            uint64_t *set = pk_live_set(&liveness, pc);
            pass_backwards(code, pc, &liveness, live);
            for (size_t word = 0; word < liveness.words; word++) {
                changed |= ((live[word] | always[word]) & ~set[word]) != 0;
                set[word] |= live[word] | always[word];
            }
        }
    }
    memset(liveness.sets, 0xff, liveness.words * sizeof(uint64_t));
}

pk_liveness pk_liveness_of(pk_routine *routine)
{
    const zend_op_array *code = routine->image;
    pk_liveness liveness = {routine->live_slots, routine->facts, (code->last_var + code->T) / 64 + 1};
    if (!liveness.sets) {
        /* Two more sets are for the work. */
        liveness.sets =
            pk_routine_allocate(routine, routine->row_count + 2, liveness.words * sizeof(uint64_t));
    }
    if (liveness.sets != routine->live_slots) {
        uint64_t *spare = liveness.sets + routine->row_count * liveness.words;
        fill_sets(routine, code, liveness, spare, spare + liveness.words);
        routine->live_slots = liveness.sets;
    }
    return liveness;
}
