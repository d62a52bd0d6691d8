#include "compile/translate/destinations.h"

#include "compile/translate/arrays.h"
#include "compile/translate/fixed_arrays.h"
#include "compile/translate/int_maps.h"
#include "compile/translate/properties.h"
#include "compile/translate/types.h"

bool pk_find_variable(pk_translator *t, pk_operand which, pk_destination *to)
{
    uint32_t slot = pk_operand_slot(t->op, which);
    pk_type_set seen = t->seen->types[which];
    const pk_php_value *value = pk_is_slot(pk_operand_type(t->op, which)) ? pk_find_slot(t, slot) : NULL;
    *to = (pk_destination){.kind = PK_TO_ZVAL, .slot = PK_HEAP_LENDER, .seen = seen & PK_ANY_TYPE};
    if (!value || !pk_is_variable(t, slot)) {
        to->address = value ? (pk_address){value->payload, 0, 0, value->region} : to->address;
        return value && value->form == PK_POINTER && to->seen != 0 &&
               pk_follow_reference(t, &to->address, seen, true);
    }
    if (value->form == PK_MIXED && (value->types & MAY_BE_REF)) {
        pk_settle_reference(t, slot, seen, PK_BECAUSE_TYPE);
    }
    /* If the old value needs no release, its exact type does not matter, so any such type may pass. */
    if (value->types & PK_COUNTED_TYPES) {
        pk_narrow_slot(t, slot, seen & PK_COUNTED_TYPES ? seen : seen | (PK_ANY_TYPE & ~PK_COUNTED_TYPES),
                       PK_BECAUSE_TYPE);
    }
    if (value->form == PK_REFERENCE) {
        to->address = pk_behind_reference(t, value->payload, true);
        return to->seen != 0;
    }
    *to = (pk_destination){.kind = PK_TO_VARIABLE,
                           .slot = slot,
                           .address = pk_frame_address(t, slot),
                           .seen = seen & PK_ANY_TYPE};
    return !(value->types & MAY_BE_REF);
}

/* The engine reads an assignment's value last, so a reference to the array itself shows the new element. */
static void require_other_source(pk_translator *t, const pk_destination *holder)
{
    bool may_be_same = t->op->opcode == ZEND_ASSIGN_DIM && holder->kind == PK_TO_ZVAL &&
                       pk_operand_type(t->op, PK_DATA) == IS_CV && (t->seen->types[PK_DATA] & MAY_BE_ARRAY);
    const pk_php_value *source = may_be_same ? pk_find_slot(t, pk_operand_slot(t->op, PK_DATA)) : NULL;
    if (source && source->form == PK_REFERENCE) {
        pk_ref value = pk_emit_with(t, PK_IR_ADD, source->payload, offsetof(zend_reference, val));
        pk_guard(t, pk_emit(t, PK_IR_UNEQUAL, value, pk_effective_address(t, holder->address)),
                 PK_BECAUSE_SHARED);
    }
}

/* The state's own value of a variable, so that copying the array can change it; or else `loaded`. */
static pk_php_value *find_array(pk_translator *t, const pk_destination *holder, pk_php_value *loaded)
{
    if (holder->kind == PK_TO_VARIABLE) {
        pk_own_slot(t, holder->slot);
    }
    *loaded = pk_read_destination(t, holder);
    return holder->kind == PK_TO_VARIABLE ? pk_find_slot(t, holder->slot) : loaded;
}

static bool find_in_array(pk_translator *t, const pk_php_value *key, pk_access access, pk_destination *to)
{
    pk_destination holder;
    pk_type_set contents = t->seen->contents;
    bool is_new = !key || (contents & MAY_BE_UNDEF);
    /* Where there is no row yet, `$rows[$key][] = $value` starts one. */
    bool starts_row = is_new && key && access == PK_TO_DESCEND && t->op->opcode == ZEND_FETCH_DIM_W &&
                      !(contents & MAY_BE_ANY & ~MAY_BE_ARRAY) &&
                      (t->op[1].opcode == ZEND_ASSIGN_DIM || t->op[1].opcode == ZEND_FETCH_DIM_W);
    if ((key && !pk_is_key(key)) || (is_new && access != PK_TO_REPLACE && !starts_row) ||
        (is_new && (contents & MAY_BE_REF)) || ((contents & MAY_BE_REF) && (contents & PK_SEEN_DIRECT)) ||
        contents == 0 || !pk_find_variable(t, PK_OP1, &holder)) {
        return false;
    }
    pk_php_value loaded;
    pk_php_value *array = find_array(t, &holder, &loaded);
    if (array->form != PK_ARRAY) {
        return false;
    }
    require_other_source(t, &holder);
    /* What is released must be prepared for before an element is added. */
    if (access == PK_TO_REPLACE && key) {
        pk_prepare_release(t, PK_HEAP_LENDER, contents & PK_ANY_TYPE);
    }
    pk_ref table = pk_unshare_array(t, holder.address, array, holder.slot);
    *to = (pk_destination){.kind = PK_TO_ZVAL,
                           .slot = PK_HEAP_LENDER,
                           .seen = (contents & MAY_BE_ANY) | (is_new ? MAY_BE_NULL : 0)};
    to->address = access == PK_TO_REPLACE || starts_row ? pk_add_to_array(t, table, key)
                                                        : pk_find_in_array(t, table, key, false);
    to->seen = starts_row ? MAY_BE_ARRAY : key ? to->seen : 0;
    if (starts_row) {
        pk_start_row(t, to->address);
    }
    return access == PK_TO_DESCEND || pk_follow_reference(t, &to->address, contents, true);
}

