#include "compile/bytecode/bytecode.h"

static bool ends_flow(uint8_t opcode)
{
    return opcode == ZEND_RETURN || opcode == ZEND_RETURN_BY_REF || opcode == ZEND_GENERATOR_RETURN ||
           opcode == ZEND_THROW || opcode == ZEND_MATCH_ERROR || opcode == ZEND_VERIFY_NEVER_TYPE ||
           opcode == ZEND_FAST_RET || opcode == PK_OPCODE_EXIT;
}

pk_successors pk_successors_of(const zend_op_array *code, uint32_t pc)
{
    const zend_op *op = &code->opcodes[pc];
    pk_successors result = {.next = PK_NO_PC, .target = PK_NO_PC};
    if (pc + 1 < code->last && !ends_flow(op->opcode) && op->opcode != ZEND_JMP && op->opcode != ZEND_MATCH &&
        op->opcode != ZEND_FAST_CALL) {
        result.next = pc + 1 + (pk_operand_type(op, PK_DATA) != IS_UNUSED);
    }
    switch (op->opcode) {
        case ZEND_JMP:
        case ZEND_FAST_CALL:
            result.target = (uint32_t)(OP_JMP_ADDR(op, op->op1) - code->opcodes);
            break;
        case ZEND_CATCH:
            if (op->extended_value & ZEND_LAST_CATCH) {
                break;
            }
            ZEND_FALLTHROUGH;
        case ZEND_JMPZ:
        case ZEND_JMPNZ:
        case ZEND_JMPZ_EX:
        case ZEND_JMPNZ_EX:
        case ZEND_JMP_SET:
        case ZEND_COALESCE:
        case ZEND_JMP_NULL:
        case ZEND_ASSERT_CHECK:
        case ZEND_FE_RESET_R:
        case ZEND_FE_RESET_RW:
        case PK_OPCODE_JMP_FRAMELESS:
        case PK_OPCODE_BIND_INIT_STATIC_OR_JMP:
            result.target = (uint32_t)(OP_JMP_ADDR(op, op->op2) - code->opcodes);
            break;
        case ZEND_SWITCH_LONG:
        case ZEND_SWITCH_STRING:
        case ZEND_MATCH:
            result.table = Z_ARR_P(RT_CONSTANT(op, op->op2));
            ZEND_FALLTHROUGH;
        case ZEND_FE_FETCH_R:
        case ZEND_FE_FETCH_RW:
            result.target = pk_pc_at_offset(pc, op->extended_value);
            break;
        case ZEND_NEW:
            /* Without a constructor, it skips the call. */
            result.target = op->extended_value == 0 && op[1].opcode == ZEND_DO_FCALL ? pc + 2 : PK_NO_PC;
            break;
        default:
            break;
    }
    return result;
}

/* A `finally` block returns to any opcode of its `try` or `catch` that follows a call of it. */
static bool return_of_finally_at(const zend_op_array *code, uint32_t pc, uint32_t index, uint32_t *successor)
{
    const zend_try_catch_element *block = code->try_catch_array;
    const zend_try_catch_element *end = block + code->last_try_catch;
    while (block != end && block->finally_end != pc) {
        block++;
    }
    if (block == end || block->try_op + index >= block->finally_op) {
        return false;
    }
    const zend_op *op = &code->opcodes[block->try_op + index];
    bool calls_it = op->opcode == ZEND_FAST_CALL && op->result.var == code->opcodes[pc].op1.var &&
                    OP_JMP_ADDR(op, op->op1) == code->opcodes + block->finally_op;
    *successor = calls_it ? block->try_op + index + 1 : PK_NO_PC;
    return true;
}

