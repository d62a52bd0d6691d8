/* The opcodes that start a call. */
#include "compile/translate/calls/calls.h"

#include "compile/translate/built_ins/intrinsics.h"
#include "compile/translate/joins.h"

static pk_ref load_call_cache(pk_translator *t, uint32_t pc, size_t offset)
{
    pk_address call_cache = {t->binding, 0, (int32_t)pk_call_cache_offset(t->routine, pc), PK_IN_ENGINE};
    return pk_load(t, PK_IR_LOAD, call_cache, (int32_t)offset);
}

pk_ref pk_load_from_call_cache(pk_translator *t, const pk_virtual_call *call, size_t offset)
{
    pk_address call_cache = {call->cache, 0, (int32_t)offset, PK_IN_ENGINE};
    return pk_emit(t, PK_IR_AFTER, pk_load(t, PK_IR_LOAD, call_cache, 0), call->proof);
}

pk_ref pk_opcodes_of(pk_translator *t, const pk_virtual_call *call)
{
    return call->is_closure ? pk_load_field(t, call->function,
                                            pk_proven(PK_FIELD(zend_op_array, opcodes, PK_IR_IMMUTABLE, 0)))
                            : pk_load_from_call_cache(t, call, offsetof(pk_call_cache, opcodes));
}

/* A closure always has one, and holds its address rather than an offset in the request's map. */
pk_ref pk_run_time_cache_of(pk_translator *t, const pk_virtual_call *call)
{
    pk_field own = pk_proven(PK_FIELD(zend_op_array, run_time_cache__ptr, PK_IR_IMMUTABLE, 0));
    return call->is_closure ? pk_load_field(t, call->function, own)
                            : pk_load_from_call_cache(t, call, offsetof(pk_call_cache, run_time_cache));
}

const pk_call_cache *pk_usable_call_cache(const pk_binding *binding, uint32_t pc)
{
    const pk_observation *seen = &binding->routine->profile[pc];
    const pk_call_cache *call_cache = pk_call_cache_at(binding, pc);
    bool is_usable = call_cache->identity == (uintptr_t)seen->subject.number &&
                     !(seen->saw & (PK_SAW_OTHER_SUBJECT | PK_SAW_HOOK)) &&
                     (call_cache->recipe || call_cache->identity == PK_ENUM_LOOKUP ||
                      (call_cache->binding && !pk_binding_failure(call_cache->binding) &&
                       !call_cache->binding->routine->is_oversized));
    return is_usable ? call_cache : NULL;
}

bool pk_has_room_for_call(const pk_translator *t)
{
    return t->state.call_count < PK_MAX_VIRTUAL_CALLS && t->op->extended_value <= PK_MAX_VIRTUAL_ARGUMENTS;
}

pk_virtual_call pk_new_call(pk_translator *t)
{
    return (pk_virtual_call){
        .start_pc = t->pc,
        .argument_count = t->op->extended_value,
        .cache = pk_emit_with(t, PK_IR_ADD, t->binding, (int64_t)pk_call_cache_offset(t->routine, t->pc))};
}

/* The built-in function that was seen here, if it has inline code. */
static const zend_function *inline_built_in(const pk_translator *t)
{
    const zend_function *function = t->seen->subject.built_in;
    bool is_possible = !(t->seen->saw & (PK_SAW_OTHER_SUBJECT | PK_SAW_HOOK)) && pk_has_room_for_call(t);
    if (!is_possible || !pk_find_intrinsic(function, t->op->extended_value)) {
        return NULL;
    }
    t->routine->profile[t->pc].saw |= pk_is_replaced(function) ? PK_SAW_HOOK : 0;
    return t->seen->saw & PK_SAW_HOOK ? NULL : function;
}

static void start_built_in(pk_translator *t, const zend_function *function)
{
    pk_virtual_call call = pk_new_call(t);
    call.built_in = function;
    call.function = PK_ADDRESS(t, function);
    t->state.calls[t->state.call_count++] = call;
}

/* Guards that the call cache is filled in, and if the call may stay virtual, that it is the expected one. */
static pk_virtual_call require_call_cache(pk_translator *t, bool *stays_virtual)
{
    const pk_call_cache *call_cache =
        pk_has_room_for_call(t) ? pk_usable_call_cache(t->known_binding, t->pc) : NULL;
    pk_virtual_call call = pk_new_call(t);
    pk_ref function = load_call_cache(t, t->pc, offsetof(pk_call_cache, function));
    call.proof =
        pk_guard(t,
                 call_cache ? pk_emit_with(t, PK_IR_EQUAL,
                                           load_call_cache(t, t->pc, offsetof(pk_call_cache, identity)),
                                           (int64_t)call_cache->identity)
                            : function,
                 PK_BECAUSE_FIRST_RUN);
    call.function = pk_emit(t, PK_IR_AFTER, function, call.proof);
    if (call_cache) {
        pk_require_unobserved(t, ZEND_USER_FUNCTION, pk_run_time_cache_of(t, &call));
    }
    call.known = call_cache;
    *stays_virtual = call_cache != NULL;
    return call;
}

