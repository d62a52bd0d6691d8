/* Jumps and switches. */
#include "compile/translate/opcodes.h"

#include "compile/translate/joins.h"
#include "compile/state/settings.h"

#define CASES_IN_A_ROW 3
/* A branch that changes its way less often than this is left to the CPU to predict. */
#define RUNS_FOR_EACH_TURN 6
/* The right side of `&&` or `||` only feeds another branch, so working it out in vain delays nothing else. */
#define RUNS_FOR_EACH_TURN_OF_A_PART 32

static uint32_t target_of(const pk_translator *t)
{
    return pk_successors_of(t->code, t->pc).target;
}

bool pk_translate_jump(pk_translator *t)
{
    pk_go_to(t, target_of(t));
    return true;
}

static bool turns_within(const pk_translator *t, int runs)
{
    /* The engine runs a comparison and its jump as one. */
    const pk_observation *seen = t->seen - (t->pc > 0 && pk_is_smart_branch(t->op - 1));
    return runs * seen->turns > MIN(seen->runs, UINT8_MAX);
}

bool pk_translate_branch(pk_translator *t)
{
    uint8_t opcode = t->op->opcode;
    pk_php_value value = pk_read(t, PK_OP1);
    pk_ref truth = pk_can_discard(t, PK_OP1) ? pk_truth_of(t, &value) : 0;
    if (truth == 0) {
        return false;
    }
    bool jumps_if = opcode == ZEND_JMPNZ || opcode == ZEND_JMPNZ_EX;
    bool keeps_truth = opcode == ZEND_JMPZ_EX || opcode == ZEND_JMPNZ_EX;
    pk_ref jumps = jumps_if ? truth : pk_not(t, truth);
    /* A way that was never taken is a guard, which the optimiser can move or merge. */
    if (!pk_is_translated(t, target_of(t)) || !pk_is_translated(t, t->next_pc)) {
        bool is_taken = pk_is_translated(t, target_of(t));
        t->exit_site = is_taken ? t->next_pc : target_of(t);
        pk_guard(t, is_taken ? jumps : pk_not(t, jumps), PK_BECAUSE_NEW_PATH);
        jumps = pk_number(t, is_taken);
    }
    pk_discard(t, PK_OP1);
    if (keeps_truth) {
        pk_set_result(t, pk_bool_value(pk_number(t, jumps_if)));
    }
    int64_t known;
    if (pk_ir_is_constant(t->ir, jumps, &known) && known != 0) {
        pk_go_to(t, target_of(t));
        return true;
    }
    if (!pk_ir_is_constant(t->ir, jumps, &known)) {
        pk_ir_block *block = pk_ir_block_at(t->ir, t->ir->current);
        block->turns_often = turns_within(t, RUNS_FOR_EACH_TURN);
        block->is_unpredictable =
            pk_is_under_stress() ||
            turns_within(t, keeps_truth ? RUNS_FOR_EACH_TURN_OF_A_PART : RUNS_FOR_EACH_TURN);
    }
    pk_go_to_if(t, jumps, target_of(t));
    if (keeps_truth) {
        pk_set_result(t, pk_bool_value(pk_number(t, !jumps_if)));
    }
    return true;
}

/* `??` and `?:`, which pass their operand on if they jump. */
bool pk_translate_coalesce(pk_translator *t)
{
    bool is_coalesce = t->op->opcode == ZEND_COALESCE;
    pk_php_value value = is_coalesce ? pk_read_quietly(t, PK_OP1) : pk_read(t, PK_OP1);
    if (value.form == PK_STALE || (!is_coalesce && pk_owns(&value)) || t->op->result_type == IS_CV) {
        return false;
    }
    pk_ref jumps = is_coalesce ? pk_has_type(t, &value, MAY_BE_ANY & ~MAY_BE_NULL) : pk_truth_of(t, &value);
    if (jumps == 0) {
        return false;
    }
    value = pk_consume(t, PK_OP1, value);
    pk_label taken = pk_ir_new_block(t->ir, false);
    pk_label other = pk_ir_new_block(t->ir, false);
    pk_ir_block_at(t->ir, t->ir->current)->is_unpredictable = is_coalesce && value.form == PK_MIXED;
    pk_ir_branch(t->ir, jumps, taken, other);
    t->ir->current = other;
    pk_go_aside(t, t->next_pc);

    t->ir->current = taken;
    if (value.form == PK_MIXED && (value.types & ~(MAY_BE_NULL | MAY_BE_UNDEF))) {
        value.types &= ~(MAY_BE_NULL | MAY_BE_UNDEF);
        value.payload = value.types & PK_COUNTED_TYPES ? pk_below_branch(t, value.payload) : value.payload;
        value = pk_narrow(t, value, value.types, PK_BECAUSE_TYPE);
    }
    pk_set_result(t, value);
    pk_go_to(t, target_of(t));
    return true;
}

