/* The methods of Uint64 as inline code. The variant of most is an operation of the IR. */
#include "compile/translate/built_ins/intrinsics.h"

static bool are_ints(const pk_arguments *arguments)
{
    return arguments->values[0].form == PK_INT &&
           (arguments->count < 2 || arguments->values[1].form == PK_INT);
}

static pk_php_value compute(pk_translator *t, const pk_arguments *arguments)
{
    if (!are_ints(arguments)) {
        return PK_UNUSABLE;
    }
    pk_ir_operation operation = (pk_ir_operation)arguments->variant;
    pk_ref right = arguments->values[1].payload;
    if (operation == PK_IR_UNSIGNED_DIVIDE || operation == PK_IR_UNSIGNED_REMAINDER) {
        right = pk_guarded(t, right, PK_BECAUSE_RANGE, right);
    } else if (operation == PK_IR_SHIFT_RIGHT) {
        right = pk_guarded(t, pk_emit_with(t, PK_IR_BELOW, right, 64), PK_BECAUSE_RANGE, right);
    } else if (operation == PK_IR_ROTATE_LEFT) {
        right = pk_emit_with(t, PK_IR_AND, right, 63);
    }
    return pk_int_value(pk_emit(t, operation, arguments->values[0].payload, right));
}

static pk_php_value compare(pk_translator *t, const pk_arguments *arguments)
{
    if (!are_ints(arguments)) {
        return PK_UNUSABLE;
    }
    pk_ref left = arguments->values[0].payload;
    pk_ref right = arguments->values[1].payload;
    pk_ref is_above = pk_emit(t, PK_IR_BELOW, right, left);
    return pk_int_value(pk_emit(t, PK_IR_SUBTRACT, is_above, pk_emit(t, PK_IR_BELOW, left, right)));
}

/* The IR does not count the zeros of 0. A bit at the far end changes no other count. */
static pk_php_value count_zeros(pk_translator *t, const pk_arguments *arguments)
{
    if (!are_ints(arguments)) {
        return PK_UNUSABLE;
    }
    pk_ref value = arguments->values[0].payload;
    pk_ref stopped =
        pk_emit_with(t, PK_IR_OR, value, arguments->variant == PK_IR_LEADING_ZEROS ? 1 : INT64_MIN);
    pk_ref count = pk_emit(t, (pk_ir_operation)arguments->variant, stopped, 0);
    return pk_int_value(pk_emit(t, PK_IR_ADD, count, pk_not(t, value)));
}

static pk_php_value parse(pk_translator *t, const pk_arguments *arguments)
{
    if (!pk_is_text(&arguments->values[0])) {
        return PK_UNUSABLE;
    }
    pk_guard(t, PK_CALL(t, PK_HELPER_PARSE_UINT64, pk_payload_of(t, &arguments->values[0]), t->exit_values),
             PK_BECAUSE_RANGE);
    return pk_int_value(pk_load(t, PK_IR_LOAD, (pk_address){t->exit_values, 0, 0, PK_IR_VOLATILE}, 0));
}

static pk_php_value format(pk_translator *t, const pk_arguments *arguments)
{
    return are_ints(arguments)
               ? pk_string_value(t, PK_CALL(t, PK_HELPER_FORMAT_UINT64, arguments->values[0].payload))
               : PK_UNUSABLE;
}

const pk_intrinsic pk_uint64_intrinsics[] = {
    {"add", compute, 2, 2, PK_IR_ADD},
    {"subtract", compute, 2, 2, PK_IR_SUBTRACT},
    {"multiply", compute, 2, 2, PK_IR_MULTIPLY},
    {"multiplyHigh", compute, 2, 2, PK_IR_UNSIGNED_MULTIPLY_HIGH},
    {"divide", compute, 2, 2, PK_IR_UNSIGNED_DIVIDE},
    {"remainder", compute, 2, 2, PK_IR_UNSIGNED_REMAINDER},
    {"shiftRight", compute, 2, 2, PK_IR_SHIFT_RIGHT},
    {"rotateLeft", compute, 2, 2, PK_IR_ROTATE_LEFT},
    {"countOnes", compute, 1, 1, PK_IR_COUNT_ONES},
    {"compare", compare, 2, 2, 0},
    {"leadingZeros", count_zeros, 1, 1, PK_IR_LEADING_ZEROS},
    {"trailingZeros", count_zeros, 1, 1, PK_IR_TRAILING_ZEROS},
    {"parse", parse, 1, 1, 0},
    {"format", format, 1, 1, 0},
    {0},
};
