#include "compile/translate/arrays.h"

#include "compile/helpers.h"
#include "compile/translate/opcodes.h"

#define ZVAL_SHIFT 4

static const zval missing_element = {.u1.type_info = IS_NULL};
static const zend_property_info untyped_property = {.type.type_mask = MAY_BE_ANY};

static pk_spot element_at(pk_ref address)
{
    return (pk_spot){address, 0, 0, PK_IN_ELEMENT};
}

static pk_spot find_in_list(pk_translator *t, pk_ref array, pk_ref index)
{
    pk_ref is_list = pk_emit_with(t, PK_IR_AND, pk_load_field(t, array, PK_ARRAY_FLAGS), HASH_FLAG_PACKED);
    pk_ref data = pk_guarded(t, is_list, PK_BECAUSE_SHAPE, pk_load_field(t, array, PK_ARRAY_DATA));
    index = pk_guarded(t, pk_emit(t, PK_IR_BELOW, index, pk_load_field(t, array, PK_ARRAY_USED)),
                       PK_BECAUSE_BOUNDS, index);
    return (pk_spot){data, pk_emit_with(t, PK_IR_SHIFT_LEFT, index, ZVAL_SHIFT), 0, PK_IN_ELEMENT};
}

/* A hole in a list passes too, and then fails the guard on its type. */
static bool is_within_list(const pk_translator *t, const pk_held *key)
{
    return key && key->form == PK_INT && !(t->seen->saw & PK_SAW_HASH) && !(t->seen->held & MAY_BE_UNDEF) &&
           t->seen->held != 0;
}

pk_spot pk_find_in_array(pk_translator *t, pk_ref array, const pk_held *key, bool is_quiet)
{
    if (is_within_list(t, key)) {
        return find_in_list(t, array, key->parts[0]);
    }
    pk_share_operand(t, PK_OP2);
    pk_ref found = key->form == PK_INT ? PK_CALL(t, pk_find_index, 0, array, key->parts[0])
                                       : PK_CALL(t, pk_find_key, 0, array, pk_payload_of(t, key));
    return element_at(is_quiet ? pk_select(t, found, found, PK_ADDRESS(t, &missing_element))
                               : pk_guarded(t, found, PK_BECAUSE_BOUNDS, found));
}

pk_spot pk_add_to_array(pk_translator *t, pk_ref array, const pk_held *key)
{
    if (is_within_list(t, key)) {
        return find_in_list(t, array, key->parts[0]);
    }
    pk_share_operand(t, PK_OP2);
    pk_note_opline(t);
    pk_ref found = !key ? PK_CALL(t, pk_add_next, PK_ARRAY_REGIONS, array)
                   : key->form == PK_INT
                       ? PK_CALL(t, pk_add_index, PK_ARRAY_REGIONS, array, key->parts[0])
                       : PK_CALL(t, pk_add_key, PK_ARRAY_REGIONS, array, pk_payload_of(t, key));
    t->has_acted = true;
    return element_at(pk_guarded(t, found, PK_BECAUSE_BOUNDS, found));
}

void pk_start_row(pk_translator *t, pk_spot element)
{
    pk_held old =
        pk_load_zval(t, element, PK_ANY_TYPE | MAY_BE_REF, MAY_BE_NULL | MAY_BE_ARRAY, PK_BECAUSE_TYPE);
    pk_detour missing = pk_begin_if(t, pk_has_type(t, &old, MAY_BE_NULL), true);
    pk_held row = pk_array_value(t, PK_CALL(t, pk_make_array, 0, pk_number(t, 0), pk_number(t, true)));
    pk_store_zval(t, element, &row, 0);
    pk_end_if(t, &missing);
}

pk_ref pk_unshare_array(pk_translator *t, pk_spot spot, pk_held *array, uint32_t lender)
{
    pk_recall_loans(t, lender, MAY_BE_ARRAY);
    /* An immutable array counts 2. */
    pk_ref is_alone =
        pk_emit_with(t, PK_IR_EQUAL, pk_load_field(t, array->parts[0], PK_COUNT_OF_REFERENCES), 1);
    bool is_often_shared =
        (t->seen->saw & PK_SAW_SHARED) && ((t->seen->saw & PK_SAW_HASH) || (t->seen->held & MAY_BE_UNDEF));
    if (!is_often_shared && t->seen->setbacks < PK_CAREFUL) {
        pk_guard(t, is_alone, PK_BECAUSE_SHARED);
        return array->parts[0];
    }
    pk_detour shared = pk_begin_if(t, pk_not(t, is_alone), true);
    pk_note_opline(t);
    PK_CALL(t, pk_separate_array, PK_ZVAL_REGIONS(spot.region) | PK_ARRAY_REGIONS, pk_address_of(t, spot));
    pk_ref copy = pk_load(t, PK_IR_LOAD, spot, 0);
    pk_end_if(t, &shared);
    array->parts[1] = pk_number(t, IS_ARRAY_EX);
    return array->parts[0] = pk_either(t, &shared, copy, array->parts[0]);
}

