#include "compile/translate/properties.h"

#include "compile/helpers/properties.h"

pk_address pk_property_address(pk_ref object, uint32_t offset)
{
    return (pk_address){object, 0, (int32_t)offset,
                        (uint8_t)(PK_IN_PROPERTY + 2 * (offset / sizeof(zval) % PK_ZVAL_BUCKETS))};
}

/* The run-time cache describes only a property that has a type. */
static pk_ref or_untyped(pk_translator *t, pk_ref info)
{
    return pk_vouch_for(t, pk_select(t, info, info, PK_ADDRESS(t, &pk_untyped_property)));
}

static pk_ref is_restricted(pk_translator *t, pk_ref info)
{
    pk_ref flags = pk_load_field(t, info, PK_FIELD(zend_property_info, flags, PK_IR_IMMUTABLE, 0));
    return pk_emit_with(t, PK_IR_AND, flags, PK_RESTRICTED_PROPERTY);
}

/* The engine asks a built-in class's handlers for a write, where it would not for a read. */
static void require_ordinary(pk_translator *t, pk_ref object)
{
    pk_ref handlers = pk_load_field(t, object, PK_OBJECT_HANDLERS);
    pk_guard(t, pk_emit(t, PK_IR_EQUAL, handlers, PK_ADDRESS(t, &std_object_handlers)), PK_BECAUSE_CLASS);
}

/* Gives the property's description, or no value. */
static pk_ref locate(pk_translator *t, const pk_php_value *object, pk_address *address)
{
    int64_t offset = t->seen->subject.number;
    if (object->form != PK_OBJECT || t->op->op2_type != IS_CONST || offset == 0 ||
        (t->seen->saw & PK_SAW_OTHER_SUBJECT)) {
        return 0;
    }
    /* The engine fills this cache once it has found the property, and that this code may use it. */
    uint32_t cache = pk_property_cache_slot(t->op);
    pk_ref is_known = pk_emit(t, PK_IR_EQUAL, pk_load_field(t, object->payload, PK_OBJECT_CLASS),
                              pk_load_cached(t, cache, 0));
    pk_ref is_there = pk_emit_with(t, PK_IR_EQUAL, pk_load_cached(t, cache, 1), offset);
    if (!(t->seen->saw & PK_SAW_VARIETY)) {
        pk_ref base = pk_guarded(t, is_known, PK_BECAUSE_CLASS, object->payload);
        *address = pk_property_address(pk_guarded(t, is_there, PK_BECAUSE_CLASS, base), (uint32_t)offset);
        pk_ref info = pk_guarded(t, is_known, PK_BECAUSE_CLASS, pk_load_cached(t, cache, 2));
        return or_untyped(t, pk_guarded(t, is_there, PK_BECAUSE_CLASS, info));
    }
    /* It holds one class, and an inherited method may serve many. */
    pk_ref cached = pk_load_cached(t, cache, 2);
    cached = pk_select(t, cached, cached, PK_ADDRESS(t, &pk_untyped_property));
    pk_php_value name = pk_read(t, PK_OP2);
    pk_detour other = pk_begin_if(t, pk_not(t, pk_emit(t, PK_IR_AND, is_known, is_there)), false);
    pk_ref found = PK_CALL(t, PK_HELPER_FIND_PROPERTY, object->payload, pk_payload_of(t, &name),
                           pk_load_field(t, t->function, PK_FUNCTION_SCOPE), pk_number(t, offset));
    pk_end_if(t, &other);
    pk_ref info = pk_either(t, &other, found, cached);
    *address = pk_property_address(pk_guarded(t, info, PK_BECAUSE_CLASS, object->payload), (uint32_t)offset);
    return pk_guarded(t, info, PK_BECAUSE_CLASS, info);
}

