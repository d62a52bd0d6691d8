/*
 * Variables in SSA form. A slot that is read where ways meet gets a phi at once, and its operands at the end,
 * when even `goto` has added its ways. Folding removes the phis that prove needless.
 */
#include "export/exporter.h"

typedef struct pk_open_phi {
    pk_ref phi;
    uint32_t slot;
    pk_static_type type;
    struct pk_open_phi *next;
} pk_open_phi;

static zend_ulong key_of(pk_label label, uint32_t slot)
{
    return (zend_ulong)slot << 32 | (uint32_t)(label + slot * 40503U);
}

static void define(pk_exporter *e, pk_label label, uint32_t slot, pk_ref value)
{
    zval entry;
    ZVAL_LONG(&entry, value);
    zend_hash_index_update(&e->definitions, key_of(label, slot), &entry);
}

static pk_ref value_in(pk_exporter *e, pk_label label, uint32_t slot, pk_static_type type)
{
    pk_ir *ir = &e->ir;
    bool is_float = type == PK_IS_FLOAT || type == PK_IS_QUOTIENT;
    for (const zval *known;; label = pk_ir_block_at(ir, label)->predecessors[0]) {
        known = zend_hash_index_find(&e->definitions, key_of(label, slot));
        if (known || label == PK_IR_ENTRY) {
            return known ? (pk_ref)Z_LVAL_P(known) : is_float ? e->float_zero : pk_int(e, 0);
        }
        /* Only a branch's successor is sure to get no other predecessor. */
        const pk_ir_block *block = pk_ir_block_at(ir, label);
        if (block->predecessor_count == 0 || pk_ir_block_at(ir, block->predecessors[0])->successors[1] == 0) {
            break;
        }
    }
    pk_open_phi *open = pk_ir_allocate(ir, 1, sizeof(pk_open_phi));
    *open = (pk_open_phi){pk_ir_new_phi(ir, label, is_float ? 'f' : 'i'), slot, type, e->open_phis};
    e->open_phis = open;
    define(e, label, slot, open->phi);
    return open->phi;
}

pk_ref pk_read_slot(pk_exporter *e, uint32_t slot, pk_static_type type)
{
    return value_in(e, e->ir.current, slot, type);
}

void pk_write_slot(pk_exporter *e, uint32_t slot, pk_ref value)
{
    define(e, e->ir.current, slot, value);
}

void pk_complete_phis(pk_exporter *e)
{
    pk_ir *ir = &e->ir;
    while (e->open_phis) {
        const pk_open_phi *open = e->open_phis;
        e->open_phis = open->next;
        const pk_ir_block *block = pk_ir_block_at(ir, pk_ir_at(ir, open->phi)->block);
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            pk_ir_add_operand(ir, open->phi, value_in(e, block->predecessors[i], open->slot, open->type));
        }
    }
}

pk_variable *pk_variable_of(pk_exporter *e, zend_ast *ast)
{
    zend_string *name = pk_ast_variable_name(ast);
    pk_variable *variable = name ? zend_hash_find_ptr(&e->variables, name) : NULL;
    if (name && !variable) {
        pk_refuse(e, "$%.100s has no value yet: give it one above this line", ZSTR_VAL(name));
    }
    return variable;
}

pk_typed pk_peek_variable(pk_exporter *e, const pk_variable *variable)
{
    pk_ref is_set = pk_read_slot(e, variable->slot + PK_IS_SET_SLOT, PK_IS_BOOL);
    pk_check(e, is_set, pk_error(e, 0, "Undefined variable $%s", ZSTR_VAL(variable->name)));
    pk_ref value = pk_read_slot(e, variable->slot + PK_VALUE_SLOT, variable->type);
    if (variable->type == PK_IS_STRING) {
        value = pk_make_span(e, value, pk_read_slot(e, variable->slot + PK_LENGTH_SLOT, PK_IS_INT));
    }
    return (pk_typed){variable->type, value, 0};
}

pk_typed pk_read_variable(pk_exporter *e, const pk_variable *variable)
{
    pk_write_slot(e, variable->slot + PK_IS_SOLE_SLOT, pk_int(e, false));
    return pk_peek_variable(e, variable);
}

void pk_assign_variable(pk_exporter *e, zend_string *name, pk_typed value)
{
    if (value.type <= PK_IS_QUOTIENT) {
        pk_expect(e, value, PK_IS_INT);
        pk_refuse(e, "this has no value to assign: make it a statement of its own");
    }
    pk_variable *variable = zend_hash_find_ptr(&e->variables, name);
    if (!variable) {
        if (zend_string_equals_literal(name, "this") || zend_hash_exists(CG(auto_globals), name)) {
            pk_refuse(e, "$%s is not a variable of the function's own: choose another name", ZSTR_VAL(name));
        }
        variable = pk_ir_allocate(&e->ir, 1, sizeof(pk_variable));
        *variable = (pk_variable){name, value.type, e->slot_count, 0};
        e->slot_count += PK_SLOTS_OF_A_VARIABLE;
        zend_hash_add_new_ptr(&e->variables, name, variable);
    }
    if (variable->type != value.type) {
        pk_refuse(e,
                  "$%.100s is %s above and %s here, but must keep one type: use another variable, or write "
                  "0.0 for a float",
                  ZSTR_VAL(name), pk_static_type_name(variable->type), pk_static_type_name(value.type));
    }
    variable->assignments++;
    pk_ref ref = pk_expect(e, value, value.type);
    pk_write_slot(e, variable->slot + PK_IS_SET_SLOT, pk_int(e, true));
    if (value.type != PK_IS_STRING) {
        pk_write_slot(e, variable->slot + PK_VALUE_SLOT, ref);
        return;
    }
    pk_write_slot(e, variable->slot + PK_VALUE_SLOT, pk_span_start(e, ref));
    pk_write_slot(e, variable->slot + PK_LENGTH_SLOT, pk_span_count(e, ref));
    pk_write_slot(e, variable->slot + PK_CAPACITY_SLOT, pk_int(e, 0));
    pk_write_slot(e, variable->slot + PK_IS_SOLE_SLOT, pk_int(e, false));
}
