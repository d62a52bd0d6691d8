/* foreach by value, over arrays, views and the classes for tables. */
#include "compile/translate/opcodes.h"

#include "zend_interfaces.h"

#include "compile/translate/columns.h"
#include "compile/translate/destinations.h"
#include "compile/translate/joins.h"
#include "compile/translate/tables.h"

static const pk_observation *seen_at_fetch(const pk_translator *t, uint32_t pc)
{
    const pk_observation *seen = &t->routine->profile[pc];
    bool is_usable = t->code->opcodes[pc].opcode == ZEND_FE_FETCH_R && !seen->is_generic &&
                     !(seen->saw & PK_SAW_OTHER_SUBJECT);
    return is_usable ? seen : NULL;
}

static const zend_object_iterator_funcs *iterator_functions_of(const void *class_entry)
{
    return class_entry == pk_int_map_ce ? &pk_int_map_iterator_functions
           : class_entry == pk_string_array_ce || class_entry == pk_column_ce
               ? &pk_counted_iterator_functions
               : &pk_element_iterator_functions;
}

void pk_recognise_loop(pk_translator *t, uint32_t fetch_pc, pk_reason reason)
{
    const pk_observation *seen = seen_at_fetch(t, fetch_pc);
    pk_type_set types = seen ? seen->types[PK_OP1] & PK_ANY_TYPE : 0;
    if (types != MAY_BE_ARRAY && types != MAY_BE_OBJECT) {
        return;
    }
    uint32_t slot = t->code->opcodes[fetch_pc].op1.var;
    pk_address address = pk_frame_address(t, slot);
    pk_php_value loop = {.form = types == MAY_BE_ARRAY ? PK_ARRAY_LOOP : PK_VIEW_LOOP, .types = types};
    loop.payload = pk_load_zval(t, address, PK_ANY_TYPE | MAY_BE_REF, types, reason).payload;
    address.region = PK_IN_BOOKKEEPING;
    loop.position = pk_load(t, PK_IR_LOAD_U32, address, offsetof(zval, u2.fe_pos));
    if (types == MAY_BE_OBJECT) {
        /* fe_pos is UINT32_MAX for a loop with an iterator, and not for one over an object's properties. */
        pk_ref iterator =
            pk_guarded(t, pk_emit_with(t, PK_IR_EQUAL, loop.position, UINT32_MAX), reason, loop.payload);
        pk_ref is_ours = pk_emit(t, PK_IR_EQUAL, pk_load_field(t, iterator, PK_ITERATOR_FUNCTIONS),
                                 PK_ADDRESS(t, iterator_functions_of(seen->subject.built_in)));
        loop.payload = pk_guarded(t, is_ours, reason, iterator);
        loop.position = pk_load_field(t, loop.payload, PK_ITERATOR_INDEX);
    }
    pk_set_slot(t, slot, loop);
}

bool pk_translate_loop_start(pk_translator *t)
{
    pk_php_value array = pk_read(t, PK_OP1);
    if (array.form != PK_ARRAY || !seen_at_fetch(t, t->next_pc)) {
        return false;
    }
    array = pk_own(t, pk_consume(t, PK_OP1, array));
    pk_store_zval(t, pk_frame_address(t, t->op->result.var), &array, 0);
    pk_set_result(t, (pk_php_value){.form = PK_ARRAY_LOOP,
                                    .types = MAY_BE_ARRAY,
                                    .payload = array.payload,
                                    .position = pk_number(t, 0)});
    return true;
}

typedef struct fetched {
    pk_php_value value;
    pk_php_value key;
    pk_ref position; /* the loop's next */
} fetched;

static pk_php_value key_in_table(pk_translator *t, pk_address bucket)
{
    bucket.region = PK_IN_ARRAY;
    pk_ref name = pk_load(t, PK_IR_LOAD, bucket, offsetof(Bucket, key));
    if ((t->seen->types[PK_RESULT] & PK_ANY_TYPE) == MAY_BE_LONG) {
        pk_guard(t, pk_not(t, name), PK_BECAUSE_TYPE);
        return pk_int_value(pk_load(t, PK_IR_LOAD, bucket, offsetof(Bucket, h)));
    }
    pk_php_value key = pk_string_value(t, pk_guarded(t, name, PK_BECAUSE_TYPE, name));
    key.is_borrowed = true;
    return key;
}

