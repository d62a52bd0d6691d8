/* The methods of Reader for numbers and positions, as inline code. */
#include "compile/translate/built_ins/reader_input.h"

#include "core/varint.h"

static pk_php_value read_number(pk_translator *t, const pk_arguments *arguments)
{
    pk_endian endian;
    if (!pk_require_endian(t, arguments, 0, &PK_READER_ENDIAN, &endian)) {
        return PK_UNUSABLE;
    }
    pk_input in = pk_input_of(t, arguments->object);
    pk_ref end = pk_require_input(t, &in, pk_number(t, pk_types[arguments->variant].width));
    pk_php_value value = pk_load_scalar(t, in.address, PK_SCALAR(arguments->variant, endian));
    pk_store_field(t, arguments->object, PK_READER_CURSOR, end);
    return value;
}

static pk_php_value read_integer(pk_translator *t, const pk_arguments *arguments)
{
    pk_endian endian;
    size_t width = pk_constant_width(t, &arguments->values[0]);
    if (pk_require_width(t, &arguments->values[0]) == 0 ||
        !pk_require_endian(t, arguments, 1, &PK_READER_ENDIAN, &endian)) {
        return PK_UNUSABLE;
    }
    pk_input in = pk_input_of(t, arguments->object);
    pk_ref end = pk_require_input(t, &in, arguments->values[0].payload);
    pk_ref value;
    if (width != 0) {
        value = pk_load_integer(t, in.address, width, endian, arguments->variant == PK_SIGNED);
    } else {
        pk_begin_access(t, in.address);
        value = PK_CALL(t, PK_HELPER_LOAD_INTEGER, pk_effective_address(t, in.address),
                        arguments->values[0].payload, pk_number(t, endian),
                        pk_number(t, (int64_t)arguments->variant));
        pk_end_access(t, in.address);
    }
    pk_store_field(t, arguments->object, PK_READER_CURSOR, end);
    return pk_int_value(value);
}

static pk_php_value peek_integer(pk_translator *t, const pk_arguments *arguments)
{
    pk_endian endian;
    size_t width = pk_constant_width(t, &arguments->values[0]);
    pk_ref offset = arguments->count > 1 ? pk_require_length(t, &arguments->values[1]) : pk_number(t, 0);
    if (width == 0 || offset == 0 || !pk_require_endian(t, arguments, 2, &PK_READER_ENDIAN, &endian)) {
        return PK_UNUSABLE;
    }
    pk_input in = pk_input_of(t, arguments->object);
    pk_ref end = pk_emit_with(t, PK_IR_ADD, pk_emit(t, PK_IR_ADD, in.cursor, offset), (int64_t)width);
    pk_ref is_short = pk_answer_shortage(t, arguments->object, pk_ends_before(t, arguments->object, end));
    pk_detour there = pk_begin_if(t, pk_not(t, is_short), false);
    pk_ref value = pk_load_ahead(t, in, offset, width, endian);
    pk_end_if(t, &there);
    return pk_value_or_null(t, &there, pk_int_value(value));
}

static pk_php_value read_bits(pk_translator *t, const pk_arguments *arguments)
{
    if (arguments->values[0].form != PK_INT || (t->seen->saw & PK_SAW_MAPPED)) {
        return PK_UNUSABLE;
    }
    pk_ref was_read =
        PK_CALL(t, PK_HELPER_TAKE_BITS, arguments->object, arguments->values[0].payload, t->exit_values);
    t->guards_outcome = true;
    pk_guard(t, was_read, PK_BECAUSE_INPUT);
    return pk_int_value(pk_load(t, PK_IR_LOAD, (pk_address){t->exit_values, 0, 0, PK_IR_VOLATILE}, 0));
}

static pk_ref at_hand(pk_translator *t, pk_ref reader)
{
    return pk_emit(t, PK_IR_SUBTRACT, pk_load_field(t, reader, PK_READER_END),
                   pk_load_field(t, reader, PK_READER_CURSOR));
}

static pk_php_value at_end(pk_translator *t, const pk_arguments *arguments)
{
    pk_ref reader = arguments->object;
    return pk_bool_value(
        pk_answer_shortage(t, reader,
                           pk_emit(t, PK_IR_EQUAL, pk_load_field(t, reader, PK_READER_CURSOR),
                                   pk_load_field(t, reader, PK_READER_END))));
}

static pk_php_value has(pk_translator *t, const pk_arguments *arguments)
{
    pk_ref length = pk_require_length(t, &arguments->values[0]);
    pk_ref reader = arguments->object;
    return length == 0
               ? PK_UNUSABLE
               : pk_bool_value(pk_not(
                     t, pk_answer_shortage(t, reader, pk_emit(t, PK_IR_LESS, at_hand(t, reader), length))));
}

static pk_php_value remaining(pk_translator *t, const pk_arguments *arguments)
{
    if (t->seen->saw & PK_SAW_STREAM) {
        return PK_UNUSABLE;
    }
    pk_require_no_stream(t, arguments->object);
    return pk_int_value(at_hand(t, arguments->object));
}

static pk_php_value reader_position(pk_translator *t, const pk_arguments *arguments)
{
    return pk_int_value(pk_position_of(t, arguments->object));
}

static pk_php_value seek(pk_translator *t, const pk_arguments *arguments)
{
    if (arguments->values[0].form != PK_INT) {
        return PK_UNUSABLE;
    }
    pk_ref reader = arguments->object;
    pk_ref start = pk_load_field(t, reader, PK_READER_START);
    pk_ref distance = pk_emit(t, PK_IR_SUBTRACT, arguments->values[0].payload,
                              pk_load_field(t, reader, PK_READER_START_POSITION));
    pk_guard(t, pk_load_field(t, reader, PK_READER_FAST_END), PK_BECAUSE_INPUT);
    pk_guard(t,
             pk_emit(t, PK_IR_NOT_ABOVE, distance,
                     pk_emit(t, PK_IR_SUBTRACT, pk_load_field(t, reader, PK_READER_END), start)),
             PK_BECAUSE_INPUT);
    pk_store_field(t, reader, PK_READER_CURSOR, pk_emit(t, PK_IR_ADD, start, distance));
    return pk_null_value();
}

#define READ_NUMBER(name, Name, ID, width, kind) {#name, read_number, 0, 1, ID},

// clang-format off
const pk_intrinsic pk_reader_intrinsics[] = {
    PK_SCALAR_TYPES(READ_NUMBER)
    {"int", read_integer, 1, 2, PK_SIGNED},
    {"uint", read_integer, 1, 2, PK_UNSIGNED},
    {"varuint", pk_read_varint, 0, 0, PK_VARUINT},
    {"zigzag", pk_read_varint, 0, 0, PK_ZIGZAG},
    {"sleb128", pk_read_varint, 0, 0, PK_SLEB128},
    {"bits", read_bits, 1, 1, 0},
    {"peekUint", peek_integer, 1, 3, 0},
    {"atEnd", at_end, 0, 0, 0},
    {"has", has, 1, 1, 0},
    {"remaining", remaining, 0, 0, 0},
    {"position", reader_position, 0, 0, 0},
    {"seek", seek, 1, 1, 0},
    {0},
};
// clang-format on
