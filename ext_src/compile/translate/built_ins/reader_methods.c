/* The methods of Reader as inline code. */
#include "compile/translate/built_ins/methods.h"

#include "compile/helpers/streams.h"
#include "compile/helpers/strings.h"
#include "core/varint.h"

#define CONTINUATION_BITS ((int64_t)0x8080808080808080U)

/* The bytes of a Reader from its cursor, and where those end that can be read at once. */
typedef struct input {
    pk_ref cursor;
    pk_ref limit;
    pk_spot spot;
} input;

static input input_of(pk_translator *t, pk_ref reader)
{
    pk_ref storage = pk_load_field(t, reader, PK_READER_STORAGE);
    pk_ref size = pk_load_field(t, storage, PK_STORAGE_SIZE);
    pk_ref fast_end = pk_load_field(t, reader, PK_READER_FAST_END);
    input in = {.cursor = pk_load_field(t, reader, PK_READER_CURSOR),
                .limit = pk_select(t, pk_emit(t, PK_IR_LESS, size, fast_end), size, fast_end)};
    in.spot = (pk_spot){pk_load_field(t, storage, PK_STORAGE_START), in.cursor, 0, 0};
    in.spot.region = pk_region_of_storage(t, storage, t->seen->saw & PK_SAW_MAPPED, &in.spot.base);
    return in;
}

/* Returns the cursor after `length` more bytes, which must be at hand. */
static pk_ref require_input(pk_translator *t, input *in, pk_ref length)
{
    pk_ref end = pk_emit(t, PK_IR_ADD, in->cursor, length);
    in->spot.index = pk_guarded(t, pk_emit(t, PK_IR_AT_MOST, end, in->limit), PK_BECAUSE_INPUT, in->cursor);
    return end;
}

static pk_held read_number(pk_translator *t, const pk_arguments *arguments)
{
    pk_endian endian;
    if (!pk_require_endian(t, arguments, 0, &PK_READER_ENDIAN, &endian)) {
        return PK_UNUSABLE;
    }
    input in = input_of(t, arguments->object);
    pk_ref end = require_input(t, &in, pk_number(t, pk_types[arguments->variant].width));
    pk_held value = pk_load_scalar(t, in.spot, PK_SCALAR(arguments->variant, endian));
    pk_store_field(t, arguments->object, PK_READER_CURSOR, end);
    return value;
}

static pk_held read_integer(pk_translator *t, const pk_arguments *arguments)
{
    pk_endian endian;
    size_t width = pk_constant_width(t, &arguments->values[0]);
    if (width == 0 || !pk_require_endian(t, arguments, 1, &PK_READER_ENDIAN, &endian)) {
        return PK_UNUSABLE;
    }
    input in = input_of(t, arguments->object);
    pk_ref end = require_input(t, &in, arguments->values[0].parts[0]);
    pk_ref value = pk_load_integer(t, in.spot, width, endian, arguments->variant == PK_SIGNED);
    pk_store_field(t, arguments->object, PK_READER_CURSOR, end);
    return pk_int_value(value);
}

/* As pk_varint_read_short(). `last_bytes` has the top bit of each byte that could end it. */
static pk_ref decode_short_varint(pk_translator *t, pk_varint_kind kind, pk_ref word, pk_ref last_bytes,
                                  pk_ref size)
{
    static const int64_t low_halves[] = {0x007f007f007f007f, 0x00003fff00003fff, 0x000000000fffffff};
    pk_ref bits = pk_emit(t, PK_IR_AND, word,
                          pk_emit(t, PK_IR_XOR, last_bytes, pk_emit_with(t, PK_IR_ADD, last_bytes, -1)));
    for (int64_t step = 0; step < 3; step++) {
        pk_ref high = pk_emit_with(t, PK_IR_AND, bits, (int64_t)((uint64_t)low_halves[step] << (8 << step)));
        bits = pk_emit(t, PK_IR_OR, pk_emit_with(t, PK_IR_AND, bits, low_halves[step]),
                       pk_emit_with(t, PK_IR_SHIFT_RIGHT, high, 1 << step));
    }
    if (kind == PK_ZIGZAG) {
        return pk_emit(t, PK_IR_XOR, pk_emit_with(t, PK_IR_SHIFT_RIGHT, bits, 1),
                       pk_emit(t, PK_IR_SUBTRACT, pk_number(t, 0), pk_emit_with(t, PK_IR_AND, bits, 1)));
    }
    pk_ref unused = pk_emit_with(
        t, PK_IR_AND, pk_emit(t, PK_IR_SUBTRACT, pk_number(t, 64), pk_emit_with(t, PK_IR_MULTIPLY, size, 7)),
        63);
    return kind == PK_SLEB128
               ? pk_emit(t, PK_IR_SHIFT_SIGNED, pk_emit(t, PK_IR_SHIFT_LEFT, bits, unused), unused)
               : bits;
}

