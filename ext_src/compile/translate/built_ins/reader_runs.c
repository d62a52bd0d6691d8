/* The methods of Reader for runs of bytes, as inline code: strings, windows, frames and structs. */
#include "compile/translate/built_ins/reader_input.h"

enum {
    GIVES_BYTES = 1,
    MOVES_ON = 2,
};

/* As pk_require_input(), but even for a length of 0 the Reader must stand at a whole byte. */
static pk_ref require_run(pk_translator *t, pk_input *in, pk_ref length)
{
    pk_guard(t, in->limit, PK_BECAUSE_INPUT);
    return pk_require_input(t, in, length);
}

/* The string under a Reader lasts until that is fed or freed, so it counts as borrowed from the heap. */
static pk_php_value slice_of_input(pk_translator *t, pk_ref reader, const pk_input *in, pk_ref length)
{
    pk_ref storage = pk_load_field(t, reader, PK_READER_STORAGE);
    pk_ref is_string =
        pk_emit_with(t, PK_IR_EQUAL, pk_load_field(t, storage, PK_STORAGE_KIND), PK_STORAGE_STRING);
    pk_ref string =
        pk_guarded(t, is_string, PK_BECAUSE_STORAGE, pk_load_field(t, storage, PK_STORAGE_SOURCE_STRING));
    return (pk_php_value){.form = PK_SLICE,
                          .is_borrowed = true,
                          .lender = PK_HEAP_LENDER,
                          .types = MAY_BE_STRING,
                          .payload = string,
                          .offset = in->address.index,
                          .length = length};
}

static pk_php_value text_of_input(pk_translator *t, pk_ref reader, const pk_input *in, pk_ref length)
{
    int64_t known_length;
    if (pk_ir_is_constant(t->ir, length, &known_length) && known_length == 1) {
        return pk_char_value(pk_load_integer(t, in->address, 1, PK_LITTLE, false));
    }
    if (t->seen->saw & PK_SAW_MAPPED) {
        pk_ref copy = PK_CALL(t, PK_HELPER_COPY_MAPPED, pk_effective_address(t, in->address), length);
        t->guards_outcome = true;
        return pk_string_value(t, pk_guarded(t, copy, PK_BECAUSE_LOST_PAGE, copy));
    }
    if (!(t->seen->saw & PK_SAW_NO_STRING)) {
        return slice_of_input(t, reader, in, length);
    }
    return pk_string_value(t,
                           PK_CALL(t, PK_HELPER_MAKE_STRING, pk_effective_address(t, in->address), length));
}

static pk_php_value read_bytes(pk_translator *t, const pk_arguments *arguments)
{
    bool gives_bytes = (arguments->variant & GIVES_BYTES) != 0;
    pk_ref length = pk_require_length(t, &arguments->values[0]);
    if (length == 0) {
        return PK_UNUSABLE;
    }
    pk_input in = pk_input_of(t, arguments->object);
    pk_ref end = require_run(t, &in, length);
    pk_php_value result = gives_bytes ? text_of_input(t, arguments->object, &in, length) : pk_null_value();
    if (arguments->variant & MOVES_ON) {
        pk_store_field(t, arguments->object, PK_READER_CURSOR, end);
    }
    return result;
}

static pk_ref both(pk_translator *t, pk_ref truth, pk_ref other_truth)
{
    return pk_emit(t, PK_IR_AND, truth, other_truth);
}

static pk_ref has_value(pk_translator *t, pk_ref object, pk_field field, pk_ref value)
{
    return pk_emit(t, PK_IR_EQUAL, pk_load_field(t, object, field), value);
}

/* Whether a pooled object differs from a new one only in its position. `layout` is no value for a window. */
static pk_ref can_reuse(pk_translator *t, pk_ref reader, pk_ref pooled, pk_ref layout)
{
    pk_ref leftovers = pk_emit(
        t, PK_IR_OR, pk_load_field(t, pooled, PK_OBJECT_PROPERTIES),
        pk_emit_with(t, PK_IR_AND, pk_load_field(t, pooled, PK_COLLECTOR_FLAGS), IS_OBJ_WEAKLY_REFERENCED));
    leftovers = layout != 0 ? leftovers
                            : pk_emit(t, PK_IR_OR, leftovers, pk_load_field(t, pooled, PK_READER_SEARCHES));
    pk_ref is_free =
        both(t, has_value(t, pooled, PK_COUNT_OF_REFERENCES, pk_number(t, 1)), pk_not(t, leftovers));
    pk_ref storage = pk_load_field(t, reader, PK_READER_STORAGE);
    return both(t, is_free,
                layout != 0 ? both(t, has_value(t, pooled, PK_VIEW_STORAGE, storage),
                                   has_value(t, pooled, PK_VIEW_LAYOUT, layout))
                            : both(t, has_value(t, pooled, PK_READER_STORAGE, storage),
                                   has_value(t, pooled, PK_READER_ENDIAN,
                                             pk_load_field(t, reader, PK_READER_ENDIAN))));
}

