#include "compile/translate/operands.h"

static pk_address literal_address(const zend_op_array *code, pk_ref opcodes, const zval *literal)
{
    return (pk_address){opcodes, 0, pk_literal_offset(code, literal), PK_IR_IMMUTABLE};
}

pk_address pk_literal_address(pk_translator *t, const zval *literal)
{
    return literal_address(t->code, t->opcodes, literal);
}

pk_php_value pk_read_literal(pk_translator *t, const zend_op_array *code, pk_ref opcodes, const zval *literal)
{
    switch (Z_TYPE_P(literal)) {
        case IS_NULL:
            return pk_null_value();
        case IS_FALSE:
        case IS_TRUE:
            return pk_bool_value(pk_number(t, Z_TYPE_P(literal) == IS_TRUE));
        case IS_LONG:
            return pk_int_value(pk_number(t, Z_LVAL_P(literal)));
        case IS_DOUBLE:
            return pk_float_value(pk_real_number(t, Z_DVAL_P(literal)));
        case IS_STRING:
        case IS_ARRAY:
            break;
        default:
            return PK_UNUSABLE;
    }
    bool is_string = Z_TYPE_P(literal) == IS_STRING;
    if (is_string && Z_STRLEN_P(literal) == 1) {
        pk_php_value byte = pk_char_value(pk_number(t, (uint8_t)Z_STRVAL_P(literal)[0]));
        byte.detail = literal;
        return byte;
    }
    /* Without opcache its address differs from one request to the next. */
    pk_address address = literal_address(code, opcodes, literal);
    pk_php_value value = {.form = is_string ? PK_STRING : PK_ARRAY,
                          .is_borrowed = true,
                          .lender = PK_LASTING_LENDER,
                          .types = is_string ? MAY_BE_STRING : MAY_BE_ARRAY,
                          .detail = is_string ? literal : NULL};
    value.payload = pk_vouch_for(t, pk_load(t, PK_IR_LOAD, address, 0));
    value.tag = pk_load(t, PK_IR_LOAD_U32, address, offsetof(zval, u1.type_info));
    value.length = is_string ? pk_number(t, (int64_t)Z_STRLEN_P(literal)) : 0;
    value.room = is_string ? pk_number(t, 0) : 0;
    return value;
}

pk_php_value pk_read_this(pk_translator *t)
{
    pk_php_value value = pk_object_value(t, t->receiver);
    value.is_borrowed = true;
    value.lender = t->receiver_lender;
    return value;
}

pk_ref pk_called_class(pk_translator *t)
{
    if (!t->code->scope || (t->code->fn_flags & ZEND_ACC_STATIC)) {
        return t->code->scope ? t->receiver : 0;
    }
    if (!(t->code->fn_flags & ZEND_ACC_CLOSURE)) {
        return pk_load_field(t, t->receiver, PK_OBJECT_CLASS);
    }
    /* With no $this the receiver is the class, and the load reads a part of some other class in vain. */
    pk_ref object =
        pk_vouch_for(t, pk_select(t, t->has_this, t->receiver, PK_ADDRESS(t, zend_standard_class_def)));
    return pk_select(t, t->has_this, pk_load_field(t, object, PK_OBJECT_CLASS), t->receiver);
}

static pk_php_value read_operand(pk_translator *t, pk_operand which)
{
    uint8_t type = pk_operand_type(t->op, which);
    if (!pk_is_slot(type)) {
        /* PHP leaves the first operand out only where there is sure to be an object. */
        return type == IS_CONST  ? pk_read_literal(t, t->code, t->opcodes, pk_operand_literal(t->op, which))
               : which == PK_OP1 ? pk_read_this(t)
                                 : PK_UNUSABLE;
    }
    uint32_t slot = pk_operand_slot(t->op, which);
    pk_type_set seen = t->seen->types[which];
    if (type == IS_CV && pk_find_slot(t, slot)->form == PK_MIXED) {
        pk_settle_reference(t, slot, seen, PK_BECAUSE_TYPE);
    }
    pk_narrow_slot(t, slot, seen, PK_BECAUSE_TYPE);
    pk_php_value value = *pk_find_slot(t, slot);
    if (value.form == PK_POINTER || (value.form == PK_REFERENCE && type == IS_CV)) {
        pk_address address = value.form == PK_POINTER ? (pk_address){value.payload, 0, 0, value.region}
                                                      : pk_behind_reference(t, value.payload, false);
        bool is_plain = (value.form != PK_POINTER || pk_follow_reference(t, &address, seen, false)) &&
                        (seen & PK_ANY_TYPE);
        return is_plain
                   ? pk_load_zval(t, address, PK_ANY_TYPE | MAY_BE_REF, seen & PK_ANY_TYPE, PK_BECAUSE_TYPE)
                   : PK_UNUSABLE;
    }
    if ((value.types & MAY_BE_REF) || value.form > PK_POINTER) {
        return PK_UNUSABLE;
    }
    if (type == IS_CV && pk_owns(&value)) {
        value.is_borrowed = true;
        value.lender = slot;
    }
    value.is_stored = false;
    return value;
}

