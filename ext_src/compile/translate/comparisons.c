/* Comparisons, truth and tests of type. */
#include "compile/translate/opcodes.h"

#include "compile/helpers/scalars.h"
#include "compile/translate/bytes.h"
#include "compile/translate/types.h"
#include "core/access.h"

#define SIMPLE_TYPES (MAY_BE_NULL | MAY_BE_BOOL)

static const zend_object_handlers plain_handlers = {.cast_object = zend_std_cast_object_tostring};
/* Stands in for a value that is no object, so that one guard serves both. */
static const zend_object plain_object = {.handlers = &plain_handlers};

/* Safe for an empty text too, since a string ends in a NUL. */
static pk_ref first_byte(pk_translator *t, const pk_php_value *text)
{
    return text->form == PK_CHAR
               ? text->payload
               : pk_load(t, PK_IR_LOAD_U8, pk_bytes_of(text, text->form == PK_SLICE ? text->offset : 0), 0);
}

static pk_ref is_byte(pk_translator *t, const pk_php_value *text, pk_ref byte)
{
    pk_ref matches = pk_emit(t, PK_IR_EQUAL, first_byte(t, text), byte);
    return text->form == PK_CHAR
               ? matches
               : pk_emit(t, PK_IR_AND, pk_emit_with(t, PK_IR_EQUAL, text->length, 1), matches);
}

/* A built-in class may say that an object is false. */
static void require_plain_casts(pk_translator *t, pk_ref object)
{
    pk_ref cast = pk_load_field(t, pk_load_field(t, object, PK_OBJECT_HANDLERS),
                                PK_FIELD(zend_object_handlers, cast_object, PK_IN_ENGINE, 0));
    pk_guard(t, pk_emit(t, PK_IR_EQUAL, cast, PK_ADDRESS(t, zend_std_cast_object_tostring)),
             PK_BECAUSE_CLASS);
}

pk_ref pk_truth_of(pk_translator *t, const pk_php_value *value)
{
    pk_ref real;
    switch (value->form) {
        case PK_NULL:
        case PK_VIRTUAL_VIEW:
            return pk_number(t, value->form != PK_NULL);
        case PK_BOOL:
            return value->payload;
        case PK_INT:
            return pk_emit_with(t, PK_IR_UNEQUAL, value->payload, 0);
        case PK_DOUBLE:
        case PK_NUMBER:
            /* A NaN warns since PHP 8.5. */
            real = pk_as_float(t, value);
            pk_guard(t, pk_emit(t, PK_IR_FLOAT_AT_MOST, real, real), PK_BECAUSE_RANGE);
            return pk_not(t, pk_emit(t, PK_IR_FLOAT_EQUAL, real, pk_real_number(t, 0)));
        case PK_CHAR:
            return pk_emit_with(t, PK_IR_UNEQUAL, value->payload, '0');
        case PK_STRING:
        case PK_SLICE:
            return pk_not(
                t, pk_emit(t, PK_IR_OR, pk_not(t, value->length), is_byte(t, value, pk_number(t, '0'))));
        case PK_ARRAY:
            return pk_emit_with(t, PK_IR_UNEQUAL, pk_load_field(t, value->payload, PK_ARRAY_COUNT), 0);
        case PK_OBJECT:
            require_plain_casts(t, value->payload);
            return pk_number(t, 1);
        case PK_MIXED:
            if (value->types & ~(SIMPLE_TYPES | MAY_BE_UNDEF | MAY_BE_LONG | MAY_BE_OBJECT)) {
                return value->types & (MAY_BE_OBJECT | MAY_BE_DOUBLE)
                           ? 0
                           : PK_CALL(t, PK_HELPER_IS_TRUE, value->payload, value->tag);
            }
            if (value->types & MAY_BE_OBJECT) {
                pk_ref is_object = pk_has_type(t, value, MAY_BE_OBJECT);
                require_plain_casts(t, pk_select(t, is_object, value->payload, PK_ADDRESS(t, &plain_object)));
            }
            return pk_select(t, pk_has_type(t, value, MAY_BE_LONG),
                             pk_emit_with(t, PK_IR_UNEQUAL, value->payload, 0),
                             pk_has_type(t, value, MAY_BE_TRUE | MAY_BE_OBJECT));
        default:
            return 0;
    }
}

