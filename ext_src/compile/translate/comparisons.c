/* Comparisons, truth and tests of type. */
#include "compile/translate/opcodes.h"

#include "compile/helpers.h"

#define SIMPLE_TYPES (MAY_BE_NULL | MAY_BE_BOOL)

static const zend_object_handlers plain_handlers = {.cast_object = zend_std_cast_object_tostring};
/* Stands in for a value that is no object, so that one guard serves both. */
static const zend_object plain_object = {.handlers = &plain_handlers};

static pk_ref first_byte(pk_translator *t, const pk_held *text)
{
    return text->form == PK_CHAR ? text->parts[0] : pk_load(t, PK_IR_LOAD_U8, pk_bytes_of(text, 0), 0);
}

static pk_ref is_byte(pk_translator *t, const pk_held *text, pk_ref byte)
{
    pk_ref matches = pk_emit(t, PK_IR_EQUAL, first_byte(t, text), byte);
    return text->form == PK_CHAR
               ? matches
               : pk_emit(t, PK_IR_AND, pk_emit_with(t, PK_IR_EQUAL, text->parts[2], 1), matches);
}

/* A built-in class may say that an object is false. */
static void require_plain_casts(pk_translator *t, pk_ref object)
{
    pk_ref cast = pk_load_field(t, pk_load_field(t, object, PK_OBJECT_HANDLERS),
                                PK_FIELD(zend_object_handlers, cast_object, PK_IN_ENGINE, 0));
    pk_guard(t, pk_emit(t, PK_IR_EQUAL, cast, PK_ADDRESS(t, zend_std_cast_object_tostring)),
             PK_BECAUSE_CLASS);
}

pk_ref pk_truth_of(pk_translator *t, const pk_held *value)
{
    pk_ref real;
    switch (value->form) {
        case PK_NULL:
        case PK_UNMADE_VIEW:
            return pk_number(t, value->form != PK_NULL);
        case PK_BOOL:
            return value->parts[0];
        case PK_INT:
            return pk_emit_with(t, PK_IR_UNEQUAL, value->parts[0], 0);
        case PK_DOUBLE:
        case PK_NUMBER:
            /* A NaN warns since PHP 8.5. */
            real = pk_as_float(t, value);
            pk_guard(t, pk_emit(t, PK_IR_FLOAT_AT_MOST, real, real), PK_BECAUSE_RANGE);
            return pk_not(t, pk_emit(t, PK_IR_FLOAT_EQUAL, real, pk_real_number(t, 0)));
        case PK_CHAR:
            return pk_emit_with(t, PK_IR_UNEQUAL, value->parts[0], '0');
        case PK_STRING:
            return pk_not(
                t, pk_emit(t, PK_IR_OR, pk_not(t, value->parts[2]), is_byte(t, value, pk_number(t, '0'))));
        case PK_ARRAY:
            return pk_emit_with(t, PK_IR_UNEQUAL, pk_load_field(t, value->parts[0], PK_ARRAY_COUNT), 0);
        case PK_OBJECT:
            require_plain_casts(t, value->parts[0]);
            return pk_number(t, 1);
        case PK_MIXED:
            if (value->types & ~(SIMPLE_TYPES | MAY_BE_UNDEF | MAY_BE_LONG | MAY_BE_OBJECT)) {
                return 0;
            }
            if (value->types & MAY_BE_OBJECT) {
                pk_ref is_object = pk_has_type(t, value, MAY_BE_OBJECT);
                require_plain_casts(t,
                                    pk_select(t, is_object, value->parts[0], PK_ADDRESS(t, &plain_object)));
            }
            return pk_select(t, pk_has_type(t, value, MAY_BE_LONG),
                             pk_emit_with(t, PK_IR_UNEQUAL, value->parts[0], 0),
                             pk_has_type(t, value, MAY_BE_TRUE | MAY_BE_OBJECT));
        default:
            return 0;
    }
}

/* `operation` is one of the signed tests of integers. */
static pk_ref compare_numbers(pk_translator *t, pk_ir_operation operation, const pk_held *left,
                              const pk_held *right)
{
    pk_ref of_ints = pk_emit(t, operation, pk_payload_of(t, left), pk_payload_of(t, right));
    pk_ir_operation on_floats = operation == PK_IR_EQUAL  ? PK_IR_FLOAT_EQUAL
                                : operation == PK_IR_LESS ? PK_IR_FLOAT_LESS
                                                          : PK_IR_FLOAT_AT_MOST;
    pk_ref of_floats = pk_emit(t, on_floats, pk_as_float(t, left), pk_as_float(t, right));
    return pk_select(t, pk_emit(t, PK_IR_AND, pk_is_int(t, left), pk_is_int(t, right)), of_ints, of_floats);
}

static pk_ref compare_texts(pk_translator *t, bool is_strict, const pk_held *left, const pk_held *right)
{
    /* Loosely, "1" equals "01"; but two single bytes are equal only if they are the same. */
    if ((left->form == PK_CHAR && right->form == PK_CHAR) ||
        (is_strict && (left->form == PK_CHAR || right->form == PK_CHAR))) {
        return right->form == PK_CHAR ? is_byte(t, left, right->parts[0]) : is_byte(t, right, left->parts[0]);
    }
    pk_held first = pk_as_string(t, left);
    pk_held second = pk_as_string(t, right);
    if (!is_strict) {
        return PK_CALL(t, pk_strings_are_equal, 0, first.parts[0], second.parts[0]);
    }
    pk_detour as_long = pk_begin_if(t, pk_emit(t, PK_IR_EQUAL, first.parts[2], second.parts[2]), false);
    pk_ref are_same = PK_CALL(t, pk_strings_are_same, 0, first.parts[0], second.parts[0]);
    pk_end_if(t, &as_long);
    return pk_either(t, &as_long, are_same, pk_number(t, 0));
}

