/* Joining strings, and changing them in place. */
#include "compile/translate/opcodes.h"

#include "compile/translate/destinations.h"

static bool is_joinable(const pk_php_value *value)
{
    return pk_has_bytes(value) || value->form == PK_INT;
}

/* Turns an int or a byte into a string. It may allocate, so no guard may follow; finish_text() frees it. */
static pk_php_value start_text(pk_translator *t, const pk_php_value *value)
{
    return value->form == PK_INT    ? pk_string_value(t, PK_CALL(t, PK_HELPER_MAKE_DIGITS, value->payload))
           : value->form == PK_CHAR ? pk_as_string(t, value)
                                    : *value;
}

static void finish_text(pk_translator *t, const pk_php_value *value, const pk_php_value *text)
{
    if (value->form == PK_INT) {
        pk_release(t, text, false);
    }
}

bool pk_translate_concatenation(pk_translator *t)
{
    pk_php_value left = pk_read_lazily(t, PK_OP1);
    pk_php_value right = pk_read_lazily(t, PK_OP2);
    /* The optimiser may turn `$a = $a . $b` into an opcode that releases the old value of its result. */
    if (!is_joinable(&left) || !is_joinable(&right) ||
        (t->op->result_type == IS_CV && t->op->op1_type == IS_CV && t->op->op1.var == t->op->result.var)) {
        return false;
    }
    pk_php_value first = start_text(t, &left);
    pk_php_value second = start_text(t, &right);
    bool extends = t->op->op1_type == IS_TMP_VAR && pk_owns(&left);
    pk_php_value head = pk_as_slice(t, &first);
    pk_php_value tail = pk_as_slice(t, &second);
    pk_php_value joined = pk_string_value(
        t, extends ? PK_CALL(t, PK_HELPER_EXTEND_STRING, head.payload, tail.payload, tail.offset, tail.length)
                   : PK_CALL(t, PK_HELPER_CONCATENATE, pk_address_of_slice(t, &head), head.length,
                             pk_address_of_slice(t, &tail), tail.length));
    if (extends) {
        pk_consume(t, PK_OP1, left);
    }
    finish_text(t, &left, &first);
    finish_text(t, &right, &second);
    return pk_conclude(t, joined);
}

/*
 * The parts of an interpolated string wait in the frame, where the engine releases them if
 * an exception comes.
 */
bool pk_translate_rope(pk_translator *t)
{
    pk_php_value part = pk_read(t, PK_OP2);
    if (!is_joinable(&part)) {
        return false;
    }
    bool is_first = t->op->opcode == ZEND_ROPE_INIT;
    uint32_t index = is_first ? 0 : t->op->extended_value;
    pk_address parts = {t->frame, 0, (int32_t)(is_first ? t->op->result.var : t->op->op1.var),
                        PK_IN_BOOKKEEPING};
    part = pk_consume(t, PK_OP2, part);
    /*
     * The state may still have an unused number for a slot that the parts cover, and an exit
     * would write it over them.
     */
    for (uint32_t i = 0; is_first && i < t->op->extended_value; i += 2) {
        pk_forget_slot(t, t->op->result.var + i * (uint32_t)sizeof(void *));
    }
    pk_store(t, PK_IR_STORE, parts, (int32_t)(index * sizeof(void *)),
             pk_own(t, start_text(t, &part)).payload);
    if (t->op->opcode == ZEND_ROPE_END) {
        pk_set_result(t, pk_string_value(t, PK_CALL(t, PK_HELPER_JOIN_ROPE, pk_effective_address(t, parts),
                                                    pk_number(t, index + 1))));
    }
    return true;
}

/* Gives a variable's string room for this length, with no other holder and no hash. */
static void reserve(pk_translator *t, const pk_destination *variable, pk_ref length)
{
    pk_php_value *string = pk_find_slot(t, variable->slot);
    pk_detour lacking = pk_begin_if(t, pk_emit(t, PK_IR_NOT_ABOVE, string->room, length), true);
    pk_ref room = PK_CALL_ON(t, PK_HELPER_RESERVE_STRING, variable->address,
                             pk_effective_address(t, variable->address), length);
    pk_ir_at(t->ir, room)->reserves = true;
    pk_ref moved = pk_load(t, PK_IR_LOAD, variable->address, 0);
    pk_end_if(t, &lacking);
    string->payload = pk_either(t, &lacking, moved, string->payload);
    string->tag = pk_number(t, IS_STRING_EX);
    string->room = pk_either(t, &lacking, room, string->room);
    string->detail = NULL;
}

/* Returns false unless the variable holds a string, which is then in the frame and lent to nobody. */
static bool prepare_variable(pk_translator *t, const pk_destination *variable)
{
    pk_php_value text = pk_read_destination(t, variable);
    if (!pk_is_text(&text)) {
        return false;
    }
    if (text.form == PK_CHAR) {
        pk_set_slot(t, variable->slot, pk_as_string(t, &text));
    }
    pk_own_slot(t, variable->slot);
    pk_recall_loans(t, variable->slot, MAY_BE_STRING);
    return true;
}

