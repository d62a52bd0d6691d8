#include "compile/translate/built_ins/reader_input.h"

pk_input pk_input_of(pk_translator *t, pk_ref reader)
{
    pk_ref storage = pk_load_field(t, reader, PK_READER_STORAGE);
    pk_ref size = pk_load_field(t, storage, PK_STORAGE_SIZE);
    pk_ref fast_end = pk_load_field(t, reader, PK_READER_FAST_END);
    pk_input in = {.cursor = pk_load_field(t, reader, PK_READER_CURSOR),
                   .limit = pk_select(t, pk_emit(t, PK_IR_LESS, size, fast_end), size, fast_end)};
    in.address = (pk_address){pk_load_field(t, storage, PK_STORAGE_START), in.cursor, 0, 0};
    in.address.region = pk_region_of_storage(t, storage, t->seen->saw & PK_SAW_MAPPED, &in.address.base);
    return in;
}

pk_ref pk_require_input(pk_translator *t, pk_input *in, pk_ref length)
{
    pk_ref end = pk_emit(t, PK_IR_ADD, in->cursor, length);
    in->address.index =
        pk_guarded(t, pk_emit(t, PK_IR_AT_MOST, end, in->limit), PK_BECAUSE_INPUT, in->cursor);
    return end;
}

pk_ref pk_require_length(pk_translator *t, const pk_php_value *length)
{
    return length->form == PK_INT
               ? pk_guarded(t, pk_emit_with(t, PK_IR_NOT_ABOVE, length->payload, PK_MAX_SIZE),
                            PK_BECAUSE_RANGE, length->payload)
               : 0;
}

void pk_require_no_stream(pk_translator *t, pk_ref reader)
{
    pk_guard(t, pk_emit_with(t, PK_IR_UNEQUAL, pk_load_field(t, reader, PK_READER_KIND), PK_READER_STREAM),
             PK_BECAUSE_INPUT);
}

pk_ref pk_answer_shortage(pk_translator *t, pk_ref reader, pk_ref is_short)
{
    if (t->seen->saw & PK_SAW_STREAM) {
        pk_guard(t, pk_not(t, is_short), PK_BECAUSE_INPUT);
        return pk_number(t, 0);
    }
    pk_require_no_stream(t, reader);
    return is_short;
}

pk_ref pk_position_of(pk_translator *t, pk_ref reader)
{
    pk_ref origin = pk_emit(t, PK_IR_SUBTRACT, pk_load_field(t, reader, PK_READER_START_POSITION),
                            pk_load_field(t, reader, PK_READER_START));
    return pk_emit(t, PK_IR_ADD, pk_load_field(t, reader, PK_READER_CURSOR), origin);
}

pk_ref pk_load_ahead(pk_translator *t, pk_input in, pk_ref offset, size_t width, pk_endian endian)
{
    in.cursor = pk_emit(t, PK_IR_ADD, in.cursor, offset);
    pk_require_input(t, &in, pk_number(t, (int64_t)width));
    return pk_load_integer(t, in.address, width, endian, false);
}

pk_ref pk_ends_before(pk_translator *t, pk_ref reader, pk_ref end)
{
    pk_ref fast_end = pk_load_field(t, reader, PK_READER_FAST_END);
    pk_guard(t, fast_end, PK_BECAUSE_INPUT);
    return pk_emit(t, PK_IR_LESS, fast_end, end);
}

pk_php_value pk_value_or_null(pk_translator *t, const pk_detour *detour, pk_php_value value)
{
    return (pk_php_value){.form = PK_MIXED,
                          .types = value.types | MAY_BE_NULL,
                          .payload = pk_either(t, detour, value.payload, pk_number(t, 0)),
                          .tag = pk_either(t, detour, pk_tag_of(t, &value), pk_number(t, IS_NULL))};
}
