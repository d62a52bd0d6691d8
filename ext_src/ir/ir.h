/*
 * A function in SSA form: blocks of instructions on integers, floats and addresses. It knows
 * nothing of PHP.
 */
#ifndef PK_IR_IR_H
#define PK_IR_IR_H

#include <setjmp.h>
#include <stdbool.h>

#include "core/arena.h"
#include "core/compiler.h"
#include "ir/operations.h"

/* An instruction, and so its value. 0 is none. */
typedef uint32_t pk_ref;
/* 0 is none, and 1 the entry. */
typedef uint32_t pk_label;

#define PK_IR_ENTRY 1
#define PK_IR_PARAMETERS 4
#define PK_IR_MAX_ARGUMENTS 6
#define PK_IR_MAX_PURE_ARGUMENTS 2

/*
 * Accesses in different regions never overlap. Whoever builds the IR gives the other numbers
 * their meaning.
 */
#define PK_IR_REGIONS 64
/* Never written. */
#define PK_IR_IMMUTABLE 0
/* Changed from outside: no access is merged, moved or dropped. */
#define PK_IR_VOLATILE 1
#define PK_IR_ALL_REGIONS (~(uint64_t)1)

typedef struct pk_instruction {
    uint8_t operation;
    uint8_t region;
    uint8_t scale : 2;
    /* A lane of a vector has 1 << this many bytes. */
    uint8_t lane : 2;
    /* Of an access: its address is good wherever its operands are defined. Any other stays where it stands.
     */
    uint8_t can_move : 1;
    /* Its value is fit for an address wherever it is defined. Only the builder uses this, to set `can_move`.
     */
    uint8_t is_proven : 1;
    /* Of a store: it may meet a page that is gone, which only a later guard notices. */
    uint8_t may_fault : 1;
    /* Of a call: it makes room for as many bytes as its last argument says, which may as well be more. */
    uint8_t reserves : 1;
    /* Of a guard or a checked operation: it also runs on paths that its exit is not for, and cannot fail
     * there. */
    uint8_t is_speculated : 1;
    uint8_t variant;
    /* Unless 0, the value of a load or a call is known to lie from 0 to 2^bits - 1. */
    uint8_t bits;
    uint32_t count;
    pk_ref *operands;
    int64_t immediate;
    pk_label block;
    pk_ref previous;
    pk_ref next;
    /* What has taken its place. Operands catch up when a pass visits them. */
    pk_ref replacement;
} pk_instruction;

typedef struct pk_loop_verdict {
    /* How many rounds run at once; or 0, and why. */
    uint8_t lanes;
    const char *obstacle;
} pk_loop_verdict;

typedef struct pk_ir_block {
    pk_ref first;
    pk_ref last;
    /* In the order of the operands of its phis. A block with several is reached only by jumps. */
    pk_label *predecessors;
    uint32_t predecessor_count;
    /* A branch takes the first unless its condition is 0. */
    pk_label successors[2];
    bool is_cold;
    /* Its branch often goes either way. */
    bool is_unpredictable;
    /* It was seen to change its way every few runs. */
    bool turns_often;
    /* For the builder: how often it is thought to run, and the time that one run is worth. */
    float frequency;
    float worth;
    /* For a loop's head: where the vectoriser says what it did, or NULL. */
    pk_loop_verdict *verdict;
    /* Its phis are the first values of a loop: the loop's own, or those that a vector loop has got to. */
    bool resumes_loop;

    /* The rest comes from pk_ir_analyse(). */
    uint32_t rank; /* its place in `order` */
    pk_label dominator;
    /* The blocks that it dominates have the numbers from its own up to `tree_end`. */
    uint32_t tree_number;
    uint32_t tree_end;
    pk_label loop; /* the head of the innermost loop that it is in, or 0 */
    uint32_t depth;
    /* For a head: the loop around it, the rank after its last block, and the block that enters it. */
    pk_label outer_loop;
    uint32_t loop_end;
    pk_label preheader;
} pk_ir_block;

#define PK_TOO_LARGE "it is too large"
#define PK_TOO_MANY_VALUES "it has too many values at once"
#define PK_TOO_MANY_VECTORS "its function needs too many vectors at once"

/* Past one of these, a function is too large. */
typedef struct pk_ir_limits {
    uint32_t instructions;
    size_t memory;
    /* In bytes, up to 256 KiB. Before it calls code with more than the default, the caller checks the stack.
     */
    uint32_t frame_size;
    /* Whether parameters and arguments may be more than machine code has registers for. */
    bool has_long_calls;
} pk_ir_limits;

/* With the saved registers it is within a page, so that it cannot step over the guard below the stack. */
#define PK_IR_SMALL_FRAME 3840

typedef struct pk_ir {
    pk_arena arena;
    /* Where pk_ir_fail() jumps to, after setting `failure`. */
    jmp_buf on_failure;
    const char *failure;
    pk_ir_limits limits;
    /* See core/stack.h. The caller sets it before each use, as it may be in another fiber. */
    uintptr_t stack_floor;
    /* In bytes: 16, 32, or 0 for no vectors. The caller sets it for its target. */
    uint32_t vector_size;
    /* Unless NULL, why no loop is to be vectorised. */
    const char *vector_obstacle;

    pk_instruction *instructions;
    uint32_t instruction_count;
    pk_ir_block *blocks;
    uint32_t block_count;
    pk_ref *constants;
    uint32_t constant_count;

    /* New instructions go into this block, before `before` or else at its end. */
    pk_label current;
    pk_ref before;

    /* The reachable blocks: each after its predecessors outside its loops, and those of a loop side by side.
     */
    pk_label *order;
    uint32_t order_count;
} pk_ir;

