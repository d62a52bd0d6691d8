#include "compile/translate/slots.h"

pk_address pk_frame_address(const pk_translator *t, uint32_t slot)
{
    return (pk_address){t->frame, 0, (int32_t)slot,
                        (uint8_t)(PK_IN_FRAME + 2 * (slot / sizeof(zval) % PK_ZVAL_BUCKETS))};
}

static pk_slot_state *find_entry(const pk_translator *t, uint32_t slot)
{
    ZEND_ASSERT(t->state.slots);
    if (pk_is_variable(t, slot)) {
        return &t->state.slots[EX_VAR_TO_NUM(slot)];
    }
    for (uint32_t i = t->code->last_var; i < t->state.count; i++) {
        if (t->state.slots[i].slot == slot) {
            return &t->state.slots[i];
        }
    }
    return NULL;
}

pk_php_value *pk_find_slot(const pk_translator *t, uint32_t slot)
{
    pk_slot_state *entry = find_entry(t, slot);
    return entry ? &entry->value : NULL;
}

static void put(pk_translator *t, uint32_t slot, pk_php_value value)
{
    pk_slot_state *entry = find_entry(t, slot);
    if (!entry) {
        if (t->state.count == (uint32_t)t->code->last_var + PK_MAX_TEMPORARIES) {
            pk_ir_fail(t->ir, "it has too many values at once");
        }
        entry = &t->state.slots[t->state.count++];
    }
    *entry = (pk_slot_state){slot, value};
    t->last_exit = 0;
}

/* A variable of an inlined function may borrow from anything that is no slot of that function. */
static bool must_be_stored(const pk_translator *t, uint32_t slot, const pk_php_value *value)
{
    if (pk_is_virtual(value)) {
        return value->lender == slot || (!t->caller && pk_is_exposed(t->routine, t->code, slot));
    }
    bool may_borrow = t->caller && (value->lender <= PK_LASTING_LENDER || value->lender >= PK_OUTER_LENDER);
    return pk_may_be_counted(value) ? !(value->is_borrowed && may_borrow)
                                    : value->form == PK_MIXED && !t->caller;
}

void pk_set_slot(pk_translator *t, uint32_t slot, pk_php_value value)
{
    value.is_stored = false;
    put(t, slot, value);
    if (pk_is_variable(t, slot) && must_be_stored(t, slot, &value)) {
        pk_store_slot(t, slot);
    }
}

void pk_forget_slot(pk_translator *t, uint32_t slot)
{
    pk_slot_state *entry = find_entry(t, slot);
    if (pk_is_variable(t, slot)) {
        entry->value = pk_stored_value(PK_ANY_TYPE | MAY_BE_REF);
    } else if (entry) {
        *entry = t->state.slots[--t->state.count];
    }
    t->last_exit = 0;
}

void pk_own_slot(pk_translator *t, uint32_t slot)
{
    pk_php_value *value = pk_find_slot(t, slot);
    if (value && value->is_borrowed) {
        *value = pk_own(t, *value);
        t->last_exit = 0;
        if (pk_is_variable(t, slot)) {
            pk_store_slot(t, slot);
        }
    }
}

void pk_store_slot(pk_translator *t, uint32_t slot)
{
    pk_php_value *value = pk_find_slot(t, slot);
    if (value && value->form == PK_STALE && t->caller) {
        /* The slot may hold anything that another inlined function has left there. */
        *value = pk_undefined_value(t);
    }
    if (!value || value->is_stored || value->form == PK_STALE) {
        return;
    }
    pk_address address = pk_frame_address(t, slot);
    if (value->form == PK_ARRAY_LOOP) {
        address.region = PK_IN_BOOKKEEPING;
        pk_store(t, PK_IR_STORE_32, address, offsetof(zval, u2.fe_pos), value->position);
    } else if (value->form == PK_VIEW_LOOP) {
        pk_ref zero = pk_number(t, 0);
        pk_store_field(t, value->payload, PK_ITERATOR_INDEX, value->position);
        pk_store_field(t, value->payload, PK_ITERATOR_POSITION,
                       pk_select(t, pk_emit(t, PK_IR_LESS, value->position, zero), zero, value->position));
    } else {
        *value = pk_own(t, *value);
        pk_store_zval(t, address, value, 0);
    }
    value->is_stored = true;
    t->last_exit = 0;
}

