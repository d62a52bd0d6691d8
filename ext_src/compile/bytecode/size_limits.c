#include "compile/bytecode/size_limits.h"

#define MAX_OPCODES 5000
#define MAX_VARIABLES 300
/* For a function of which only loops are compiled. */
#define MAX_OPCODES_AROUND_LOOPS 20000
#define MAX_VARIABLES_AROUND_LOOPS 1000
/* Each case of a switch carries the state of every variable to where the cases join. */
#define MAX_CASES_TIMES_VARIABLES 30000
#define MAX_LOOP_DEPTH 20
/* If one has a `finally`, whose ways back are searched for. */
#define MAX_TRY_BLOCKS 64
/* They are part of the cache's key, which each request has to build. */
#define MAX_STRING_BYTES ((size_t)1 << 20)

static size_t case_count(const zend_op *op)
{
    return pk_has_jump_table(op) ? zend_hash_num_elements(Z_ARR_P(RT_CONSTANT(op, op->op2))) : 0;
}

/* Where the loop starts that this opcode closes, or PK_NO_PC. */
static uint32_t start_of_loop(const zend_op_array *code, uint32_t pc)
{
    uint8_t opcode = code->opcodes[pc].opcode;
    uint32_t target = opcode == ZEND_JMP || opcode == ZEND_JMPZ || opcode == ZEND_JMPNZ
                          ? pk_successors_of(code, pc).target
                          : PK_NO_PC;
    return target <= pc ? target : PK_NO_PC;
}

/* Going backwards, a jump to an earlier opcode opens a loop, unless one that starts there is open. */
static bool has_deep_loops(const zend_op_array *code)
{
    uint32_t starts[MAX_LOOP_DEPTH];
    size_t depth = 0;
    for (uint32_t pc = code->last; pc-- > 0;) {
        while (depth > 0 && starts[depth - 1] > pc) {
            depth--;
        }
        uint32_t target = start_of_loop(code, pc);
        if (target != PK_NO_PC && (depth == 0 || target > starts[depth - 1])) {
            if (depth == MAX_LOOP_DEPTH) {
                return true;
            }
            starts[depth++] = target;
        }
    }
    return false;
}

static size_t string_bytes(const zend_op_array *code)
{
    size_t bytes = 0;
    for (uint32_t i = 0; i < (uint32_t)code->last_literal; i++) {
        bytes += Z_TYPE(code->literals[i]) == IS_STRING ? Z_STRLEN(code->literals[i]) : 0;
    }
    return bytes;
}

static size_t size_of(const zend_op_array *code)
{
    size_t size = code->last;
    for (uint32_t pc = 0; pc < code->last && size <= MAX_OPCODES_AROUND_LOOPS; pc++) {
        size += case_count(&code->opcodes[pc]);
    }
    return size;
}

bool pk_is_oversized(const zend_op_array *code)
{
    return size_of(code) > MAX_OPCODES || code->last_var > MAX_VARIABLES;
}

/* An inner loop ends first, so it is chosen even if the one around it does not fit. */
static void choose_loops(const zend_op_array *code, pk_op_facts *facts)
{
    size_t room = MAX_OPCODES;
    for (uint32_t end = 0; end < code->last; end++) {
        uint32_t start = start_of_loop(code, end);
        if (start == PK_NO_PC || end - start >= MAX_OPCODES) {
            continue;
        }
        size_t size = 0;
        for (uint32_t pc = start; pc <= end; pc++) {
            size += facts[pc].is_skipped ? 1 + case_count(&code->opcodes[pc]) : 0;
        }
        for (uint32_t pc = start; pc <= end && size <= room; pc++) {
            facts[pc].is_skipped = false;
        }
        room -= size <= room ? size : 0;
    }
}

uint32_t pk_choose_opcodes(const zend_op_array *code, pk_op_facts *facts)
{
    if (pk_is_oversized(code)) {
        for (uint32_t pc = 0; pc < code->last; pc++) {
            facts[pc].is_skipped = true;
        }
        choose_loops(code, facts);
    }
    uint16_t rows = 1;
    for (uint32_t pc = 0; pc < code->last; pc++) {
        facts[pc].row = facts[pc].is_skipped ? 0 : rows++;
    }
    return rows;
}

static bool has_small_loop(const zend_op_array *code)
{
    pk_op_facts *facts = ecalloc(code->last, sizeof(pk_op_facts));
    bool has_one = pk_choose_opcodes(code, facts) > 1;
    efree(facts);
    return has_one;
}

const char *pk_exceeded_limit(const zend_op_array *code)
{
    if (size_of(code) > MAX_OPCODES_AROUND_LOOPS || code->last_var > MAX_VARIABLES_AROUND_LOOPS) {
        return "it has more than " ZEND_TOSTR(MAX_OPCODES_AROUND_LOOPS) " opcodes or " ZEND_TOSTR(
            MAX_VARIABLES_AROUND_LOOPS) " variables";
    }
    if (pk_is_oversized(code) && !has_small_loop(code)) {
        return "it has more than " ZEND_TOSTR(MAX_OPCODES) " opcodes or " ZEND_TOSTR(
            MAX_VARIABLES) " variables, and no smaller loop";
    }
    size_t most_cases = 0;
    for (uint32_t pc = 0; pc < code->last; pc++) {
        most_cases = MAX(most_cases, case_count(&code->opcodes[pc]));
    }
    if (most_cases * code->last_var > MAX_CASES_TIMES_VARIABLES) {
        return "a switch in it has too many cases for so many variables";
    }
    if ((code->fn_flags & ZEND_ACC_HAS_FINALLY_BLOCK) && code->last_try_catch > MAX_TRY_BLOCKS) {
        return "it has more than " ZEND_TOSTR(MAX_TRY_BLOCKS) " try blocks, and a finally";
    }
    if (string_bytes(code) > MAX_STRING_BYTES) {
        return "its string literals take more than 1 MiB";
    }
    return has_deep_loops(code) ? "its loops are nested too deeply" : NULL;
}