static pk_ref are_identical(pk_translator *t, const pk_held *left, const pk_held *right)
{
    pk_type_set common = left->types & right->types;
    if (common == 0) {
        return pk_number(t, 0);
    }
    if (pk_is_unmade(left) || pk_is_unmade(right)) {
        return 0;
    }
    if (pk_is_text(left) && pk_is_text(right)) {
        return compare_texts(t, true, left, right);
    }
    if (left->form == PK_BOOL && right->form == PK_BOOL) {
        return pk_emit(t, PK_IR_EQUAL, left->parts[0], right->parts[0]);
    }
    pk_ref same_type = pk_emit(t, PK_IR_EQUAL, pk_tag_of(t, left), pk_tag_of(t, right));
    if (pk_is_number(left) && pk_is_number(right)) {
        return pk_emit(t, PK_IR_AND, compare_numbers(t, PK_IR_EQUAL, left, right), same_type);
    }
    if (common == MAY_BE_LONG || common == MAY_BE_OBJECT) {
        return pk_emit(t, PK_IR_AND, same_type,
                       pk_emit(t, PK_IR_EQUAL, pk_payload_of(t, left), pk_payload_of(t, right)));
    }
    return common & ~SIMPLE_TYPES ? 0 : same_type;
}

static pk_ref compare_loosely(pk_translator *t, pk_ir_operation operation, const pk_held *left,
                              const pk_held *right)
{
    if (pk_is_number(left) && pk_is_number(right)) {
        return compare_numbers(t, operation, left, right);
    }
    if (left->form == right->form && (left->form == PK_CHAR || left->form == PK_BOOL)) {
        return pk_emit(t, operation, left->parts[0], right->parts[0]);
    }
    return operation == PK_IR_EQUAL && pk_is_text(left) && pk_is_text(right)
               ? compare_texts(t, false, left, right)
               : 0;
}

bool pk_translate_comparison(pk_translator *t)
{
    uint8_t opcode = t->op->opcode;
    bool keeps_subject = opcode == ZEND_CASE || opcode == ZEND_CASE_STRICT;
    pk_held left = pk_read(t, PK_OP1);
    pk_held right = pk_read(t, PK_OP2);
    if (left.form == PK_STALE || right.form == PK_STALE || !(keeps_subject || pk_can_discard(t, PK_OP1)) ||
        !pk_can_discard(t, PK_OP2)) {
        return false;
    }
    pk_ref truth =
        opcode == ZEND_IS_IDENTICAL || opcode == ZEND_IS_NOT_IDENTICAL || opcode == ZEND_CASE_STRICT
            ? are_identical(t, &left, &right)
            : compare_loosely(t,
                              opcode == ZEND_IS_SMALLER            ? PK_IR_LESS
                              : opcode == ZEND_IS_SMALLER_OR_EQUAL ? PK_IR_AT_MOST
                                                                   : PK_IR_EQUAL,
                              &left, &right);
    if (truth == 0) {
        return false;
    }
    if (!keeps_subject) {
        pk_discard(t, PK_OP1);
    }
    pk_discard(t, PK_OP2);
    pk_set_result(t, pk_bool_value(opcode == ZEND_IS_NOT_IDENTICAL || opcode == ZEND_IS_NOT_EQUAL
                                       ? pk_not(t, truth)
                                       : truth));
    return true;
}

static pk_ref truth_of_operand(pk_translator *t, pk_operand which)
{
    pk_held value = pk_read(t, which);
    return pk_can_discard(t, which) ? pk_truth_of(t, &value) : 0;
}

bool pk_translate_truth(pk_translator *t)
{
    pk_ref truth = truth_of_operand(t, PK_OP1);
    pk_ref other = t->op->opcode == ZEND_BOOL_XOR ? truth_of_operand(t, PK_OP2)
                                                  : pk_number(t, t->op->opcode == ZEND_BOOL);
    return truth != 0 && other != 0 &&
           pk_conclude(t,
                       pk_bool_value(pk_emit(t, t->op->opcode == ZEND_BOOL_XOR ? PK_IR_UNEQUAL : PK_IR_EQUAL,
                                             truth, other)));
}

bool pk_translate_type_check(pk_translator *t)
{
    bool is_isset = t->op->opcode == ZEND_ISSET_ISEMPTY_CV;
    pk_held value = is_isset ? pk_read_quietly(t, PK_OP1) : pk_read(t, PK_OP1);
    /* A resource that is closed no longer counts as one. */
    if (value.form == PK_STALE || !pk_can_discard(t, PK_OP1) || (value.types & MAY_BE_RESOURCE)) {
        return false;
    }
    if (is_isset && (t->op->extended_value & ZEND_ISEMPTY)) {
        pk_ref truth = pk_truth_of(t, &value);
        return truth != 0 && pk_conclude(t, pk_bool_value(pk_not(t, truth)));
    }
    return pk_conclude(
        t, pk_bool_value(pk_has_type(
               t, &value, is_isset ? MAY_BE_ANY & ~MAY_BE_NULL : (pk_type_set)t->op->extended_value)));
}
