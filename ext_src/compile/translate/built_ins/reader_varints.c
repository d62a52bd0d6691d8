/* A Reader's varints as inline code, with no branch on their size. */
#include "compile/translate/built_ins/reader_input.h"

#include "core/varint.h"

#define CONTINUATION_BITS ((int64_t)0x8080808080808080U)

static pk_ref apply_sign(pk_translator *t, pk_varint_kind kind, pk_ref bits, pk_ref size)
{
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
    return apply_sign(t, kind, bits, size);
}

static pk_php_value read_any_varint(pk_translator *t, const pk_arguments *arguments)
{
    pk_input in = pk_input_of(t, arguments->object);
    pk_ref has_word =
        pk_emit(t, PK_IR_AT_MOST, in.cursor, pk_emit_with(t, PK_IR_ADD, in.limit, -PK_MAX_WIDTH));
    pk_detour roomy = pk_begin_if(t, has_word, false);
    pk_ir_block_at(t->ir, roomy.skipping)->is_cold = true;
    pk_begin_access(t, in.address);
    pk_ref loaded = pk_load(t, PK_IR_LOAD, in.address, 0);
    pk_end_access(t, in.address);
    pk_end_if(t, &roomy);
    pk_ir_block_at(t->ir, roomy.end)->is_cold = false;
    pk_ref word = pk_either(t, &roomy, loaded, pk_number(t, -1));
    pk_ref last_bytes = pk_emit_with(t, PK_IR_AND, pk_emit_with(t, PK_IR_XOR, word, -1), CONTINUATION_BITS);
    pk_ref last = pk_emit_with(t, PK_IR_SHIFT_RIGHT, pk_emit(t, PK_IR_TRAILING_ZEROS, last_bytes, 0), 3);
    pk_ref size = pk_emit_with(t, PK_IR_ADD, last, 1);
    /* In this order, the next read waits for one addition less. */
    pk_ref end = pk_emit(t, PK_IR_ADD, pk_emit_with(t, PK_IR_ADD, in.cursor, 1), last);
    pk_ref value = decode_short_varint(t, (pk_varint_kind)arguments->variant, word, last_bytes, size);

    pk_detour odd = pk_begin_if(t, pk_not(t, last_bytes), true);
    pk_begin_access(t, in.address);
    pk_ref scanned = PK_CALL(t, PK_HELPER_SCAN_VARINT, pk_effective_address(t, in.address),
                             pk_emit(t, PK_IR_SUBTRACT, in.limit, in.cursor),
                             pk_number(t, (int64_t)arguments->variant), t->exit_values);
    pk_end_access(t, in.address);
    pk_guard(t, scanned, PK_BECAUSE_INPUT);
    pk_ref scanned_value = pk_load(t, PK_IR_LOAD, (pk_address){t->exit_values, 0, 0, PK_IR_VOLATILE}, 0);
    pk_ref scanned_end = pk_emit(t, PK_IR_ADD, in.cursor, scanned);
    pk_end_if(t, &odd);
    pk_store_field(t, arguments->object, PK_READER_CURSOR, pk_either(t, &odd, scanned_end, end));
    return pk_int_value(pk_either(t, &odd, scanned_value, value));
}

/* Most lengths and tags take a byte or two, and then the next read can start much sooner. */
static pk_php_value read_tiny_varint(pk_translator *t, const pk_arguments *arguments)
{
    pk_input in = pk_input_of(t, arguments->object);
    pk_ref size = pk_number(t, 1);
    pk_ref end = pk_require_input(t, &in, size);
    pk_ref last = pk_load_integer(t, in.address, 1, PK_LITTLE, false);
    pk_ref bits = last;
    if (t->seen->saw & PK_SAW_SECOND_BYTE) {
        pk_ref first = last;
        pk_ref goes_on = pk_emit_with(t, PK_IR_SHIFT_RIGHT, first, 7);
        in.cursor = pk_emit(t, PK_IR_ADD, in.cursor, goes_on);
        end = pk_require_input(t, &in, size);
        last = pk_load_integer(t, in.address, 1, PK_LITTLE, false);
        size = pk_emit(t, PK_IR_ADD, size, goes_on);
        pk_ref joined = pk_emit(t, PK_IR_OR, pk_emit_with(t, PK_IR_AND, first, 0x7f),
                                pk_emit_with(t, PK_IR_SHIFT_LEFT, last, 7));
        bits = pk_select(t, goes_on, joined, first);
    }
    pk_guard(t, pk_emit_with(t, PK_IR_BELOW, last, 0x80), PK_BECAUSE_RANGE);
    pk_store_field(t, arguments->object, PK_READER_CURSOR, end);
    return pk_int_value(apply_sign(t, (pk_varint_kind)arguments->variant, bits, size));
}

pk_php_value pk_read_varint(pk_translator *t, const pk_arguments *arguments)
{
    return t->seen->saw & PK_SAW_THIRD_BYTE ? read_any_varint(t, arguments) : read_tiny_varint(t, arguments);
}
