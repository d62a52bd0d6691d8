#include "compile/translate/types.h"

#include "compile/translate/operands.h"
#include "core/access.h"
#include "views/factory.h"

pk_type_set pk_types_taken(zend_type type)
{
    return ZEND_TYPE_IS_SET(type) ? ZEND_TYPE_PURE_MASK(type) & MAY_BE_ANY : MAY_BE_ANY;
}

bool pk_becomes_float(zend_type type, const pk_php_value *value)
{
    return value->form == PK_INT && (pk_types_taken(type) & PK_NUMBER_TYPES) == MAY_BE_DOUBLE;
}

pk_ref pk_class_of(pk_translator *t, const pk_php_value *value)
{
    if (value->form == PK_VIRTUAL_VIEW) {
        return ((const pk_ctype *)value->detail)->kind == PK_CTYPE_RECORD ? PK_ADDRESS(t, pk_struct_ce) : 0;
    }
    /* A fake object for values that are none. Only its class can be read, and is stdClass. */
    pk_ref stand_in = PK_ADDRESS(t, (uintptr_t)&zend_standard_class_def - offsetof(zend_object, ce));
    return pk_load_field(t, pk_select(t, pk_has_type(t, value, MAY_BE_OBJECT), value->payload, stand_in),
                         PK_OBJECT_CLASS);
}

/* Whether a value fits already, or is an object of a class that the zend_type at an address names. */
static pk_ref fits_by_class(pk_translator *t, pk_ref fits, pk_address type, pk_ref scope,
                            const pk_php_value *value)
{
    pk_ref given = value->types & MAY_BE_OBJECT ? pk_class_of(t, value) : 0;
    if (given == 0) {
        return fits;
    }
    /* Names are interned, so the very class that the type names is found with no call. */
    pk_ref is_named = pk_emit(t, PK_IR_EQUAL, pk_load(t, PK_IR_LOAD, type, offsetof(zend_type, ptr)),
                              pk_load_field(t, given, PK_FIELD(zend_class_entry, name, PK_IR_IMMUTABLE, 0)));
    pk_ref is_object = pk_has_type(t, value, MAY_BE_OBJECT);
    fits = pk_emit(t, PK_IR_OR, fits, pk_emit(t, PK_IR_AND, is_object, is_named));
    pk_detour doubt = pk_begin_if(t, pk_emit(t, PK_IR_AND, pk_not(t, fits), is_object), true);
    pk_ref is_taken = PK_CALL(t, PK_HELPER_TYPE_TAKES, pk_effective_address(t, type), scope, given);
    pk_end_if(t, &doubt);
    return pk_either(t, &doubt, is_taken, fits);
}

bool pk_require_declared_type(pk_translator *t, const zend_op_array *code, pk_ref function, int32_t index,
                              const pk_php_value *value)
{
    zend_type type = code->arg_info[index].type;
    pk_type_set taken = pk_types_taken(type);
    bool has_class = (value->types & MAY_BE_OBJECT) && !(taken & MAY_BE_OBJECT) && ZEND_TYPE_IS_COMPLEX(type);
    /* $this is sure to be of the called class. */
    if ((ZEND_TYPE_PURE_MASK(type) & MAY_BE_STATIC) && value->form == PK_OBJECT &&
        value->payload == t->receiver) {
        return true;
    }
    bool may_be_static =
        (ZEND_TYPE_PURE_MASK(type) & MAY_BE_STATIC) && value->form == PK_OBJECT && pk_called_class(t) != 0;
    if (!(value->types & taken) && !may_be_static && !(has_class && pk_class_of(t, value) != 0)) {
        return false;
    }
    pk_ref fits = pk_has_type(t, value, taken);
    if (may_be_static) {
        fits = pk_emit(t, PK_IR_OR, fits, pk_emit(t, PK_IR_EQUAL, pk_class_of(t, value), pk_called_class(t)));
    }
    if (has_class) {
        pk_address address = {pk_load_field(t, function, PK_FUNCTION_TYPES), 0,
                              index * (int32_t)sizeof(zend_arg_info) + (int32_t)offsetof(zend_arg_info, type),
                              PK_IR_IMMUTABLE};
        fits = fits_by_class(t, fits, address, pk_load_field(t, function, PK_FUNCTION_SCOPE), value);
    }
    pk_guard(t, fits, PK_BECAUSE_TYPE);
    return true;
}

void pk_require_property_type(pk_translator *t, pk_ref info, const pk_php_value *value)
{
    pk_address type = {info, 0, offsetof(zend_property_info, type), PK_IR_IMMUTABLE};
    pk_ref mask = pk_load(t, PK_IR_LOAD_U32, type, offsetof(zend_type, type_mask));
    pk_ref kind = pk_is_virtual(value) ? pk_number(t, (int64_t)pk_trailing_zeros(value->types))
                                       : pk_emit_with(t, PK_IR_AND, pk_tag_of(t, value), 63);
    pk_ref fits = pk_emit_with(t, PK_IR_AND, pk_emit(t, PK_IR_SHIFT_RIGHT, mask, kind), 1);
    pk_ref scope = pk_load_field(t, info, PK_FIELD(zend_property_info, ce, PK_IR_IMMUTABLE, 0));
    pk_guard(t, fits_by_class(t, fits, type, scope, value), PK_BECAUSE_TYPE);
}