/* An object that is borrowed for as long as the frame lives needs no reference of its own. */
void pk_start_call(pk_translator *t, const pk_virtual_call *call, const pk_php_value *object,
                   bool stays_virtual)
{
    if (stays_virtual) {
        if (object) {
            pk_set_slot(t, pk_argument_slot(t->state.call_count, 0), *object);
        }
        t->state.calls[t->state.call_count++] = *call;
        t->last_exit = 0;
        return;
    }
    bool is_lasting =
        object && !call->is_closure && object->is_borrowed && object->lender == PK_LASTING_LENDER;
    pk_ref receiver = !object      ? call->called_class
                      : is_lasting ? object->payload
                                   : pk_own(t, *object).payload;
    uint32_t flags = !object ? 0 : ZEND_CALL_HAS_THIS | (is_lasting ? 0 : ZEND_CALL_RELEASE_THIS);
    pk_materialise_calls(t);
    pk_push(t, call, receiver != 0 ? receiver : pk_number(t, 0), flags);
}

bool pk_translate_function_start(pk_translator *t)
{
    const zend_function *built_in = inline_built_in(t);
    if (built_in) {
        pk_require_unhooked_built_in(t, built_in);
    }
    if (built_in && t->op->opcode == ZEND_INIT_FCALL) {
        start_built_in(t, built_in);
        return true;
    }
    /* In a namespace, only the cache knows whether the name has fallen back to PHP's own function. */
    pk_ref cached = pk_load_cached(t, t->op->result.num, 0);
    if (built_in) {
        pk_guard(t, pk_emit(t, PK_IR_EQUAL, cached, PK_ADDRESS(t, built_in)), PK_BECAUSE_FIRST_RUN);
        start_built_in(t, built_in);
        return true;
    }
    pk_virtual_call call = pk_new_call(t);
    bool stays_virtual = false;
    if (pk_usable_call_cache(t->known_binding, t->pc)) {
        call = require_call_cache(t, &stays_virtual);
        pk_guard(t, pk_emit(t, PK_IR_EQUAL, cached, call.function), PK_BECAUSE_FIRST_RUN);
    } else {
        call.function = pk_guarded(t, cached, PK_BECAUSE_FIRST_RUN, cached);
    }
    pk_start_call(t, &call, NULL, stays_virtual);
    return true;
}

/* A private method is the same one for $this of any class. */
static bool is_own_private_method(const pk_translator *t, const pk_call_cache *call_cache)
{
    return t->op->op1_type == IS_UNUSED && !(t->code->fn_flags & ZEND_ACC_CLOSURE) &&
           (pk_callee_of(call_cache)->fn_flags & ZEND_ACC_PRIVATE);
}

bool pk_translate_method_start(pk_translator *t)
{
    if (pk_dispatches(t->op, t->seen)) {
        return pk_translate_dispatch(t);
    }
    pk_php_value object = t->op->op2_type == IS_CONST ? pk_read(t, PK_OP1) : PK_UNUSABLE;
    if (object.form != PK_OBJECT || (t->seen->saw & PK_SAW_OTHER_SUBJECT)) {
        return false;
    }
    const zend_function *built_in = object.is_borrowed ? inline_built_in(t) : NULL;
    pk_ref class_entry = pk_load_field(t, object.payload, PK_OBJECT_CLASS);
    if (built_in) {
        pk_require_unhooked_built_in(t, built_in);
        pk_ref checked =
            pk_guarded(t, pk_emit(t, PK_IR_EQUAL, class_entry, PK_ADDRESS(t, built_in->common.scope)),
                       PK_BECAUSE_CLASS, object.payload);
        object = pk_consume(t, PK_OP1, object);
        object.payload = checked;
        pk_set_slot(t, pk_argument_slot(t->state.call_count, 0), object);
        start_built_in(t, built_in);
        return true;
    }
    bool stays_virtual;
    pk_virtual_call call = require_call_cache(t, &stays_virtual);
    if (!stays_virtual || !is_own_private_method(t, call.known)) {
        pk_guard(t,
                 pk_emit(t, PK_IR_EQUAL, class_entry,
                         load_call_cache(t, t->pc, offsetof(pk_call_cache, class_entry))),
                 PK_BECAUSE_CLASS);
    }
    object = pk_consume(t, PK_OP1, object);
    pk_start_call(t, &call, &object, stays_virtual);
    return true;
}

