/* Reading variables, constants, elements and properties. */
#include "compile/translate/opcodes.h"

#include "compile/translate/arrays.h"
#include "compile/translate/built_ins/unpack.h"
#include "compile/translate/columns.h"
#include "compile/translate/fixed_arrays.h"
#include "compile/translate/int_maps.h"
#include "compile/translate/properties.h"
#include "compile/translate/tables.h"
#include "compile/translate/tuples.h"
#include "compile/translate/views.h"

bool pk_translate_copy(pk_translator *t)
{
    pk_php_value value = pk_read_lazily(t, PK_OP1);
    if (value.form == PK_STALE || !pk_result_is_used(t)) {
        return false;
    }
    pk_set_result(t, pk_consume(t, PK_OP1, value));
    return true;
}

/* For `??=`, which needs its key twice. */
bool pk_translate_duplicate(pk_translator *t)
{
    pk_php_value value = pk_read(t, PK_OP1);
    if (value.form == PK_STALE || pk_is_virtual(&value) ||
        pk_find_slot(t, t->op->op1.var)->form == PK_POINTER) {
        return false;
    }
    value.is_borrowed = true;
    pk_set_result(t, pk_own(t, value));
    return true;
}

bool pk_translate_free(pk_translator *t)
{
    pk_php_value value = pk_read_lazily(t, PK_OP1);
    if (value.form == PK_STALE) {
        return false;
    }
    if (pk_owns(&value) && (value.types & PK_DESTRUCTIBLE_TYPES)) {
        pk_prepare_release(t, t->op->op1.var, value.types);
    }
    value = pk_consume(t, PK_OP1, value);
    pk_release(t, &value, false);
    return true;
}

bool pk_translate_constant(pk_translator *t)
{
    const zend_op *op = t->op;
    pk_type_set types = t->seen->types[PK_RESULT] & PK_ANY_TYPE;
    bool is_of_class = op->opcode == ZEND_FETCH_CLASS_CONSTANT;
    bool is_late = is_of_class && pk_names_called_class(op->op1_type, op->op1);
    if (types == 0 || op->op2_type != IS_CONST || pk_is_slot(op->op1_type) ||
        (is_late && pk_called_class(t) == 0)) {
        return false;
    }
    /*
     * The cache has the address of the value once the engine has found it. A constant's
     * value is its first field.
     */
    pk_ref cached = pk_load_cached(t, op->extended_value, is_of_class);
    cached = pk_guarded(t, cached, PK_BECAUSE_FIRST_RUN, cached);
    cached = pk_guarded(t, pk_not(t, pk_emit_with(t, PK_IR_AND, cached, CACHE_SPECIAL)), PK_BECAUSE_FIRST_RUN,
                        cached);
    if (is_late) {
        pk_guard(t, pk_emit(t, PK_IR_EQUAL, pk_load_cached(t, op->extended_value, 0), pk_called_class(t)),
                 PK_BECAUSE_CLASS);
    }
    pk_php_value value = pk_load_zval(t, (pk_address){cached, 0, 0, PK_IN_CONSTANT}, PK_ANY_TYPE | MAY_BE_REF,
                                      types, PK_BECAUSE_TYPE);
    if (value.form == PK_INT && !(t->seen->saw & PK_SAW_OTHER_SUBJECT)) {
        pk_guard(t, pk_emit_with(t, PK_IR_EQUAL, value.payload, t->seen->subject.number), PK_BECAUSE_RANGE);
        value = pk_int_value(pk_number(t, t->seen->subject.number));
    } else if (value.form == PK_MIXED) {
        return false;
    } else if (pk_may_be_counted(&value) && value.form != PK_OBJECT) {
        /* The engine copies a counted value that outlives the request. */
        pk_ref flags =
            pk_load_field(t, value.payload, PK_FIELD(zend_refcounted, gc.u.type_info, PK_IN_ENGINE, 0));
        pk_guard(t,
                 pk_emit_with(t, PK_IR_UNEQUAL,
                              pk_emit_with(t, PK_IR_AND, flags, GC_PERSISTENT | GC_IMMUTABLE), GC_PERSISTENT),
                 PK_BECAUSE_TYPE);
    }
    value.lender = PK_LASTING_LENDER;
    pk_set_result(t, value);
    return true;
}