pk_ref pk_find_array_to_change(pk_translator *t)
{
    pk_destination holder;
    if (!pk_find_variable(t, PK_OP1, &holder) || holder.seen != MAY_BE_ARRAY) {
        return 0;
    }
    pk_php_value loaded;
    pk_php_value *array = find_array(t, &holder, &loaded);
    return array->form == PK_ARRAY ? pk_unshare_array(t, holder.address, array, holder.slot) : 0;
}

static bool is_descended_into(const pk_piece *piece, pk_access access)
{
    return (piece->member.type->kind == PK_CTYPE_RECORD || piece->member.type->kind == PK_CTYPE_ARRAY) &&
           access == PK_TO_DESCEND;
}

/* A VAR that only the frame has may be IS_INDIRECT, so it is left to the engine. */
static pk_php_value read_container(pk_translator *t)
{
    bool is_known = t->op->op1_type != IS_VAR || pk_find_slot(t, t->op->op1.var);
    pk_php_value container = is_known ? pk_read(t, PK_OP1) : PK_UNUSABLE;
    return pk_can_discard(t, PK_OP1) ? container : PK_UNUSABLE;
}

/* Its elements are read as copies, so only an object among them can be written into. */
static bool find_in_fixed_array(pk_translator *t, const pk_php_value *array, pk_ref index, pk_access access,
                                pk_destination *to)
{
    *to =
        (pk_destination){.kind = PK_TO_ZVAL, .slot = PK_HEAP_LENDER, .seen = t->seen->contents & MAY_BE_ANY};
    bool is_assigned = t->op->opcode == ZEND_ASSIGN_DIM || t->op->opcode == ZEND_ASSIGN_DIM_OP;
    if (is_assigned ? to->seen == 0 || (to->seen & PK_DESTRUCTIBLE_TYPES)
                    : access != PK_TO_DESCEND || to->seen != MAY_BE_OBJECT) {
        return false;
    }
    to->address = pk_find_in_fixed_array(t, array, index, is_assigned);
    return true;
}

pk_ref pk_find_map_to_change(pk_translator *t, pk_ref *key)
{
    if (t->seen->subject.built_in != pk_int_map_ce || t->op->op2_type == IS_UNUSED) {
        return 0;
    }
    pk_php_value map = read_container(t);
    pk_php_value given = pk_read(t, PK_OP2);
    *key = given.payload;
    return pk_is_seen_as(t, &map, pk_int_map_ce) && given.form == PK_INT
               ? pk_require_class(t, &map, pk_int_map_ce)
               : 0;
}

bool pk_find_element_destination(pk_translator *t, pk_access access, pk_destination *to)
{
    pk_php_value container = read_container(t);
    bool has_key = t->op->op2_type != IS_UNUSED;
    pk_php_value key = has_key ? pk_read(t, PK_OP2) : PK_UNUSABLE;
    if (container.form == PK_ARRAY || container.form == PK_VIRTUAL_UNPACK) {
        return find_in_array(t, has_key ? &key : NULL, access, to);
    }
    if (pk_is_seen_as_fixed_array(t, &container)) {
        return key.form == PK_INT && find_in_fixed_array(t, &container, key.payload, access, to);
    }
    *to = (pk_destination){.kind = PK_TO_PIECE};
    if (pk_is_seen_as(t, &container, pk_int_map_ce) && key.form == PK_INT && access == PK_TO_UPDATE) {
        to->piece = pk_find_in_map(t, pk_require_class(t, &container, pk_int_map_ce), key.payload);
        return true;
    }
    return key.form == PK_INT &&
           pk_find_element(t, &container, key.payload, access != PK_TO_DESCEND, &to->piece) &&
           (access != PK_TO_DESCEND || is_descended_into(&to->piece, access));
}

