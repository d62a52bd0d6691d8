#include "core/bit_field.h"

/* The part of a run that lies in one byte. */
typedef struct piece {
    size_t bit_count;
    size_t shift_in_byte;
    size_t shift_in_value;
    unsigned mask;
} piece;

PK_INLINE piece next_piece(size_t bit_offset, size_t done, size_t bit_count, pk_endian order)
{
    size_t skipped = done == 0 ? bit_offset % 8 : 0;
    size_t taken = bit_count - done < 8 - skipped ? bit_count - done : 8 - skipped;
    return (piece){
        .bit_count = taken,
        .shift_in_byte = order == PK_LITTLE ? skipped : 8 - skipped - taken,
        .shift_in_value = order == PK_LITTLE ? done : bit_count - done - taken,
        .mask = (1U << taken) - 1,
    };
}

uint64_t pk_load_bit_field(const uint8_t *at, size_t bit_offset, size_t bit_count, pk_endian order)
{
    uint64_t value = 0;
    for (size_t done = 0; done < bit_count; at++) {
        piece part = next_piece(bit_offset, done, bit_count, order);
        value |= (uint64_t)(*at >> part.shift_in_byte & part.mask) << part.shift_in_value;
        done += part.bit_count;
    }
    return value;
}

void pk_store_bit_field(uint8_t *at, size_t bit_offset, size_t bit_count, pk_endian order, uint64_t value)
{
    for (size_t done = 0; done < bit_count; at++) {
        piece part = next_piece(bit_offset, done, bit_count, order);
        unsigned bits = (unsigned)(value >> part.shift_in_value) & part.mask;
        *at = (uint8_t)((*at & ~(part.mask << part.shift_in_byte)) | bits << part.shift_in_byte);
        done += part.bit_count;
    }
}
