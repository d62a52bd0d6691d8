/* Guards, and the exits that rebuild the frame for the engine. */
#include "compile/translate/slots.h"

typedef struct snapshot {
    pk_restored *restored;
    uint32_t count;
    pk_ref *values;
    uint32_t value_count;
} snapshot;

static void add(snapshot *shot, pk_restored restored, const pk_ref *parts)
{
    shot->restored[shot->count++] = restored;
    for (uint32_t i = 0; i < pk_parts_in_exit(restored.form); i++) {
        shot->values[shot->value_count++] = parts[i];
    }
}

static void add_slot(snapshot *shot, uint32_t slot, const pk_held *value)
{
    add(shot,
        (pk_restored){value->form, value->is_borrowed, slot,
                      value->form == PK_UNMADE_VIEW ? value->detail : NULL},
        value->parts);
}

static void add_call(pk_translator *t, snapshot *shot, uint32_t depth)
{
    const pk_unmade_call *call = &t->state.calls[depth];
    const pk_held *object = pk_find_slot(t, pk_argument_slot(depth, 0));
    pk_ref none = pk_number(t, 0);
    add(shot,
        (pk_restored){PK_UNMADE_CALL, object && object->is_borrowed, call->argument_count, call->function},
        object ? object->parts : &none);
    for (uint32_t number = 1; number <= call->argument_count; number++) {
        const pk_held *argument = pk_find_slot(t, pk_argument_slot(depth, number));
        if (argument) {
            add_slot(shot, PK_ARGUMENT_SLOT | EX_NUM_TO_VAR(number - 1), argument);
        }
    }
}

static bool is_in_exit(const pk_translator *t, uint32_t index)
{
    const pk_slot_state *entry = &t->state.slots[index];
    if (entry->value.is_stored || entry->value.form == PK_STALE || (entry->slot & PK_ARGUMENT_SLOT)) {
        return false;
    }
    return index >= (uint32_t)t->code->last_var ||
           pk_is_live(&t->liveness, t->exit_pc == PK_NO_PC ? t->pc : t->exit_pc, entry->slot);
}

pk_ref pk_new_exit(pk_translator *t, pk_exit exit, pk_ref *values, uint32_t count)
{
    t->result.exits = pk_ir_grow(t->ir, t->result.exits, t->result.exit_count, sizeof(pk_exit));
    t->result.exits[t->result.exit_count] = exit;
    pk_ref ref = pk_ir_new(t->ir, PK_IR_EXIT, 0, NULL);
    pk_ir_at(t->ir, ref)->operands = values;
    pk_ir_at(t->ir, ref)->count = count;
    pk_ir_at(t->ir, ref)->immediate = t->result.exit_count++;
    return ref;
}

pk_ref pk_exit_for(pk_translator *t, pk_reason reason)
{
    pk_exit exit = {.pc = t->exit_pc, .site = t->exit_site, .reason = reason, .follows_effect = t->has_acted};
    if (t->last_exit != 0) {
        const pk_instruction *last = pk_ir_at(t->ir, t->last_exit);
        const pk_exit *known = &t->result.exits[last->immediate];
        exit.count = known->count;
        exit.restored = known->restored;
        bool is_same = known->reason == reason && known->follows_effect == t->has_acted;
        return t->last_exit = is_same ? t->last_exit : pk_new_exit(t, exit, last->operands, last->count);
    }
    size_t most = (size_t)t->state.call_count * (PK_MAX_UNMADE_ARGUMENTS + 1);
    for (uint32_t i = 0; i < t->state.count; i++) {
        most += is_in_exit(t, i);
    }
    snapshot shot = {.restored = pk_ir_allocate(t->ir, most, sizeof(pk_restored)),
                     .values = pk_ir_allocate(t->ir, most, 3 * sizeof(pk_ref))};
    for (uint32_t i = 0; i < t->state.count; i++) {
        if (is_in_exit(t, i)) {
            add_slot(&shot, t->state.slots[i].slot, &t->state.slots[i].value);
        }
    }
    for (uint32_t depth = 0; depth < t->state.call_count; depth++) {
        add_call(t, &shot, depth);
    }
    if (shot.value_count > PK_MAX_EXIT_VALUES) {
        pk_ir_fail(t->ir, "it has too many values at once");
    }
    exit.count = shot.count;
    exit.restored = shot.restored;
    return t->last_exit = pk_new_exit(t, exit, shot.values, shot.value_count);
}

static pk_ref emit_guard(pk_translator *t, pk_ref condition, pk_reason reason)
{
    int64_t value;
    if (pk_ir_is_constant(t->ir, condition, &value) && value != 0) {
        return condition;
    }
    return pk_emit(t, PK_IR_GUARD, condition, pk_exit_for(t, reason));
}

void pk_guard(pk_translator *t, pk_ref condition, pk_reason reason)
{
    emit_guard(t, condition, reason);
}

pk_ref pk_guarded(pk_translator *t, pk_ref condition, pk_reason reason, pk_ref value)
{
    return pk_emit(t, PK_IR_AFTER, value, emit_guard(t, condition, reason));
}

pk_ref pk_checked(pk_translator *t, pk_ir_operation operation, pk_ref left, pk_ref right)
{
    return pk_ir_emit(t->ir, operation, left, right, pk_exit_for(t, PK_BECAUSE_OVERFLOW));
}

void pk_leave(pk_translator *t, pk_reason reason)
{
    pk_emit(t, PK_IR_LEAVE, pk_exit_for(t, reason), 0);
    t->next_pc = PK_NO_PC;
}

void pk_resume_at(pk_translator *t, uint32_t pc)
{
    t->exit_pc = pc;
    t->last_exit = 0;
    t->has_acted = false;
}
