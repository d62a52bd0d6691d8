/* PHP's functions on strings as inline code. They take slices, and give one where the result is a part. */
#include "compile/translate/built_ins/intrinsics.h"

#include "accelerate/targets.h"
#include "compile/translate/built_ins/unpack.h"
#include "compile/translate/bytes.h"
#include "core/pack_format.h"
#include "syntax/ast.h"

enum {
    AT_START = 1,
    AT_END = 2,
};

#define BYTE_SET(byte) ((uint64_t)1 << (byte))

/* Whether the arguments have these kinds: `s` for any text and `i` for an int. */
static bool are(const pk_arguments *arguments, const char *kinds)
{
    bool do_match = true;
    for (uint32_t i = 0; i < arguments->count; i++) {
        do_match &=
            kinds[i] == 's' ? pk_has_bytes(&arguments->values[i]) : arguments->values[i].form == PK_INT;
    }
    return do_match;
}

static pk_ref smaller(pk_translator *t, pk_ref left, pk_ref right)
{
    return pk_select(t, pk_emit(t, PK_IR_LESS, left, right), left, right);
}

static pk_php_value length(pk_translator *t, const pk_arguments *arguments)
{
    return are(arguments, "s") ? pk_int_value(pk_as_slice(t, &arguments->values[0]).length) : PK_UNUSABLE;
}

static pk_php_value byte_of_text(pk_translator *t, const pk_arguments *arguments)
{
    const pk_php_value *text = &arguments->values[0];
    if (text->form == PK_CHAR || !pk_has_bytes(text)) {
        return text->form == PK_CHAR ? pk_int_value(text->payload) : PK_UNUSABLE;
    }
    if (PK_BYTE_FUNCTIONS_ARE_STRICT) {
        pk_guard(t, pk_emit_with(t, PK_IR_EQUAL, text->length, 1), PK_BECAUSE_RANGE);
    }
    pk_php_value slice = pk_as_slice(t, text);
    pk_ref byte = pk_load(t, PK_IR_LOAD_U8, pk_bytes_of(&slice, slice.offset), 0);
    return pk_int_value(text->form == PK_STRING ? byte : pk_select(t, slice.length, byte, slice.length));
}

/* As substr() takes an offset or a length: a negative one counts from the end, and none goes beyond it. */
static pk_ref within(pk_translator *t, pk_ref count, pk_ref size)
{
    pk_ref zero = pk_number(t, 0);
    pk_ref from_end = pk_emit(t, PK_IR_ADD, size, count);
    return pk_select(t, pk_emit(t, PK_IR_LESS, count, zero),
                     pk_select(t, pk_emit(t, PK_IR_LESS, from_end, zero), zero, from_end),
                     smaller(t, count, size));
}

static pk_php_value part_of(pk_translator *t, const pk_php_value *text, const pk_php_value *offset,
                            const pk_php_value *count)
{
    pk_php_value slice = pk_as_slice(t, text);
    pk_ref start = within(t, offset->payload, slice.length);
    pk_ref rest = pk_emit(t, PK_IR_SUBTRACT, slice.length, start);
    slice.offset = pk_emit(t, PK_IR_ADD, slice.offset, start);
    slice.length = count->form == PK_INT ? within(t, count->payload, rest) : rest;
    return slice;
}

static pk_php_value substring(pk_translator *t, const pk_arguments *arguments)
{
    const pk_php_value *values = arguments->values;
    return are(arguments, "sii") ? part_of(t, &values[0], &values[1], &values[2]) : PK_UNUSABLE;
}

/* A literal's bytes as a set for pk_count_leading(), or 0 if it has a range or a byte that no set holds. */
static uint64_t set_of_bytes(const pk_php_value *list)
{
    const zval *literal = pk_is_text(list) ? list->detail : NULL;
    uint64_t set = 0;
    for (size_t i = 0; literal && i < Z_STRLEN_P(literal); i++) {
        uint8_t byte = (uint8_t)Z_STRVAL_P(literal)[i];
        if (byte >= 64 || (byte == '.' && Z_STRLEN_P(literal) > 1)) {
            return 0;
        }
        set |= BYTE_SET(byte);
    }
    return set;
}