static pk_held read_varint(pk_translator *t, const pk_arguments *arguments)
{
    input in = input_of(t, arguments->object);
    pk_ref has_word =
        pk_emit(t, PK_IR_AT_MOST, in.cursor, pk_emit_with(t, PK_IR_ADD, in.limit, -PK_MAX_WIDTH));
    pk_detour roomy = pk_begin_if(t, has_word, false);
    pk_ir_block_at(t->ir, roomy.skipping)->is_cold = true;
    /* This region keeps the load under its test. */
    pk_begin_access(t, in.spot);
    pk_ref loaded = pk_load(t, PK_IR_LOAD, (pk_spot){in.spot.base, in.cursor, 0, PK_IR_VOLATILE}, 0);
    pk_end_access(t, in.spot);
    pk_end_if(t, &roomy);
    pk_ir_block_at(t->ir, roomy.end)->is_cold = false;
    pk_ref word = pk_either(t, &roomy, loaded, pk_number(t, -1));
    pk_ref last_bytes = pk_emit_with(t, PK_IR_AND, pk_emit_with(t, PK_IR_XOR, word, -1), CONTINUATION_BITS);
    pk_ref size = pk_emit_with(
        t, PK_IR_ADD, pk_emit_with(t, PK_IR_SHIFT_RIGHT, pk_emit(t, PK_IR_TRAILING_ZEROS, last_bytes, 0), 3),
        1);
    pk_ref value = decode_short_varint(t, (pk_varint_kind)arguments->variant, word, last_bytes, size);

    pk_detour odd = pk_begin_if(t, pk_not(t, last_bytes), true);
    pk_begin_access(t, in.spot);
    pk_ref scanned = PK_CALL(t, pk_scan_varint, 0, pk_address_of(t, in.spot),
                             pk_emit(t, PK_IR_SUBTRACT, in.limit, in.cursor),
                             pk_number(t, (int64_t)arguments->variant), t->exit_values);
    pk_end_access(t, in.spot);
    pk_guard(t, scanned, PK_BECAUSE_INPUT);
    pk_ref scanned_value = pk_load(t, PK_IR_LOAD, (pk_spot){t->exit_values, 0, 0, PK_IR_VOLATILE}, 0);
    pk_end_if(t, &odd);
    pk_store_field(t, arguments->object, PK_READER_CURSOR,
                   pk_emit(t, PK_IR_ADD, in.cursor, pk_either(t, &odd, scanned, size)));
    return pk_int_value(pk_either(t, &odd, scanned_value, value));
}

static pk_ref require_length(pk_translator *t, const pk_held *length)
{
    return length->form == PK_INT
               ? pk_guarded(t, pk_emit_with(t, PK_IR_NOT_ABOVE, length->parts[0], PK_MAX_SIZE),
                            PK_BECAUSE_RANGE, length->parts[0])
               : 0;
}

/* The variant says whether it gives the bytes, or skips them. */
static pk_held read_bytes(pk_translator *t, const pk_arguments *arguments)
{
    pk_ref length =
        arguments->variant && (t->seen->saw & PK_SAW_MAPPED) ? 0 : require_length(t, &arguments->values[0]);
    if (length == 0) {
        return PK_UNUSABLE;
    }
    input in = input_of(t, arguments->object);
    pk_guard(t, in.limit, PK_BECAUSE_INPUT);
    pk_store_field(t, arguments->object, PK_READER_CURSOR, require_input(t, &in, length));
    if (!arguments->variant) {
        return pk_null_value();
    }
    pk_note_opline(t);
    return pk_string_value(t, PK_CALL(t, pk_make_string, 0, pk_address_of(t, in.spot), length));
}