void pk_store_variables(pk_translator *t)
{
    for (int i = 0; i < t->code->last_var; i++) {
        pk_store_slot(t, EX_NUM_TO_VAR(i));
    }
}

void pk_narrow_slot(pk_translator *t, uint32_t slot, pk_type_set seen, pk_reason reason)
{
    const pk_php_value *found = pk_find_slot(t, slot);
    pk_php_value value = found ? *found : pk_stored_value(PK_ANY_TYPE | MAY_BE_REF);
    if (value.form != PK_MIXED) {
        return;
    }
    pk_type_set types = !(seen & MAY_BE_REF)    ? seen & PK_ANY_TYPE
                        : seen & PK_SEEN_DIRECT ? value.types
                                                : MAY_BE_REF;
    pk_php_value narrowed = value.payload == 0
                                ? pk_load_zval(t, pk_frame_address(t, slot), value.types, types, reason)
                                : pk_narrow(t, value, types, reason);
    narrowed.is_stored = value.is_stored;
    narrowed.is_borrowed &= value.is_borrowed;
    /* Narrowing leaves the last exit valid, and guards that share an exit can merge. */
    pk_ref exit = t->last_exit;
    put(t, slot, narrowed);
    t->last_exit = exit;
}

/* What a borrowed value keeps from being freed. */
static pk_type_set pledged_types(const pk_php_value *value)
{
    return value->form == PK_VIRTUAL_UNPACK ? MAY_BE_STRING : value->types;
}

void pk_recall_loans(pk_translator *t, uint32_t lender, pk_type_set types)
{
    for (uint32_t i = 0; i < t->state.count; i++) {
        pk_slot_state *entry = &t->state.slots[i];
        const pk_php_value *value = &entry->value;
        if (!value->is_borrowed || (value->lender != lender && value->lender != PK_HEAP_LENDER) ||
            !(pledged_types(value) & types)) {
            continue;
        }
        if (pk_is_variable(t, entry->slot) && !pk_is_live(&t->liveness, t->pc, entry->slot) &&
            !pk_keeps_alive(value)) {
            entry->value = PK_UNUSABLE;
            t->last_exit = 0;
        } else {
            pk_own_slot(t, entry->slot);
        }
    }
}

void pk_drop_dead_slots(pk_translator *t, uint32_t pc)
{
    for (uint32_t i = t->state.count; i-- > 0;) {
        pk_slot_state *entry = &t->state.slots[i];
        if ((entry->slot & PK_ARGUMENT_SLOT) || pk_is_live(&t->liveness, pc, entry->slot)) {
            continue;
        }
        if (pk_is_variable(t, entry->slot)) {
            entry->value = pk_keeps_alive(&entry->value) ? entry->value : PK_UNUSABLE;
        } else if (!pk_owns(&entry->value) || entry->value.is_stored) {
            pk_forget_slot(t, entry->slot);
        }
    }
    t->last_exit = 0;
}

void pk_push(pk_translator *t, const pk_virtual_call *call, pk_ref receiver, uint32_t flags)
{
    pk_ref count = pk_number(t, call->argument_count);
    pk_require_frame(t);
    if (call->is_closure) {
        PK_CALL(t, PK_HELPER_PUSH_CLOSURE_CALL, t->frame, receiver, count);
    } else {
        PK_CALL(t, PK_HELPER_PUSH_CALL, t->frame, call->function, count, receiver, pk_number(t, flags));
    }
}