/* `operation` is one of the signed tests of integers. */
static pk_ref compare_numbers(pk_translator *t, pk_ir_operation operation, const pk_php_value *left,
                              const pk_php_value *right)
{
    pk_ref of_ints = pk_emit(t, operation, pk_payload_of(t, left), pk_payload_of(t, right));
    pk_ir_operation on_floats = operation == PK_IR_EQUAL  ? PK_IR_FLOAT_EQUAL
                                : operation == PK_IR_LESS ? PK_IR_FLOAT_LESS
                                                          : PK_IR_FLOAT_AT_MOST;
    pk_ref of_floats = pk_emit(t, on_floats, pk_as_float(t, left), pk_as_float(t, right));
    return pk_select(t, pk_emit(t, PK_IR_AND, pk_is_int(t, left), pk_is_int(t, right)), of_ints, of_floats);
}

/* For a literal of at most a word, whose length the text is known to have if `is_as_long`. */
static pk_ref is_short_literal(pk_translator *t, const pk_php_value *text, const zval *literal,
                               pk_ref is_as_long)
{
    static const uint64_t nothing = 0;
    size_t length = Z_STRLEN_P(literal);
    pk_address address = {pk_select(t, is_as_long, pk_address_of_slice(t, text), PK_ADDRESS(t, &nothing)), 0,
                          0, PK_IN_STRING};
    uint64_t wanted = pk_load_bits(length, PK_LITTLE, (const uint8_t *)Z_STRVAL_P(literal));
    return pk_emit(
        t, PK_IR_AND, is_as_long,
        pk_emit_with(t, PK_IR_EQUAL, pk_load_integer(t, address, length, PK_LITTLE, false), (int64_t)wanted));
}

pk_ref pk_have_same_bytes(pk_translator *t, const pk_php_value *left, const pk_php_value *right)
{
    if (left->form == PK_CHAR || right->form == PK_CHAR) {
        return right->form == PK_CHAR ? is_byte(t, left, right->payload) : is_byte(t, right, left->payload);
    }
    const zval *literal = left->detail ? left->detail : right->detail;
    pk_php_value first = pk_as_slice(t, left->detail ? right : left);
    pk_php_value second = pk_as_slice(t, left->detail ? left : right);
    pk_ref is_as_long = pk_emit(t, PK_IR_EQUAL, first.length, second.length);
    if (literal && Z_STRLEN_P(literal) <= PK_MAX_WIDTH) {
        return Z_STRLEN_P(literal) == 0 ? is_as_long : is_short_literal(t, &first, literal, is_as_long);
    }
    pk_detour as_long = pk_begin_if(t, is_as_long, false);
    pk_ref are_same = PK_CALL(t, PK_HELPER_BYTES_ARE_SAME, pk_address_of_slice(t, &first),
                              pk_address_of_slice(t, &second), first.length);
    pk_end_if(t, &as_long);
    return pk_either(t, &as_long, are_same, pk_number(t, 0));
}

/* Loosely, "1" equals "01". Against a text that is no number, only the bytes count. */
static bool is_wordy_literal(const pk_php_value *text)
{
    const zval *literal = pk_is_text(text) ? text->detail : NULL;
    return literal && !is_numeric_string(Z_STRVAL_P(literal), Z_STRLEN_P(literal), NULL, NULL, false);
}

static pk_ref order_of_texts(pk_translator *t, const pk_php_value *left, const pk_php_value *right)
{
    return PK_CALL(t, PK_HELPER_COMPARE_STRINGS, pk_payload_of(t, left), pk_payload_of(t, right));
}

static pk_ref are_identical(pk_translator *t, const pk_php_value *left, const pk_php_value *right)
{
    pk_type_set common = left->types & right->types;
    if (common == 0) {
        return pk_number(t, 0);
    }
    if (pk_has_bytes(left) && pk_has_bytes(right)) {
        return pk_have_same_bytes(t, left, right);
    }
    if (pk_is_virtual(left) || pk_is_virtual(right)) {
        return 0;
    }
    if (left->form == PK_BOOL && right->form == PK_BOOL) {
        return pk_emit(t, PK_IR_EQUAL, left->payload, right->payload);
    }
    pk_ref same_type = pk_emit(t, PK_IR_EQUAL, pk_tag_of(t, left), pk_tag_of(t, right));
    if (pk_is_number(left) && pk_is_number(right)) {
        return pk_emit(t, PK_IR_AND, compare_numbers(t, PK_IR_EQUAL, left, right), same_type);
    }
    if (common == MAY_BE_LONG || common == MAY_BE_OBJECT) {
        return pk_emit(t, PK_IR_AND, same_type,
                       pk_emit(t, PK_IR_EQUAL, pk_payload_of(t, left), pk_payload_of(t, right)));
    }
    if (!(common & ~SIMPLE_TYPES)) {
        return same_type;
    }
    pk_ref answer = PK_CALL(t, PK_HELPER_ARE_IDENTICAL, pk_payload_of(t, left), pk_tag_of(t, left),
                            pk_payload_of(t, right), pk_tag_of(t, right));
    if (common & MAY_BE_ARRAY) {
        pk_guard(t, pk_emit_with(t, PK_IR_UNEQUAL, answer, PK_UNDECIDED), PK_BECAUSE_TYPE);
    }
    return answer;
}