bool pk_find_property(pk_translator *t, const pk_php_value *object, pk_address *address,
                      pk_ref *property_info)
{
    bool has_value = t->seen->contents != 0 && !(t->seen->contents & MAY_BE_UNDEF);
    pk_ref info = has_value ? locate(t, object, address) : 0;
    if (info != 0 && property_info) {
        require_ordinary(t, address->base);
        pk_guard(t, pk_not(t, is_restricted(t, info)), PK_BECAUSE_CLASS);
        *property_info = info;
    }
    return info != 0;
}

static pk_address flags_of(pk_address property)
{
    return (pk_address){property.base, 0, property.offset + (int32_t)offsetof(zval, u2.extra),
                        PK_IR_VOLATILE};
}

bool pk_find_blank_property(pk_translator *t, const pk_php_value *object, pk_address *address,
                            pk_ref *property_info)
{
    pk_ref info = *property_info = locate(t, object, address);
    if (info == 0) {
        return false;
    }
    require_ordinary(t, address->base);
    pk_load_zval(t, *address, PK_ANY_TYPE | MAY_BE_REF, MAY_BE_UNDEF, PK_BECAUSE_TYPE);
    /* After unset() it lacks this flag, and a write may go to __set(). */
    pk_guard(t,
             pk_emit_with(t, PK_IR_EQUAL, pk_load(t, PK_IR_LOAD_U32, flags_of(*address), 0), IS_PROP_UNINIT),
             PK_BECAUSE_TYPE);
#if PHP_VERSION_ID >= 80400
    /* These mark a lazy object. */
    pk_ref flags = pk_load_field(t, address->base, PK_FIELD(zend_object, extra_flags, PK_IN_ENGINE, 0));
    pk_guard(t, pk_not(t, flags), PK_BECAUSE_CLASS);
#endif
    pk_ref is_own = pk_emit(t, PK_IR_EQUAL, pk_load_field(t, t->function, PK_FUNCTION_SCOPE),
                            pk_load_field(t, info, PK_FIELD(zend_property_info, ce, PK_IR_IMMUTABLE, 0)));
    pk_guard(t, pk_emit(t, PK_IR_OR, is_own, pk_not(t, is_restricted(t, info))), PK_BECAUSE_CLASS);
    return true;
}

void pk_mark_initialised(pk_translator *t, pk_address property)
{
    pk_store(t, PK_IR_STORE_32, flags_of(property), 0, pk_number(t, 0));
}

bool pk_find_static_property(pk_translator *t, pk_address *address, pk_ref *property_info)
{
    const zend_op *op = t->op;
    bool is_late = pk_names_called_class(op->op2_type, op->op2);
    if (op->op1_type != IS_CONST || pk_is_slot(op->op2_type) || (is_late && pk_called_class(t) == 0) ||
        !(t->seen->contents & MAY_BE_ANY)) {
        return false;
    }
    /* The engine caches the class, the address and the description once it knows that this code may use it.
     */
    uint32_t cache = pk_property_cache_slot(op);
    pk_ref place = pk_load_cached(t, cache, 1);
    *address = (pk_address){pk_guarded(t, place, PK_BECAUSE_FIRST_RUN, place), 0, 0, PK_IN_REFERENCE};
    if (is_late) {
        pk_guard(t, pk_emit(t, PK_IR_EQUAL, pk_load_cached(t, cache, 0), pk_called_class(t)),
                 PK_BECAUSE_CLASS);
    }
    if (property_info) {
        pk_ref info = pk_guarded(t, place, PK_BECAUSE_FIRST_RUN, pk_load_cached(t, cache, 2));
        pk_guard(t, pk_not(t, is_restricted(t, info)), PK_BECAUSE_CLASS);
        pk_ref mask =
            pk_load_field(t, info, PK_FIELD(zend_property_info, type.type_mask, PK_IR_IMMUTABLE, 0));
        *property_info = or_untyped(
            t, pk_select(t, pk_emit_with(t, PK_IR_AND, mask, _ZEND_TYPE_MASK), info, pk_number(t, 0)));
    }
    return true;
}
