#include "compile/translate/static_variables.h"

#include "compile/translate/joins.h"
#include "compile/translate/opcodes.h"

#define BIND_FLAGS (ZEND_BIND_REF | ZEND_BIND_IMPLICIT | ZEND_BIND_EXPLICIT)

pk_ref pk_find_static_variables(pk_translator *t, pk_ref function)
{
    /* The field is the table, or if it is odd, the offset of the table's address in the request's map. */
    pk_ref field =
        pk_emit_with(t, PK_IR_ADD, function, offsetof(zend_op_array, ZEND_MAP_PTR(static_variables_ptr)));
    pk_ref found = pk_load(t, PK_IR_LOAD, (pk_address){field, 0, 0, PK_IN_ENGINE}, 0);
    pk_ref map = pk_load(t, PK_IR_LOAD, PK_GLOBAL(t, CG(map_ptr_base), PK_IN_ENGINE), 0);
    pk_ref place =
        pk_select(t, pk_emit_with(t, PK_IR_AND, found, 1), pk_emit(t, PK_IR_ADD, map, found), field);
    pk_ref table = pk_load(t, PK_IR_LOAD, (pk_address){pk_vouch_for(t, place), 0, 0, PK_IN_ENGINE}, 0);
    return pk_load_field(t, pk_guarded(t, table, PK_BECAUSE_FIRST_RUN, table),
                         pk_proven(PK_FIELD(HashTable, arData, PK_IN_ENGINE, 0)));
}

pk_php_value pk_read_static_variable(pk_translator *t, pk_ref variables, const zend_op *op, bool has_guard)
{
    const pk_type_set any = PK_ANY_TYPE | MAY_BE_REF;
    pk_address address = {variables, 0, (int32_t)(op->extended_value & ~BIND_FLAGS), PK_IN_CONSTANT};
    if (op->opcode == ZEND_BIND_STATIC && !(op->extended_value & ZEND_BIND_REF)) {
        return pk_load_zval(t, address, any, any, PK_BECAUSE_TYPE);
    }
    /* The engine makes it a reference at its first use, and the table then keeps that for good. */
    pk_php_value reference =
        pk_load_zval(t, address, any, has_guard ? MAY_BE_REF : any, PK_BECAUSE_FIRST_RUN);
    reference.lender = PK_LASTING_LENDER;
    return reference;
}

bool pk_translate_static_binding(pk_translator *t)
{
    uint32_t slot = t->op->op1.var;
    /* Since PHP 8.3, one opcode gives the variable its first value, and another skips that later on. */
    bool skips = t->op->opcode == PK_OPCODE_BIND_INIT_STATIC_OR_JMP;
    if (pk_owns(pk_find_slot(t, slot))) {
        pk_narrow_slot(t, slot, t->seen->types[PK_OP1], PK_BECAUSE_TYPE);
    }
    if (pk_keeps_alive(pk_find_slot(t, slot)) || (!skips && t->op->op2_type != IS_UNUSED)) {
        return false;
    }
    pk_set_slot(t, slot, pk_read_static_variable(t, pk_find_static_variables(t, t->function), t->op, true));
    if (skips) {
        pk_go_to(t, pk_successors_of(t->code, t->pc).target);
    }
    return true;
}
