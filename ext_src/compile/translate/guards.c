/* Guards, and the exits that rebuild the frame for the engine. */
#include "compile/translate/slots.h"

#include "zend_vm_opcodes.h"

static void add(pk_snapshot *shot, pk_restored restored, const pk_ref parts[4])
{
    shot->restored[shot->count++] = restored;
    for (uint32_t i = 0; i < pk_parts_in_exit(restored.form); i++) {
        shot->values[shot->value_count++] = parts[i];
    }
}

static void add_slot(pk_snapshot *shot, uint32_t slot, const pk_php_value *value)
{
    add(shot,
        (pk_restored){value->form,
                      value->is_borrowed,
                      slot,
                      {value->form == PK_VIRTUAL_VIEW || value->form == PK_TUPLE ? value->detail : NULL}},
        value->parts);
}

static void add_call(pk_translator *t, pk_snapshot *shot, pk_form form, const pk_virtual_call *call,
                     const pk_php_value *object)
{
    pk_restored restored = {form,
                            object && object->is_borrowed,
                            call->argument_count,
                            {.call = {form == PK_INLINED_CALL ? call->known->binding->routine : NULL,
                                      (uint16_t)t->pc, object != NULL, call->is_closure}}};
    pk_ref receiver = object                    ? object->payload
                      : call->called_class != 0 ? call->called_class
                                                : pk_number(t, 0);
    add(shot, restored, (const pk_ref[4]){call->function, receiver});
}

static void add_virtual_call(pk_translator *t, pk_snapshot *shot, uint32_t depth)
{
    const pk_virtual_call *call = &t->state.calls[depth];
    add_call(t, shot, PK_VIRTUAL_CALL, call, pk_find_slot(t, pk_argument_slot(depth, 0)));
    for (uint32_t number = 1; number <= call->argument_count; number++) {
        const pk_php_value *argument = pk_find_slot(t, pk_argument_slot(depth, number));
        if (argument) {
            add_slot(shot, PK_ARGUMENT_SLOT | EX_NUM_TO_VAR(number - 1), argument);
        }
    }
}

/* What an exit has to put in a slot, or NULL. */
static const pk_php_value *lacking_value(const pk_translator *t, const pk_slot_state *entry)
{
    static const pk_php_value undefined = {.form = PK_STALE};
    const pk_php_value *value = &entry->value;
    if (value->is_stored || (entry->slot & PK_ARGUMENT_SLOT)) {
        return NULL;
    }
    if (!pk_is_variable(t, entry->slot)) {
        return value->form == PK_STALE ? NULL : value;
    }
    bool is_live = pk_is_live(&t->liveness, t->exit_pc == PK_NO_PC ? t->pc : t->exit_pc, entry->slot);
    /* Inlined functions share scratch slots, so a dead one may hold another's value and must be cleared. */
    return value->form != PK_STALE && (is_live || pk_keeps_alive(value)) ? value
           : t->caller                                                   ? &undefined
                                                                         : NULL;
}

/* What an exit from the present state must restore, with room for the caller to add one entry. */
static pk_snapshot take_snapshot(pk_translator *t)
{
    size_t most = t->callers.count + t->state.call_count + 1;
    for (uint32_t i = 0; i < t->state.count; i++) {
        most += (t->state.slots[i].slot & PK_ARGUMENT_SLOT) || lacking_value(t, &t->state.slots[i]);
    }
    pk_snapshot shot = {pk_ir_allocate(t->ir, most, sizeof(pk_restored)), t->callers.count,
                        pk_ir_allocate(t->ir, most, 4 * sizeof(pk_ref)), t->callers.value_count};
    if (t->caller) {
        memcpy(shot.restored, t->callers.restored, shot.count * sizeof(pk_restored));
        memcpy(shot.values, t->callers.values, shot.value_count * sizeof(pk_ref));
    }
    for (uint32_t i = 0; i < t->state.count; i++) {
        const pk_php_value *value = lacking_value(t, &t->state.slots[i]);
        if (value) {
            add_slot(&shot, t->state.slots[i].slot, value);
        }
    }
    for (uint32_t depth = 0; depth < t->state.call_count; depth++) {
        add_virtual_call(t, &shot, depth);
    }
    if (shot.value_count >= PK_MAX_EXIT_VALUES) {
        pk_ir_fail(t->ir, "it has too many values at once");
    }
    return shot;
}

