/* A constructor that only assigns its parameters becomes those assignments. */
#include "compile/translate/calls/calls.h"

#include "compile/translate/properties.h"
#include "compile/translate/types.h"

static bool becomes_float(const pk_call_cache *call_cache, uint32_t index, const pk_php_value *value)
{
    return (call_cache->recipe->properties[index].types & PK_NUMBER_TYPES) == MAY_BE_DOUBLE &&
           value->form == PK_INT;
}

static bool check_argument(pk_translator *t, const pk_call_cache *call_cache, uint32_t index)
{
    const pk_assigned_property *property = &call_cache->recipe->properties[index];
    pk_own_slot(t, pk_argument_slot(t->state.call_count - 1, index + 1));
    const pk_php_value *value = pk_argument(t, index + 1);
    if (!value || becomes_float(call_cache, index, value)) {
        return value != NULL;
    }
    pk_ref fits = pk_has_type(t, value, (pk_type_set)property->types);
    if ((value->types & MAY_BE_OBJECT) && !(property->types & MAY_BE_OBJECT)) {
        pk_detour doubt = pk_begin_if(t, pk_has_type(t, value, MAY_BE_OBJECT), false);
        pk_ref is_taken = PK_CALL(t, PK_HELPER_RECIPE_TAKES, pk_argument(t, 0)->payload, pk_number(t, index),
                                  pk_number(t, property->offset), pk_class_of(t, value));
        pk_end_if(t, &doubt);
        fits = pk_either(t, &doubt, is_taken, fits);
    }
    pk_guard(t, fits, PK_BECAUSE_TYPE);
    return (value->types & (property->types | MAY_BE_OBJECT)) != 0;
}

static void initialise(pk_translator *t, pk_address property, const pk_php_value *value)
{
    if (value->form != PK_NULL && value->form != PK_BOOL) {
        pk_store(t, PK_IR_STORE, property, 0, pk_payload_of(t, value));
    }
    /* One store sets the type, and clears the flags after it that call the property uninitialised. */
    property.region++;
    pk_store(t, PK_IR_STORE, property, offsetof(zval, u1.type_info), pk_tag_of(t, value));
}

bool pk_construct(pk_translator *t)
{
    const pk_virtual_call *call = pk_newest_call(t);
    const pk_call_cache *call_cache = call->known;
    bool is_possible = !pk_result_is_used(t);
    for (uint32_t i = 0; is_possible && i < call->argument_count; i++) {
        is_possible = check_argument(t, call_cache, i);
    }
    if (!is_possible) {
        return false;
    }
    pk_php_value object = *pk_argument(t, 0);
    for (uint32_t i = 0; i < call->argument_count; i++) {
        pk_php_value value = *pk_argument(t, i + 1);
        value = becomes_float(call_cache, i, &value) ? pk_float_value(pk_as_float(t, &value)) : value;
        initialise(t, pk_property_address(object.payload, call_cache->recipe->properties[i].offset), &value);
    }
    if (call->argument_count < call_cache->recipe->count) {
        PK_CALL(t, PK_HELPER_ASSIGN_DEFAULTS, PK_ADDRESS(t, call_cache->recipe), object.payload,
                pk_number(t, call->argument_count));
    }
    pk_add_worth(t, PK_WORTH_OF_A_FRAME * (float)(1 + call->argument_count));
    pk_drop_call(t);
    if (pk_owns(&object)) {
        pk_give_back(t, &object);
    }
    return true;
}
