#include "compile/translate/arrays.h"

#include "compile/translate/opcodes.h"
#include "compile/translate/tuples.h"

#define ZVAL_SHIFT 4

static const zval missing_element = {.u1.type_info = IS_NULL};
/* What a probe reads where there is no element: an undefined value, under a key that matches none. */
static const Bucket no_bucket = {.val.u2.next = HT_INVALID_IDX, .key = (zend_string *)&missing_element};

static pk_address element_at(pk_ref pointer)
{
    return (pk_address){pointer, 0, 0, PK_IN_ELEMENT};
}

static pk_address find_in_list(pk_translator *t, pk_ref array, pk_ref index)
{
    pk_ref is_list = pk_emit_with(t, PK_IR_AND, pk_load_field(t, array, PK_ARRAY_FLAGS), HASH_FLAG_PACKED);
    pk_ref data = pk_guarded(t, is_list, PK_BECAUSE_SHAPE, pk_load_field(t, array, PK_ARRAY_DATA));
    index = pk_guarded(t, pk_emit(t, PK_IR_BELOW, index, pk_load_field(t, array, PK_ARRAY_USED)),
                       PK_BECAUSE_BOUNDS, index);
    return (pk_address){data, pk_emit_with(t, PK_IR_SHIFT_LEFT, index, ZVAL_SHIFT), 0, PK_IN_ELEMENT};
}

/*
 * Whether the key was always found in a list, so that a check of bounds suffices. A hole passes that check,
 * but fails the guard on the element's type.
 */
static bool is_within_list(const pk_translator *t, const pk_php_value *key)
{
    return key && key->form == PK_INT && !(t->seen->saw & PK_SAW_HASH) &&
           !(t->seen->contents & MAY_BE_UNDEF) && t->seen->contents != 0;
}

/* An inline first look for a key. It is safe on any array, but after a miss the key may still be there. */
typedef struct probe {
    pk_ref hits;
    pk_ref element;
} probe;

static probe probe_list(pk_translator *t, pk_ref array, pk_ref index)
{
    pk_ref is_list = pk_emit_with(t, PK_IR_AND, pk_load_field(t, array, PK_ARRAY_FLAGS), HASH_FLAG_PACKED);
    pk_ref count = pk_select(t, is_list, pk_load_field(t, array, PK_ARRAY_USED), pk_number(t, 0));
    pk_ref element = pk_emit(t, PK_IR_ADD, pk_load_field(t, array, PK_ARRAY_DATA),
                             pk_emit_with(t, PK_IR_SHIFT_LEFT, index, ZVAL_SHIFT));
    element = pk_vouch_for(
        t, pk_select(t, pk_emit(t, PK_IR_BELOW, index, count), element, PK_ADDRESS(t, &no_bucket)));
    return (probe){pk_load(t, PK_IR_LOAD_U32, (pk_address){element, 0, 0, PK_IN_ELEMENT + 1},
                           offsetof(zval, u1.type_info)),
                   element};
}

static pk_ref bucket_at(pk_translator *t, pk_ref data, pk_ref number)
{
    return pk_vouch_for(
        t, pk_select(t, pk_emit_with(t, PK_IR_EQUAL, number, -1), PK_ADDRESS(t, &no_bucket),
                     pk_emit(t, PK_IR_ADD, data, pk_emit_with(t, PK_IR_SHIFT_LEFT, number, ZVAL_SHIFT + 1))));
}

/* Looks at the first bucket of the key's chain. A list has only empty chains. `name` is 0 for an int. */
static probe probe_table(pk_translator *t, pk_ref array, pk_ref hash, pk_ref name)
{
    pk_address header = {array, 0, 0, PK_IN_ARRAY};
    pk_ref data = pk_load_field(t, array, PK_ARRAY_DATA);
    /* The chains start before the buckets, so the mask is negative. */
    pk_ref chain = pk_vouch_for(
        t, pk_emit(t, PK_IR_OR, hash, pk_load(t, PK_IR_LOAD_I32, header, offsetof(HashTable, nTableMask))));
    pk_ref number =
        pk_load(t, PK_IR_LOAD_I32,
                (pk_address){data, pk_emit_with(t, PK_IR_SHIFT_LEFT, chain, 2), 0, PK_IN_ARRAY}, 0);
    pk_ref bucket = bucket_at(t, data, number);
    pk_address address = {bucket, 0, 0, PK_IN_ARRAY};
    pk_ref key = pk_load(t, PK_IR_LOAD, address, offsetof(Bucket, key));
    pk_ref differs =
        name != 0
            ? pk_emit(t, PK_IR_XOR, key, name)
            : pk_emit(t, PK_IR_OR, key,
                      pk_emit(t, PK_IR_XOR, pk_load(t, PK_IR_LOAD, address, offsetof(Bucket, h)), hash));
    return (probe){pk_not(t, differs), bucket};
}

/* Which bucket of its chain a varying key is in cannot be predicted, so this looks at two without a branch.
 */