/* The caller sets `on_failure` before it does anything else with the IR. */
void pk_ir_start(pk_ir *ir);
void pk_ir_free(pk_ir *ir);

/* Empties the function, and makes its entry the current block. */
void pk_ir_reset(pk_ir *ir);

PK_COLD _Noreturn void pk_ir_fail(pk_ir *ir, const char *failure);

/* What has been spent on the IR so far, in units of about a nanosecond. It is the same in every run. */
uint64_t pk_ir_work(const pk_ir *ir);

/* For each level of a recursion that no small constant bounds. */
void pk_ir_check_stack(pk_ir *ir);

/* Zeroed memory that lives as long as the IR. */
void *pk_ir_allocate(pk_ir *ir, size_t count, size_t size);

/* Makes room for one more item in a list that has grown only through this function. */
void *pk_ir_grow(pk_ir *ir, void *items, size_t count, size_t size);

/* Both addresses are good only until the next instruction or block is made. */
PK_INLINE pk_instruction *pk_ir_at(const pk_ir *ir, pk_ref ref)
{
    return &ir->instructions[ref];
}

PK_INLINE pk_ir_block *pk_ir_block_at(const pk_ir *ir, pk_label label)
{
    return &ir->blocks[label];
}

PK_INLINE bool pk_ir_has(const pk_ir *ir, pk_ref ref, uint32_t flags)
{
    return (pk_ir_operations[ir->instructions[ref].operation].flags & flags) != 0;
}

PK_INLINE bool pk_ir_is(const pk_ir *ir, pk_ref ref, pk_ir_operation operation)
{
    return ir->instructions[ref].operation == operation;
}

/* Whether it is a call that may read or write memory. */
PK_INLINE bool pk_ir_is_impure_call(const pk_ir *ir, pk_ref ref)
{
    return pk_ir_has(ir, ref, PK_IR_CALLS) && !pk_ir_has(ir, ref, PK_IR_PURE);
}

PK_INLINE bool pk_ir_is_phi(const pk_ir *ir, pk_ref ref)
{
    return ir->instructions[ref].operation >= PK_IR_PHI &&
           ir->instructions[ref].operation <= PK_IR_VECTOR_PHI;
}

PK_INLINE char pk_ir_type(const pk_ir *ir, pk_ref ref)
{
    return pk_ir_operations[ir->instructions[ref].operation].result;
}

PK_INLINE pk_ref pk_ir_resolve(const pk_ir *ir, pk_ref ref)
{
    while (ir->instructions[ref].replacement != 0) {
        ref = ir->instructions[ref].replacement;
    }
    return ref;
}

PK_INLINE pk_ref pk_ir_operand(const pk_ir *ir, pk_ref ref, uint32_t index)
{
    return pk_ir_resolve(ir, ir->instructions[ref].operands[index]);
}

/* A value without its ties to guards. */
PK_INLINE pk_ref pk_ir_untied(const pk_ir *ir, pk_ref ref)
{
    while (pk_ir_is(ir, ref, PK_IR_AFTER)) {
        ref = pk_ir_operand(ir, ref, 0);
    }
    return ref;
}

/* Whether a value is a constant, which then goes to `value`. */
PK_INLINE bool pk_ir_is_constant(const pk_ir *ir, pk_ref ref, int64_t *value)
{
    *value = ir->instructions[ref].immediate;
    return pk_ir_is(ir, ref, PK_IR_CONSTANT);
}

/* Visits a block's instructions. The body may remove or move the one at hand. */
#define PK_IR_EACH(ir, label, ref)                                                                      \
    for (pk_ref ref = (ir)->blocks[label].first, ref##_next = (ir)->instructions[ref].next; (ref) != 0; \
         (ref) = ref##_next, ref##_next = (ir)->instructions[ref].next)

pk_label pk_ir_new_block(pk_ir *ir, bool is_cold);
pk_ref pk_ir_constant(pk_ir *ir, int64_t value);

/* An instruction that stands in no block yet. `operands` may be NULL, to be filled in later. */
pk_ref pk_ir_new(pk_ir *ir, pk_ir_operation operation, uint32_t count, const pk_ref *operands);

/* Puts an instruction where `current` and `before` say. */
pk_ref pk_ir_insert(pk_ir *ir, pk_ref ref);
void pk_ir_unlink(pk_ir *ir, pk_ref ref);

/* Removes an instruction. Its users get `replacement`, which may be 0 if there are none. */
void pk_ir_replace(pk_ir *ir, pk_ref ref, pk_ref replacement);

/* Adds an instruction with as many operands as the operation takes, or gives a simpler value in its place. */
pk_ref pk_ir_emit(pk_ir *ir, pk_ir_operation operation, pk_ref first, pk_ref second, pk_ref third);

/* Adds a copy of an instruction with other operands, or gives a simpler value in its place. */
pk_ref pk_ir_emit_like(pk_ir *ir, pk_ref model, const pk_ref *operands);

/* Each ends the current block. */
void pk_ir_jump(pk_ir *ir, pk_label successor);
void pk_ir_branch(pk_ir *ir, pk_ref condition, pk_label if_true, pk_label if_false);

/* Adds a phi with no operands to the start of a block. Give it one for each predecessor. */
pk_ref pk_ir_new_phi(pk_ir *ir, pk_label label, char type);
void pk_ir_add_operand(pk_ir *ir, pk_ref phi, pk_ref operand);

/* Takes a predecessor from a block, and its operand from each phi there. */
void pk_ir_remove_predecessor(pk_ir *ir, pk_label label, uint32_t index);

#endif
