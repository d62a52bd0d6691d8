/* Facts about a function's opcodes: its jumps, loops and calls. An opcode's number is its `pc`. */
#ifndef PK_COMPILE_BYTECODE_BYTECODE_H
#define PK_COMPILE_BYTECODE_BYTECODE_H

#include "engine/compat.h"

#define PK_NO_PC UINT32_MAX

/* Where a frame stands. While it unwinds for an exception, that is beyond its last opcode. */
PK_INLINE size_t pk_pc_of(const zend_execute_data *frame)
{
    return ((uintptr_t)frame->opline - (uintptr_t)frame->func->op_array.opcodes) / sizeof(zend_op);
}

typedef enum pk_operand {
    PK_OP1,
    PK_OP2,
    /* The value of an assignment to an element or a property, in the next opcode. */
    PK_DATA,
    PK_RESULT,
} pk_operand;

PK_ASSERT_ORDER(PK_OP1 == 0 && PK_IN_ROW_4(PK_OP1, PK_OP2, PK_DATA, PK_RESULT));

/* The same for PHP's own numbers. */
PK_ASSERT_ORDER(PK_IN_ROW_6(ZEND_ADD, ZEND_SUB, ZEND_MUL, ZEND_DIV, ZEND_MOD, ZEND_SL) &&
                PK_IN_ROW_6(ZEND_SL, ZEND_SR, ZEND_CONCAT, ZEND_BW_OR, ZEND_BW_AND, ZEND_BW_XOR) &&
                PK_IN_ROW_6(ZEND_BW_XOR, ZEND_POW, ZEND_BW_NOT, ZEND_BOOL_NOT, ZEND_BOOL_XOR,
                            ZEND_IS_IDENTICAL) &&
                PK_IN_ROW_6(ZEND_IS_IDENTICAL, ZEND_IS_NOT_IDENTICAL, ZEND_IS_EQUAL, ZEND_IS_NOT_EQUAL,
                            ZEND_IS_SMALLER, ZEND_IS_SMALLER_OR_EQUAL));
PK_ASSERT_ORDER(PK_IN_ROW_6(ZEND_PRE_INC, ZEND_PRE_DEC, ZEND_POST_INC, ZEND_POST_DEC,
                            ZEND_PRE_INC_STATIC_PROP, ZEND_PRE_DEC_STATIC_PROP) &&
                PK_IN_ROW_3(ZEND_PRE_DEC_STATIC_PROP, ZEND_POST_INC_STATIC_PROP, ZEND_POST_DEC_STATIC_PROP));
PK_ASSERT_ORDER(PK_IN_ROW_4(ZEND_PRE_INC_OBJ, ZEND_PRE_DEC_OBJ, ZEND_POST_INC_OBJ, ZEND_POST_DEC_OBJ));
PK_ASSERT_ORDER(PK_IN_ROW_6(ZEND_FETCH_STATIC_PROP_R, ZEND_FETCH_STATIC_PROP_W, ZEND_FETCH_STATIC_PROP_RW,
                            ZEND_FETCH_STATIC_PROP_IS, ZEND_FETCH_STATIC_PROP_FUNC_ARG,
                            ZEND_FETCH_STATIC_PROP_UNSET));
PK_ASSERT_ORDER(ZEND_POST_DEC < ZEND_PRE_INC_OBJ);
PK_ASSERT_ORDER(PK_IN_ROW_6(IS_UNDEF, IS_NULL, IS_FALSE, IS_TRUE, IS_LONG, IS_DOUBLE) &&
                PK_IN_ROW_6(IS_DOUBLE, IS_STRING, IS_ARRAY, IS_OBJECT, IS_RESOURCE, IS_REFERENCE));
#if PK_HAS_FRAMELESS_CALLS
PK_ASSERT_ORDER(PK_IN_ROW_4(ZEND_FRAMELESS_ICALL_0, ZEND_FRAMELESS_ICALL_1, ZEND_FRAMELESS_ICALL_2,
                            ZEND_FRAMELESS_ICALL_3));
#endif

PK_INLINE uint8_t pk_operand_type(const zend_op *op, pk_operand which)
{
    if (which == PK_DATA) {
        return op->opcode != ZEND_OP_DATA && op[1].opcode == ZEND_OP_DATA ? op[1].op1_type : IS_UNUSED;
    }
    return which == PK_OP1   ? op->op1_type
           : which == PK_OP2 ? op->op2_type
                             : op->result_type & (IS_TMP_VAR | IS_VAR | IS_CV);
}