static fetched fetch_from_array(pk_translator *t, const pk_php_value *loop)
{
    pk_ref array = loop->payload;
    pk_type_set contents = t->seen->contents;
    pk_ref position =
        contents & MAY_BE_UNDEF ? PK_CALL(t, PK_HELPER_SKIP_HOLES, array, loop->position) : loop->position;
    pk_ref has_more = pk_emit(t, PK_IR_BELOW, position, pk_load_field(t, array, PK_ARRAY_USED));
    pk_go_to_if(t, pk_not(t, has_more), pk_successors_of(t->code, t->pc).target);

    fetched next = {.key = pk_int_value(position), .position = pk_emit_with(t, PK_IR_ADD, position, 1)};
    bool is_table = (t->seen->saw & PK_SAW_HASH) != 0;
    pk_ref is_list = pk_emit_with(t, PK_IR_AND, pk_load_field(t, array, PK_ARRAY_FLAGS), HASH_FLAG_PACKED);
    pk_ref data = pk_load_field(t, array, PK_ARRAY_DATA);
    pk_ref shift = pk_number(t, is_table ? 5 : 4);
    if (is_table && !pk_result_is_used(t)) {
        shift = pk_select(t, is_list, pk_number(t, 4), shift);
    } else {
        data = pk_guarded(t, is_table ? pk_not(t, is_list) : is_list, PK_BECAUSE_SHAPE, data);
    }
    pk_address address = {data, pk_emit(t, PK_IR_SHIFT_LEFT, pk_below_branch(t, position), shift), 0,
                          PK_IN_ELEMENT};
    next.key = is_table && pk_result_is_used(t) ? key_in_table(t, address) : next.key;
    if ((contents & MAY_BE_ANY) && pk_follow_reference(t, &address, contents, false)) {
        next.value =
            pk_load_zval(t, address, PK_ANY_TYPE | MAY_BE_REF, contents & MAY_BE_ANY, PK_BECAUSE_TYPE);
    }
    return next;
}

static pk_php_value subject_of(pk_translator *t, const pk_php_value *loop)
{
    pk_php_value subject = pk_object_value(t, pk_load_field(t, loop->payload, PK_ITERATOR_SUBJECT));
    subject.is_borrowed = true;
    subject.lender = t->op->op1.var;
    return subject;
}

static fetched fetch_from_view(pk_translator *t, const pk_php_value *loop)
{
    pk_php_value view = subject_of(t, loop);
    pk_ref index = pk_emit_with(t, PK_IR_ADD, loop->position, 1);
    fetched next = {.key = pk_int_value(index), .position = index};
    pk_ref count = pk_element_count(t, &view);
    pk_piece piece;
    /* A string that was made here would be lost if a later guard failed. */
    if (count == 0 || pk_ctype_is_text(t->seen->subject.element)) {
        return next;
    }
    pk_go_to_if(t, pk_not(t, pk_emit(t, PK_IR_BELOW, index, count)), pk_successors_of(t->code, t->pc).target);
    if (pk_find_element(t, &view, index, false, &piece)) {
        next.value = pk_read_piece(t, &piece);
    }
    return next;
}

static fetched fetch_from_map(pk_translator *t, const pk_php_value *loop)
{
    pk_ref round = pk_emit_with(t, PK_IR_ADD, loop->position, 1);
    pk_ref found = PK_CALL(t, PK_HELPER_ROUND_OF_MAP, loop->payload, round);
    pk_go_to_if(t, pk_not(t, found), pk_successors_of(t->code, t->pc).target);
    pk_address slot = {found, 0, 0, PK_IR_VOLATILE};
    pk_ref key = pk_load(t, PK_IR_LOAD, slot, offsetof(pk_int_slot, code));
    return (fetched){pk_int_value(pk_load(t, PK_IR_LOAD, slot, offsetof(pk_int_slot, value))),
                     pk_int_value(key), round};
}

