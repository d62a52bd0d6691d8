/* Blocks, loops and branches. The variables and the values that a branch takes along get their phis here. */
#include "wasm/translate/translator.h"

#include <string.h>

#include "ir/idioms.h"

/* A few seconds' worth. */
#define MAX_STEPS 500000000

struct pk_wasm_frame {
    pk_wasm_opcode opcode;
    pk_wasm_signature signature;
    uint32_t height;
    /* Where branches to it go, and the shared variables and the values there. Neither is made until needed.
     */
    pk_label label;
    pk_ref *at_label;
    /* Of an `if`: the same for its other way. */
    pk_label otherwise;
    pk_ref *at_otherwise;
    /* During a br_table: the block that gathers its ways to this frame. */
    pk_label gathering;
};

/* Some consecutive values of a br_table's index that have one target. */
typedef struct run {
    uint32_t first;
    pk_wasm_frame *target;
} run;

static void spend(pk_wasm_translator *t, size_t steps)
{
    t->steps += steps;
    if (t->steps > MAX_STEPS) {
        pk_ir_fail(t->ir, PK_TOO_LARGE);
    }
}

void pk_wasm_scan_instruction(pk_wasm_reader *in, pk_wasm_instruction *instruction)
{
    pk_wasm_read_instruction(in, instruction);
    for (uint32_t i = 0; instruction->opcode == PK_WASM_BR_TABLE && i <= instruction->index; i++) {
        pk_wasm_read_u32(in);
    }
}

static bool opens_frame(pk_wasm_opcode opcode)
{
    return opcode == PK_WASM_BLOCK || opcode == PK_WASM_LOOP || opcode == PK_WASM_IF;
}

/* Passes over what cannot run, up to the `else` or the `end` of the innermost frame. */
static void skip_unreachable(pk_wasm_translator *t)
{
    t->is_reachable = false;
    for (uint32_t depth = 0;
         t->depth > 0 && (depth > 0 || (*t->in.at != PK_WASM_END && *t->in.at != PK_WASM_ELSE));) {
        pk_wasm_instruction instruction;
        pk_wasm_scan_instruction(&t->in, &instruction);
        depth += opens_frame(instruction.opcode) - (instruction.opcode == PK_WASM_END);
    }
}

static pk_ref *save_state(pk_wasm_translator *t, uint32_t value_count)
{
    pk_ref *state = pk_ir_allocate(t->ir, t->shared_count + value_count, sizeof(pk_ref));
    memcpy(state, t->variables, t->shared_count * sizeof(pk_ref));
    memcpy(state + t->shared_count, t->operands + t->height - value_count, value_count * sizeof(pk_ref));
    return state;
}

static void resume(pk_wasm_translator *t, const pk_wasm_frame *frame, pk_label label, const pk_ref *state,
                   uint32_t value_count)
{
    memcpy(t->variables, state, t->shared_count * sizeof(pk_ref));
    memcpy(t->operands + frame->height, state + t->shared_count, value_count * sizeof(pk_ref));
    t->height = frame->height + value_count;
    t->ir->current = label;
    t->is_reachable = true;
}

static pk_ref new_phi(pk_wasm_translator *t, pk_label label, pk_ref so_far)
{
    pk_ref phi = pk_ir_new_phi(t->ir, label, pk_ir_type(t->ir, so_far));
    for (uint32_t i = 0; i < pk_ir_block_at(t->ir, label)->predecessor_count; i++) {
        pk_ir_add_operand(t->ir, phi, so_far);
    }
    return phi;
}