/* Against null or a bool, most values count by their truth. But "0" is not null, and a class may have its own
 * rule. */
static pk_ref equals_by_truth(pk_translator *t, const pk_php_value *plain, const pk_php_value *other)
{
    pk_type_set exceptions = plain->form == PK_NULL ? MAY_BE_STRING : MAY_BE_OBJECT;
    pk_ref truth = other->types & exceptions ? 0 : pk_truth_of(t, other);
    return truth != 0 ? pk_emit(t, PK_IR_EQUAL, truth, pk_truth_of(t, plain)) : 0;
}

static bool is_number_or_null(const pk_php_value *value)
{
    return pk_is_number(value) ||
           (value->form == PK_MIXED && !(value->types & ~(PK_NUMBER_TYPES | MAY_BE_NULL)));
}

/* Beside a null, a number counts by its truth. A NaN then warns since PHP 8.5, and is left to the engine. */
static pk_ref compare_nullable(pk_translator *t, pk_ir_operation operation, const pk_php_value *left,
                               const pk_php_value *right)
{
    const pk_php_value numbers[] = {pk_as_operand(t, left), pk_as_operand(t, right)};
    pk_ref has_null =
        pk_emit(t, PK_IR_OR, pk_has_type(t, left, MAY_BE_NULL), pk_has_type(t, right, MAY_BE_NULL));
    pk_ref truths[2];
    for (size_t i = 0; i < 2; i++) {
        pk_php_value number =
            numbers[i].form == PK_INT
                ? numbers[i]
                : pk_float_value(pk_select(t, has_null, pk_as_float(t, &numbers[i]), pk_real_number(t, 0)));
        truths[i] = pk_truth_of(t, &number);
    }
    return pk_select(t, has_null, pk_emit(t, operation, truths[0], truths[1]),
                     compare_numbers(t, operation, &numbers[0], &numbers[1]));
}

static pk_ref compare_loosely(pk_translator *t, pk_ir_operation operation, const pk_php_value *left,
                              const pk_php_value *right)
{
    if (pk_is_number(left) && pk_is_number(right)) {
        return compare_numbers(t, operation, left, right);
    }
    if (is_number_or_null(left) && is_number_or_null(right)) {
        return compare_nullable(t, operation, left, right);
    }
    if (left->form == right->form && (left->form == PK_CHAR || left->form == PK_BOOL)) {
        return pk_emit(t, operation, left->payload, right->payload);
    }
    if (operation == PK_IR_EQUAL && MIN(left->form, right->form) <= PK_BOOL) {
        return left->form <= PK_BOOL ? equals_by_truth(t, left, right) : equals_by_truth(t, right, left);
    }
    if (operation == PK_IR_EQUAL && pk_has_bytes(left) && pk_has_bytes(right) &&
        (is_wordy_literal(left) || is_wordy_literal(right))) {
        return pk_have_same_bytes(t, left, right);
    }
    if (!pk_is_text(left) || !pk_is_text(right)) {
        return 0;
    }
    return operation == PK_IR_EQUAL
               ? PK_CALL(t, PK_HELPER_STRINGS_ARE_EQUAL, pk_payload_of(t, left), pk_payload_of(t, right))
               : pk_emit_with(t, operation, order_of_texts(t, left, right), 0);
}

static pk_ref compare_operands(pk_translator *t, pk_php_value (*read)(pk_translator *t, pk_operand which))
{
    uint8_t opcode = t->op->opcode;
    pk_php_value left = read(t, PK_OP1);
    pk_php_value right = read(t, PK_OP2);
    if (left.form == PK_STALE || right.form == PK_STALE) {
        return 0;
    }
    if (opcode == ZEND_IS_IDENTICAL || opcode == ZEND_IS_NOT_IDENTICAL || opcode == ZEND_CASE_STRICT) {
        return are_identical(t, &left, &right);
    }
    return compare_loosely(t,
                           opcode == ZEND_IS_SMALLER            ? PK_IR_LESS
                           : opcode == ZEND_IS_SMALLER_OR_EQUAL ? PK_IR_AT_MOST
                                                                : PK_IR_EQUAL,
                           &left, &right);
}

