/*
 * Calls of closures, of methods by a name in a variable, and of methods of several classes. The code finds
 * the call cache of the callee at hand, and has a way through the call for each routine that the profile has.
 */
#include "compile/translate/calls/calls.h"

#include "compile/bytecode/serial.h"
#include "compile/state/callees.h"
#include "compile/translate/joins.h"
#include "engine/closure.h"

static bool has_dispatch_in_arguments(const pk_routine *routine, uint32_t pc)
{
    bool has_one = false;
    for (uint32_t inner = pk_end_of_call(routine->image, routine->facts, pc); --inner > pc;) {
        has_one |= pk_dispatches(&routine->image->opcodes[inner], &routine->profile[inner]) &&
                   (routine->profile[inner].saw & PK_SAW_VARIETY);
    }
    return has_one;
}

pk_callees pk_callees_at(const pk_binding *binding, uint32_t pc)
{
    const pk_observation *seen = &binding->routine->profile[pc];
    pk_callees callees = {.has_others = (seen->saw & (PK_SAW_OTHER_CALLEE | PK_SAW_HOOK)) != 0};
    for (size_t i = 0; i < PK_MAX_CALLEES && seen->callees[i] != 0 && !(seen->saw & PK_SAW_HOOK); i++) {
        const pk_call_cache *known = pk_callee_with_identity(binding, pc, seen->callees[i]);
        if (known && !pk_binding_failure(known->binding) && !known->binding->routine->is_oversized) {
            callees.known[callees.count++] = known;
        } else {
            callees.has_others = true;
        }
    }
    /* The ways of nested calls would multiply. */
    if (callees.count + callees.has_others > 1 && has_dispatch_in_arguments(binding->routine, pc)) {
        callees.count = 0;
    }
    callees.has_others |= callees.count == 0;
    return callees;
}

static pk_ref load_from_closure(pk_translator *t, const pk_virtual_call *call, pk_field field)
{
    field.offset -= (int32_t)offsetof(pk_closure, function);
    return pk_load_field(t, call->function, field);
}

/* A zval starts with its pointer, so this suits both forms of the field. */
static pk_ref load_bound_object(pk_translator *t, const pk_virtual_call *call)
{
    return pk_load(t, PK_IR_LOAD, (pk_address){call->function, 0, 0, PK_IR_IMMUTABLE},
                   (int32_t)(offsetof(pk_closure, object) - offsetof(pk_closure, function)));
}

pk_ref pk_tag_of_bound_object(pk_translator *t, const pk_virtual_call *call)
{
#if PHP_VERSION_ID >= 80600
    return pk_select(t, load_bound_object(t, call), pk_number(t, IS_OBJECT_EX), pk_number(t, IS_UNDEF));
#else
    return load_from_closure(t, call, PK_FIELD(pk_closure, object.u1.type_info, PK_IR_IMMUTABLE, 0));
#endif
}

pk_ref pk_receiver_in_closure(pk_translator *t, const pk_virtual_call *call)
{
    return pk_select(t, pk_tag_of_bound_object(t, call), load_bound_object(t, call),
                     load_from_closure(t, call, PK_FIELD(pk_closure, called_class, PK_IR_IMMUTABLE, 0)));
}

static pk_ref load_from(pk_translator *t, pk_ref call_cache, size_t offset)
{
    return pk_load(t, PK_IR_LOAD, (pk_address){call_cache, 0, (int32_t)offset, PK_IN_ENGINE}, 0);
}

static pk_ref look_up(pk_translator *t, pk_helper helper, pk_ref class_entry, pk_ref key)
{
    pk_ref found = PK_CALL(t, helper, t->binding, pk_number(t, t->pc), class_entry, key);
    return pk_guarded(t, found, PK_BECAUSE_FIRST_RUN, found);
}

