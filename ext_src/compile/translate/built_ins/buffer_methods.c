/* The methods of Buffer as inline code. */
#include "compile/translate/built_ins/methods.h"

#include "compile/translate/views.h"

static pk_held get_number(pk_translator *t, const pk_arguments *arguments)
{
    pk_endian endian;
    if (arguments->values[0].form != PK_INT || !pk_require_endian(t, arguments, 1, NULL, &endian)) {
        return PK_UNUSABLE;
    }
    pk_spot spot = pk_find_in_buffer(t, arguments->object, arguments->values[0].parts[0],
                                     pk_types[arguments->variant].width, false);
    return pk_load_scalar(t, spot, PK_SCALAR(arguments->variant, endian));
}

static pk_held set_number(pk_translator *t, const pk_arguments *arguments)
{
    pk_endian endian;
    bool is_plain = arguments->values[0].form == PK_INT && pk_require_endian(t, arguments, 2, NULL, &endian);
    pk_ref encoded =
        is_plain ? pk_encode_scalar(t, PK_SCALAR(arguments->variant, endian), &arguments->values[1]) : 0;
    if (encoded == 0) {
        return PK_UNUSABLE;
    }
    pk_spot spot = pk_find_in_buffer(t, arguments->object, arguments->values[0].parts[0],
                                     pk_types[arguments->variant].width, true);
    pk_store_scalar(t, spot, PK_SCALAR(arguments->variant, endian), encoded);
    return pk_null_value();
}

#define BUFFER_NUMBER(name, Name, ID, width, kind) \
    {#name, get_number, 1, 2, ID}, {"set" #Name, set_number, 2, 3, ID},

// clang-format off
const pk_intrinsic pk_buffer_intrinsics[] = {
    PK_SCALAR_TYPES(BUFFER_NUMBER)
    {0},
};
// clang-format on