static void go_to(pk_wasm_translator *t, pk_wasm_frame *frame)
{
    pk_ir *ir = t->ir;
    uint32_t value_count =
        frame->opcode == PK_WASM_LOOP ? frame->signature.parameter_count : frame->signature.result_count;
    spend(t, t->shared_count + value_count);
    if (frame->label == 0) {
        frame->label = pk_ir_new_block(ir, false);
        frame->at_label = save_state(t, value_count);
    }
    const pk_ref *values = t->operands + t->height - value_count;
    for (uint32_t i = 0; i < t->shared_count + value_count; i++) {
        pk_ref value = i < t->shared_count ? t->variables[i] : values[i - t->shared_count];
        pk_ref *there = &frame->at_label[i];
        bool has_phi = pk_ir_at(ir, *there)->block == frame->label && pk_ir_is_phi(ir, *there);
        if (!has_phi && value != *there) {
            *there = new_phi(t, frame->label, *there);
            has_phi = true;
        }
        if (has_phi) {
            pk_ir_add_operand(ir, *there, value);
        }
    }
    pk_ir_jump(ir, frame->label);
}

static pk_wasm_frame *frame_of(const pk_wasm_translator *t, uint32_t label)
{
    return &t->frames[t->depth - 1 - label];
}

static pk_wasm_frame *open_frame(pk_wasm_translator *t, pk_wasm_opcode opcode, pk_wasm_signature signature)
{
    t->frames[t->depth] = (pk_wasm_frame){
        .opcode = opcode, .signature = signature, .height = t->height - signature.parameter_count};
    return &t->frames[t->depth++];
}

void pk_wasm_open_function(pk_wasm_translator *t, const pk_wasm_function *function)
{
    t->frames = pk_ir_allocate(t->ir, function->deepest_nesting, sizeof(pk_wasm_frame));
    open_frame(t, PK_WASM_BLOCK, (pk_wasm_signature){.result_count = function->signature->result_count});
}

static void give_phi(pk_wasm_translator *t, const pk_wasm_frame *loop, uint32_t place)
{
    if (pk_ir_at(t->ir, loop->at_label[place])->block != loop->label) {
        loop->at_label[place] = new_phi(t, loop->label, loop->at_label[place]);
    }
}

/* The body uses the phis before any branch back shows that they are needed, so this looks ahead. */
static void open_loop(pk_wasm_translator *t, pk_wasm_frame *loop)
{
    go_to(t, loop);
    give_phi(t, loop, PK_WASM_FUEL_VARIABLE);
    for (uint32_t i = 0; i < loop->signature.parameter_count; i++) {
        give_phi(t, loop, t->shared_count + i);
    }
    pk_wasm_reader ahead = t->in;
    for (uint32_t depth = 1; depth > 0;) {
        pk_wasm_instruction instruction;
        pk_wasm_scan_instruction(&ahead, &instruction);
        depth += opens_frame(instruction.opcode) - (instruction.opcode == PK_WASM_END);
        if ((instruction.opcode == PK_WASM_LOCAL_SET || instruction.opcode == PK_WASM_LOCAL_TEE) &&
            t->places[instruction.index] < t->shared_count) {
            give_phi(t, loop, t->places[instruction.index]);
        }
    }
    spend(t, (size_t)(ahead.at - t->in.at));
    resume(t, loop, loop->label, loop->at_label, loop->signature.parameter_count);
    pk_wasm_burn_fuel(t);
    pk_wasm_charge_fuel(t, pk_wasm_number(t, (ahead.at - t->in.at) / PK_WASM_CODE_PER_FUEL));
}

static void open_if(pk_wasm_translator *t, pk_wasm_signature signature)
{
    pk_ref condition = pk_wasm_pop(t);
    pk_wasm_frame *frame = open_frame(t, PK_WASM_IF, signature);
    frame->at_otherwise = save_state(t, signature.parameter_count);
    frame->otherwise = pk_ir_fork(t->ir, condition);
}

static void open_else(pk_wasm_translator *t, pk_wasm_frame *frame)
{
    if (t->is_reachable) {
        go_to(t, frame);
    }
    frame->opcode = PK_WASM_ELSE;
    resume(t, frame, frame->otherwise, frame->at_otherwise, frame->signature.parameter_count);
}

