/* The names of classes, and variables that are read by name. */
#include "compile/translate/opcodes.h"

static pk_ref named_class(pk_translator *t)
{
    const zend_op *op = t->op;
    if (op->op1_type != IS_UNUSED) {
        pk_php_value object = pk_read(t, PK_OP1);
        return object.form == PK_OBJECT && pk_can_discard(t, PK_OP1)
                   ? pk_load_field(t, object.payload, PK_OBJECT_CLASS)
                   : 0;
    }
    if (op->opcode == ZEND_GET_CLASS || !t->code->scope) {
        return 0;
    }
    if (op->opcode == ZEND_GET_CALLED_CLASS || pk_names_called_class(op->op1_type, op->op1)) {
        return pk_called_class(t);
    }
    return op->op1.num == ZEND_FETCH_CLASS_SELF ? pk_load_field(t, t->function, PK_FUNCTION_SCOPE) : 0;
}

bool pk_translate_class_name(pk_translator *t)
{
    pk_ref class_entry = named_class(t);
    if (class_entry == 0) {
        return false;
    }
    pk_php_value name = pk_string_value(
        t, pk_load_field(t, class_entry, PK_FIELD(zend_class_entry, name, PK_IR_IMMUTABLE, 0)));
    name.is_borrowed = true;
    name.lender = PK_LASTING_LENDER;
    return pk_conclude(t, name);
}

/* A counted value would borrow from a variable that is not known, so that is left to the engine. */
bool pk_translate_named_variable(pk_translator *t)
{
    bool is_isset = t->op->opcode == ZEND_ISSET_ISEMPTY_VAR;
    pk_type_set types = t->seen->types[PK_RESULT] & PK_ANY_TYPE;
    if (!(t->op->extended_value & ZEND_FETCH_LOCAL) ||
        (is_isset ? t->op->extended_value & ZEND_ISEMPTY : types == 0 || (types & PK_COUNTED_TYPES))) {
        return false;
    }
    pk_php_value name = pk_read(t, PK_OP1);
    if (!pk_is_text(&name)) {
        return false;
    }
    pk_share_operand(t, PK_OP1);
    pk_store_variables(t);
    pk_ref found = PK_CALL(t, PK_HELPER_FIND_VARIABLE, t->frame, pk_payload_of(t, &name));
    pk_address variable = {found, 0, 0, PK_IR_VOLATILE};
    pk_php_value value = {.form = PK_MIXED,
                          .is_borrowed = true,
                          .types = PK_ANY_TYPE,
                          .payload = pk_load(t, PK_IR_LOAD, variable, 0),
                          .tag = pk_load(t, PK_IR_LOAD_U32, variable, offsetof(zval, u1.type_info))};
    return pk_conclude(t, is_isset ? pk_bool_value(pk_has_type(t, &value, MAY_BE_ANY & ~MAY_BE_NULL))
                                   : pk_narrow(t, value, types, PK_BECAUSE_TYPE));
}