static pk_ref require_writable(pk_translator *t, pk_ref object, pk_ref cache_info)
{
    /* The engine asks a built-in class's handlers where it would not for a read. */
    pk_guard(t,
             pk_emit(t, PK_IR_EQUAL, pk_load_field(t, object, PK_OBJECT_HANDLERS),
                     PK_ADDRESS(t, &std_object_handlers)),
             PK_BECAUSE_CLASS);
    pk_ref info = pk_select(t, cache_info, cache_info, PK_ADDRESS(t, &untyped_property));
    pk_ref flags = pk_load_field(t, info, PK_FIELD(zend_property_info, flags, PK_IR_IMMUTABLE, 0));
    pk_guard(t, pk_not(t, pk_emit_with(t, PK_IR_AND, flags, PK_RESTRICTED_PROPERTY)), PK_BECAUSE_CLASS);
    return info;
}

void pk_require_property_type(pk_translator *t, pk_ref info, const pk_held *value)
{
    pk_ref mask = pk_load_field(t, info, PK_FIELD(zend_property_info, type.type_mask, PK_IR_IMMUTABLE, 0));
    pk_ref type = pk_is_unmade(value) ? pk_number(t, value->form == PK_UNMADE_VIEW ? IS_OBJECT : IS_ARRAY)
                                      : pk_emit_with(t, PK_IR_AND, pk_tag_of(t, value), 63);
    pk_ref fits = pk_emit_with(t, PK_IR_AND, pk_emit(t, PK_IR_SHIFT_RIGHT, mask, type), 1);
    if ((value->types & MAY_BE_OBJECT) && !pk_is_unmade(value)) {
        pk_detour doubt = pk_begin_if(
            t, pk_emit(t, PK_IR_AND, pk_not(t, fits), pk_has_type(t, value, MAY_BE_OBJECT)), false);
        pk_ref is_instance = PK_CALL(t, pk_property_accepts, 0, info, value->parts[0]);
        pk_end_if(t, &doubt);
        fits = pk_either(t, &doubt, is_instance, fits);
    }
    pk_guard(t, fits, PK_BECAUSE_TYPE);
}

bool pk_find_property(pk_translator *t, const pk_held *object, pk_spot *spot, pk_ref *property_info)
{
    int64_t offset = t->seen->subject.number;
    if (object->form != PK_OBJECT || t->op->op2_type != IS_CONST || offset == 0 ||
        (t->seen->saw & PK_SAW_OTHER_SUBJECT) || (t->seen->held & MAY_BE_UNDEF) || t->seen->held == 0) {
        return false;
    }
    /* The engine fills this cache once it has found the property, and that this code may use it. */
    uint32_t cache = pk_property_cache_slot(t->op);
    pk_ref cached_class = pk_load_cached(t, cache, 0);
    pk_ref is_known =
        pk_emit(t, PK_IR_EQUAL, pk_load_field(t, object->parts[0], PK_OBJECT_CLASS), cached_class);
    pk_ref base = pk_guarded(t, is_known, PK_BECAUSE_CLASS, object->parts[0]);
    pk_ref is_there = pk_emit_with(t, PK_IR_EQUAL, pk_load_cached(t, cache, 1), offset);
    base = pk_guarded(t, is_there, PK_BECAUSE_CLASS, base);
    if (property_info) {
        pk_ref info = pk_guarded(t, is_there, PK_BECAUSE_CLASS,
                                 pk_guarded(t, is_known, PK_BECAUSE_CLASS, pk_load_cached(t, cache, 2)));
        *property_info = require_writable(t, base, info);
    }
    *spot = (pk_spot){base, 0, (int32_t)offset,
                      (uint8_t)(PK_IN_PROPERTY + 2 * ((size_t)offset / sizeof(zval) % PK_ZVAL_BUCKETS))};
    return true;
}

bool pk_translate_array_literal(pk_translator *t)
{
    const zend_op *op = t->op;
    bool has_key = op->op2_type != IS_UNUSED;
    if (op->op1_type == IS_UNUSED || (op->extended_value & ZEND_ARRAY_ELEMENT_REF) ||
        op->result_type == IS_CV) {
        return false;
    }
    pk_held value = pk_read(t, PK_OP1);
    pk_held key = has_key ? pk_read(t, PK_OP2) : PK_UNUSABLE;
    if (value.form == PK_STALE || (has_key && !pk_is_key(&key))) {
        return false;
    }
    pk_ref array;
    if (op->opcode == ZEND_INIT_ARRAY) {
        pk_note_opline(t);
        array = PK_CALL(t, pk_make_array, 0, pk_number(t, op->extended_value >> ZEND_ARRAY_SIZE_SHIFT),
                        pk_number(t, !(op->extended_value & ZEND_ARRAY_NOT_PACKED)));
    } else {
        pk_narrow_slot(t, op->result.var, MAY_BE_ARRAY, PK_BECAUSE_TYPE);
        array = pk_find_slot(t, op->result.var)->parts[0];
    }
    pk_spot spot = pk_add_to_array(t, array, has_key ? &key : NULL);
    if (has_key && op->opcode != ZEND_INIT_ARRAY) {
        /* A key that comes twice would have its first value released. */
        pk_load_zval(t, spot, PK_ANY_TYPE | MAY_BE_REF, MAY_BE_NULL, PK_BECAUSE_SHAPE);
    }
    value = pk_own(t, pk_consume(t, PK_OP1, value));
    pk_store_zval(t, spot, &value, 0);
    pk_discard(t, PK_OP2);
    if (op->opcode == ZEND_INIT_ARRAY) {
        pk_set_result(t, pk_array_value(t, array));
    }
    return true;
}
