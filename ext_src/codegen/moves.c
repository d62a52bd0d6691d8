/* Copies between registers, slots and constants. */
#include "codegen/emitter.h"

static pk_machine_address address_of(const pk_emitter *out, pk_value_location slot)
{
    int32_t offset = slot >= PK_FIRST_WORD_SLOT
                         ? 8 * (slot - PK_FIRST_WORD_SLOT)
                         : out->vector_slots + (int32_t)out->ir->vector_size * (slot - PK_FIRST_SLOT);
    return (pk_machine_address){out->target->stack, PK_NO_REGISTER, 0, offset};
}

static void move_vector(pk_emitter *out, pk_move move)
{
    const pk_vector_unit *unit = out->target->vectors;
    pk_register through = move.from < PK_FIRST_SLOT ? (pk_register)move.from
                          : move.to < PK_FIRST_SLOT ? (pk_register)move.to
                                                    : out->target->float_scratch[1];
    if (move.from >= PK_FIRST_SLOT) {
        unit->load(&out->code, PK_IR_LOAD, 3, through, address_of(out, move.from));
    }
    if (move.to >= PK_FIRST_SLOT) {
        unit->store(&out->code, PK_IR_LOAD, 3, address_of(out, move.to), through);
    } else if (move.to != through) {
        unit->compute(&out->code, &(pk_instruction){.operation = PK_IR_VECTOR_OR}, (pk_register)move.to,
                      through, (pk_source_operand){through, 0});
    }
}

static bool was_just_stored(const pk_emitter *out, pk_value_location slot)
{
    return slot == out->stored_slot && out->store_end == out->code.size;
}

void pk_emit_move(pk_emitter *out, pk_move move)
{
    const pk_target *target = out->target;
    if (move.to == move.from || move.to == PK_NO_LOCATION) {
        return;
    }
    if (move.is_vector) {
        move_vector(out, move);
        return;
    }
    if (was_just_stored(out, move.from)) {
        move.from = out->stored_register;
    }
    pk_register through = move.from < PK_FIRST_SLOT ? (pk_register)move.from
                          : move.to < PK_FIRST_SLOT ? (pk_register)move.to
                                                    : target->scratch[0];
    if (move.from == PK_NO_LOCATION) {
        target->constant(&out->code, through, move.constant);
    } else if (move.from >= PK_FIRST_SLOT) {
        target->load(&out->code, through >= PK_FIRST_FLOAT ? PK_IR_LOAD_FLOAT : PK_IR_LOAD, through,
                     address_of(out, move.from));
    }
    if (move.to < PK_FIRST_SLOT) {
        target->move(&out->code, (pk_register)move.to, through);
    } else {
        target->store(&out->code, through >= PK_FIRST_FLOAT ? PK_IR_STORE_FLOAT : PK_IR_STORE,
                      address_of(out, move.to), (pk_source_operand){through, 0});
        out->stored_slot = move.to;
        out->stored_register = through;
        out->store_end = out->code.size;
    }
}

static void count_reader(pk_emitter *out, pk_value_location location, int change)
{
    if (location != PK_NO_LOCATION) {
        out->readers[location] += change;
    }
}

void pk_emit_moves(pk_emitter *out, pk_move *moves, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        count_reader(out, moves[i].from, 1);
    }
    while (count > 0) {
        size_t before = count;
        for (size_t i = count; i-- > 0;) {
            if (moves[i].to == moves[i].from || moves[i].to == PK_NO_LOCATION ||
                out->readers[moves[i].to] == 0) {
                pk_emit_move(out, moves[i]);
                count_reader(out, moves[i].from, -1);
                moves[i] = moves[--count];
            }
        }
        /* Only cycles are left. Putting one value aside opens its cycle. */
        if (count == before) {
            pk_value_location aside = out->target->float_scratch[0];
            pk_emit_move(out, (pk_move){aside, moves[0].from, 0, moves[0].is_vector});
            count_reader(out, moves[0].from, -1);
            count_reader(out, aside, 1);
            moves[0].from = aside;
        }
    }
}

pk_register pk_register_for(pk_emitter *out, pk_ref value, size_t which)
{
    if (pk_location_of(out, value) < PK_FIRST_SLOT) {
        return (pk_register)pk_location_of(out, value);
    }
    pk_register scratch =
        pk_ir_type(out->ir, value) != 'i' ? out->target->float_scratch[which] : out->target->scratch[which];
    pk_emit_move(out, pk_move_of(out, scratch, value));
    return scratch;
}

pk_source_operand pk_operand_for(pk_emitter *out, pk_ir_operation operation, pk_ref value)
{
    int64_t constant;
    if (pk_ir_is_constant(out->ir, value, &constant) && out->target->accepts(operation, constant)) {
        return (pk_source_operand){PK_NO_REGISTER, constant};
    }
    pk_value_location location = pk_location_of(out, value);
    if (location >= PK_FIRST_WORD_SLOT && location != PK_NO_LOCATION && out->target->accepts_frame &&
        out->target->accepts_frame(operation)) {
        return (pk_source_operand){PK_IN_SLOT, address_of(out, location).offset};
    }
    return (pk_source_operand){pk_register_for(out, value, 1), 0};
}
