#include "core/pack_format.h"

_Static_assert(sizeof(int) == 4, "the codes i and I are taken to be 32 bits wide");

static const struct {
    char code;
    pk_scalar scalar;
} numeric_codes[] = {
    {'V', PK_SCALAR(PK_UINT32, PK_LITTLE)},       {'N', PK_SCALAR(PK_UINT32, PK_BIG)},
    {'v', PK_SCALAR(PK_UINT16, PK_LITTLE)},       {'n', PK_SCALAR(PK_UINT16, PK_BIG)},
    {'C', PK_SCALAR(PK_UINT8, PK_LITTLE)},        {'c', PK_SCALAR(PK_INT8, PK_LITTLE)},
    {'P', PK_SCALAR(PK_UINT64, PK_LITTLE)},       {'J', PK_SCALAR(PK_UINT64, PK_BIG)},
    {'g', PK_SCALAR(PK_FLOAT32, PK_LITTLE)},      {'G', PK_SCALAR(PK_FLOAT32, PK_BIG)},
    {'e', PK_SCALAR(PK_FLOAT64, PK_LITTLE)},      {'E', PK_SCALAR(PK_FLOAT64, PK_BIG)},
    {'s', PK_SCALAR(PK_INT16, PK_HOST_ENDIAN)},   {'S', PK_SCALAR(PK_UINT16, PK_HOST_ENDIAN)},
    {'i', PK_SCALAR(PK_INT32, PK_HOST_ENDIAN)},   {'I', PK_SCALAR(PK_UINT32, PK_HOST_ENDIAN)},
    {'l', PK_SCALAR(PK_INT32, PK_HOST_ENDIAN)},   {'L', PK_SCALAR(PK_UINT32, PK_HOST_ENDIAN)},
    {'q', PK_SCALAR(PK_INT64, PK_HOST_ENDIAN)},   {'Q', PK_SCALAR(PK_UINT64, PK_HOST_ENDIAN)},
    {'f', PK_SCALAR(PK_FLOAT32, PK_HOST_ENDIAN)}, {'d', PK_SCALAR(PK_FLOAT64, PK_HOST_ENDIAN)},
};

bool pk_pack_code_scalar(char code, pk_scalar *scalar)
{
    for (size_t i = 0; i < PK_COUNT_OF(numeric_codes); i++) {
        if (numeric_codes[i].code == code) {
            *scalar = numeric_codes[i].scalar;
            return true;
        }
    }
    return false;
}
