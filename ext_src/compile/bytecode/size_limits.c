#include "compile/bytecode/size_limits.h"

#include "compile/bytecode/bytecode.h"

#define MAX_OPCODES 5000
#define MAX_VARIABLES 300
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

/* Going backwards, a jump to an earlier opcode opens a loop, unless one that starts there is open. */
static bool has_deep_loops(const zend_op_array *code)
{
    uint32_t starts[MAX_LOOP_DEPTH];
    size_t depth = 0;
    for (uint32_t pc = code->last; pc-- > 0;) {
        while (depth > 0 && starts[depth - 1] > pc) {
            depth--;
        }
        uint8_t opcode = code->opcodes[pc].opcode;
        uint32_t target = opcode == ZEND_JMP || opcode == ZEND_JMPZ || opcode == ZEND_JMPNZ
                              ? pk_successors_of(code, pc).target
                              : PK_NO_PC;
        if (target <= pc && (depth == 0 || target > starts[depth - 1])) {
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

const char *pk_exceeded_limit(const zend_op_array *code)
{
    size_t size = code->last;
    size_t most_cases = 0;
    for (uint32_t pc = 0; pc < code->last && size <= MAX_OPCODES; pc++) {
        size += case_count(&code->opcodes[pc]);
        most_cases = MAX(most_cases, case_count(&code->opcodes[pc]));
    }
    if (size > MAX_OPCODES || code->last_var > MAX_VARIABLES) {
        return "it has more than " ZEND_TOSTR(MAX_OPCODES) " opcodes or " ZEND_TOSTR(
            MAX_VARIABLES) " variables";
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
