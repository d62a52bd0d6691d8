#include "ir/counted_loops.h"

#include "core/access.h"
#include "ir/flow.h"

#define MAX_VISITS 24
#define MAX_CONSTANT (1 << 20)

/* Whether a value is the phi plus steps that do not go against `direction`. None of the steps wraps. */
static bool only_moves(const pk_ir *ir, pk_ref value, pk_ref phi, int direction, int *visits)
{
    value = pk_ir_untied(ir, value);
    if (value == phi || ++*visits > MAX_VISITS) {
        return value == phi;
    }
    const pk_instruction *instruction = pk_ir_at(ir, value);
    if (instruction->operation == PK_IR_PHI) {
        bool moves = pk_ir_block_at(ir, instruction->block)->loop != instruction->block;
        for (uint32_t i = 0; moves && i < instruction->count; i++) {
            moves = only_moves(ir, pk_ir_operand(ir, value, i), phi, direction, visits);
        }
        return moves;
    }
    int64_t step;
    bool adds = instruction->operation == PK_IR_CHECKED_ADD;
    return (adds || instruction->operation == PK_IR_CHECKED_SUBTRACT) &&
           pk_ir_is_constant(ir, pk_ir_operand(ir, value, 1), &step) &&
           (step > 0) == (adds == (direction > 0)) &&
           only_moves(ir, pk_ir_operand(ir, value, 0), phi, direction, visits);
}

int pk_ir_direction_of(const pk_ir *ir, pk_ref phi, pk_ref *start)
{
    const pk_ir_block *header = pk_ir_block_at(ir, pk_ir_at(ir, phi)->block);
    if (!pk_ir_is(ir, phi, PK_IR_PHI) || header->loop != pk_ir_at(ir, phi)->block || header->preheader == 0) {
        return 0;
    }
    for (int direction = 1; direction >= -1; direction -= 2) {
        bool moves = true;
        int visits = 0;
        for (uint32_t i = 0; moves && i < header->predecessor_count; i++) {
            if (header->predecessors[i] == header->preheader) {
                *start = pk_ir_operand(ir, phi, i);
            } else {
                moves = only_moves(ir, pk_ir_operand(ir, phi, i), phi, direction, &visits);
            }
        }
        if (moves) {
            return direction;
        }
    }
    return 0;
}

/* (counter << shift) + offset */
typedef struct linear {
    pk_ref counter;
    int64_t shift;
    int64_t offset;
} linear;

static linear take_apart(const pk_ir *ir, pk_ref index)
{
    linear form = {.counter = index};
    for (int depth = 0; depth < 4; depth++) {
        const pk_instruction *instruction = pk_ir_at(ir, form.counter);
        pk_ir_operation operation = instruction->operation;
        int64_t constant;
        if (pk_ir_is_phi(ir, form.counter) || instruction->count < 2 || form.shift > 8 ||
            !pk_ir_is_constant(ir, pk_ir_operand(ir, form.counter, 1), &constant) ||
            constant < -MAX_CONSTANT || constant > MAX_CONSTANT) {
            break;
        }
        if (operation == PK_IR_ADD || operation == PK_IR_CHECKED_ADD) {
            form.offset += constant * (1 << form.shift);
        } else if (operation == PK_IR_SUBTRACT || operation == PK_IR_CHECKED_SUBTRACT) {
            form.offset -= constant * (1 << form.shift);
        } else if (operation == PK_IR_SHIFT_LEFT && constant >= 0 && constant <= 8) {
            form.shift += constant;
        } else if ((operation == PK_IR_MULTIPLY || operation == PK_IR_CHECKED_MULTIPLY) && constant > 0 &&
                   (constant & (constant - 1)) == 0) {
            form.shift += (int64_t)pk_trailing_zeros((uint64_t)constant);
        } else {
            break;
        }
        form.counter = pk_ir_operand(ir, form.counter, 0);
    }
    return form;
}

static pk_ref emit(pk_ir *ir, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    return pk_ir_emit(ir, operation, left, right, 0);
}