static probe probe_for_variable(pk_translator *t, pk_ref array, pk_ref name)
{
    /* A string that has no hash yet is no array's key, and so misses wherever this looks. */
    pk_ref hash =
        pk_load(t, PK_IR_LOAD_I32, (pk_address){name, 0, 0, PK_IN_STRING}, offsetof(zend_string, h));
    probe first = probe_table(t, array, hash, name);
    pk_ref next = pk_load(t, PK_IR_LOAD_I32, (pk_address){first.element, 0, 0, PK_IN_ARRAY},
                          offsetof(Bucket, val.u2.next));
    pk_ref bucket =
        pk_select(t, first.hits, first.element, bucket_at(t, pk_load_field(t, array, PK_ARRAY_DATA), next));
    pk_ref key = pk_load(t, PK_IR_LOAD, (pk_address){bucket, 0, 0, PK_IN_ARRAY}, offsetof(Bucket, key));
    return (probe){pk_emit(t, PK_IR_EQUAL, key, name), bucket};
}

/* Returns false if a probe would seldom hit. */
static bool try_probe(pk_translator *t, pk_ref array, const pk_php_value *key, probe *first)
{
    const zval *literal = pk_is_text(key) ? key->detail : NULL;
    if (!(t->seen->contents & MAY_BE_ANY) ||
        (key->form != PK_INT && !literal && (key->form != PK_STRING || t->seen->finds_copies))) {
        return false;
    }
    if (key->form == PK_STRING && !literal) {
        *first = probe_for_variable(t, array, key->payload);
    } else if (literal) {
        /* Literals are interned, so a key from another literal has the same address. */
        zend_ulong hash = zend_hash_func(Z_STRVAL_P(literal), Z_STRLEN_P(literal));
        *first = probe_table(t, array, pk_number(t, (int32_t)hash), pk_payload_of(t, key));
    } else {
        *first = t->seen->saw & PK_SAW_HASH ? probe_table(t, array, key->payload, 0)
                                            : probe_list(t, array, key->payload);
    }
    return true;
}

/* With `adds`, a missing element is added as a null. */
static pk_ref find_element(pk_translator *t, pk_ref array, const pk_php_value *key, bool adds)
{
    probe first = {0};
    pk_detour missed = {0};
    bool probes = try_probe(t, array, key, &first);
    if (probes) {
        missed = pk_begin_if(t, pk_not(t, first.hits), !(t->seen->contents & MAY_BE_UNDEF));
    }
    pk_helper helper = key->form == PK_INT ? (adds ? PK_HELPER_ADD_INDEX : PK_HELPER_FIND_INDEX)
                                           : (adds ? PK_HELPER_ADD_KEY : PK_HELPER_FIND_KEY);
    pk_ref found = PK_CALL(t, helper, array, pk_payload_of(t, key));
    if (probes) {
        pk_end_if(t, &missed);
    }
    return probes ? pk_either(t, &missed, found, first.element) : found;
}

pk_ref pk_look_up(pk_translator *t, pk_ref array, const pk_php_value *key)
{
    return find_element(t, array, key, false);
}

pk_address pk_find_in_array(pk_translator *t, pk_ref array, const pk_php_value *key, bool is_quiet)
{
    if (is_within_list(t, key)) {
        return find_in_list(t, array, key->payload);
    }
    pk_share_operand(t, PK_OP2);
    pk_ref found = pk_look_up(t, array, key);
    return element_at(is_quiet ? pk_select(t, found, found, PK_ADDRESS(t, &missing_element))
                               : pk_guarded(t, found, PK_BECAUSE_BOUNDS, found));
}

/* The caller must fill in the element before any guard. */
static pk_ref append(pk_translator *t, pk_ref array)
{
    pk_ref used = pk_load_field(t, array, PK_ARRAY_USED);
    pk_ref is_list = pk_emit_with(t, PK_IR_AND, pk_load_field(t, array, PK_ARRAY_FLAGS), HASH_FLAG_PACKED);
    pk_ref room = pk_select(t, is_list, pk_load_field(t, array, PK_ARRAY_ROOM), pk_number(t, 0));
    room = pk_select(t, pk_emit(t, PK_IR_EQUAL, pk_load_field(t, array, PK_ARRAY_NEXT_KEY), used), room,
                     pk_number(t, 0));
    pk_detour fits = pk_begin_if(t, pk_emit(t, PK_IR_BELOW, used, room), false);
    pk_ref element = pk_emit(t, PK_IR_ADD, pk_load_field(t, array, PK_ARRAY_DATA),
                             pk_emit_with(t, PK_IR_SHIFT_LEFT, used, ZVAL_SHIFT));
    pk_ref count = pk_emit_with(t, PK_IR_ADD, pk_load_field(t, array, PK_ARRAY_COUNT), 1);
    pk_store_field(t, array, PK_ARRAY_COUNT, count);
    pk_store_field(t, array, PK_ARRAY_NEXT_KEY, pk_emit_with(t, PK_IR_ADD, used, 1));
    pk_store_field(t, array, PK_ARRAY_USED, pk_emit_with(t, PK_IR_ADD, used, 1));
    pk_begin_else(t, &fits, true);
    pk_ref added = PK_CALL(t, PK_HELPER_ADD_NEXT, array);
    t->guards_outcome = true;
    pk_guard(t, added, PK_BECAUSE_BOUNDS);
    pk_end_if(t, &fits);
    return pk_either(t, &fits, added, element);
}