bool pk_successor_at(const zend_op_array *code, uint32_t pc, uint32_t index, uint32_t *successor)
{
    pk_successors all = pk_successors_of(code, pc);
    if (index < 2) {
        *successor = index == 0 ? all.target : all.next;
        return true;
    }
    if (code->opcodes[pc].opcode == ZEND_FAST_RET) {
        return return_of_finally_at(code, pc, index - 2, successor);
    }
    if (!all.table || index - 2 >= all.table->nNumUsed) {
        return false;
    }
    const zval *entry = ZEND_HASH_ELEMENT(all.table, index - 2);
    *successor = Z_ISUNDEF_P(entry) ? PK_NO_PC : pk_pc_at_offset(pc, Z_LVAL_P(entry));
    return true;
}

typedef struct search {
    const zend_op_array *code;
    pk_op_facts *facts;
    uint32_t *stack;
    uint32_t *ways_taken; /* one more than that, and 0 for an opcode that was not visited */
    uint32_t last_rank;
} search;

/* The search has finished the opcode's successors, except a loop's head, which counts as not doomed. */
static bool is_doomed(const search *work, uint32_t pc)
{
    uint8_t opcode = work->code->opcodes[pc].opcode;
    bool all_throw = !ends_flow(opcode) || opcode == ZEND_THROW || opcode == ZEND_MATCH_ERROR;
    uint32_t successor;
    for (uint32_t way = 0; pk_successor_at(work->code, pc, way, &successor); way++) {
        all_throw &= successor == PK_NO_PC || work->facts[successor].is_doomed;
    }
    return all_throw;
}

static void search_from(search *work, uint32_t root)
{
    size_t depth = 0;
    work->facts[root].starts_block = true;
    if (work->ways_taken[root] == 0) {
        work->ways_taken[root] = 1;
        work->stack[depth++] = root;
    }
    while (depth > 0) {
        uint32_t pc = work->stack[depth - 1];
        uint32_t successor;
        if (!pk_successor_at(work->code, pc, work->ways_taken[pc]++ - 1, &successor)) {
            work->facts[pc].is_doomed = is_doomed(work, pc);
            work->facts[work->stack[--depth]].rank = work->last_rank--;
        } else if (successor != PK_NO_PC) {
            pk_op_facts *facts = &work->facts[successor];
            facts->starts_block |= pk_successors_of(work->code, pc).target != PK_NO_PC ||
                                   work->code->opcodes[pc].opcode == ZEND_FAST_RET;
            facts->is_loop_head |= work->ways_taken[successor] != 0 && facts->rank == 0;
            if (work->ways_taken[successor] == 0) {
                work->ways_taken[successor] = 1;
                work->stack[depth++] = successor;
            }
        }
    }
}

bool pk_starts_call(uint8_t opcode)
{
    return opcode == ZEND_INIT_FCALL || opcode == ZEND_INIT_FCALL_BY_NAME ||
           opcode == ZEND_INIT_NS_FCALL_BY_NAME || opcode == ZEND_INIT_METHOD_CALL ||
           opcode == ZEND_INIT_STATIC_METHOD_CALL || opcode == ZEND_INIT_DYNAMIC_CALL ||
           opcode == ZEND_INIT_USER_CALL || opcode == ZEND_NEW;
}

static bool ends_call(const zend_op *op)
{
    return op->opcode == ZEND_DO_ICALL || op->opcode == ZEND_DO_FCALL ||
           op->opcode == ZEND_DO_FCALL_BY_NAME || op->opcode == ZEND_DO_UCALL ||
           op->opcode == ZEND_CALLABLE_CONVERT || op->opcode == PK_OPCODE_CALLABLE_CONVERT_PARTIAL;
}

/* The optimiser may have dropped the end of a call that always throws, so an end's number is only a hint. */
static uint32_t number_calls(const search *work)
{
    uint16_t count = 0;
    size_t depth = 0;
    uint32_t pc = 0;
    /* That is past the prologue, but may be before the start of the body, if that is a loop's test. */
    while (work->facts[pc].rank == 0) {
        pc++;
    }
    for (; pc < work->code->last; pc++) {
        const zend_op *op = &work->code->opcodes[pc];
        if (pk_starts_call(op->opcode)) {
            work->stack[depth++] = work->facts[pc].call_number = ++count;
        } else if (depth > 0 && ends_call(op)) {
            work->facts[pc].call_number = (uint16_t)work->stack[--depth];
        }
    }
    return count;
}