/* defined(). Its cache slot has an even address once the constant is known to exist. */
bool pk_translate_constant_test(pk_translator *t)
{
    pk_ref cached = pk_load_cached(t, t->op->extended_value, 0);
    pk_guard(t, cached, PK_BECAUSE_FIRST_RUN);
    pk_guard(t, pk_not(t, pk_emit_with(t, PK_IR_AND, cached, CACHE_SPECIAL)), PK_BECAUSE_FIRST_RUN);
    pk_set_result(t, pk_bool_value(pk_number(t, 1)));
    return true;
}

bool pk_translate_this(pk_translator *t)
{
    pk_php_value object = pk_read_this(t);
    if (t->code->fn_flags & ZEND_ACC_CLOSURE) {
        object.payload = pk_guarded(t, t->has_this, PK_BECAUSE_TYPE, object.payload);
    } else if (!t->code->scope || (t->code->fn_flags & ZEND_ACC_STATIC)) {
        return false;
    }
    pk_set_result(t, object);
    return true;
}

bool pk_translate_argument_count(pk_translator *t)
{
    pk_field count = PK_FIELD(zend_execute_data, This.u2.num_args, PK_IR_IMMUTABLE, 0);
    return !t->caller && pk_conclude(t, pk_int_value(pk_load_field(t, t->frame, count)));
}

/* An element or a property, with the types that it was seen to have. */
static pk_php_value load_contents(pk_translator *t, pk_address address, bool is_quiet)
{
    pk_type_set types =
        (t->seen->contents & MAY_BE_ANY) | (is_quiet && (t->seen->contents & MAY_BE_UNDEF) ? MAY_BE_NULL : 0);
    if (types == 0 || !pk_follow_reference(t, &address, t->seen->contents, false)) {
        return PK_UNUSABLE;
    }
    return pk_load_zval(t, address, PK_ANY_TYPE | MAY_BE_REF, types, PK_BECAUSE_TYPE);
}

static pk_php_value read_byte(pk_translator *t, const pk_php_value *text, pk_ref index)
{
    pk_php_value string = pk_as_slice(t, text);
    int64_t known;
    if (pk_ir_is_constant(t->ir, index, &known) && known < 0) {
        index = pk_emit(t, PK_IR_ADD, string.length, index);
    }
    index = pk_guarded(t, pk_emit(t, PK_IR_BELOW, index, string.length), PK_BECAUSE_BOUNDS,
                       pk_emit(t, PK_IR_ADD, string.offset, index));
    return pk_char_value(pk_load(t, PK_IR_LOAD_U8, pk_bytes_of(&string, index), 0));
}

static pk_php_value read_element(pk_translator *t, const pk_php_value *container, const pk_php_value *key,
                                 bool is_quiet)
{
    pk_piece piece;
    if (container->form == PK_ARRAY && pk_is_key(key)) {
        return load_contents(t, pk_find_in_array(t, container->payload, key, is_quiet), is_quiet);
    }
    if (pk_is_seen_as_fixed_array(t, container)) {
        return key->form == PK_INT
                   ? load_contents(t, pk_find_in_fixed_array(t, container, key->payload, false), false)
                   : PK_UNUSABLE;
    }
    if (container->form == PK_TUPLE) {
        return pk_read_tuple(t, container, key);
    }
    if (container->form == PK_VIRTUAL_UNPACK && t->op->op2_type == IS_CONST) {
        return pk_read_unpacked(t, container, pk_operand_literal(t->op, PK_OP2));
    }
    if (pk_has_bytes(container) && key->form == PK_INT && t->op->opcode != ZEND_FETCH_LIST_R) {
        return read_byte(t, container, key->payload);
    }
    if (pk_is_seen_as(t, container, pk_column_ce) && key->form == PK_INT) {
        return pk_can_discard(t, PK_OP1) ? pk_read_column(t, container, key->payload) : PK_UNUSABLE;
    }
    if (pk_is_seen_as(t, container, pk_int_map_ce) && key->form == PK_INT) {
        return pk_read_from_map(t, pk_require_class(t, container, pk_int_map_ce), key->payload, is_quiet);
    }
    if (pk_is_seen_as(t, container, pk_string_array_ce) && key->form == PK_INT) {
        return pk_can_discard(t, PK_OP1) ? pk_read_string(t, container, key->payload) : PK_UNUSABLE;
    }
    bool is_found = key->form == PK_INT
                        ? pk_find_element(t, container, key->payload, false, &piece)
                        : pk_is_text(key) && key->detail &&
                              pk_find_field(t, container, Z_STR_P((const zval *)key->detail), false, &piece);
    return is_found ? pk_read_piece(t, &piece) : PK_UNUSABLE;
}

