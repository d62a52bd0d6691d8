#include "compile/bytecode/prologue.h"

#include "compile/bytecode/splice.h"
#include "syntax/ast.h"

/* define() refuses a name with two colons, and PHP compiles no defined() of one to this opcode. */
#define OFF "Packed::off"
#define BINDING "Packed::binding"
#define TRIAL_BINDING "Packed::trial"

typedef struct writer {
    zend_op_array *code;
    zend_op *next;
    uint32_t body_pc;
} writer;

static zend_op *emit(writer *out, uint8_t opcode)
{
    out->next->opcode = opcode;
    return out->next++;
}

static void give_result(writer *out, zend_op *op, uint8_t type)
{
    op->result_type = type;
    op->result.var = out->code->T++;
}

static zend_op *emit_use(writer *out, uint8_t opcode, const zend_op *source)
{
    zend_op *op = emit(out, opcode);
    op->op1_type = source->result_type;
    op->op1.var = source->result.var;
    return op;
}

static uint32_t add_name(writer *out, zend_string *name)
{
    zval literal;
    ZVAL_STR(&literal, zend_new_interned_string(name));
    zend_string_hash_val(Z_STR(literal));
    return pk_add_literal(out->code, &literal);
}

static uint32_t add_cache_slot(writer *out)
{
    out->code->cache_size += sizeof(void *);
    return out->code->cache_size - sizeof(void *);
}

static void jump_to_body_by_constant(writer *out, uint8_t jump, const char *name)
{
    zend_op *test = emit(out, ZEND_DEFINED);
    test->op1_type = IS_CONST;
    test->op1.constant = add_name(out, zend_string_init(name, strlen(name), false));
    test->extended_value = add_cache_slot(out);
    give_result(out, test, IS_TMP_VAR);
    emit_use(out, jump, test)->op2.opline_num = out->body_pc;
    test->result_type |= jump == ZEND_JMPZ ? IS_SMART_BRANCH_JMPZ : IS_SMART_BRANCH_JMPNZ;
}

static const zend_op *emit_call(writer *out, zend_function *function)
{
    zend_op *start = emit(out, ZEND_INIT_FCALL);
    start->op1.num = zend_vm_calc_used_stack(0, function);
    start->op2_type = IS_CONST;
    start->op2.constant = add_name(out, zend_string_tolower(function->common.function_name));
    start->result.num = add_cache_slot(out);
    zend_op *call = emit(out, PK_CALL_OPCODE(start, function));
    give_result(out, call, PK_CALL_RESULT_TYPE);
    return call;
}

/* Reflection expects a closure's captured variables to follow its parameters at once. */
static uint32_t length_of_preamble(const zend_op_array *code)
{
    uint32_t parameters = code->num_args + ((code->fn_flags & ZEND_ACC_VARIADIC) != 0);
    uint32_t pc = parameters;
    for (uint32_t i = 0; i < parameters; i++) {
        pc += ZEND_ARG_IS_PROMOTED(&code->arg_info[i]) ? 2 : 0;
    }
    while (pc < code->last && code->opcodes[pc].opcode == ZEND_BIND_STATIC &&
           (code->opcodes[pc].extended_value & (ZEND_BIND_EXPLICIT | ZEND_BIND_IMPLICIT))) {
        pc++;
    }
    return pc;
}

static zend_function *built_in(const char *name)
{
    zend_function *function = zend_hash_str_find_ptr_lc(CG(function_table), name, strlen(name));
    return function && function->type == ZEND_INTERNAL_FUNCTION ? function : NULL;
}

void pk_add_prologue(zend_op_array *code, bool is_on_trial)
{
    zend_function *enter = built_in(PK_INTERNAL("enter"));
    zend_function *has_ended = built_in(PK_INTERNAL("has_ended"));
    uint32_t pc = length_of_preamble(code);
    if (!enter || !has_ended || pc >= code->last) {
        return;
    }
    writer out = {code, pk_insert_opcodes(code, pc, PK_PROLOGUE_LENGTH), pc + PK_PROLOGUE_LENGTH};
    jump_to_body_by_constant(&out, ZEND_JMPNZ, OFF);
    zend_op *result = emit_use(&out, ZEND_COALESCE, emit_call(&out, enter));
    result->op2.opline_num = pc + PK_PROLOGUE_RETURN;
    give_result(&out, result, IS_TMP_VAR);
    jump_to_body_by_constant(&out, ZEND_JMPZ, is_on_trial ? TRIAL_BINDING : BINDING);
    emit_use(&out, ZEND_JMPZ, emit_call(&out, has_ended))->op2.opline_num = out.body_pc;

    zend_op *null_result = emit(&out, ZEND_QM_ASSIGN);
    null_result->op1_type = IS_CONST;
    null_result->op1.constant = pk_add_literal(code, &EG(uninitialized_zval));
    null_result->result_type = IS_TMP_VAR;
    null_result->result = result->result;
    emit_use(&out, ZEND_RETURN, result);
}

static bool tests_for(const zend_op *op, const char *name, size_t length)
{
    return op->opcode == ZEND_DEFINED &&
           zend_string_equals_cstr(Z_STR_P(RT_CONSTANT(op, op->op1)), name, length);
}

bool pk_find_prologue(const zend_op_array *code, pk_prologue *prologue)
{
    if (!code->function_name || !(code->fn_flags & ZEND_ACC_DONE_PASS_TWO)) {
        return false;
    }
    uint32_t pc = length_of_preamble(code);
    const zend_op *ops = code->opcodes + pc;
    if (pc + PK_PROLOGUE_LENGTH >= code->last || !tests_for(ops, ZEND_STRL(OFF)) ||
        ops[PK_PROLOGUE_OFF_JUMP].opcode != ZEND_JMPNZ || ops[PK_PROLOGUE_RETURN].opcode != ZEND_RETURN) {
        return false;
    }
    const zend_op *jump = &ops[PK_PROLOGUE_OFF_JUMP];
    const zend_op *binding_test = &ops[PK_PROLOGUE_BINDING_TEST];
    *prologue = (pk_prologue){pc, (uint32_t)(OP_JMP_ADDR(jump, jump->op2) - code->opcodes),
                              tests_for(binding_test, ZEND_STRL(TRIAL_BINDING))};
    return prologue->is_on_trial || tests_for(binding_test, ZEND_STRL(BINDING));
}
