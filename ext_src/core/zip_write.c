#include "core/zip.h"

#include "core/access.h"

enum {
    ZIP64_VERSION = 45,
    MADE_ON_UNIX = 3 << 8,
    NAME_IS_UTF8 = 1 << 11,
    /* 1 January 1980, the earliest. The same arrays then give the same file. */
    DATE = 1 << 5 | 1,
    REGULAR_FILE_MODE = 0100644,
    /* The field that Android's tools pad with. It starts with the alignment. */
    ALIGNMENT_EXTRA = 0xd935,
};

static uint8_t *put(uint8_t *out, size_t width, uint64_t value)
{
    pk_store_bits(width, PK_LITTLE, out, value);
    return out + width;
}

static uint8_t *put_capped(uint8_t *out, size_t width, uint64_t value)
{
    uint64_t most = UINT64_MAX >> (64 - 8 * width);
    return put(out, width, value < most ? value : most);
}

/* The fields that both headers of a member have. */
static uint8_t *put_description(uint8_t *out, const pk_zip_member *member, size_t extra_length)
{
    out = put(out, 2, ZIP64_VERSION);
    out = put(out, 2, NAME_IS_UTF8);
    out = put(out, 4, 0); /* the method and the time */
    out = put(out, 2, DATE);
    out = put(out, 4, member->crc);
    out = put(out, 8, UINT64_MAX); /* both sizes are in the ZIP64 field */
    out = put(out, 2, member->name_length);
    return put(out, 2, extra_length);
}

static uint8_t *put_name_and_sizes(uint8_t *out, const pk_zip_member *member, size_t zip64_length)
{
    memcpy(out, member->name, member->name_length);
    out = put(out + member->name_length, 2, PK_ZIP64_EXTRA);
    out = put(out, 2, zip64_length);
    out = put(out, 8, member->size);
    return put(out, 8, member->size);
}

size_t pk_zip_write_local(const pk_zip_member *member, uint8_t *start)
{
    const size_t least_extra = (4 + 16) + (4 + 2);
    size_t padding = (0 - (member->header_offset + PK_ZIP_LOCAL_SIZE + member->name_length + least_extra)) %
                     PK_ZIP_ALIGNMENT;
    uint8_t *out = put(start, 4, PK_ZIP_LOCAL_SIGNATURE);
    out = put_description(out, member, least_extra + padding);
    out = put_name_and_sizes(out, member, 16);
    out = put(out, 2, ALIGNMENT_EXTRA);
    out = put(out, 2, 2 + padding);
    out = put(out, 2, PK_ZIP_ALIGNMENT);
    memset(out, 0, padding);
    return (size_t)(out - start) + padding;
}

size_t pk_zip_write_central(const pk_zip_member *member, uint8_t *start)
{
    uint8_t *out = put(start, 4, PK_ZIP_CENTRAL_SIGNATURE);
    out = put(out, 2, MADE_ON_UNIX | ZIP64_VERSION);
    out = put_description(out, member, 4 + 24);
    out = put(out, 6, 0); /* no comment, the first disk, binary data */
    out = put(out, 4, (uint64_t)REGULAR_FILE_MODE << 16);
    out = put(out, 4, UINT32_MAX); /* the offset is in the ZIP64 field */
    out = put_name_and_sizes(out, member, 24);
    return (size_t)(put(out, 8, member->header_offset) - start);
}

size_t pk_zip_write_end(size_t count, size_t directory, size_t end, uint8_t *start)
{
    uint8_t *out = put(start, 4, PK_ZIP64_END_SIGNATURE);
    out = put(out, 8, PK_ZIP64_END_SIZE - 12);
    out = put(out, 2, MADE_ON_UNIX | ZIP64_VERSION);
    out = put(out, 2, ZIP64_VERSION);
    out = put(out, 8, 0); /* the numbers of disks */
    out = put(put(out, 8, count), 8, count);
    out = put(put(out, 8, end - directory), 8, directory);

    out = put(out, 4, PK_ZIP64_LOCATOR_SIGNATURE);
    out = put(out, 4, 0);
    out = put(out, 8, end);
    out = put(out, 4, 1); /* disks in all */

    out = put(out, 4, PK_ZIP_END_SIGNATURE);
    out = put(out, 4, 0);
    out = put_capped(put_capped(out, 2, count), 2, count);
    out = put_capped(put_capped(out, 4, end - directory), 4, directory);
    return (size_t)(put(out, 2, 0) - start); /* no comment */
}
