/* The methods of Writer as inline code. */
#include "compile/translate/built_ins/methods.h"

#include "core/varint.h"

/* The last guard of a write, and then room for `length` bytes at the cursor. */
static pk_address reserve_output(pk_translator *t, pk_ref writer, pk_ref length)
{
    pk_guard(t, pk_not(t, pk_load_field(t, writer, PK_WRITER_BIT_OFFSET)), PK_BECAUSE_INPUT);
    pk_ref cursor = pk_load_field(t, writer, PK_WRITER_CURSOR);
    pk_detour full = pk_begin_if(t,
                                 pk_emit(t, PK_IR_BELOW, pk_load_field(t, writer, PK_WRITER_FAST_CAPACITY),
                                         pk_emit(t, PK_IR_ADD, cursor, length)),
                                 true);
    PK_CALL(t, PK_HELPER_GROW_WRITER, writer, length);
    pk_end_if(t, &full);
    return (pk_address){pk_load_field(t, writer, PK_WRITER_START), cursor, 0, PK_IN_WRITER_BYTES};
}

static pk_php_value finish_output(pk_translator *t, pk_ref writer, pk_address address, pk_ref length)
{
    pk_store_field(t, writer, PK_WRITER_CURSOR, pk_emit(t, PK_IR_ADD, address.index, length));
    return pk_null_value();
}

static pk_php_value write_number(pk_translator *t, const pk_arguments *arguments)
{
    pk_endian endian;
    int64_t width = pk_types[arguments->variant].width;
    pk_ref encoded = pk_require_endian(t, arguments, 1, &PK_WRITER_ENDIAN, &endian)
                         ? pk_encode_scalar(t, PK_SCALAR(arguments->variant, endian), &arguments->values[0])
                         : 0;
    if (encoded == 0) {
        return PK_UNUSABLE;
    }
    pk_address address = reserve_output(t, arguments->object, pk_number(t, width));
    pk_store_scalar(t, address, PK_SCALAR(arguments->variant, endian), encoded);
    return finish_output(t, arguments->object, address, pk_number(t, width));
}

static pk_php_value write_any_width(pk_translator *t, const pk_arguments *arguments, pk_endian endian)
{
    pk_ref value = arguments->values[0].payload;
    pk_ref width = arguments->values[1].payload;
    /* It fits if it survives losing its upper bytes. */
    pk_ref unused = pk_emit(t, PK_IR_SUBTRACT, pk_number(t, 64), pk_emit_with(t, PK_IR_SHIFT_LEFT, width, 3));
    unused = pk_emit_with(t, PK_IR_AND, unused, 63);
    pk_ref kept = pk_emit(t, arguments->variant == PK_SIGNED ? PK_IR_SHIFT_SIGNED : PK_IR_SHIFT_RIGHT,
                          pk_emit(t, PK_IR_SHIFT_LEFT, value, unused), unused);
    pk_guard(t, pk_emit(t, PK_IR_EQUAL, kept, value), PK_BECAUSE_RANGE);
    pk_address address = reserve_output(t, arguments->object, width);
    PK_CALL(t, PK_HELPER_PUT_INTEGER, pk_effective_address(t, address), width, pk_number(t, endian), value);
    return finish_output(t, arguments->object, address, width);
}

static pk_php_value write_integer(pk_translator *t, const pk_arguments *arguments)
{
    pk_endian endian;
    size_t width = pk_constant_width(t, &arguments->values[1]);
    if (pk_require_width(t, &arguments->values[1]) == 0 || arguments->values[0].form != PK_INT ||
        !pk_require_endian(t, arguments, 2, &PK_WRITER_ENDIAN, &endian)) {
        return PK_UNUSABLE;
    }
    if (width == 0) {
        return write_any_width(t, arguments, endian);
    }
    pk_require_fit(t, arguments->values[0].payload, 8 * width, arguments->variant == PK_SIGNED);
    pk_address address = reserve_output(t, arguments->object, pk_number(t, (int64_t)width));
    pk_store_integer(t, address, width, endian, arguments->values[0].payload);
    return finish_output(t, arguments->object, address, pk_number(t, (int64_t)width));
}

static pk_php_value write_varint(pk_translator *t, const pk_arguments *arguments)
{
    if (arguments->values[0].form != PK_INT) {
        return PK_UNUSABLE;
    }
    pk_address address = reserve_output(t, arguments->object, pk_number(t, PK_VARINT_MAX_SIZE));
    pk_ref size = PK_CALL(t, PK_HELPER_PUT_VARINT, pk_effective_address(t, address),
                          arguments->values[0].payload, pk_number(t, (int64_t)arguments->variant));
    return finish_output(t, arguments->object, address, size);
}

static pk_php_value write_bytes(pk_translator *t, const pk_arguments *arguments)
{
    if (!pk_is_text(&arguments->values[0])) {
        return PK_UNUSABLE;
    }
    pk_php_value text = pk_as_string(t, &arguments->values[0]);
    pk_address address = reserve_output(t, arguments->object, text.length);
    PK_CALL(t, PK_HELPER_COPY_TO_WRITER, pk_effective_address(t, address),
            pk_effective_address(t, pk_bytes_of(&text, 0)), text.length);
    return finish_output(t, arguments->object, address, text.length);
}

static pk_php_value write_bits(pk_translator *t, const pk_arguments *arguments)
{
    const pk_php_value *values = arguments->values;
    if (values[0].form != PK_INT || values[1].form != PK_INT) {
        return PK_UNUSABLE;
    }
    pk_ref was_written =
        PK_CALL(t, PK_HELPER_PUT_BITS, arguments->object, values[0].payload, values[1].payload);
    t->guards_outcome = true;
    pk_guard(t, was_written, PK_BECAUSE_RANGE);
    return pk_null_value();
}

static pk_php_value clear(pk_translator *t, const pk_arguments *arguments)
{
    PK_CALL(t, PK_HELPER_CLEAR_WRITER, arguments->object);
    return pk_null_value();
}

static pk_php_value to_bytes(pk_translator *t, const pk_arguments *arguments)
{
    return pk_string_value(t, PK_CALL(t, PK_HELPER_COPY_WRITER, arguments->object));
}

static pk_php_value writer_position(pk_translator *t, const pk_arguments *arguments)
{
    return pk_int_value(pk_load_field(t, arguments->object, PK_WRITER_CURSOR));
}

#define WRITE_NUMBER(name, Name, ID, width, kind) {#name, write_number, 1, 2, ID},

// clang-format off
const pk_intrinsic pk_writer_intrinsics[] = {
    PK_SCALAR_TYPES(WRITE_NUMBER)
    {"int", write_integer, 2, 3, PK_SIGNED},
    {"uint", write_integer, 2, 3, PK_UNSIGNED},
    {"bits", write_bits, 2, 2, 0},
    {"bytes", write_bytes, 1, 1, 0},
    {"varuint", write_varint, 1, 1, PK_VARUINT},
    {"zigzag", write_varint, 1, 1, PK_ZIGZAG},
    {"sleb128", write_varint, 1, 1, PK_SLEB128},
    {"clear", clear, 0, 0, 0},
    {"toBytes", to_bytes, 0, 0, 0},
    {"position", writer_position, 0, 0, 0},
    {0},
};
// clang-format on
