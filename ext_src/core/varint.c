#include "core/varint.h"

pk_varint_status pk_varint_read(pk_varint_kind kind, const uint8_t *at, size_t available, int64_t *value,
                                size_t *size)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < PK_VARINT_MAX_SIZE; i++) {
        if (i == available) {
            return PK_VARINT_UNFINISHED;
        }
        uint8_t byte = at[i];
        bits |= (uint64_t)(byte & 0x7fU) << 7 * i;
        if (byte & 0x80U) {
            continue;
        }
        /* The last possible byte holds bit 63, and above it only that bit's extension. */
        if (i == PK_VARINT_MAX_SIZE - 1 && byte != 0 && byte != (kind == PK_SLEB128 ? 0x7f : 1)) {
            return PK_VARINT_OVERFLOWS;
        }
        *size = i + 1;
        *value = pk_varint_value(kind, bits, *size);
        return PK_VARINT_OK;
    }
    return PK_VARINT_OVERLONG;
}