static pk_php_value trimmed(pk_translator *t, const pk_arguments *arguments)
{
    const uint64_t blanks = BYTE_SET(' ') | BYTE_SET('\t') | BYTE_SET('\n') | BYTE_SET('\r') |
                            BYTE_SET('\v') | BYTE_SET(0) | (PK_TRIMS_FORM_FEED ? BYTE_SET('\f') : 0);
    uint64_t set = arguments->count == 1 ? blanks : set_of_bytes(&arguments->values[1]);
    if (set == 0 || !are(arguments, "ss")) {
        return PK_UNUSABLE;
    }
    pk_php_value slice = pk_as_slice(t, &arguments->values[0]);
    for (uintptr_t side = AT_START; side <= AT_END; side++) {
        if (arguments->variant & side) {
            pk_ref count = PK_CALL(t, side == AT_START ? PK_HELPER_COUNT_LEADING : PK_HELPER_COUNT_TRAILING,
                                   pk_address_of_slice(t, &slice), slice.length, pk_number(t, (int64_t)set));
            slice.offset = side == AT_START ? pk_emit(t, PK_IR_ADD, slice.offset, count) : slice.offset;
            slice.length = pk_emit(t, PK_IR_SUBTRACT, slice.length, count);
        }
    }
    return slice;
}

static pk_php_value has_at_side(pk_translator *t, const pk_arguments *arguments)
{
    if (!are(arguments, "ss")) {
        return PK_UNUSABLE;
    }
    pk_php_value side = pk_as_slice(t, &arguments->values[0]);
    pk_ref size = smaller(t, side.length, pk_as_slice(t, &arguments->values[1]).length);
    if (arguments->variant == AT_END) {
        side.offset = pk_emit(t, PK_IR_ADD, side.offset, pk_emit(t, PK_IR_SUBTRACT, side.length, size));
    }
    side.length = size;
    return pk_bool_value(pk_have_same_bytes(t, &side, &arguments->values[1]));
}

static pk_ref call_on_slices(pk_translator *t, pk_helper helper, const pk_php_value *left,
                             const pk_php_value *right)
{
    return PK_CALL(t, helper, pk_address_of_slice(t, left), left->length, pk_address_of_slice(t, right),
                   right->length);
}

static pk_php_value order(pk_translator *t, const pk_arguments *arguments)
{
    if (!are(arguments, "ss")) {
        return PK_UNUSABLE;
    }
    pk_php_value left = pk_as_slice(t, &arguments->values[0]);
    pk_php_value right = pk_as_slice(t, &arguments->values[1]);
    return pk_int_value(call_on_slices(t, PK_HELPER_COMPARE_BYTES, &left, &right));
}

/* The variant says whether it gives the position, or only whether there is one. */
static pk_php_value search(pk_translator *t, const pk_arguments *arguments)
{
    if (!are(arguments, "ssi")) {
        return PK_UNUSABLE;
    }
    pk_php_value text = pk_as_slice(t, &arguments->values[0]);
    pk_php_value part = pk_as_slice(t, &arguments->values[1]);
    pk_ref start = arguments->count == 3 ? arguments->values[2].payload : pk_number(t, 0);
    pk_guard(t, pk_emit(t, PK_IR_NOT_ABOVE, start, text.length), PK_BECAUSE_RANGE);
    text.offset = pk_emit(t, PK_IR_ADD, text.offset, start);
    text.length = pk_emit(t, PK_IR_SUBTRACT, text.length, start);
    pk_ref found = call_on_slices(t, PK_HELPER_FIND_BYTES, &text, &part);
    pk_ref is_found = pk_emit(t, PK_IR_AT_MOST, pk_number(t, 0), found);
    if (!arguments->variant) {
        return pk_bool_value(is_found);
    }
    return (pk_php_value){.form = PK_MIXED,
                          .types = MAY_BE_LONG | MAY_BE_BOOL,
                          .payload = pk_emit(t, PK_IR_ADD, start, found),
                          .tag = pk_select(t, is_found, pk_number(t, IS_LONG), pk_number(t, IS_FALSE))};
}