static void append_to_variable(pk_translator *t, const pk_destination *variable, const pk_php_value *tail)
{
    pk_php_value text = tail->form == PK_CHAR ? *tail : start_text(t, tail);
    pk_php_value *string = pk_find_slot(t, variable->slot);
    pk_ref start = string->length;
    pk_ref length = pk_emit(t, PK_IR_ADD, start, tail->form == PK_CHAR ? pk_number(t, 1) : text.length);
    reserve(t, variable, length);
    if (tail->form == PK_CHAR) {
        /* The second byte is the NUL. */
        pk_store(t, PK_IR_STORE_16, pk_bytes_of(string, start), 0, tail->payload);
    } else {
        pk_php_value bytes = pk_as_slice(t, &text);
        PK_CALL(t, PK_HELPER_COPY_TO_STRING, pk_effective_address(t, pk_bytes_of(string, start)),
                pk_address_of_slice(t, &bytes), bytes.length);
        pk_store(t, PK_IR_STORE_8, pk_bytes_of(string, length), 0, pk_number(t, 0));
    }
    pk_store_field(t, string->payload, PK_FIELD(zend_string, len, PK_IN_BOOKKEEPING, 0), length);
    string->length = length;
    finish_text(t, tail, &text);
}

bool pk_append_text(pk_translator *t, const pk_destination *to, pk_operand tail_operand)
{
    pk_php_value tail = pk_read_lazily(t, tail_operand);
    if (!is_joinable(&tail) || to->kind == PK_TO_PIECE) {
        return false;
    }
    if (to->kind == PK_TO_VARIABLE) {
        bool is_itself =
            pk_operand_type(t->op, tail_operand) == IS_CV && pk_operand_slot(t->op, tail_operand) == to->slot;
        if (is_itself || !prepare_variable(t, to)) {
            return false;
        }
        /* If the tail was a slice of this variable, it has just been made into a string, so read it again. */
        tail = tail.form == PK_SLICE ? pk_read_lazily(t, tail_operand) : tail;
        append_to_variable(t, to, &tail);
        return true;
    }
    if (pk_read_destination(t, to).form != PK_STRING) {
        return false;
    }
    pk_recall_loans(t, PK_HEAP_LENDER, MAY_BE_STRING);
    tail = tail.form == PK_SLICE ? pk_read_lazily(t, tail_operand) : tail;
    pk_php_value text = start_text(t, &tail);
    pk_php_value bytes = pk_as_slice(t, &text);
    PK_CALL_ON(t, PK_HELPER_APPEND_STRING, to->address, pk_effective_address(t, to->address), bytes.payload,
               bytes.offset, bytes.length);
    finish_text(t, &tail, &text);
    return true;
}

pk_php_value pk_require_char(pk_translator *t, const pk_php_value *value)
{
    if (value->form != PK_STRING) {
        return *value;
    }
    pk_guard(t, pk_emit_with(t, PK_IR_EQUAL, value->length, 1), PK_BECAUSE_RANGE);
    return pk_char_value(pk_load(t, PK_IR_LOAD_U8, pk_bytes_of(value, 0), 0));
}

/* What has been worked out from a string's bytes. Helpers that only look at it may add that at any time. */
static pk_ref has_findings(pk_translator *t, pk_ref string)
{
    pk_ref flags = pk_load_field(t, string, PK_FIELD(zend_string, gc.u.type_info, PK_IR_VOLATILE, 0));
    return pk_emit(t, PK_IR_OR, pk_load_field(t, string, PK_FIELD(zend_string, h, PK_IR_VOLATILE, 0)),
                   pk_emit_with(t, PK_IR_AND, flags, IS_STR_VALID_UTF8 | IS_STR_INTERNED));
}

static bool write_byte_on_heap(pk_translator *t, const pk_destination *to, pk_ref index, pk_ref byte)
{
    pk_php_value string = pk_read_destination(t, to);
    if (string.form != PK_STRING) {
        return false;
    }
    pk_guard(t, pk_emit(t, PK_IR_BELOW, index, string.length), PK_BECAUSE_BOUNDS);
    pk_recall_loans(t, PK_HEAP_LENDER, MAY_BE_STRING);
    pk_ref other_holders =
        pk_emit_with(t, PK_IR_XOR, pk_load_field(t, string.payload, PK_COUNT_OF_REFERENCES), 1);
    pk_detour shared =
        pk_begin_if(t, pk_emit(t, PK_IR_OR, other_holders, has_findings(t, string.payload)), true);
    PK_CALL_ON(t, PK_HELPER_RESERVE_STRING, to->address, pk_effective_address(t, to->address), string.length);
    pk_ref own = pk_load(t, PK_IR_LOAD, to->address, 0);
    pk_end_if(t, &shared);
    string.payload = pk_either(t, &shared, own, string.payload);
    pk_store(t, PK_IR_STORE_8, pk_bytes_of(&string, index), 0, byte);
    return true;
}

bool pk_write_byte(pk_translator *t, const pk_php_value *value)
{
    pk_destination to;
    pk_php_value index = pk_read(t, PK_OP2);
    if (value->form != PK_CHAR || index.form != PK_INT || !pk_find_variable(t, PK_OP1, &to)) {
        return false;
    }
    if (to.kind == PK_TO_ZVAL) {
        return write_byte_on_heap(t, &to, index.payload, value->payload);
    }
    if (!prepare_variable(t, &to)) {
        return false;
    }
    pk_php_value *string = pk_find_slot(t, to.slot);
    pk_guard(t, pk_emit(t, PK_IR_BELOW, index.payload, string->length), PK_BECAUSE_BOUNDS);
    reserve(t, &to, string->length);
    pk_store(t, PK_IR_STORE_8, pk_bytes_of(string, index.payload), 0, value->payload);
    return true;
}