/* `?->`, which skips the rest of its chain for a null. */
bool pk_translate_null_jump(pk_translator *t)
{
    pk_php_value value = pk_read(t, PK_OP1);
    if (value.form == PK_STALE || t->op->result_type == IS_CV) {
        return false;
    }
    uint32_t chain = t->op->extended_value & ZEND_SHORT_CIRCUITING_CHAIN_MASK;
    pk_ref is_null = pk_has_type(t, &value, MAY_BE_NULL);
    if (!(value.types & MAY_BE_NULL)) {
        return true;
    }
    pk_label taken = pk_ir_new_block(t->ir, false);
    pk_label other = pk_ir_new_block(t->ir, false);
    pk_ir_branch(t->ir, is_null, taken, other);
    t->ir->current = other;
    pk_go_aside(t, t->next_pc);

    t->ir->current = taken;
    pk_consume(t, PK_OP1, value);
    pk_set_result(t, chain == ZEND_SHORT_CIRCUITING_CHAIN_EXPR
                         ? pk_null_value()
                         : pk_bool_value(pk_number(t, chain == ZEND_SHORT_CIRCUITING_CHAIN_EMPTY)));
    pk_go_to(t, target_of(t));
    return true;
}

typedef struct switch_case {
    int64_t key;
    uint32_t target;
} switch_case;

static int compare_cases(const void *left, const void *right)
{
    return ((const switch_case *)left)->key < ((const switch_case *)right)->key ? -1 : 1;
}

static void search_cases(pk_translator *t, pk_ref subject, const switch_case *cases, size_t count)
{
    if (count <= CASES_IN_A_ROW) {
        for (size_t i = 0; i < count; i++) {
            pk_go_to_if(t, pk_emit_with(t, PK_IR_EQUAL, subject, cases[i].key), cases[i].target);
        }
        pk_go_aside(t, target_of(t));
        return;
    }
    pk_label lower = pk_ir_new_block(t->ir, false);
    pk_label upper = pk_ir_new_block(t->ir, false);
    pk_ir_branch(t->ir, pk_emit_with(t, PK_IR_LESS, subject, cases[count / 2].key), lower, upper);
    t->ir->current = lower;
    search_cases(t, subject, cases, count / 2);
    t->ir->current = upper;
    search_cases(t, subject, cases + count / 2, count - count / 2);
}

bool pk_translate_switch(pk_translator *t)
{
    pk_php_value subject = pk_read(t, PK_OP1);
    const zval *table = pk_operand_literal(t->op, PK_OP2);
    if (subject.form == PK_INT ? t->op->opcode == ZEND_SWITCH_STRING
                               : !pk_is_text(&subject) || t->op->opcode == ZEND_SWITCH_LONG) {
        return false;
    }
    switch_case *cases =
        pk_ir_allocate(t->ir, zend_hash_num_elements(Z_ARR_P(table)) + 1, sizeof(switch_case));
    size_t count = 0;
    zend_ulong number;
    zend_string *name;
    const zval *offset;
    ZEND_HASH_FOREACH_KEY_VAL (Z_ARR_P(table), number, name, offset) {
        /* For a PK_STRING, pk_find_case() gives the jump's offset, so that serves as the key. */
        int64_t key = !name                     ? (int64_t)number
                      : subject.form == PK_CHAR ? (uint8_t)ZSTR_VAL(name)[0]
                                                : Z_LVAL_P(offset);
        if (subject.form == PK_INT ? !name : name && (subject.form == PK_STRING || ZSTR_LEN(name) == 1)) {
            cases[count++] = (switch_case){key, pk_pc_at_offset(t->pc, Z_LVAL_P(offset))};
        }
    }
    ZEND_HASH_FOREACH_END();
    qsort(cases, count, sizeof(switch_case), compare_cases);
    if (subject.form == PK_STRING) {
        /* The look-up leaves a hash in the string. */
        pk_share_operand(t, PK_OP1);
        subject.payload = PK_CALL(t, PK_HELPER_FIND_CASE,
                                  pk_effective_address(t, pk_literal_address(t, table)), subject.payload);
    }
    search_cases(t, subject.payload, cases, count);
    t->next_pc = PK_NO_PC;
    return true;
}