/* What every round adds to a counter that only moves one way, or 0 if that is not one constant. */
static int64_t step_of(const pk_ir *ir, pk_ref counter)
{
    const pk_ir_block *header = pk_ir_block_at(ir, pk_ir_at(ir, counter)->block);
    pk_ref next = pk_ir_operand(ir, counter, header->predecessors[0] == header->preheader);
    int64_t step;
    bool is_steady = header->predecessor_count == 2 && pk_ir_is(ir, next, PK_IR_CHECKED_ADD) &&
                     pk_ir_operand(ir, next, 0) == counter &&
                     pk_ir_is_constant(ir, pk_ir_operand(ir, next, 1), &step);
    return is_steady ? step : 0;
}

bool pk_ir_check_before_loop(pk_ir *ir, pk_ref guard, const pk_order_fact *fact)
{
    pk_ref test = pk_ir_operand(ir, guard, 0);
    pk_ref length = pk_ir_operand(ir, test, 1);
    linear form = take_apart(ir, pk_ir_operand(ir, test, 0));
    pk_ref start = 0;
    int direction = pk_ir_direction_of(ir, form.counter, &start);
    pk_label head = pk_ir_at(ir, form.counter)->block;
    pk_ref limit = direction > 0 ? fact->larger : fact->smaller;
    if (direction == 0 || form.counter != (direction > 0 ? fact->smaller : fact->larger) ||
        !pk_ir_varies_in(ir, guard, head) || pk_ir_varies_in(ir, limit, head) ||
        pk_ir_varies_in(ir, length, head) || !pk_ir_runs_every_round(ir, pk_ir_at(ir, guard)->block, head)) {
        return false;
    }
    pk_ref checkpoint = pk_ir_checkpoint_of(ir, head);
    if (checkpoint == 0 || pk_ir_at(ir, checkpoint)->immediate != 1) {
        return false;
    }
    /* The least and the greatest counter whose index is in bounds. A strict limit may lie one beyond. */
    pk_ir_emit_before_loop(ir, head);
    int64_t slack = fact->is_strict;
    pk_ref lowest = pk_ir_constant(ir, -(form.offset >> form.shift) - (direction < 0 ? slack : 0));
    pk_ref room = emit(ir, PK_IR_ADD, length, pk_ir_constant(ir, -1 - form.offset));
    pk_ref highest = emit(ir, PK_IR_SHIFT_SIGNED, room, pk_ir_constant(ir, form.shift));
    highest = emit(ir, PK_IR_ADD, highest, pk_ir_constant(ir, direction > 0 ? slack : 0));

    pk_ref low = direction > 0 ? start : limit;
    pk_ref high = direction > 0 ? limit : start;
    pk_ref never_runs = emit(ir, fact->is_strict ? PK_IR_AT_MOST : PK_IR_LESS, high, low);
    int64_t step = step_of(ir, form.counter);
    if (step > 1) {
        /* The counter stops short of the limit by what its steps leave over. */
        pk_ref span =
            emit(ir, PK_IR_SUBTRACT, emit(ir, PK_IR_SUBTRACT, limit, start), pk_ir_constant(ir, slack));
        bool is_power_of_two = (step & (step - 1)) == 0;
        high = emit(ir, PK_IR_SUBTRACT, limit,
                    emit(ir, is_power_of_two ? PK_IR_AND : PK_IR_UNSIGNED_REMAINDER, span,
                         pk_ir_constant(ir, step - is_power_of_two)));
    }
    pk_ref starts_inside = emit(ir, PK_IR_AT_MOST, lowest, low);
    pk_ref ends_inside = emit(ir, PK_IR_AT_MOST, high, highest);
    pk_ref is_safe = emit(ir, PK_IR_OR, never_runs, emit(ir, PK_IR_AND, starts_inside, ends_inside));
    emit(ir, PK_IR_GUARD, is_safe, pk_ir_operand(ir, checkpoint, 0));
    return true;
}