static void find_closure(pk_translator *t, pk_virtual_call *call, pk_ref object)
{
    pk_ref is_closure =
        pk_emit(t, PK_IR_EQUAL, pk_load_field(t, object, PK_OBJECT_CLASS), PK_ADDRESS(t, zend_ce_closure));
    pk_ref function = pk_emit_with(t, PK_IR_ADD, pk_guarded(t, is_closure, PK_BECAUSE_CLASS, object),
                                   offsetof(pk_closure, function));
    pk_ref type = pk_load_field(t, function, PK_FIELD(zend_function, type, PK_IR_IMMUTABLE, 0));
    call->function =
        pk_guarded(t, pk_emit_with(t, PK_IR_EQUAL, type, ZEND_USER_FUNCTION), PK_BECAUSE_CLASS, function);
    pk_ref scope = pk_load_field(t, call->function, PK_FUNCTION_SCOPE);
    pk_ref serial = pk_load(t, PK_IR_LOAD, (pk_address){call->function, 0, 0, PK_IR_IMMUTABLE},
                            (int32_t)(offsetof(zend_op_array, reserved) + pk_serial_slot * sizeof(void *)));
    if (t->seen->saw & PK_SAW_VARIETY) {
        call->cache = look_up(t, PK_HELPER_FIND_CALLEE, scope, serial);
        return;
    }
    pk_ref differs = pk_emit(
        t, PK_IR_OR, pk_emit(t, PK_IR_XOR, serial, load_from(t, call->cache, offsetof(pk_call_cache, key))),
        pk_emit(t, PK_IR_XOR, scope, load_from(t, call->cache, offsetof(pk_call_cache, class_entry))));
    call->function = pk_guarded(t, pk_not(t, differs), PK_BECAUSE_FIRST_RUN, call->function);
}

static bool find_method(pk_translator *t, pk_virtual_call *call, pk_ref object)
{
    pk_ref class_entry = pk_load_field(t, object, PK_OBJECT_CLASS);
    if (t->op->op2_type == IS_CONST) {
        call->cache = look_up(t, PK_HELPER_FIND_CALLEE, class_entry, pk_number(t, 0));
    } else {
        pk_php_value name = pk_read(t, PK_OP2);
        if (!pk_is_text(&name)) {
            return false;
        }
        pk_share_operand(t, PK_OP2);
        call->cache = look_up(t, PK_HELPER_FIND_NAMED_CALLEE, class_entry, pk_payload_of(t, &name));
    }
    call->function = load_from(t, call->cache, offsetof(pk_call_cache, function));
    return true;
}

static pk_operand target_operand(const pk_virtual_call *call)
{
    return call->is_closure ? PK_OP2 : PK_OP1;
}

/* `known` is NULL for a callee that has no way of its own. */
static void start(pk_translator *t, pk_virtual_call call, const pk_call_cache *known, pk_ref proof)
{
    call.known = known;
    call.proof = proof;
    if (known) {
        call.function = pk_emit(t, PK_IR_AFTER, call.function, proof);
        pk_require_unobserved(t, ZEND_USER_FUNCTION, pk_run_time_cache_of(t, &call));
    }
    pk_php_value target = pk_consume(t, target_operand(&call), pk_read(t, target_operand(&call)));
    pk_discard(t, PK_OP2);
    pk_start_call(t, &call, &target, known != NULL);
}

bool pk_translate_dispatch(pk_translator *t)
{
    pk_virtual_call call = pk_new_call(t);
    call.is_closure = t->op->opcode == ZEND_INIT_DYNAMIC_CALL;
    pk_php_value target = pk_read(t, target_operand(&call));
    if (target.form != PK_OBJECT || (t->seen->saw & PK_SAW_OTHER_SUBJECT) || !pk_has_room_for_call(t) ||
        (!call.is_closure && !find_method(t, &call, target.payload))) {
        return false;
    }
    if (call.is_closure) {
        find_closure(t, &call, target.payload);
    }
    pk_callees callees = pk_callees_at(t->known_binding, t->pc);
    pk_ref identity = load_from(t, call.cache, offsetof(pk_call_cache, identity));
    uint32_t branches = callees.count - !callees.has_others;
    for (uint32_t i = 0; i < branches; i++) {
        pk_label taken = pk_ir_new_block(t->ir, false);
        pk_label other = pk_ir_new_block(t->ir, false);
        pk_ir_branch(t->ir, pk_emit_with(t, PK_IR_EQUAL, identity, (int64_t)callees.known[i]->identity),
                     taken, other);
        pk_translator before = pk_save_translator(t);
        t->ir->current = taken;
        start(t, call, callees.known[i], pk_emit(t, PK_IR_ANCHOR, 0, 0));
        pk_translate_rest_of_call(t);
        pk_restore_translator(t, &before);
        t->ir->current = other;
    }
    const pk_call_cache *last = callees.has_others ? NULL : callees.known[branches];
    pk_ref is_last = last ? pk_emit_with(t, PK_IR_EQUAL, identity, (int64_t)last->identity) : identity;
    start(t, call, last, pk_guard(t, is_last, PK_BECAUSE_FIRST_RUN));
    if (branches > 0) {
        pk_translate_rest_of_call(t);
    }
    return true;
}
