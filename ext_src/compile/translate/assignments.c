/* `=`, `+=` and their like, `++` and `--`. */
#include "compile/translate/opcodes.h"

#include "compile/translate/arrays.h"
#include "compile/translate/destinations.h"
#include "compile/translate/int_maps.h"
#include "engine/unsigned_update.h"
#include "engine/write_fetch.h"

static bool find_destination(pk_translator *t, pk_access access, pk_destination *to)
{
    switch (t->op->opcode) {
        case ZEND_ASSIGN:
        case ZEND_ASSIGN_OP:
        case ZEND_PRE_INC:
        case ZEND_PRE_DEC:
        case ZEND_POST_INC:
        case ZEND_POST_DEC:
            return pk_find_variable(t, PK_OP1, to);
        case ZEND_ASSIGN_DIM:
        case ZEND_ASSIGN_DIM_OP:
        case ZEND_FETCH_DIM_W:
        case ZEND_FETCH_DIM_RW:
            return pk_find_element_destination(t, access, to);
        default:
            return pk_is_on_static_property(t->op->opcode) ? pk_find_static_destination(t, access, to)
                                                           : pk_find_property_destination(t, access, to);
    }
}

static pk_operand source_operand(const pk_translator *t)
{
    return t->op->opcode == ZEND_ASSIGN || t->op->opcode == ZEND_ASSIGN_OP ? PK_OP2 : PK_DATA;
}

static void discard_operands(pk_translator *t)
{
    for (pk_operand which = PK_OP1; which <= PK_DATA; which++) {
        pk_discard(t, which);
    }
}

/* Returns false unless the container is a typed array, an IntMap or a string, which have ways of their own.
 */
static bool write_specially(pk_translator *t, pk_php_value *value)
{
    pk_type_set container = t->seen->types[PK_OP1] & PK_ANY_TYPE;
    if (container == MAY_BE_STRING) {
        *value = pk_require_char(t, value);
        return pk_write_byte(t, value);
    }
    pk_ref key;
    pk_ref map = value->form == PK_INT ? pk_find_map_to_change(t, &key) : 0;
    if (map != 0) {
        pk_store(t, PK_IR_STORE, pk_place_in_map(t, map, key), 0, value->payload);
        return true;
    }
    bool is_known = t->op->op1_type == IS_CV || pk_find_slot(t, t->op->op1.var);
    pk_php_value array = container == MAY_BE_OBJECT && t->op->op2_type == IS_UNUSED && is_known
                             ? pk_read(t, PK_OP1)
                             : PK_UNUSABLE;
    return pk_can_discard(t, PK_OP1) && pk_append_to_view(t, &array, value);
}

bool pk_translate_assignment(pk_translator *t)
{
    pk_operand source = source_operand(t);
    pk_php_value value = t->op->opcode == ZEND_ASSIGN ? pk_read_lazily(t, source) : pk_read(t, source);
    pk_type_set replaced = t->op->opcode == ZEND_ASSIGN ? t->seen->types[PK_OP1] : t->seen->contents;
    /* In `$a = $a`, copying a virtual value would make it in the very variable that is being replaced. */
    if (pk_is_virtual(&value) && t->op->op1_type == IS_CV && t->op->op2_type == IS_CV &&
        t->op->op1.var == t->op->op2.var) {
        return false;
    }
    /* Versions of PHP differ in whether the result is read before a destructor could change it. */
    bool is_private = t->op->opcode == ZEND_ASSIGN && t->op->op1_type == IS_CV && !(replaced & MAY_BE_REF) &&
                      !t->routine->has_dynamic_variables;
    if (value.form == PK_STALE ||
        (pk_result_is_used(t) && (replaced & PK_DESTRUCTIBLE_TYPES) && !is_private)) {
        return false;
    }
    pk_php_value written = value;
    if (t->op->opcode == ZEND_ASSIGN_DIM && write_specially(t, &written)) {
        discard_operands(t);
        pk_set_result(t, written);
        return true;
    }
    pk_destination to;
    if (!find_destination(t, PK_TO_REPLACE, &to) || !pk_check_write(t, &to, &value)) {
        return false;
    }
    if (to.kind == PK_TO_PIECE) {
        pk_commit_write(t, &to, value);
        discard_operands(t);
        pk_set_result(t, value);
        return true;
    }
    value = pk_consume(t, source, value);
    pk_php_value result = pk_null_value();
    if (pk_result_is_used(t)) {
        result = value = pk_own(t, value);
        result.is_borrowed = pk_may_be_counted(&value);
        result.lender = to.slot;
        /* A release in place hands the frame to the engine, which needs the result there. */
        result = to.kind == PK_TO_VARIABLE && !t->seen->releases_in_place ? result : pk_own(t, result);
    }
    pk_commit_write(t, &to, value);
    discard_operands(t);
    pk_set_result(t, result);
    if (pk_result_is_used(t) && t->seen->releases_in_place) {
        pk_store_slot(t, t->op->result.var);
    }
    pk_release(t, &to.old, true);
    return true;
}