/* A container that its temporary owns is released after the part that was read has a reference of its own. */
static bool conclude_read(pk_translator *t, const pk_php_value *container, pk_php_value value)
{
    if (value.form == PK_STALE || pk_can_discard(t, PK_OP1)) {
        return pk_conclude(t, value);
    }
    pk_prepare_release(t, PK_HEAP_LENDER, container->types);
    value = pk_own(t, value);
    pk_php_value owner = pk_consume(t, PK_OP1, *container);
    pk_discard(t, PK_OP2);
    pk_set_result(t, value);
    if (t->seen->releases_in_place) {
        pk_store_slot(t, t->op->result.var);
    }
    pk_release(t, &owner, false);
    return true;
}

bool pk_translate_element_read(pk_translator *t)
{
    uint8_t opcode = t->op->opcode;
    if (t->op->op2_type == IS_UNUSED || !pk_result_is_used(t) ||
        (opcode == ZEND_FETCH_DIM_FUNC_ARG && !pk_require_by_value(t))) {
        return false;
    }
    pk_php_value container = pk_read_lazily(t, PK_OP1);
    pk_php_value key = pk_read(t, PK_OP2);
    pk_php_value value = read_element(t, &container, &key, opcode == ZEND_FETCH_DIM_IS);
    if (opcode != ZEND_FETCH_LIST_R || value.form == PK_STALE) {
        return conclude_read(t, &container, value);
    }
    /* Destructuring reads more elements, so the array is not discarded here. */
    pk_discard(t, PK_OP2);
    pk_set_result(t, value);
    return true;
}

/* isset() or empty() of a value that is there. */
static bool conclude_test(pk_translator *t, const pk_php_value *value)
{
    bool asks_empty = (t->op->extended_value & ZEND_ISEMPTY) != 0;
    pk_ref truth = value->form == PK_STALE ? 0
                   : asks_empty            ? pk_truth_of(t, value)
                                           : pk_has_type(t, value, MAY_BE_ANY & ~MAY_BE_NULL);
    return truth != 0 && pk_conclude(t, pk_bool_value(asks_empty ? pk_not(t, truth) : truth));
}

bool pk_translate_element_test(pk_translator *t)
{
    pk_php_value container = pk_read(t, PK_OP1);
    pk_php_value key = pk_read(t, PK_OP2);
    bool asks_empty = (t->op->extended_value & ZEND_ISEMPTY) != 0;
    if (!pk_can_discard(t, PK_OP1) || !pk_is_key(&key)) {
        return false;
    }
    if (container.form == PK_STRING && key.form == PK_INT && !asks_empty) {
        pk_guard(t, pk_emit(t, PK_IR_AT_MOST, pk_number(t, 0), key.payload), PK_BECAUSE_RANGE);
        return pk_conclude(t, pk_bool_value(pk_emit(t, PK_IR_LESS, key.payload, container.length)));
    }
    if (pk_is_seen_as(t, &container, pk_column_ce) && key.form == PK_INT && !asks_empty) {
        pk_php_value value = pk_read_column(t, &container, key.payload);
        pk_ref is_set = pk_has_type(t, &value, MAY_BE_ANY & ~MAY_BE_NULL);
        pk_release(t, &value, false);
        return pk_conclude(t, pk_bool_value(is_set));
    }
    bool is_known = container.form == PK_ARRAY || pk_is_seen_as_fixed_array(t, &container) ||
                    pk_is_seen_as(t, &container, pk_int_map_ce);
    pk_php_value value = is_known ? read_element(t, &container, &key, true) : PK_UNUSABLE;
    return conclude_test(t, &value);
}