static void materialise_call(pk_translator *t, uint32_t depth)
{
    const pk_virtual_call *call = &t->state.calls[depth];
    const pk_php_value *object = pk_find_slot(t, pk_argument_slot(depth, 0));
    pk_ref receiver = object                    ? pk_own(t, *object).payload
                      : call->called_class != 0 ? call->called_class
                                                : pk_number(t, 0);
    pk_push(t, call, receiver, object ? ZEND_CALL_HAS_THIS | ZEND_CALL_RELEASE_THIS : 0);
    for (uint32_t number = 0; number <= call->argument_count; number++) {
        const pk_php_value *argument = pk_find_slot(t, pk_argument_slot(depth, number));
        if (argument && number > 0) {
            pk_php_value owned = pk_own(t, *argument);
            pk_address address = {pk_load_field(t, t->frame, PK_FRAME_CALL), 0,
                                  (int32_t)EX_NUM_TO_VAR(number - 1), PK_IN_ARGUMENT};
            pk_store_zval(t, address, &owned, 0);
        }
        pk_forget_slot(t, pk_argument_slot(depth, number));
    }
}

void pk_materialise_calls(pk_translator *t)
{
    for (uint32_t depth = 0; depth < t->state.call_count; depth++) {
        materialise_call(t, depth);
    }
    t->state.call_count = 0;
}

void pk_materialise_outer_calls(pk_translator *t)
{
    uint32_t last = t->state.call_count - 1;
    for (uint32_t depth = 0; depth < last; depth++) {
        materialise_call(t, depth);
    }
    for (uint32_t number = 0; number <= t->state.calls[last].argument_count; number++) {
        pk_slot_state *entry = find_entry(t, pk_argument_slot(last, number));
        if (entry) {
            entry->slot = pk_argument_slot(0, number);
        }
    }
    t->state.calls[0] = t->state.calls[last];
    t->state.call_count = 1;
}

void pk_materialise_views(pk_translator *t)
{
    for (uint32_t i = 0; i < t->state.count; i++) {
        if (t->state.slots[i].value.form == PK_VIRTUAL_VIEW) {
            pk_own_slot(t, t->state.slots[i].slot);
        }
    }
}

void pk_settle_frame(pk_translator *t)
{
    pk_require_frame(t);
    pk_materialise_calls(t);
    pk_drop_dead_slots(t, t->pc);
    pk_materialise_views(t);
    pk_recall_loans(t, PK_HEAP_LENDER, PK_COUNTED_TYPES);
    for (uint32_t i = 0; i < t->state.count; i++) {
        pk_slot_state *entry = &t->state.slots[i];
        /* Temporaries are stored too, since the cycle collector reads those of a suspended fiber. */
        if (!pk_is_variable(t, entry->slot) || pk_is_exposed(t->routine, t->code, entry->slot)) {
            pk_store_slot(t, entry->slot);
            entry->value.room = entry->value.form == PK_STRING ? pk_number(t, 0) : 0;
        }
    }
}

void pk_make_slot_reference(pk_translator *t, uint32_t slot)
{
    if (pk_find_slot(t, slot)->form == PK_REFERENCE) {
        return;
    }
    pk_recall_loans(t, slot, PK_COUNTED_TYPES);
    pk_store_slot(t, slot);
    pk_narrow_slot(t, slot, PK_ANY_TYPE | MAY_BE_REF | PK_SEEN_DIRECT, PK_BECAUSE_TYPE);
    pk_address address = pk_frame_address(t, slot);
    pk_detour direct = pk_begin_if(t, pk_not(t, pk_has_type(t, pk_find_slot(t, slot), MAY_BE_REF)), false);
    PK_CALL_ON(t, PK_HELPER_MAKE_REFERENCE, address, pk_effective_address(t, address));
    pk_end_if(t, &direct);
    pk_forget_slot(t, slot);
    pk_narrow_slot(t, slot, MAY_BE_REF, PK_BECAUSE_TYPE);
}

void pk_settle_reference(pk_translator *t, uint32_t slot, pk_type_set seen, pk_reason reason)
{
    const pk_type_set both = MAY_BE_REF | PK_SEEN_DIRECT;
    if ((seen & (both | MAY_BE_UNDEF)) == both && !pk_is_exposed(t->routine, t->code, slot)) {
        pk_narrow_slot(t, slot, seen, reason);
        pk_guard(t, pk_not(t, pk_has_type(t, pk_find_slot(t, slot), MAY_BE_UNDEF)), reason);
        pk_make_slot_reference(t, slot);
    }
}