static pk_held read_bits(pk_translator *t, const pk_arguments *arguments)
{
    if (arguments->values[0].form != PK_INT || (t->seen->saw & PK_SAW_MAPPED)) {
        return PK_UNUSABLE;
    }
    pk_ref was_read = PK_CALL(t, pk_take_bits, PK_REGION(PK_IN_READER_CURSOR) | PK_REGION(PK_IN_BIT_POSITION),
                              arguments->object, arguments->values[0].parts[0], t->exit_values);
    t->has_acted = true;
    pk_guard(t, was_read, PK_BECAUSE_INPUT);
    return pk_int_value(pk_load(t, PK_IR_LOAD, (pk_spot){t->exit_values, 0, 0, PK_IR_VOLATILE}, 0));
}

static pk_ref at_hand(pk_translator *t, pk_ref reader)
{
    return pk_emit(t, PK_IR_SUBTRACT, pk_load_field(t, reader, PK_READER_END),
                   pk_load_field(t, reader, PK_READER_CURSOR));
}

/* Only a stream may have more than is at hand. */
static void require_no_stream(pk_translator *t, pk_ref reader)
{
    pk_guard(t, pk_emit_with(t, PK_IR_UNEQUAL, pk_load_field(t, reader, PK_READER_KIND), PK_READER_STREAM),
             PK_BECAUSE_INPUT);
}

static pk_ref answer_shortage(pk_translator *t, pk_ref reader, pk_ref is_short)
{
    if (t->seen->saw & PK_SAW_STREAM) {
        pk_guard(t, pk_not(t, is_short), PK_BECAUSE_INPUT);
        return pk_number(t, 0);
    }
    require_no_stream(t, reader);
    return is_short;
}

static pk_held at_end(pk_translator *t, const pk_arguments *arguments)
{
    pk_ref reader = arguments->object;
    return pk_bool_value(answer_shortage(t, reader,
                                         pk_emit(t, PK_IR_EQUAL, pk_load_field(t, reader, PK_READER_CURSOR),
                                                 pk_load_field(t, reader, PK_READER_END))));
}

static pk_held has(pk_translator *t, const pk_arguments *arguments)
{
    pk_ref length = require_length(t, &arguments->values[0]);
    pk_ref reader = arguments->object;
    return length == 0
               ? PK_UNUSABLE
               : pk_bool_value(pk_not(
                     t, answer_shortage(t, reader, pk_emit(t, PK_IR_LESS, at_hand(t, reader), length))));
}

static pk_held remaining(pk_translator *t, const pk_arguments *arguments)
{
    if (t->seen->saw & PK_SAW_STREAM) {
        return PK_UNUSABLE;
    }
    require_no_stream(t, arguments->object);
    return pk_int_value(at_hand(t, arguments->object));
}

static pk_held reader_position(pk_translator *t, const pk_arguments *arguments)
{
    pk_ref reader = arguments->object;
    pk_ref origin = pk_emit(t, PK_IR_SUBTRACT, pk_load_field(t, reader, PK_READER_START_POSITION),
                            pk_load_field(t, reader, PK_READER_START));
    return pk_int_value(pk_emit(t, PK_IR_ADD, pk_load_field(t, reader, PK_READER_CURSOR), origin));
}

static pk_held seek(pk_translator *t, const pk_arguments *arguments)
{
    if (arguments->values[0].form != PK_INT) {
        return PK_UNUSABLE;
    }
    pk_ref reader = arguments->object;
    pk_ref start = pk_load_field(t, reader, PK_READER_START);
    pk_ref distance = pk_emit(t, PK_IR_SUBTRACT, arguments->values[0].parts[0],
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
    {"varuint", read_varint, 0, 0, PK_VARUINT},
    {"zigzag", read_varint, 0, 0, PK_ZIGZAG},
    {"sleb128", read_varint, 0, 0, PK_SLEB128},
    {"bits", read_bits, 1, 1, 0},
    {"bytes", read_bytes, 1, 1, true},
    {"skip", read_bytes, 1, 1, false},
    {"atEnd", at_end, 0, 0, 0},
    {"has", has, 1, 1, 0},
    {"remaining", remaining, 0, 0, 0},
    {"position", reader_position, 0, 0, 0},
    {"seek", seek, 1, 1, 0},
    {0},
};
// clang-format on