bool pk_translate_key_test(pk_translator *t)
{
    pk_php_value key = pk_read(t, PK_OP1);
    pk_php_value array = pk_read(t, PK_OP2);
    if (!pk_is_key(&key) || array.form != PK_ARRAY || !pk_can_discard(t, PK_OP2)) {
        return false;
    }
    pk_share_operand(t, PK_OP1);
    return pk_conclude(t,
                       pk_bool_value(pk_emit_with(t, PK_IR_UNEQUAL, pk_look_up(t, array.payload, &key), 0)));
}

/* in_array() with a literal list, whose values PHP has made the keys of a table. */
bool pk_translate_member_test(pk_translator *t)
{
    pk_php_value value = pk_read(t, PK_OP1);
    bool is_strict = t->op->extended_value != 0;
    if (!pk_is_text(&value) && !(value.form == PK_INT && is_strict)) {
        return false;
    }
    pk_share_operand(t, PK_OP1);
    pk_ref table = pk_read(t, PK_OP2).payload;
    pk_ref found = PK_CALL(t, value.form == PK_INT ? PK_HELPER_FIND_INDEX : PK_HELPER_FIND_NAME, table,
                           pk_payload_of(t, &value));
    return pk_conclude(t, pk_bool_value(pk_emit_with(t, PK_IR_UNEQUAL, found, 0)));
}

bool pk_translate_property_test(pk_translator *t)
{
    pk_php_value container = pk_read(t, PK_OP1);
    pk_address address;
    pk_php_value value = pk_can_discard(t, PK_OP1) && pk_find_property(t, &container, &address, NULL)
                             ? load_contents(t, address, false)
                             : PK_UNUSABLE;
    return conclude_test(t, &value);
}

bool pk_translate_static_read(pk_translator *t)
{
    pk_address address;
    if ((t->op->opcode == ZEND_FETCH_STATIC_PROP_FUNC_ARG && !pk_require_by_value(t)) ||
        !pk_find_static_property(t, &address, NULL)) {
        return false;
    }
    pk_php_value value = load_contents(t, address, false);
    return t->op->opcode == ZEND_ISSET_ISEMPTY_STATIC_PROP ? conclude_test(t, &value) : pk_conclude(t, value);
}

bool pk_translate_property_read(pk_translator *t)
{
    if (t->op->op2_type != IS_CONST || !pk_result_is_used(t) ||
        (t->op->opcode == ZEND_FETCH_OBJ_FUNC_ARG && !pk_require_by_value(t))) {
        return false;
    }
    pk_php_value container = pk_read(t, PK_OP1);
    pk_piece piece;
    pk_address address;
    if (pk_find_field(t, &container, Z_STR_P(pk_operand_literal(t->op, PK_OP2)), false, &piece)) {
        return conclude_read(t, &container, pk_read_piece(t, &piece));
    }
    return pk_find_property(t, &container, &address, NULL) &&
           conclude_read(t, &container, load_contents(t, address, false));
}

pk_php_value pk_count_of(pk_translator *t, const pk_php_value *value)
{
    pk_ref count =
        value->form == PK_ARRAY                       ? pk_load_field(t, value->payload, PK_ARRAY_COUNT)
        : pk_is_seen_as_fixed_array(t, value)         ? pk_size_of_fixed_array(t, value)
        : pk_is_seen_as(t, value, pk_string_array_ce) ? pk_count_strings(t, value)
        : pk_is_seen_as(t, value, pk_column_ce)       ? pk_count_rows(t, value)
        : pk_is_seen_as(t, value, pk_int_map_ce)
            ? pk_load_field(t, pk_require_class(t, value, pk_int_map_ce), PK_MAP_FIELD(count, PK_SIZE_BITS))
            : pk_element_count(t, value);
    return count != 0 ? pk_int_value(count) : PK_UNUSABLE;
}

bool pk_translate_length(pk_translator *t)
{
    pk_php_value value = pk_read_lazily(t, PK_OP1);
    if (t->op->opcode == ZEND_COUNT) {
        return pk_can_discard(t, PK_OP1) && pk_conclude(t, pk_count_of(t, &value));
    }
    return pk_has_bytes(&value) && pk_conclude(t, pk_int_value(pk_as_slice(t, &value).length));
}