/*
 * Over a Column or a StringArray. A string that is made here would be lost if a later guard failed, so the
 * variable is checked first. One from a StringArray goes where the last one was, if nothing else holds that.
 */
static bool fetch_from_table(pk_translator *t, pk_php_value loop)
{
    pk_php_value table = subject_of(t, &loop);
    bool is_column = t->seen->subject.built_in == pk_column_ce;
    pk_destination to;
    if (t->op->op2_type != IS_CV || (t->seen->types[PK_OP2] & PK_DESTRUCTIBLE_TYPES)) {
        return false;
    }
    pk_ref row = loop.position = pk_emit_with(t, PK_IR_ADD, loop.position, 1);
    pk_go_to_if(
        t, pk_not(t, pk_emit(t, PK_IR_BELOW, row, (is_column ? pk_count_rows : pk_count_strings)(t, &table))),
        pk_successors_of(t->code, t->pc).target);
    if (!pk_find_variable(t, PK_OP2, &to) || to.kind != PK_TO_VARIABLE || !pk_check_write(t, &to, &table) ||
        (to.old.types & PK_DESTRUCTIBLE_TYPES)) {
        return false;
    }
    pk_php_value value =
        is_column ? pk_read_column(t, &table, row) : pk_refill_string(t, &table, row, &to.old);
    pk_set_slot(t, t->op->op1.var, loop);
    pk_set_result(t, pk_int_value(row));
    pk_commit_write(t, &to, value);
    if (is_column) {
        pk_release(t, &to.old, true);
    }
    return true;
}

bool pk_translate_loop_fetch(pk_translator *t)
{
    const pk_php_value *found = pk_find_slot(t, t->op->op1.var);
    if (!found || (found->form != PK_ARRAY_LOOP && found->form != PK_VIEW_LOOP)) {
        return false;
    }
    pk_php_value loop = *found;
    const zend_object_iterator_funcs *functions = iterator_functions_of(t->seen->subject.built_in);
    if (loop.form == PK_VIEW_LOOP && functions == &pk_counted_iterator_functions) {
        return fetch_from_table(t, loop);
    }
    fetched next = (loop.form == PK_ARRAY_LOOP                    ? fetch_from_array
                    : functions == &pk_int_map_iterator_functions ? fetch_from_map
                                                                  : fetch_from_view)(t, &loop);
    pk_destination to = {.old = pk_null_value()};
    bool is_to_variable = t->op->op2_type == IS_CV;
    if (next.value.form == PK_STALE ||
        (is_to_variable && (!pk_find_variable(t, PK_OP2, &to) || !pk_check_write(t, &to, &next.value)))) {
        return false;
    }
    loop.position = next.position;
    pk_set_slot(t, t->op->op1.var, loop);
    if (pk_result_is_used(t)) {
        pk_set_result(t, pk_own(t, next.key));
    }
    if (is_to_variable) {
        pk_commit_write(t, &to, next.value);
    } else {
        pk_set_slot(t, t->op->op2.var, next.value);
    }
    if (pk_result_is_used(t) && (to.old.types & PK_DESTRUCTIBLE_TYPES)) {
        pk_store_slot(t, t->op->result.var);
    }
    pk_release(t, &to.old, true);
    return true;
}

bool pk_translate_loop_end(pk_translator *t)
{
    const pk_php_value *loop = pk_find_slot(t, t->op->op1.var);
    if (!loop || loop->form != PK_ARRAY_LOOP) {
        return false;
    }
    pk_prepare_release(t, t->op->op1.var, MAY_BE_ARRAY);
    pk_php_value array =
        pk_load_zval(t, pk_frame_address(t, t->op->op1.var), MAY_BE_ARRAY, MAY_BE_ARRAY, PK_BECAUSE_TYPE);
    array.is_borrowed = false;
    pk_forget_slot(t, t->op->op1.var);
    pk_release(t, &array, false);
    return true;
}