uint32_t pk_find_op_facts(const zend_op_array *code, uint32_t body_pc, pk_op_facts *facts)
{
    search work = {code, facts, ecalloc(code->last, sizeof(uint32_t)), ecalloc(code->last, sizeof(uint32_t)),
                   code->last};
    search_from(&work, body_pc);
    for (uint32_t i = 0; i < (uint32_t)code->last_try_catch; i++) {
        const zend_try_catch_element *region = &code->try_catch_array[i];
        search_from(&work, region->catch_op != 0 ? region->catch_op : body_pc);
        search_from(&work, region->finally_op != 0 ? region->finally_op : body_pc);
    }
    uint32_t call_count = number_calls(&work);
    efree(work.stack);
    efree(work.ways_taken);
    return call_count;
}

uint32_t pk_end_of_call(const zend_op_array *code, const pk_op_facts *facts, uint32_t pc)
{
    uint32_t end = pc + 1;
    while (end < code->last && facts[end].call_number != facts[pc].call_number) {
        end++;
    }
    return end;
}

static bool names_function_on_variables(const zend_op *op)
{
    /* The lowercase name without a namespace is the last of the opcode's literals. */
    const zend_string *name =
        Z_STR_P(RT_CONSTANT(op, op->op2) + (op->opcode == ZEND_INIT_FCALL           ? 0
                                            : op->opcode == ZEND_INIT_FCALL_BY_NAME ? 1
                                                                                    : 2));
    return zend_string_equals_literal(name, "compact") || zend_string_equals_literal(name, "extract") ||
           zend_string_equals_literal(name, "get_defined_vars");
}

bool pk_has_dynamic_variables(const zend_op_array *code)
{
    bool is_dynamic = false;
    for (const zend_op *op = code->opcodes; op != code->opcodes + code->last; op++) {
        switch (op->opcode) {
            case ZEND_INIT_FCALL:
            case ZEND_INIT_FCALL_BY_NAME:
            case ZEND_INIT_NS_FCALL_BY_NAME:
                is_dynamic |= names_function_on_variables(op);
                break;
            case ZEND_FETCH_R:
            case ZEND_FETCH_W:
            case ZEND_FETCH_RW:
            case ZEND_FETCH_IS:
            case ZEND_FETCH_UNSET:
            case ZEND_FETCH_FUNC_ARG:
            case ZEND_UNSET_VAR:
            case ZEND_ISSET_ISEMPTY_VAR:
                is_dynamic |= (op->extended_value & ZEND_FETCH_LOCAL) != 0;
                break;
            default:
                is_dynamic |= op->opcode == ZEND_INCLUDE_OR_EVAL;
        }
    }
    /* PHP's HTTP wrapper sets this one. */
    for (int i = 0; i < code->last_var; i++) {
        is_dynamic |= zend_string_equals_literal(code->vars[i], "http_response_header");
    }
    return is_dynamic;
}

uint32_t pk_property_cache_slot(const zend_op *op)
{
    /* The low bits hold flags, and a slot is the offset of a pointer. */
    bool is_update = op->opcode == ZEND_ASSIGN_OBJ_OP || op->opcode == ZEND_ASSIGN_STATIC_PROP_OP;
    return op[is_update].extended_value & ~(uint32_t)(sizeof(void *) - 1);
}

bool pk_is_on_static_property(uint8_t opcode)
{
    return opcode == ZEND_ASSIGN_STATIC_PROP || opcode == ZEND_ASSIGN_STATIC_PROP_OP ||
           opcode == ZEND_ISSET_ISEMPTY_STATIC_PROP ||
           (opcode >= ZEND_PRE_INC_STATIC_PROP && opcode <= ZEND_POST_DEC_STATIC_PROP) ||
           (opcode >= ZEND_FETCH_STATIC_PROP_R && opcode <= ZEND_FETCH_STATIC_PROP_UNSET);
}