pk_snapshot pk_snapshot_for_call(pk_translator *t, const pk_virtual_call *call, const pk_php_value *receiver)
{
    pk_snapshot shot = take_snapshot(t);
    add_call(t, &shot, PK_INLINED_CALL, call, receiver);
    return shot;
}

pk_ref pk_new_exit(pk_translator *t, pk_side_exit exit, pk_ref *values, uint32_t count)
{
    pk_translation *result = &t->round->result;
    exit.profile_epoch = t->routine->profile_epoch;
    result->exits = pk_ir_grow(t->ir, result->exits, result->exit_count, sizeof(pk_side_exit));
    result->exits[result->exit_count] = exit;
    pk_ref ref = pk_ir_new(t->ir, PK_IR_EXIT, 0, NULL);
    pk_ir_at(t->ir, ref)->operands = values;
    pk_ir_at(t->ir, ref)->count = count;
    pk_ir_at(t->ir, ref)->immediate = result->exit_count++;
    return ref;
}

static pk_ref exit_with(pk_translator *t, pk_reason reason, pk_snapshot shot)
{
    pk_side_exit exit = {.pc = t->exit_pc,
                         .site = t->exit_site,
                         .reason = reason,
                         .follows_effect = t->guards_outcome,
                         .count = shot.count,
                         .restored = shot.restored};
    return pk_new_exit(t, exit, shot.values, shot.value_count);
}

void pk_require_rule(pk_translator *t, bool holds, const char *mistake)
{
    if (!holds && ZEND_DEBUG) {
        zend_error_noreturn(E_CORE_ERROR, "packed: %s, at %s on line %u", mistake,
                            zend_get_opcode_name(t->op->opcode), t->op->lineno);
    }
    if (!holds) {
        pk_ir_fail(t->ir, mistake);
    }
}

void pk_note_writes(pk_translator *t, uint64_t regions)
{
    t->has_effect |= (regions & ~PK_UNSEEN_REGIONS) != 0;
}

pk_ref pk_exit_for(pk_translator *t, pk_reason reason)
{
    bool repeats_opcode = t->exit_pc != PK_NO_PC;
    pk_require_rule(t, !repeats_opcode || !t->has_effect || t->guards_outcome, "a guard follows an effect");
    if (t->last_exit == 0) {
        return t->last_exit = exit_with(t, reason, take_snapshot(t));
    }
    const pk_instruction *last = pk_ir_at(t->ir, t->last_exit);
    const pk_side_exit *known = &t->round->result.exits[last->immediate];
    if (known->reason != reason || known->follows_effect != t->guards_outcome) {
        t->last_exit =
            exit_with(t, reason, (pk_snapshot){known->restored, known->count, last->operands, last->count});
    }
    return t->last_exit;
}

void pk_leave_releasing(pk_translator *t, pk_ref counted)
{
    pk_resume_at(t, t->next_pc);
    t->exit_site = t->pc;
    pk_snapshot shot = take_snapshot(t);
    add(&shot, (pk_restored){.form = PK_RELEASED}, (const pk_ref[4]){counted});
    pk_emit(t, PK_IR_LEAVE, exit_with(t, PK_BECAUSE_RELEASE, shot), 0);
}

pk_ref pk_guard(pk_translator *t, pk_ref condition, pk_reason reason)
{
    int64_t value;
    pk_require_rule(t, condition != 0, "a guard has no condition");
    if (pk_ir_is_constant(t->ir, condition, &value) && value != 0) {
        return condition;
    }
    return pk_emit(t, PK_IR_GUARD, condition, pk_exit_for(t, reason));
}

pk_ref pk_guarded(pk_translator *t, pk_ref condition, pk_reason reason, pk_ref value)
{
    return pk_emit(t, PK_IR_AFTER, value, pk_guard(t, condition, reason));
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
    t->has_effect = false;
    t->guards_outcome = false;
}