/* Writing into an object is no write of the property that holds it. */
static pk_ref *info_to_check(pk_destination *to, pk_access access)
{
    return access == PK_TO_DESCEND && to->seen == MAY_BE_OBJECT ? NULL : &to->property_info;
}

bool pk_find_property_destination(pk_translator *t, pk_access access, pk_destination *to)
{
    pk_php_value container = t->op->op2_type == IS_CONST ? read_container(t) : PK_UNUSABLE;
    *to = (pk_destination){.kind = PK_TO_PIECE};
    if (container.form == PK_STALE) {
        return false;
    }
    if (pk_find_field(t, &container, Z_STR_P(pk_operand_literal(t->op, PK_OP2)), access != PK_TO_DESCEND,
                      &to->piece)) {
        return access != PK_TO_DESCEND || is_descended_into(&to->piece, access);
    }
    *to =
        (pk_destination){.kind = PK_TO_ZVAL, .slot = PK_HEAP_LENDER, .seen = t->seen->contents & MAY_BE_ANY};
    to->is_blank = access == PK_TO_REPLACE && t->seen->contents == (MAY_BE_UNDEF | PK_SEEN_DIRECT);
    if (to->is_blank) {
        return pk_find_blank_property(t, &container, &to->address, &to->property_info);
    }
    return !(t->seen->contents & MAY_BE_REF) &&
           pk_find_property(t, &container, &to->address, info_to_check(to, access));
}

bool pk_find_static_destination(pk_translator *t, pk_access access, pk_destination *to)
{
    *to =
        (pk_destination){.kind = PK_TO_ZVAL, .slot = PK_HEAP_LENDER, .seen = t->seen->contents & MAY_BE_ANY};
    return !(t->seen->contents & MAY_BE_REF) &&
           pk_find_static_property(t, &to->address, info_to_check(to, access));
}

pk_php_value pk_read_destination(pk_translator *t, const pk_destination *to)
{
    if (to->kind == PK_TO_PIECE) {
        return pk_ctype_is_text(to->piece.member.type) ? PK_UNUSABLE : pk_read_piece(t, &to->piece);
    }
    if (to->kind == PK_TO_ZVAL) {
        return to->seen == 0
                   ? pk_null_value()
                   : pk_load_zval(t, to->address, PK_ANY_TYPE | MAY_BE_REF, to->seen, PK_BECAUSE_TYPE);
    }
    pk_narrow_slot(t, to->slot, to->seen, PK_BECAUSE_TYPE);
    if (pk_find_slot(t, to->slot)->form == PK_SLICE) {
        pk_own_slot(t, to->slot);
    }
    return *pk_find_slot(t, to->slot);
}

bool pk_check_write(pk_translator *t, pk_destination *to, const pk_php_value *value)
{
    if (to->kind == PK_TO_PIECE) {
        to->old = pk_null_value();
        to->encoded = pk_encode_member(t, &to->piece.member, value);
        return to->encoded != 0;
    }
    if (to->property_info != 0) {
        pk_require_property_type(t, to->property_info, value);
    }
    const pk_php_value *variable = to->kind == PK_TO_VARIABLE ? pk_find_slot(t, to->slot) : NULL;
    to->old = variable && !pk_owns(variable) ? pk_null_value() : pk_read_destination(t, to);
    to->old.is_borrowed = false;
    if (pk_owns(&to->old)) {
        pk_prepare_release(t, to->slot, to->old.types);
    }
    return true;
}

void pk_commit_write(pk_translator *t, const pk_destination *to, pk_php_value value)
{
    if (to->kind == PK_TO_PIECE) {
        pk_store_member(t, to->piece.address, &to->piece.member, to->encoded);
        return;
    }
    bool releases = pk_owns(&to->old);
    if (to->kind == PK_TO_ZVAL || (releases && value.is_borrowed && value.lender == PK_HEAP_LENDER)) {
        value = pk_own(t, value);
    }
    if (to->kind == PK_TO_ZVAL) {
        pk_store_zval(t, to->address, &value, to->old.types);
        if (to->is_blank) {
            pk_mark_initialised(t, to->address);
        }
        return;
    }
    pk_set_slot(t, to->slot, value);
    t->has_effect = true;
    /* The old value is about to be released, so the frame must stop pointing to it. */
    if (releases && pk_is_virtual(pk_find_slot(t, to->slot))) {
        pk_php_value nothing = pk_null_value();
        pk_store_zval(t, to->address, &nothing, 0);
    } else if (releases) {
        pk_store_slot(t, to->slot);
    }
}
