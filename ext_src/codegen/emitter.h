/* What the files that turn IR into machine code share. */
#ifndef PK_CODEGEN_EMITTER_H
#define PK_CODEGEN_EMITTER_H

#include "codegen/allocation.h"

/* A jump to a block or to an exit, whose place is not known yet. */
typedef struct pk_open_jump {
    size_t jump;
    pk_label label;
    pk_ref exit;
    /*
     * A checked addition or subtraction that has overwritten a value of the exit, and is
     * undone first; or 0.
     */
    pk_ref undone;
    /* Unless 0, `jump` is an entry of the table that starts here. */
    size_t table;
    /* Unless 0, a countdown that has run out, and where the code goes on after its call. */
    pk_ref countdown;
    size_t resumption;
} pk_open_jump;

/* Branches on one value. All but `root` is good only for the root itself. */
typedef struct pk_branch_tree {
    pk_label root; /* 0 if the block is in no tree */
    pk_ref subject;
    int64_t least;
    int64_t most;
    uint32_t test_count;
} pk_branch_tree;

typedef struct pk_emitter {
    pk_ir *ir;
    const pk_target *target;
    pk_allocation allocation;
    pk_machine_code code;
    pk_open_jump *jumps;
    size_t jump_count;
    pk_branch_tree *trees; /* by label */
    /* For each register that calls do not keep, the slot where it is saved around them. */
    pk_value_location save_slots[PK_FIRST_SLOT];
    pk_value_location exit_buffer_slot;
    /* Where the slots for vectors start in the frame. */
    int32_t vector_slots;
    /* By location: how many of the moves at hand have yet to read it. */
    uint32_t *readers;
    /* The last store of a register to a slot, and where its code ends. No jump leads to there. */
    pk_value_location stored_slot;
    pk_register stored_register;
    size_t store_end;
} pk_emitter;

/* One of several copies that happen at once. Without a location to come from, it takes the constant. */
typedef struct pk_move {
    pk_value_location to;
    pk_value_location from;
    int64_t constant;
    bool is_vector;
} pk_move;

PK_INLINE pk_value_location pk_location_of(const pk_emitter *out, pk_ref value)
{
    return out->allocation.locations[value];
}

PK_INLINE pk_move pk_move_of(const pk_emitter *out, pk_value_location to, pk_ref value)
{
    return (pk_move){to, pk_location_of(out, value), pk_ir_at(out->ir, value)->immediate,
                     pk_ir_type(out->ir, value) == 'v'};
}

/* Both may overwrite the first scratch register, and the second one the first scratch register for floats. */
void pk_emit_move(pk_emitter *out, pk_move move);
void pk_emit_moves(pk_emitter *out, pk_move *moves, size_t count);

/* The value's own register, or scratch register number `which` after loading it there. */
pk_register pk_register_for(pk_emitter *out, pk_ref value, size_t which);

/* The same for a last operand, which may also stay a constant, or in its slot. */
pk_source_operand pk_operand_for(pk_emitter *out, pk_ir_operation operation, pk_ref value);

/* Sets the flags by the first operand of a guard, a branch or a select. */
pk_condition pk_emit_test(pk_emitter *out, pk_ref user);

void pk_emit_jump(pk_emitter *out, pk_condition condition, pk_open_jump destination);

void pk_find_jump_tables(pk_emitter *out);
/* Before a block's branch, if that is the root of a dense tree. */
void pk_emit_jump_table(pk_emitter *out, pk_label label);

/* The call of a countdown that has run out. Returns the condition that it does not exit. */
pk_condition pk_emit_refill(pk_emitter *out, pk_ref countdown);

/* Any instruction that does not end a block. */
void pk_emit_instruction(pk_emitter *out, pk_ref ref);

#endif