/* One reference to a Struct of this layout, or without one to a window, on the Reader's storage. */
static pk_ref take_pooled(pk_translator *t, pk_ref reader, pk_ref layout)
{
    const int32_t older = offsetof(pk_pool, older);
    const int32_t newer = offsetof(pk_pool, newer);
    int32_t index = (int32_t)pk_reader_pool_index(layout != 0 ? PK_POOL_OF_STRUCTS : PK_POOL_OF_WINDOWS,
                                                  t->round->calls_with_pools++);
    pk_address pool = {pk_load_field(t, reader, PK_READER_POOLS), 0, index * (int32_t)sizeof(pk_pool),
                       PK_IN_POOLS};
    pk_ref pooled = pk_load(t, PK_IR_LOAD, pool, older);
    pk_detour reuse = pk_begin_if(t, can_reuse(t, reader, pooled, layout), false);
    pk_store(t, PK_IR_STORE, pool, older, pk_load(t, PK_IR_LOAD, pool, newer));
    pk_store(t, PK_IR_STORE, pool, newer, pooled);
    pk_store_field(t, pooled, PK_COUNT_OF_REFERENCES, pk_number(t, 2));
    pk_begin_else(t, &reuse, true);
    pk_ref made = layout != 0 ? PK_CALL(t, PK_HELPER_NEW_POOLED_STRUCT, reader, pk_number(t, index), layout)
                              : PK_CALL(t, PK_HELPER_NEW_POOLED_WINDOW, reader, pk_number(t, index));
    pk_end_if(t, &reuse);
    return pk_either(t, &reuse, made, pooled);
}

/* As pk_reader_take_window(), and then past `skipped` bytes of the window. */
static pk_php_value take_window(pk_translator *t, pk_ref reader, pk_input in, pk_ref length, pk_ref skipped)
{
    pk_ref end = require_run(t, &in, length);
    pk_ref origin =
        pk_emit(t, PK_IR_ADD, pk_load_field(t, reader, PK_READER_ORIGIN), pk_position_of(t, reader));
    pk_ref window = take_pooled(t, reader, 0);
    pk_store_field(t, reader, PK_READER_CURSOR, end);
    pk_store_field(t, window, PK_READER_ORIGIN, origin);
    pk_store_field(t, window, PK_READER_START, in.cursor);
    pk_store_field(t, window, PK_READER_END, end);
    pk_store_field(t, window, PK_READER_BIT_OFFSET, pk_number(t, 0));
    pk_store_field(t, window, PK_READER_FAST_END, end);
    pk_store_field(t, window, PK_READER_CURSOR, pk_emit(t, PK_IR_ADD, in.cursor, skipped));
    return pk_object_value(t, window);
}

static pk_php_value read_window(pk_translator *t, const pk_arguments *arguments)
{
    pk_ref length = pk_result_is_used(t) ? pk_require_length(t, &arguments->values[0]) : 0;
    return length == 0 ? PK_UNUSABLE
                       : take_window(t, arguments->object, pk_input_of(t, arguments->object), length,
                                     pk_number(t, 0));
}

typedef struct framing {
    size_t width;
    pk_endian endian;
    pk_ref max_length;
    pk_ref adjust;
    pk_ref offset;
} framing;

static pk_ref int_or_zero(pk_translator *t, const pk_php_value *argument)
{
    return argument->form == PK_INT ? argument->payload : argument->form == PK_STALE ? pk_number(t, 0) : 0;
}