static void close_frame(pk_wasm_translator *t, pk_wasm_frame *frame)
{
    if (frame->opcode == PK_WASM_IF) {
        open_else(t, frame);
    }
    if (frame->opcode != PK_WASM_LOOP && frame->label != 0) {
        if (t->is_reachable) {
            go_to(t, frame);
        }
        resume(t, frame, frame->label, frame->at_label, frame->signature.result_count);
    }
    t->depth--;
    if (!t->is_reachable) {
        skip_unreachable(t);
    }
}

/* The first way of a fork comes first in the code. For a branch forward, that is the way that goes on. */
static void branch_if(pk_wasm_translator *t, pk_wasm_frame *target)
{
    bool is_forward = target->opcode != PK_WASM_LOOP;
    pk_ref condition = pk_wasm_pop(t);
    pk_label second = pk_ir_fork(t->ir, is_forward ? pk_wasm_with(t, PK_IR_EQUAL, condition, 0) : condition);
    pk_label first = t->ir->current;
    t->ir->current = is_forward ? second : first;
    go_to(t, target);
    t->ir->current = is_forward ? first : second;
}

/* A binary search, which the back end turns into a table if it is dense. */
static void branch_among(pk_wasm_translator *t, pk_ref index, const run *runs, size_t count)
{
    for (; count > 1; runs += count / 2, count -= count / 2) {
        pk_label above = pk_ir_fork(t->ir, pk_wasm_with(t, PK_IR_LESS, index, runs[count / 2].first));
        branch_among(t, index, runs, count / 2);
        t->ir->current = above;
    }
    if (runs->target->gathering == 0) {
        runs->target->gathering = pk_ir_new_block(t->ir, false);
    }
    pk_ir_jump(t->ir, runs->target->gathering);
}

static void branch_by_table(pk_wasm_translator *t, uint32_t label_count)
{
    run *runs = pk_ir_allocate(t->ir, (size_t)label_count + 1, sizeof(run));
    size_t count = 0;
    for (uint32_t i = 0; i <= label_count; i++) {
        pk_wasm_frame *target = frame_of(t, pk_wasm_read_u32(&t->in));
        if (count == 0 || runs[count - 1].target != target) {
            runs[count++] = (run){i, target};
        }
    }
    branch_among(t, pk_wasm_pop(t), runs, count);
    for (size_t i = 0; i < count; i++) {
        if (runs[i].target->gathering != 0) {
            t->ir->current = runs[i].target->gathering;
            runs[i].target->gathering = 0;
            go_to(t, runs[i].target);
        }
    }
}

void pk_wasm_translate_control(pk_wasm_translator *t, const pk_wasm_instruction *instruction)
{
    switch (instruction->opcode) {
        case PK_WASM_BLOCK:
            open_frame(t, PK_WASM_BLOCK, instruction->signature);
            break;
        case PK_WASM_LOOP:
            open_loop(t, open_frame(t, PK_WASM_LOOP, instruction->signature));
            break;
        case PK_WASM_IF:
            open_if(t, instruction->signature);
            break;
        case PK_WASM_ELSE:
            open_else(t, frame_of(t, 0));
            break;
        case PK_WASM_END:
            close_frame(t, frame_of(t, 0));
            break;
        case PK_WASM_BR_IF:
            branch_if(t, frame_of(t, instruction->index));
            break;
        case PK_WASM_BR:
        case PK_WASM_RETURN:
            go_to(t, instruction->opcode == PK_WASM_BR ? frame_of(t, instruction->index) : t->frames);
            skip_unreachable(t);
            break;
        case PK_WASM_BR_TABLE:
            branch_by_table(t, instruction->index);
            skip_unreachable(t);
            break;
        case PK_WASM_UNREACHABLE:
            pk_wasm_unary(t, PK_IR_LEAVE, pk_wasm_exit(t, PK_WASM_TRAP_UNREACHABLE));
            skip_unreachable(t);
            break;
        default:
            break;
    }
}