/* A slot is a variable's or a temporary's offset in the frame. */
PK_INLINE uint32_t pk_operand_slot(const zend_op *op, pk_operand which)
{
    return which == PK_OP1    ? op->op1.var
           : which == PK_OP2  ? op->op2.var
           : which == PK_DATA ? op[1].op1.var
                              : op->result.var;
}

PK_INLINE zval *pk_operand_literal(const zend_op *op, pk_operand which)
{
    return which == PK_OP1   ? RT_CONSTANT(op, op->op1)
           : which == PK_OP2 ? RT_CONSTANT(op, op->op2)
                             : RT_CONSTANT(op + 1, op[1].op1);
}

PK_INLINE bool pk_is_slot(uint8_t operand_type)
{
    return (operand_type & (IS_TMP_VAR | IS_VAR | IS_CV)) != 0;
}

/* A comparison that takes the next opcode's jump itself. */
PK_INLINE bool pk_is_smart_branch(const zend_op *op)
{
    return (op->result_type & (IS_SMART_BRANCH_JMPZ | IS_SMART_BRANCH_JMPNZ)) != 0;
}

/* Whether a generator may be resumed after this opcode. */
PK_INLINE bool pk_suspends(uint8_t opcode)
{
    return opcode == ZEND_GENERATOR_CREATE || opcode == ZEND_YIELD || opcode == ZEND_YIELD_FROM;
}

PK_INLINE bool pk_has_jump_table(const zend_op *op)
{
    return op->opcode == ZEND_SWITCH_LONG || op->opcode == ZEND_SWITCH_STRING || op->opcode == ZEND_MATCH;
}

/* Where control can go from an opcode, exceptions aside. */
typedef struct pk_successors {
    uint32_t next; /* either may be PK_NO_PC */
    uint32_t target;
    HashTable *table; /* of a switch or a match, whose default is `target` */
} pk_successors;

pk_successors pk_successors_of(const zend_op_array *code, uint32_t pc);

PK_INLINE uint32_t pk_pc_at_offset(uint32_t pc, zend_long offset)
{
    return (uint32_t)(pc + (int32_t)offset / (int32_t)sizeof(zend_op));
}

/* Number `index` of an opcode's successors, which may repeat or be PK_NO_PC. Returns false past the last. */
bool pk_successor_at(const zend_op_array *code, uint32_t pc, uint32_t index, uint32_t *successor);

typedef struct pk_op_facts {
    /*
     * Its place in reverse postorder, from 1; 0 if it is unreachable. Only a jump to a loop's
     * head goes to a lower rank.
     */
    uint32_t rank;
    /* The opcodes that start and end a call share a number. It is 0 for any other. */
    uint16_t call_number;
    bool starts_block;
    bool is_loop_head;
    /* Every path from here soon throws. */
    bool is_doomed;
    /* It is neither watched nor compiled: see size_limits.h. */
    bool is_skipped;
    /* Which set of live slots is its own. Skipped opcodes share the first. */
    uint16_t row;
} pk_op_facts;

/* Fills in one for each opcode, and returns the highest number of a call. */
uint32_t pk_find_op_facts(const zend_op_array *code, uint32_t body_pc, pk_op_facts *facts);

bool pk_starts_call(uint8_t opcode);

/* Whether the function reaches its variables by name, as compact() or an include does. */
bool pk_has_dynamic_variables(const zend_op_array *code);

/* The run-time cache of an opcode on a property with a literal name. */
uint32_t pk_property_cache_slot(const zend_op *op);

/* Whether an operand that stands for a class says `static`. */
PK_INLINE bool pk_names_called_class(uint8_t type, znode_op operand)
{
    return type == IS_UNUSED && (operand.num & ZEND_FETCH_CLASS_MASK) == ZEND_FETCH_CLASS_STATIC;
}

/* The pc at which the call that starts at `pc` ends, or else the number of opcodes. */
uint32_t pk_end_of_call(const zend_op_array *code, const pk_op_facts *facts, uint32_t pc);

bool pk_is_on_static_property(uint8_t opcode);

#endif