static bool require_framing(pk_translator *t, const pk_arguments *arguments, framing *frame)
{
    const pk_php_value *values = arguments->values;
    *frame = (framing){pk_constant_width(t, &values[0]), PK_LITTLE, values[1].payload,
                       int_or_zero(t, &values[2]), int_or_zero(t, &values[3])};
    if (frame->width == 0 || values[1].form != PK_INT || frame->adjust == 0 || frame->offset == 0 ||
        !pk_require_endian(t, arguments, arguments->count, &PK_READER_ENDIAN, &frame->endian)) {
        return false;
    }
    const int64_t largest = PK_MAX_SIZE;
    pk_guard(t, pk_emit(t, PK_IR_AT_MOST, pk_number(t, 0), frame->max_length), PK_BECAUSE_RANGE);
    pk_guard(
        t, pk_emit_with(t, PK_IR_NOT_ABOVE, pk_emit_with(t, PK_IR_ADD, frame->adjust, largest), 2 * largest),
        PK_BECAUSE_RANGE);
    frame->offset = pk_guarded(t, pk_emit_with(t, PK_IR_NOT_ABOVE, frame->offset, largest), PK_BECAUSE_RANGE,
                               frame->offset);
    return true;
}

/* The size of the frame whose header is at hand, or else that of the header. */
static pk_ref size_of_frame(pk_translator *t, pk_ref reader, pk_input in, const framing *frame,
                            pk_ref header_size)
{
    pk_detour has_header = pk_begin_if(
        t, pk_not(t, pk_ends_before(t, reader, pk_emit(t, PK_IR_ADD, in.cursor, header_size))), false);
    pk_ref length = pk_load_ahead(t, in, frame->offset, frame->width, frame->endian);
    pk_guard(t, pk_emit(t, PK_IR_NOT_ABOVE, length, frame->max_length), PK_BECAUSE_INPUT);
    pk_php_value adjusted = pk_int_value(pk_emit(t, PK_IR_ADD, length, frame->adjust));
    pk_ref size = pk_emit(t, PK_IR_ADD, pk_require_length(t, &adjusted), header_size);
    pk_end_if(t, &has_header);
    return pk_either(t, &has_header, size, header_size);
}

static pk_php_value read_frame(pk_translator *t, const pk_arguments *arguments)
{
    framing frame;
    if (!pk_result_is_used(t) || !require_framing(t, arguments, &frame)) {
        return PK_UNUSABLE;
    }
    pk_ref reader = arguments->object;
    pk_input in = pk_input_of(t, reader);
    pk_ref header_size = pk_emit_with(t, PK_IR_ADD, frame.offset, (int64_t)frame.width);
    pk_ref size = size_of_frame(t, reader, in, &frame, header_size);
    pk_ref is_short =
        pk_answer_shortage(t, reader, pk_ends_before(t, reader, pk_emit(t, PK_IR_ADD, in.cursor, size)));
    pk_detour complete = pk_begin_if(t, pk_not(t, is_short), false);
    pk_php_value window = take_window(t, reader, in, size, header_size);
    pk_end_if(t, &complete);
    return pk_value_or_null(t, &complete, window);
}

/* A record with a flexible member is left to the engine. */
static pk_php_value read_struct(pk_translator *t, const pk_arguments *arguments)
{
    const pk_php_value *given = &arguments->values[0];
    if (given->form != PK_OBJECT || !pk_result_is_used(t)) {
        return PK_UNUSABLE;
    }
    pk_ref holder = pk_guarded(t, has_value(t, given->payload, PK_OBJECT_CLASS, PK_ADDRESS(t, pk_layout_ce)),
                               PK_BECAUSE_CLASS, given->payload);
    pk_ref layout = pk_load_field(t, holder, PK_HELD_LAYOUT);
    layout = pk_guarded(t, layout, PK_BECAUSE_CLASS, layout);
    pk_ref type = pk_load_field(t, layout, PK_LAYOUT_TYPE);
    pk_guard(t, pk_not(t, pk_load_field(t, type, PK_TYPE_IS_OPEN)), PK_BECAUSE_CLASS);
    pk_input in = pk_input_of(t, arguments->object);
    pk_ref end = require_run(t, &in, pk_load_field(t, type, PK_TYPE_SIZE));
    pk_ref record = take_pooled(t, arguments->object, layout);
    pk_store_field(t, arguments->object, PK_READER_CURSOR, end);
    pk_store_field(t, record, PK_VIEW_OFFSET, in.cursor);
    return pk_object_value(t, record);
}

// clang-format off
const pk_intrinsic pk_reader_run_intrinsics[] = {
    {"bytes", read_bytes, 1, 1, GIVES_BYTES | MOVES_ON},
    {"peek", read_bytes, 1, 1, GIVES_BYTES},
    {"skip", read_bytes, 1, 1, MOVES_ON},
    {"window", read_window, 1, 1, 0},
    {"frame", read_frame, 2, 4, 0},
    {"struct", read_struct, 1, 1, 0},
    {0},
};
// clang-format on
