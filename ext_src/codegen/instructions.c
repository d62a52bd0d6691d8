/* The code of each instruction within a block. */
#include "codegen/emitter.h"

#include "core/access.h"

static pk_register result_register(const pk_emitter *out, pk_ref ref)
{
    if (pk_location_of(out, ref) < PK_FIRST_SLOT) {
        return (pk_register)pk_location_of(out, ref);
    }
    return pk_ir_type(out->ir, ref) != 'i' ? out->target->float_scratch[0] : out->target->scratch[0];
}

static void keep_result(pk_emitter *out, pk_ref ref, pk_register from)
{
    pk_emit_move(out, (pk_move){pk_location_of(out, ref), from, 0, pk_ir_type(out->ir, ref) == 'v'});
}

static pk_condition emit_comparison(pk_emitter *out, pk_ref ref)
{
    const pk_instruction *test = pk_ir_at(out->ir, ref);
    pk_ir_operation operation = test->operation;
    if (operation == PK_IR_VECTOR_ANY) {
        return out->target->vectors->test_any(&out->code, pk_register_for(out, test->operands[0], 0));
    }
    /* `a < b` is the opposite of `b <= a`, which lets a constant or a slot on the left stay what it is. */
    pk_ir_operation first = operation >= PK_IR_LESS_32 ? PK_IR_LESS_32 : PK_IR_LESS;
    bool turns = operation >= first && (operation <= PK_IR_NOT_ABOVE || first == PK_IR_LESS_32) &&
                 pk_location_of(out, test->operands[0]) >= PK_FIRST_SLOT &&
                 !pk_ir_is(out->ir, test->operands[1], PK_IR_CONSTANT);
    operation = turns ? first + ((operation - first) ^ 1) : operation;
    pk_register left = pk_register_for(out, test->operands[turns], 0);
    return out->target->compare(&out->code, operation, left,
                                pk_operand_for(out, operation, test->operands[!turns])) ^
           turns;
}

pk_condition pk_emit_test(pk_emitter *out, pk_ref user)
{
    pk_ref condition = pk_ir_at(out->ir, user)->operands[0];
    if (pk_is_fused(out->ir, user, 0)) {
        return emit_comparison(out, condition);
    }
    return out->target->compare(&out->code, PK_IR_UNEQUAL, pk_register_for(out, condition, 0),
                                (pk_source_operand){PK_NO_REGISTER, 0});
}

void pk_emit_jump(pk_emitter *out, pk_condition condition, pk_open_jump destination)
{
    destination.jump = out->target->jump(&out->code, condition);
    out->jumps = pk_ir_grow(out->ir, out->jumps, out->jump_count, sizeof(destination));
    out->jumps[out->jump_count++] = destination;
}

/* Leaves the second scratch register free. */
static pk_machine_address emit_address(pk_emitter *out, const pk_instruction *access)
{
    int64_t index;
    pk_machine_address address = {pk_register_for(out, access->operands[0], 0), PK_NO_REGISTER, access->scale,
                                  (int32_t)access->immediate};
    if (!pk_ir_is_constant(out->ir, access->operands[1], &index) || index != 0) {
        address.index = pk_register_for(out, access->operands[1], 1);
    }
    if (address.index == out->target->scratch[1] && access->count == 3) {
        out->target->locate(&out->code, out->target->scratch[0], address);
        address = (pk_machine_address){out->target->scratch[0], PK_NO_REGISTER, 0, address.offset};
    }
    return address;
}

static bool exit_needs(const pk_emitter *out, pk_ref exit, pk_register reg)
{
    const pk_instruction *values = pk_ir_at(out->ir, exit);
    for (uint32_t i = 0; i < values->count; i++) {
        if (pk_location_of(out, values->operands[i]) == reg) {
            return true;
        }
    }
    return false;
}

/* The result may take the register of a value that only the exit still needs. */
static void emit_checked(pk_emitter *out, pk_ref ref)
{
    const pk_instruction *instruction = pk_ir_at(out->ir, ref);
    pk_ir_operation operation = instruction->operation;
    pk_open_jump exit = {.exit = instruction->operands[2]};
    pk_register left = pk_register_for(out, instruction->operands[0], 0);
    pk_source_operand right = pk_operand_for(out, operation, instruction->operands[1]);
    pk_register to = result_register(out, ref);
    if (exit_needs(out, exit.exit, to)) {
        bool can_undo = operation != PK_IR_CHECKED_MULTIPLY && to == left && to != right.from;
        exit.undone = can_undo ? ref : 0;
        to = can_undo ? to : out->target->scratch[0];
    }
    pk_emit_jump(out, out->target->binary(&out->code, operation, to, left, right), exit);
    keep_result(out, ref, to);
}

