/* Strings side by side, and the offsets at which they start and end. The offsets are untrusted. */
#ifndef PK_CORE_STRING_TABLE_H
#define PK_CORE_STRING_TABLE_H

#include "core/access.h"

#define PK_NARROW_OFFSET PK_SCALAR(PK_UINT32, PK_LITTLE)
#define PK_WIDE_OFFSET PK_SCALAR(PK_INT64, PK_LITTLE)

typedef struct pk_text {
    const uint8_t *bytes;
    size_t length;
} pk_text;

typedef struct pk_string_table {
    /* One more integer than there are strings. */
    const uint8_t *offsets;
    size_t stride;
    pk_scalar scalar;
    size_t count;
    pk_text text;
} pk_string_table;

/* The type of the offsets that we make for so many bytes of text. */
PK_INLINE pk_scalar pk_offset_type_for(size_t size)
{
    return size <= UINT32_MAX ? PK_NARROW_OFFSET : PK_WIDE_OFFSET;
}

PK_INLINE uint64_t pk_offset_at(const pk_string_table *table, size_t index)
{
    const uint8_t *at = table->offsets + index * table->stride;
    return PK_LIKELY(table->scalar == PK_NARROW_OFFSET) ? pk_load_bits(4, PK_LITTLE, at)
                                                        : (uint64_t)pk_load_int(table->scalar, at);
}

/* Returns false, with an empty string, if its offsets go backwards or leave the text. */
PK_INLINE bool pk_string_at(const pk_string_table *table, size_t index, pk_text *string)
{
    uint64_t start = pk_offset_at(table, index);
    uint64_t end = pk_offset_at(table, index + 1);
    bool is_sound = PK_LIKELY(start <= end) && PK_LIKELY(end <= table->text.length);
    *string = is_sound ? (pk_text){table->text.bytes + start, end - start} : (pk_text){table->text.bytes, 0};
    return is_sound;
}

PK_INLINE bool pk_same_text(pk_text left, pk_text right)
{
    return left.length == right.length && memcmp(left.bytes, right.bytes, left.length) == 0;
}

#endif
