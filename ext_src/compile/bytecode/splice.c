#include "compile/bytecode/splice.h"

#include "zend_vm_opcodes.h"

#include "compile/bytecode/bytecode.h"

typedef struct gap {
    uint32_t pc;
    uint32_t count;
} gap;

static uint32_t moved(gap by, uint32_t pc)
{
    return pc >= by.pc ? pc + by.count : pc;
}

static void move_targets(const zend_op_array *code, zend_op *op, gap by)
{
    uint32_t flags = op->opcode <= ZEND_VM_LAST_OPCODE ? zend_get_opcode_flags(op->opcode) : 0;
    /* So far, a FAST_CALL has the number of its `try`. */
    if ((ZEND_VM_OP1_FLAGS(flags) & ZEND_VM_OP_MASK) == ZEND_VM_OP_JMP_ADDR && op->opcode != ZEND_FAST_CALL) {
        op->op1.opline_num = moved(by, op->op1.opline_num);
    }
    if ((ZEND_VM_OP2_FLAGS(flags) & ZEND_VM_OP_MASK) == ZEND_VM_OP_JMP_ADDR &&
        !(op->opcode == ZEND_CATCH && (op->extended_value & ZEND_LAST_CATCH))) {
        op->op2.opline_num = moved(by, op->op2.opline_num);
    }
    if ((flags & ZEND_VM_EXT_MASK) == ZEND_VM_EXT_JMP_ADDR) {
        op->extended_value = moved(by, op->extended_value);
    }
    if (pk_has_jump_table(op)) {
        zval *target;
        ZEND_HASH_FOREACH_VAL (Z_ARR_P(CT_CONSTANT_EX(code, op->op2.constant)), target) {
            Z_LVAL_P(target) = moved(by, (uint32_t)Z_LVAL_P(target));
        }
        ZEND_HASH_FOREACH_END();
    }
}

static void move_try_blocks(zend_op_array *code, gap by)
{
    for (uint32_t i = 0; i < (uint32_t)code->last_try_catch; i++) {
        zend_try_catch_element *block = &code->try_catch_array[i];
        block->try_op = moved(by, block->try_op);
        /* 0 stands for none. */
        block->catch_op = block->catch_op ? moved(by, block->catch_op) : 0;
        block->finally_op = block->finally_op ? moved(by, block->finally_op) : 0;
        block->finally_end = block->finally_end ? moved(by, block->finally_end) : 0;
    }
}

/* `break`, `continue` and `goto` find their targets here. */
static void move_loops_and_labels(gap by)
{
    for (int i = 0; i < CG(context).last_brk_cont; i++) {
        zend_brk_cont_element *loop = &CG(context).brk_cont_array[i];
        loop->start = loop->start < 0 ? loop->start : (int)moved(by, loop->start);
        loop->cont = (int)moved(by, loop->cont);
        loop->brk = (int)moved(by, loop->brk);
    }
    if (CG(context).labels) {
        zend_label *label;
        ZEND_HASH_FOREACH_PTR (CG(context).labels, label) {
            label->opline_num = moved(by, label->opline_num);
        }
        ZEND_HASH_FOREACH_END();
    }
}

zend_op *pk_insert_opcodes(zend_op_array *code, uint32_t pc, uint32_t count)
{
    gap by = {pc, count};
    code->opcodes = safe_erealloc(code->opcodes, (size_t)code->last + count, sizeof(zend_op), 0);
    CG(context).opcodes_size = code->last + count;
    for (uint32_t i = 0; i < code->last; i++) {
        move_targets(code, &code->opcodes[i], by);
    }
    move_try_blocks(code, by);
    move_loops_and_labels(by);

    zend_op *first = code->opcodes + pc;
    memmove(first + count, first, (code->last - pc) * sizeof(zend_op));
    code->last += count;
    for (uint32_t i = 0; i < count; i++) {
        first[i] = (zend_op){.lineno = first[count].lineno};
        MAKE_NOP(&first[i]);
    }
    return first;
}

uint32_t pk_add_literal(zend_op_array *code, const zval *value)
{
    uint32_t number = code->last_literal;
    code->literals = safe_erealloc(code->literals, (size_t)number + 1, sizeof(zval), 0);
    ZVAL_COPY_VALUE(&code->literals[number], value);
    Z_EXTRA(code->literals[number]) = 0;
    code->last_literal++;
    CG(context).literals_size = code->last_literal;
    return number;
}