/* The function and its arguments are the first `count` operands. The result also goes to `copy`. */
static void emit_call(pk_emitter *out, pk_ref ref, uint32_t count, pk_value_location copy)
{
    const pk_target *target = out->target;
    const pk_instruction *call = pk_ir_at(out->ir, ref);
    uint64_t saved = pk_registers_live_across(&out->allocation, ref) & ~target->preserved;
    for (uint64_t rest = saved; rest != 0; rest &= rest - 1) {
        pk_value_location reg = (pk_value_location)pk_trailing_zeros(rest);
        pk_emit_move(out, (pk_move){out->save_slots[reg], reg, 0, false});
    }
    pk_move moves[PK_IR_MAX_ARGUMENTS + 1];
    moves[0] = pk_move_of(out, target->scratch[0], call->operands[0]);
    for (uint32_t i = 1, integers = 0, floats = 0; i < count; i++) {
        bool is_float = pk_ir_type(out->ir, call->operands[i]) == 'f';
        moves[i] = pk_move_of(out, is_float ? PK_FIRST_FLOAT + floats++ : target->arguments[integers++],
                              call->operands[i]);
    }
    pk_emit_moves(out, moves, count);
    target->call(&out->code, target->scratch[0]);
    pk_emit_move(out, (pk_move){copy, target->result, 0, false});
    keep_result(out, ref, pk_ir_type(out->ir, ref) == 'f' ? PK_FIRST_FLOAT : target->result);
    for (; saved != 0; saved &= saved - 1) {
        pk_value_location reg = (pk_value_location)pk_trailing_zeros(saved);
        pk_emit_move(out, (pk_move){reg, out->save_slots[reg], 0, false});
    }
}

static void emit_countdown(pk_emitter *out, pk_ref ref)
{
    const pk_ref *operands = pk_ir_at(out->ir, ref)->operands;
    pk_register to = result_register(out, ref);
    /* The call may need an argument that dies here. */
    bool is_in_the_way = pk_location_of(out, operands[0]) == pk_location_of(out, ref) ||
                         pk_location_of(out, operands[1]) == pk_location_of(out, ref);
    to = is_in_the_way ? out->target->scratch[0] : to;
    out->target->binary(&out->code, PK_IR_CHECKED_SUBTRACT, to, pk_register_for(out, operands[2], 0),
                        (pk_source_operand){PK_NO_REGISTER, 1});
    pk_emit_jump(out, out->target->is_less, (pk_open_jump){.exit = operands[3], .countdown = ref});
    keep_result(out, ref, to);
    out->jumps[out->jump_count - 1].resumption = out->code.size;
    out->store_end = 0;
}

pk_condition pk_emit_refill(pk_emitter *out, pk_ref countdown)
{
    emit_call(out, countdown, 2, out->target->scratch[1]);
    return out->target->compare(&out->code, PK_IR_LESS, out->target->scratch[1],
                                (pk_source_operand){PK_NO_REGISTER, 0}) ^
           1;
}

static void emit_limit_check(pk_emitter *out, const pk_instruction *check)
{
    pk_register left = pk_register_for(out, check->operands[0], 0);
    pk_machine_address limit = {pk_register_for(out, check->operands[1], 1), PK_NO_REGISTER, 0,
                                (int32_t)check->immediate};
    pk_emit_jump(out, out->target->compare_with_word(&out->code, left, limit) ^ 1,
                 (pk_open_jump){.exit = check->operands[2]});
}

static void emit_on_vectors(pk_emitter *out, const pk_instruction *instruction, pk_register to)
{
    const pk_vector_unit *unit = out->target->vectors;
    if (instruction->operation == PK_IR_VECTOR_LOAD) {
        unit->load(&out->code, instruction->variant, instruction->lane, to, emit_address(out, instruction));
        return;
    }
    pk_register left = pk_register_for(out, instruction->operands[0], 0);
    pk_source_operand right = {PK_NO_REGISTER, 0};
    bool shifts = instruction->operation >= PK_IR_VECTOR_SHIFT_LEFT &&
                  instruction->operation <= PK_IR_VECTOR_SHIFT_SIGNED;
    bool has_constant = shifts && pk_ir_is_constant(out->ir, instruction->operands[1], &right.constant) &&
                        right.constant > 0 && right.constant < 8 << instruction->lane;
    if (instruction->count == 2 && !has_constant) {
        right.from = pk_register_for(out, instruction->operands[1], 1);
    }
    unit->compute(&out->code, instruction, to, left, right);
}

static void emit_extreme(pk_emitter *out, const pk_instruction *instruction, pk_register to)
{
    pk_register left = pk_register_for(out, instruction->operands[0], 0);
    pk_register right = pk_register_for(out, instruction->operands[1], 1);
    pk_condition is_less = out->target->compare(&out->code, PK_IR_LESS, left, (pk_source_operand){right, 0});
    out->target->select(&out->code, is_less ^ (instruction->operation == PK_IR_MINIMUM), to, right, left);
}