bool pk_translate_comparison(pk_translator *t)
{
    uint8_t opcode = t->op->opcode;
    bool keeps_subject = opcode == ZEND_CASE || opcode == ZEND_CASE_STRICT;
    /* Slices are made only if the comparison needs whole strings. */
    pk_ref truth = compare_operands(t, pk_read_lazily);
    truth = truth != 0 ? truth : compare_operands(t, pk_read);
    if (truth == 0 || !(keeps_subject || pk_can_discard(t, PK_OP1)) || !pk_can_discard(t, PK_OP2)) {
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

bool pk_translate_order(pk_translator *t)
{
    pk_php_value left = pk_read(t, PK_OP1);
    pk_php_value right = pk_read(t, PK_OP2);
    return pk_conclude(t, pk_is_text(&left) && pk_is_text(&right)
                              ? pk_int_value(order_of_texts(t, &left, &right))
                              : pk_compute(t, ZEND_SPACESHIP, &left, &right));
}

static pk_ref truth_of_operand(pk_translator *t, pk_operand which)
{
    pk_php_value value = pk_read_lazily(t, which);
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
    pk_php_value value = is_isset ? pk_read_quietly(t, PK_OP1) : pk_read(t, PK_OP1);
    if (value.form == PK_STALE || !pk_can_discard(t, PK_OP1)) {
        return false;
    }
    /* For is_resource(), one that is closed no longer counts. */
    if (!is_isset && t->op->extended_value == MAY_BE_RESOURCE && (value.types & MAY_BE_RESOURCE)) {
        if (value.types != MAY_BE_RESOURCE) {
            return false;
        }
        pk_ref kind = pk_load(t, PK_IR_LOAD_I32, (pk_address){value.payload, 0, 0, PK_IN_ENGINE},
                              offsetof(zend_resource, type));
        return pk_conclude(t, pk_bool_value(pk_emit(t, PK_IR_LESS, pk_number(t, 0), kind)));
    }
    if (is_isset && (t->op->extended_value & ZEND_ISEMPTY)) {
        pk_ref truth = pk_truth_of(t, &value);
        return truth != 0 && pk_conclude(t, pk_bool_value(pk_not(t, truth)));
    }
    return pk_conclude(
        t, pk_bool_value(pk_has_type(
               t, &value, is_isset ? MAY_BE_ANY & ~MAY_BE_NULL : (pk_type_set)t->op->extended_value)));
}

bool pk_translate_instance_test(pk_translator *t)
{
    pk_php_value value = t->op->op2_type == IS_CONST ? pk_read(t, PK_OP1) : PK_UNUSABLE;
    if (value.form == PK_STALE || !pk_can_discard(t, PK_OP1)) {
        return false;
    }
    if (!(value.types & MAY_BE_OBJECT)) {
        return pk_conclude(t, pk_bool_value(pk_number(t, 0)));
    }
    pk_ref given = pk_class_of(t, &value);
    if (given == 0) {
        return false;
    }
    /* The cache is filled once the class exists, which for a rare kind of node may be never. */
    pk_ref cached = pk_load_cached(t, t->op->extended_value, 0);
    pk_detour unknown = pk_begin_if(t, pk_not(t, cached), true);
    pk_ref found = PK_CALL(t, PK_HELPER_FIND_CLASS,
                           pk_effective_address(t, pk_literal_address(t, pk_operand_literal(t->op, PK_OP2))),
                           pk_emit_with(t, PK_IR_ADD, t->cache, t->op->extended_value));
    pk_end_if(t, &unknown);
    pk_ref wanted = pk_either(t, &unknown, found, cached);
    pk_detour other = pk_begin_if(t, pk_emit(t, PK_IR_UNEQUAL, given, wanted), false);
    pk_ref derives = PK_CALL(t, PK_HELPER_IS_INSTANCE, given, wanted);
    pk_end_if(t, &other);
    return pk_conclude(t, pk_bool_value(pk_emit(t, PK_IR_AND, pk_either(t, &other, derives, pk_number(t, 1)),
                                                pk_has_type(t, &value, MAY_BE_OBJECT))));
}