pk_php_value pk_read_quietly(pk_translator *t, pk_operand which)
{
    pk_php_value value = read_operand(t, which);
    if (value.form != PK_SLICE) {
        return value;
    }
    pk_own_slot(t, pk_operand_slot(t->op, which));
    return read_operand(t, which);
}

static pk_php_value if_defined(pk_php_value value)
{
    return value.types & MAY_BE_UNDEF ? PK_UNUSABLE : value;
}

pk_php_value pk_read(pk_translator *t, pk_operand which)
{
    return if_defined(pk_read_quietly(t, which));
}

pk_php_value pk_read_lazily(pk_translator *t, pk_operand which)
{
    return if_defined(read_operand(t, which));
}

void pk_share_operand(pk_translator *t, pk_operand which)
{
    pk_php_value *value =
        pk_operand_type(t->op, which) == IS_CV ? pk_find_slot(t, pk_operand_slot(t->op, which)) : NULL;
    if (value && value->form == PK_STRING) {
        value->room = pk_number(t, 0);
    }
}

pk_php_value pk_consume(pk_translator *t, pk_operand which, pk_php_value value)
{
    uint8_t type = pk_operand_type(t->op, which);
    uint32_t slot = pk_operand_slot(t->op, which);
    pk_php_value *current = pk_is_slot(type) ? pk_find_slot(t, slot) : NULL;
    if (current && type != IS_CV) {
        value = current->form == PK_POINTER ? value : *current;
        pk_forget_slot(t, slot);
    } else if (current && pk_is_virtual(&value) && (value.form != PK_SLICE || current->form != PK_SLICE)) {
        /*
         * Two copies of a virtual view would become two objects, so it is made now. A slice may have been
         * made into a string since it was read.
         */
        pk_own_slot(t, slot);
        value = *current;
        value.is_borrowed = true;
        value.lender = slot;
    }
    pk_share_operand(t, which);
    value.is_stored = false;
    value.room = value.form == PK_STRING ? pk_number(t, 0) : value.room;
    return value;
}

bool pk_can_discard(const pk_translator *t, pk_operand which)
{
    if (!(pk_operand_type(t->op, which) & (IS_TMP_VAR | IS_VAR))) {
        return true;
    }
    const pk_php_value *value = pk_find_slot(t, pk_operand_slot(t->op, which));
    return value && !(pk_owns(value) && (value->types & PK_DESTRUCTIBLE_TYPES));
}

void pk_discard(pk_translator *t, pk_operand which)
{
    uint32_t slot = pk_operand_slot(t->op, which);
    const pk_php_value *found =
        pk_operand_type(t->op, which) & (IS_TMP_VAR | IS_VAR) ? pk_find_slot(t, slot) : NULL;
    if (!found) {
        return;
    }
    pk_php_value value = *found;
    pk_forget_slot(t, slot);
    if (pk_owns(&value) && (value.types & PK_DESTRUCTIBLE_TYPES)) {
        /* pk_can_discard() saw it borrowed, so its lender still has a reference and this is not the last. */
        pk_give_back(t, &value);
    } else {
        pk_release(t, &value, false);
    }
}

void pk_set_result(pk_translator *t, pk_php_value value)
{
    if (pk_result_is_used(t)) {
        pk_set_slot(t, t->op->result.var, value);
    } else {
        pk_release(t, &value, false);
    }
}

bool pk_conclude(pk_translator *t, pk_php_value value)
{
    if (value.form != PK_STALE) {
        pk_discard(t, PK_OP1);
        pk_discard(t, PK_OP2);
        pk_set_result(t, value);
    }
    return value.form != PK_STALE;
}

const zend_op *pk_consumer(const pk_translator *t)
{
    const zend_op *next = t->op + 1;
    bool takes_result = (t->op->result_type & (IS_TMP_VAR | IS_VAR)) &&
                        (next->op1_type & (IS_TMP_VAR | IS_VAR)) && next->op1.var == t->op->result.var;
    return takes_result && !t->routine->facts[t->pc + 1].starts_block ? next : NULL;
}

void pk_absorb_consumer(pk_translator *t)
{
    t->op++;
    t->pc++;
    t->next_pc++;
    t->seen = &t->routine->profile[t->pc];
}