/* Whether the class that the opcode names can be had, or checked, with no help from the engine. */
static bool has_plain_class(pk_translator *t)
{
    return !(t->seen->saw & PK_SAW_OTHER_SUBJECT) && (t->op->op1_type == IS_CONST || pk_called_class(t) != 0);
}

static pk_ref require_cached_class(pk_translator *t, pk_ref proof)
{
    pk_ref class_entry =
        pk_emit(t, PK_IR_AFTER, load_call_cache(t, t->pc, offsetof(pk_call_cache, class_entry)), proof);
    if (pk_names_called_class(t->op->op1_type, t->op->op1)) {
        pk_guard(t, pk_emit(t, PK_IR_EQUAL, class_entry, pk_called_class(t)), PK_BECAUSE_CLASS);
    }
    return class_entry;
}

bool pk_translate_static_start(pk_translator *t)
{
    bool is_static = (t->seen->saw & PK_SAW_STATIC) != 0;
    if (!has_plain_class(t) || (!is_static && (t->op->op1_type == IS_CONST ||
                                               (t->code->fn_flags & (ZEND_ACC_STATIC | ZEND_ACC_CLOSURE))))) {
        return false;
    }
    const zend_function *built_in =
        is_static && t->op->op1_type == IS_CONST && t->op->op2_type == IS_CONST ? inline_built_in(t) : NULL;
    if (built_in) {
        pk_require_unhooked_built_in(t, built_in);
        /* The name may be an alias, which is another class's in another request. */
        pk_guard(t, pk_emit(t, PK_IR_EQUAL, pk_load_cached(t, t->op->result.num, 1), PK_ADDRESS(t, built_in)),
                 PK_BECAUSE_FIRST_RUN);
        start_built_in(t, built_in);
        t->state.calls[t->state.call_count - 1].called_class = PK_ADDRESS(t, built_in->common.scope);
        return true;
    }
    bool stays_virtual;
    pk_virtual_call call = require_call_cache(t, &stays_virtual);
    pk_ref flag =
        pk_emit_with(t, PK_IR_AND, pk_load_field(t, call.function, PK_FUNCTION_FLAGS), ZEND_ACC_STATIC);
    pk_guard(t, is_static ? flag : pk_not(t, flag), PK_BECAUSE_CLASS);
    pk_ref named = require_cached_class(t, call.proof);
    pk_php_value object = pk_read_this(t);
    call.called_class = !is_static ? 0 : t->op->op1_type == IS_CONST ? named : pk_called_class(t);
    pk_start_call(t, &call, is_static ? NULL : &object, stays_virtual);
    return true;
}

/* The object is made at once, as its id must come before those of its arguments. */
bool pk_translate_new(pk_translator *t)
{
    if (!has_plain_class(t) || t->op->result_type == IS_CV) {
        return false;
    }
    bool has_constructor = t->seen->subject.number != PK_NO_CONSTRUCTOR;
    bool stays_virtual = false;
    pk_virtual_call call = {0};
    if (has_constructor) {
        call = require_call_cache(t, &stays_virtual);
    } else {
        call.proof = pk_guard(t,
                              pk_emit_with(t, PK_IR_EQUAL,
                                           load_call_cache(t, t->pc, offsetof(pk_call_cache, identity)),
                                           PK_NO_CONSTRUCTOR),
                              PK_BECAUSE_FIRST_RUN);
    }
    pk_ref class_entry = require_cached_class(t, call.proof);
    pk_php_value object = pk_object_value(t, PK_CALL(t, PK_HELPER_NEW_OBJECT, class_entry));
    pk_set_result(t, object);
    if (!has_constructor) {
        pk_go_to(t, t->pc + 2);
        return true;
    }
    object.is_borrowed = true;
    object.lender = t->op->result.var;
    /* A constructor can put its object in a cycle. Releasing $this is what shows that to the collector. */
    if (stays_virtual && !call.known->recipe) {
        object = pk_own(t, object);
    }
    pk_start_call(t, &call, &object, stays_virtual);
    return true;
}

/* In a namespace, it jumps to the frameless call if no function there has the name. */
bool pk_translate_frameless_jump(pk_translator *t)
{
    const int64_t miss = 1;
    const int64_t hit = 2;
    uint32_t target = pk_successors_of(t->code, t->pc).target;
    bool jumps = (t->routine->profile[target].saw & PK_SAW_RUN) != 0;
    pk_guard(t, pk_emit_with(t, PK_IR_EQUAL, pk_load_cached(t, t->op->extended_value, 0), jumps ? hit : miss),
             PK_BECAUSE_FIRST_RUN);
    if (jumps) {
        pk_go_to(t, target);
    }
    return true;
}