/* As pk_register_for(), but by way of the result's register if `other` is not in that. */
static pk_register register_on_the_way(pk_emitter *out, pk_ref value, pk_register to, pk_ref other)
{
    if (pk_location_of(out, value) < PK_FIRST_SLOT || pk_location_of(out, other) == to) {
        return pk_register_for(out, value, 0);
    }
    pk_emit_move(out, pk_move_of(out, to, value));
    return to;
}

static void emit_binary(pk_emitter *out, pk_ref ref, pk_register to)
{
    const pk_instruction *instruction = pk_ir_at(out->ir, ref);
    /* Only the last operand can stay in its slot. */
    bool swaps = pk_ir_has(out->ir, ref, PK_IR_COMMUTES) &&
                 pk_location_of(out, instruction->operands[0]) >= PK_FIRST_SLOT &&
                 pk_location_of(out, instruction->operands[1]) < PK_FIRST_SLOT;
    pk_ref last = instruction->operands[!swaps];
    pk_register left = register_on_the_way(out, instruction->operands[swaps], to, last);
    out->target->binary(&out->code, instruction->operation, to, left,
                        pk_operand_for(out, instruction->operation, last));
}

static void emit_value(pk_emitter *out, pk_ref ref)
{
    const pk_target *target = out->target;
    const pk_instruction *instruction = pk_ir_at(out->ir, ref);
    pk_ir_operation operation = instruction->operation;
    const pk_ref *operands = instruction->operands;
    pk_register to = result_register(out, ref);
    if (operation == PK_IR_COPY || operation == PK_IR_FLOAT_COPY) {
        pk_emit_move(out, pk_move_of(out, pk_location_of(out, ref), operands[0]));
        return;
    }
    if (pk_ir_has(out->ir, ref, PK_IR_COMPARES)) {
        target->set(&out->code, emit_comparison(out, ref), to);
    } else if (pk_ir_works_on_vectors(operation)) {
        emit_on_vectors(out, instruction, to);
    } else if (pk_ir_has(out->ir, ref, PK_IR_LOADS)) {
        target->load(&out->code, operation, to, emit_address(out, instruction));
    } else if (operation == PK_IR_MINIMUM || operation == PK_IR_MAXIMUM) {
        emit_extreme(out, instruction, to);
    } else if (operation == PK_IR_SELECT) {
        pk_condition condition = pk_emit_test(out, ref);
        pk_register if_false = register_on_the_way(out, operands[2], to, operands[1]);
        target->select(&out->code, condition, to, pk_register_for(out, operands[1], 1), if_false);
    } else if (operation == PK_IR_SCALED_ADD_32) {
        pk_register base = pk_register_for(out, operands[0], 0);
        target->locate_32(
            &out->code, to,
            (pk_machine_address){base, pk_register_for(out, operands[1], 1), instruction->scale, 0});
    } else if (operation == PK_IR_STACK_POSITION) {
        target->binary(&out->code, PK_IR_ADD, to, target->stack, (pk_source_operand){PK_NO_REGISTER, 0});
    } else if (instruction->count == 1) {
        target->unary(&out->code, operation, to, pk_register_for(out, operands[0], 0));
    } else {
        emit_binary(out, ref, to);
    }
    keep_result(out, ref, to);
}

void pk_emit_instruction(pk_emitter *out, pk_ref ref)
{
    const pk_ir *ir = out->ir;
    const pk_instruction *instruction = pk_ir_at(ir, ref);
    if (instruction->operation == PK_IR_GUARD) {
        pk_emit_jump(out, pk_emit_test(out, ref) ^ 1, (pk_open_jump){.exit = instruction->operands[1]});
    } else if (pk_ir_has(ir, ref, PK_IR_CALLS)) {
        emit_call(out, ref, instruction->count, PK_NO_LOCATION);
    } else if (instruction->operation == PK_IR_CHECK_LIMIT) {
        emit_limit_check(out, instruction);
    } else if (instruction->operation == PK_IR_COUNT_DOWN) {
        emit_countdown(out, ref);
    } else if (pk_ir_has(ir, ref, PK_IR_EXITS)) {
        emit_checked(out, ref);
    } else if (instruction->operation == PK_IR_VECTOR_END) {
        out->target->vectors->end(&out->code);
    } else if (instruction->operation == PK_IR_VECTOR_STORE) {
        pk_machine_address address = emit_address(out, instruction);
        out->target->vectors->store(&out->code, instruction->variant, instruction->lane, address,
                                    pk_register_for(out, instruction->operands[2], 1));
    } else if (pk_ir_has(ir, ref, PK_IR_STORES)) {
        pk_machine_address address = emit_address(out, instruction);
        out->target->store(&out->code, instruction->operation, address,
                           pk_operand_for(out, instruction->operation, instruction->operands[2]));
    } else if (pk_ir_has(ir, ref, PK_IR_LOADS) ||
               (pk_ir_has(ir, ref, PK_IR_PURE) && pk_location_of(out, ref) != PK_NO_LOCATION)) {
        emit_value(out, ref);
    }
}