/* The bytes that unpack() or its accelerated form reads (see accelerate/input.h), and the offset there. */
static pk_php_value unpacked_input(pk_translator *t, const pk_arguments *arguments, pk_ref *offset)
{
    const pk_php_value *values = arguments->values;
    bool is_open = arguments->count == 5 && values[3].form == PK_NULL && values[2].form == PK_INT &&
                   pk_has_bytes(&values[1]);
    if (!is_open && (arguments->count == 5 || !are(arguments, "ssii"))) {
        return PK_UNUSABLE;
    }
    *offset = arguments->count == 3 ? values[2].payload : pk_number(t, 0);
    return arguments->count <= 3 ? values[1] : part_of(t, &values[1], &values[2], &values[3]);
}

static pk_php_value unpack_function(pk_translator *t, const pk_arguments *arguments)
{
    pk_ref offset;
    pk_php_value data = unpacked_input(t, arguments, &offset);
    return data.form == PK_STALE ? data : pk_begin_unpack(t, &arguments->values[0], &data, offset);
}

static pk_php_value unpack_one_number(pk_translator *t, const pk_arguments *arguments)
{
    pk_ref offset;
    pk_php_value data = unpacked_input(t, arguments, &offset);
    const zval *format = pk_is_text(&arguments->values[0]) ? arguments->values[0].detail : NULL;
    pk_pack_code code = pk_pack_first_code(format ? Z_STRVAL_P(format) : "");
    if (data.form == PK_STALE || !format || code.kind != PK_PACK_NUMBER) {
        return PK_UNUSABLE;
    }
    return pk_load_scalar(t, pk_require_bytes(t, &data, offset, pk_scalar_width(code.scalar)), code.scalar);
}

static pk_php_value load_number(pk_translator *t, const pk_arguments *arguments)
{
    const char *name = ZSTR_VAL(arguments->function->common.function_name);
    const pk_php_value *values = arguments->values;
    for (int number = 0; number < PK_SCALAR_COUNT && are(arguments, "si"); number++) {
        pk_scalar scalar = (pk_scalar)number;
        if (strcmp(name, pk_load_target(scalar)) == 0) {
            return pk_load_scalar(
                t, pk_require_bytes(t, &values[0], values[1].payload, pk_scalar_width(scalar)), scalar);
        }
    }
    return PK_UNUSABLE;
}

const pk_intrinsic pk_text_intrinsics[] = {
    {"strlen", length, 1, 1, 0},
    {"ord", byte_of_text, 1, 1, 0},
    {"substr", substring, 2, 3, 0},
    {"ltrim", trimmed, 1, 2, AT_START},
    {"rtrim", trimmed, 1, 2, AT_END},
    {"trim", trimmed, 1, 2, AT_START | AT_END},
    {"str_starts_with", has_at_side, 2, 2, AT_START},
    {"str_ends_with", has_at_side, 2, 2, AT_END},
    {"str_contains", search, 2, 2, false},
    {"strpos", search, 2, 3, true},
    {"strcmp", order, 2, 2, 0},
    {"unpack", unpack_function, 2, 3, 0},
    /* A function on trial keeps the accelerator's rewrites, in case it is abandoned. */
    {PK_INTERNAL("unpack"), unpack_function, 2, 5, 0},
    {PK_INTERNAL("current"), unpack_one_number, 2, 5, 0},
    {PK_INTERNAL("value_*"), unpack_one_number, 2, 5, 0},
    {PK_INTERNAL("load_*"), load_number, 2, 2, 0},
    {0},
};