bool pk_translate_unset(pk_translator *t)
{
    uint32_t slot = t->op->op1.var;
    pk_type_set seen = t->seen->types[PK_OP1];
    if (pk_owns(pk_find_slot(t, slot))) {
        pk_narrow_slot(t, slot, seen & PK_COUNTED_TYPES ? seen : seen | (PK_ANY_TYPE & ~PK_COUNTED_TYPES),
                       PK_BECAUSE_TYPE);
    }
    pk_php_value old = *pk_find_slot(t, slot);
    if (pk_owns(&old)) {
        pk_prepare_release(t, slot, old.types);
    }
    pk_set_slot(t, slot, pk_undefined_value(t));
    pk_store_slot(t, slot);
    pk_release(t, &old, true);
    return true;
}

bool pk_translate_element_unset(pk_translator *t)
{
    pk_ref number;
    pk_ref map = pk_find_map_to_change(t, &number);
    if (map != 0) {
        PK_CALL(t, PK_HELPER_REMOVE_FROM_MAP, map, number);
        discard_operands(t);
        return true;
    }
    pk_php_value key = pk_read(t, PK_OP2);
    pk_ref array = pk_is_key(&key) ? pk_find_array_to_change(t) : 0;
    if (array == 0) {
        return false;
    }
    pk_share_operand(t, PK_OP2);
    pk_recall_loans(t, PK_HEAP_LENDER, PK_COUNTED_TYPES);
    pk_ref is_gone = PK_CALL(t, PK_HELPER_REMOVE_QUIETLY, array, pk_payload_of(t, &key), pk_tag_of(t, &key));
    t->guards_outcome = true;
    pk_guard(t, is_gone, PK_BECAUSE_RELEASE);
    discard_operands(t);
    return true;
}

/* Both values are numbers, so nothing is released. */
static bool write_number(pk_translator *t, pk_destination *to, const pk_php_value *value)
{
    if (value->form == PK_STALE || !pk_check_write(t, to, value)) {
        return false;
    }
    pk_commit_write(t, to, *value);
    discard_operands(t);
    return true;
}

bool pk_translate_update(pk_translator *t)
{
    pk_php_value operand = pk_read_lazily(t, source_operand(t));
    pk_destination to;
    if (operand.form == PK_STALE || !find_destination(t, PK_TO_UPDATE, &to)) {
        return false;
    }
    if (t->op->extended_value == ZEND_CONCAT) {
        if (pk_result_is_used(t) || !pk_append_text(t, &to, source_operand(t))) {
            return false;
        }
        discard_operands(t);
        return true;
    }
    pk_php_value old = pk_read_destination(t, &to);
    operand = pk_is_number(&old) ? pk_as_operand(t, &operand) : operand;
    pk_php_value value = pk_compute(t, (uint8_t)t->op->extended_value, &old, &operand);
    if (to.kind == PK_TO_PIECE && pk_ctype_is_uint64(to.piece.member.type) &&
        pk_sign_matters_to(t->op->extended_value)) {
        if (old.form != PK_INT || value.form != PK_INT) {
            return false;
        }
        /* Signed arithmetic is right for a uint64 only below 2^63. */
        pk_ref both = pk_emit(t, PK_IR_OR, old.payload, value.payload);
        pk_guard(t, pk_emit(t, PK_IR_AT_MOST, pk_number(t, 0), both), PK_BECAUSE_RANGE);
    }
    if (!write_number(t, &to, &value)) {
        return false;
    }
    pk_set_result(t, value);
    return true;
}

