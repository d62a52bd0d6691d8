#include "compile/translate/tuples.h"

#include "compile/translate/weigh.h"

static bool takes_apart(const zend_op *op)
{
    return op && (op->opcode == ZEND_FETCH_LIST_R || op->opcode == ZEND_FETCH_DIM_R) &&
           op->op2_type == IS_CONST;
}

/* Any other use would make the array after all, or be left to the engine. */
static bool is_taken_apart(const pk_translator *t)
{
    for (const zend_op *op = t->op + 1; op != t->code->opcodes + t->code->last; op++) {
        if (pk_is_slot(op->op2_type) && op->op2.var == t->op->result.var) {
            return false;
        }
        if (pk_is_slot(op->op1_type) && op->op1.var == t->op->result.var &&
            op->opcode != ZEND_VERIFY_RETURN_TYPE) {
            return takes_apart(op->opcode == ZEND_RETURN && t->caller ? pk_consumer(t->caller) : op);
        }
    }
    return false;
}

static pk_php_value start_tuple(pk_translator *t)
{
    if (t->op->extended_value >> ZEND_ARRAY_SIZE_SHIFT > PK_MAX_TUPLE ||
        (t->op->extended_value & ZEND_ARRAY_NOT_PACKED) || !is_taken_apart(t)) {
        return PK_UNUSABLE;
    }
    pk_ref zero = pk_number(t, 0);
    return (pk_php_value){.form = PK_TUPLE,
                          .is_borrowed = true,
                          .lender = PK_LASTING_LENDER,
                          .types = MAY_BE_ARRAY,
                          .parts = {zero, zero, zero, zero}};
}

bool pk_add_to_tuple(pk_translator *t, const pk_php_value *element)
{
    bool is_first = t->op->opcode == ZEND_INIT_ARRAY;
    const pk_php_value *begun = is_first ? NULL : pk_find_slot(t, t->op->result.var);
    pk_php_value tuple = is_first ? start_tuple(t) : begun ? *begun : PK_UNUSABLE;
    if (tuple.form != PK_TUPLE) {
        return false;
    }
    uintptr_t forms = (uintptr_t)tuple.detail;
    uint32_t count = pk_tuple_length(forms);
    if (t->op->op2_type != IS_UNUSED || count == PK_MAX_TUPLE || element->form < PK_BOOL ||
        element->form > PK_DOUBLE) {
        if (!is_first) {
            pk_own_slot(t, t->op->result.var);
        }
        return false;
    }
    tuple.parts[count] = element->form == PK_DOUBLE ? pk_payload_of(t, element) : element->payload;
    tuple.detail = (const void *)(forms | (uintptr_t)element->form << 8 * count);
    pk_discard(t, PK_OP1);
    pk_set_result(t, tuple);
    pk_add_worth(t, is_first ? PK_WORTH_OF_AN_ARRAY : 0);
    return true;
}

pk_php_value pk_read_tuple(pk_translator *t, const pk_php_value *tuple, const pk_php_value *key)
{
    uintptr_t forms = (uintptr_t)tuple->detail;
    int64_t index;
    if (key->form != PK_INT || !pk_ir_is_constant(t->ir, key->payload, &index) ||
        (uint64_t)index >= pk_tuple_length(forms)) {
        return PK_UNUSABLE;
    }
    pk_ref part = tuple->parts[index];
    pk_form form = pk_form_in_tuple(forms, (uint32_t)index);
    return form == PK_BOOL  ? pk_bool_value(part)
           : form == PK_INT ? pk_int_value(part)
                            : pk_float_value(pk_emit(t, PK_IR_FROM_BITS, part, 0));
}
