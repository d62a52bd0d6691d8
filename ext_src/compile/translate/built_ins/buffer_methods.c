/* The methods of Buffer as inline code. */
#include "compile/translate/built_ins/methods.h"

#include "compile/translate/views.h"

static pk_php_value get_number(pk_translator *t, const pk_arguments *arguments)
{
    pk_endian endian;
    if (arguments->values[0].form != PK_INT || !pk_require_endian(t, arguments, 1, NULL, &endian)) {
        return PK_UNUSABLE;
    }
    pk_address address = pk_find_in_buffer(t, arguments->object, arguments->values[0].payload,
                                           pk_types[arguments->variant].width, false);
    return pk_load_scalar(t, address, PK_SCALAR(arguments->variant, endian));
}

static pk_php_value get_integer(pk_translator *t, const pk_arguments *arguments)
{
    pk_endian endian;
    size_t width = pk_constant_width(t, &arguments->values[1]);
    if (width == 0 || arguments->values[0].form != PK_INT ||
        !pk_require_endian(t, arguments, 2, NULL, &endian)) {
        return PK_UNUSABLE;
    }
    pk_address address = pk_find_in_buffer(t, arguments->object, arguments->values[0].payload, width, false);
    return pk_int_value(pk_load_integer(t, address, width, endian, arguments->variant == PK_SIGNED));
}

/* An empty string at the very end is left to the engine. */
static pk_php_value get_bytes(pk_translator *t, const pk_arguments *arguments)
{
    if (arguments->values[0].form != PK_INT || arguments->values[1].form != PK_INT ||
        (t->seen->saw & PK_SAW_MAPPED)) {
        return PK_UNUSABLE;
    }
    pk_ref offset = arguments->values[0].payload;
    pk_ref length = arguments->values[1].payload;
    pk_address address = pk_find_in_buffer(t, arguments->object, offset, 1, false);
    pk_ref rest = pk_emit(t, PK_IR_SUBTRACT, pk_load_field(t, arguments->object, PK_VIEW_COUNT), offset);
    length = pk_guarded(t, pk_emit(t, PK_IR_NOT_ABOVE, length, rest), PK_BECAUSE_BOUNDS, length);
    return pk_string_value(t, PK_CALL(t, PK_HELPER_MAKE_STRING, pk_effective_address(t, address), length));
}

static pk_php_value set_number(pk_translator *t, const pk_arguments *arguments)
{
    pk_endian endian;
    bool is_plain = arguments->values[0].form == PK_INT && pk_require_endian(t, arguments, 2, NULL, &endian);
    pk_ref encoded =
        is_plain ? pk_encode_scalar(t, PK_SCALAR(arguments->variant, endian), &arguments->values[1]) : 0;
    if (encoded == 0) {
        return PK_UNUSABLE;
    }
    pk_address address = pk_find_in_buffer(t, arguments->object, arguments->values[0].payload,
                                           pk_types[arguments->variant].width, true);
    pk_store_scalar(t, address, PK_SCALAR(arguments->variant, endian), encoded);
    return pk_null_value();
}

#define BUFFER_NUMBER(name, Name, ID, width, kind) \
    {#name, get_number, 1, 2, ID}, {"set" #Name, set_number, 2, 3, ID},

// clang-format off
const pk_intrinsic pk_buffer_intrinsics[] = {
    PK_SCALAR_TYPES(BUFFER_NUMBER)
    {"int", get_integer, 2, 3, PK_SIGNED},
    {"uint", get_integer, 2, 3, PK_UNSIGNED},
    {"bytes", get_bytes, 2, 2, 0},
    {0},
};
// clang-format on