/* `opcode` is PRE_INC, PRE_DEC, POST_INC or POST_DEC. Gives the expression's value, or PK_UNUSABLE. */
static pk_php_value step_destination(pk_translator *t, pk_destination *to, uint8_t opcode)
{
    pk_php_value old = pk_read_destination(t, to);
    pk_php_value one = pk_int_value(pk_number(t, 1));
    bool goes_up = pk_step_of(opcode) > 0;
    if (to->kind == PK_TO_PIECE && old.form == PK_INT && pk_ctype_is_uint64(to->piece.member.type)) {
        pk_guard(t, pk_emit_with(t, PK_IR_UNEQUAL, old.payload, goes_up ? -1 : 0), PK_BECAUSE_RANGE);
    }
    pk_php_value value = pk_compute(t, goes_up ? ZEND_ADD : ZEND_SUB, &old, &one);
    if (!write_number(t, to, &value)) {
        return PK_UNUSABLE;
    }
    return opcode == ZEND_PRE_INC || opcode == ZEND_PRE_DEC ? value : old;
}

bool pk_translate_step(pk_translator *t)
{
    uint8_t opcode = t->op->opcode;
    pk_destination to;
    if (!find_destination(t, PK_TO_UPDATE, &to)) {
        return false;
    }
    /* Each kind of destination has its four opcodes in the same order. */
    uint8_t first = opcode >= ZEND_PRE_INC_OBJ           ? ZEND_PRE_INC_OBJ
                    : opcode >= ZEND_PRE_INC_STATIC_PROP ? ZEND_PRE_INC_STATIC_PROP
                                                         : ZEND_PRE_INC;
    pk_php_value result = step_destination(t, &to, opcode - first + ZEND_PRE_INC);
    if (result.form != PK_STALE) {
        pk_set_result(t, result);
    }
    return result.form != PK_STALE;
}

/* An element of a view has no zval to point at, so its fetch and its `++` are one. */
static bool step_element(pk_translator *t, const zend_op *consumer)
{
    pk_destination to;
    pk_php_value result =
        find_destination(t, PK_TO_UPDATE, &to) ? step_destination(t, &to, consumer->opcode) : PK_UNUSABLE;
    if (result.form == PK_STALE) {
        return false;
    }
    pk_absorb_consumer(t);
    pk_set_result(t, result);
    return true;
}

bool pk_translate_write_fetch(pk_translator *t)
{
    const zend_op *consumer = pk_consumer(t);
    if (consumer && t->op->opcode == ZEND_FETCH_DIM_RW && pk_step_of(consumer->opcode) != 0) {
        return step_element(t, consumer);
    }
    pk_destination to;
    bool is_for_unset =
        t->op->opcode == ZEND_FETCH_OBJ_UNSET || t->op->opcode == ZEND_FETCH_STATIC_PROP_UNSET;
    if (!consumer ||
        !(is_for_unset
              ? consumer->opcode == ZEND_UNSET_DIM && (t->seen->contents == (MAY_BE_ARRAY | PK_SEEN_DIRECT) ||
                                                       t->seen->contents == (MAY_BE_OBJECT | PK_SEEN_DIRECT))
              : pk_writes_into_its_operand(consumer->opcode)) ||
        !find_destination(t, PK_TO_DESCEND, &to)) {
        return false;
    }
    if (to.kind == PK_TO_PIECE) {
        return pk_conclude(t, to.piece.view);
    }
    /* The engine turns anything else into an array, or throws. */
    bool is_for_byte = to.seen == MAY_BE_STRING && consumer->opcode == ZEND_ASSIGN_DIM;
    if ((to.seen != MAY_BE_ARRAY && to.seen != MAY_BE_OBJECT && !is_for_byte) ||
        !pk_follow_reference(t, &to.address, t->seen->contents, true)) {
        return false;
    }
    pk_php_value value = pk_read_destination(t, &to);
    if (value.form == PK_OBJECT) {
        return pk_conclude(t, value);
    }
    return pk_conclude(t, (pk_php_value){.form = PK_POINTER,
                                         .region = to.address.region,
                                         .payload = pk_effective_address(t, to.address)});
}