pk_address pk_add_to_array(pk_translator *t, pk_ref array, const pk_php_value *key)
{
    if (is_within_list(t, key)) {
        return find_in_list(t, array, key->payload);
    }
    pk_share_operand(t, PK_OP2);
    pk_ref found = key ? find_element(t, array, key, true) : append(t, array);
    t->guards_outcome = true;
    return element_at(key ? pk_guarded(t, found, PK_BECAUSE_BOUNDS, found) : found);
}

void pk_start_row(pk_translator *t, pk_address element)
{
    pk_php_value old =
        pk_load_zval(t, element, PK_ANY_TYPE | MAY_BE_REF, MAY_BE_NULL | MAY_BE_ARRAY, PK_BECAUSE_TYPE);
    pk_detour missing = pk_begin_if(t, pk_has_type(t, &old, MAY_BE_NULL), true);
    pk_php_value row =
        pk_array_value(t, PK_CALL(t, PK_HELPER_MAKE_ARRAY, pk_number(t, 0), pk_number(t, true)));
    pk_store_zval(t, element, &row, 0);
    pk_end_if(t, &missing);
}

pk_ref pk_unshare_array(pk_translator *t, pk_address address, pk_php_value *array, uint32_t lender)
{
    pk_recall_loans(t, lender, MAY_BE_ARRAY);
    /* An immutable array has a reference count of 2, so it counts as shared. */
    pk_ref is_alone =
        pk_emit_with(t, PK_IR_EQUAL, pk_load_field(t, array->payload, PK_COUNT_OF_REFERENCES), 1);
    bool is_often_shared = (t->seen->saw & PK_SAW_SHARED) &&
                           ((t->seen->saw & PK_SAW_HASH) || (t->seen->contents & MAY_BE_UNDEF));
    if (!is_often_shared && !t->seen->copies_in_place) {
        pk_guard(t, is_alone, PK_BECAUSE_SHARED);
        return array->payload;
    }
    pk_detour shared = pk_begin_if(t, pk_not(t, is_alone), true);
    PK_CALL_ON(t, PK_HELPER_SEPARATE_ARRAY, address, pk_effective_address(t, address));
    pk_ref copy = pk_load(t, PK_IR_LOAD, address, 0);
    pk_end_if(t, &shared);
    array->tag = pk_number(t, IS_ARRAY_EX);
    return array->payload = pk_either(t, &shared, copy, array->payload);
}

bool pk_translate_array_literal(pk_translator *t)
{
    const zend_op *op = t->op;
    bool has_key = op->op2_type != IS_UNUSED;
    if (op->op1_type == IS_UNUSED || (op->extended_value & ZEND_ARRAY_ELEMENT_REF) ||
        op->result_type == IS_CV) {
        return false;
    }
    pk_php_value value = pk_read(t, PK_OP1);
    pk_php_value key = has_key ? pk_read(t, PK_OP2) : PK_UNUSABLE;
    if (value.form == PK_STALE || (has_key && !pk_is_key(&key))) {
        return false;
    }
    if (pk_add_to_tuple(t, &value)) {
        return true;
    }
    pk_ref array;
    if (op->opcode == ZEND_INIT_ARRAY) {
        array = PK_CALL(t, PK_HELPER_MAKE_ARRAY, pk_number(t, op->extended_value >> ZEND_ARRAY_SIZE_SHIFT),
                        pk_number(t, !(op->extended_value & ZEND_ARRAY_NOT_PACKED)));
        if (!has_key) {
            /* A new array has the lowest int here, which would send its first element to the helper. */
            pk_store_field(t, array, PK_ARRAY_NEXT_KEY, pk_number(t, 0));
        }
    } else {
        pk_narrow_slot(t, op->result.var, MAY_BE_ARRAY, PK_BECAUSE_TYPE);
        array = pk_find_slot(t, op->result.var)->payload;
    }
    pk_address address = pk_add_to_array(t, array, has_key ? &key : NULL);
    if (has_key && op->opcode != ZEND_INIT_ARRAY) {
        /* A key that comes twice would have its first value released. */
        pk_load_zval(t, address, PK_ANY_TYPE | MAY_BE_REF, MAY_BE_NULL, PK_BECAUSE_SHAPE);
    }
    value = pk_own(t, pk_consume(t, PK_OP1, value));
    pk_store_zval(t, address, &value, 0);
    pk_discard(t, PK_OP2);
    if (op->opcode == ZEND_INIT_ARRAY) {
        pk_set_result(t, pk_array_value(t, array));
    }
    return true;
}
