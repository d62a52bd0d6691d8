/* Reads any bytes as a ZIP archive. What is accepted must lie within them, and survive being rewritten. */
#include "core/npy_header.h"
#include "core/size.h"
#include "core/zip.h"

#include <stdlib.h>
#include <string.h>

#define MOST_FOR_RECORDS 512

static void require(bool condition)
{
    if (!condition) {
        abort();
    }
}

static void check_round_trip(pk_zip_member member, const uint8_t *contents)
{
    uint8_t *file = malloc(member.stored_size + 2 * member.name_length + MOST_FOR_RECORDS);
    require(file != NULL);
    member.header_offset = 0;
    member.size = member.stored_size;
    size_t offset = pk_zip_write_local(&member, file);
    memcpy(file + offset, contents, member.size);
    size_t directory = offset + member.size;
    size_t end = directory + pk_zip_write_central(&member, file + directory);
    size_t size = end + pk_zip_write_end(1, directory, end, file + end);

    pk_zip_reader reader;
    pk_zip_member again;
    require(pk_zip_open(&reader, file, size) == NULL && reader.members_left == 1);
    require(pk_zip_next(&reader, &again) == NULL && again.offset == offset && offset % PK_ZIP_ALIGNMENT == 0);
    require(again.size == member.size && again.crc == member.crc && again.name_length == member.name_length);
    free(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pk_zip_reader reader;
    pk_zip_member member;
    if (pk_zip_open(&reader, data, size) != NULL) {
        return 0;
    }
    for (size_t total = 0; reader.members_left != 0 && pk_zip_next(&reader, &member) == NULL;) {
        if (member.fault) {
            continue;
        }
        total += member.stored_size;
        require(total <= size && pk_range_fits(member.offset, member.stored_size, size));
        require(pk_range_fits((size_t)((const uint8_t *)member.name - data), member.name_length, size));
        require(member.is_deflated || member.size == member.stored_size);
        size_t offset;
        size_t length;
        pk_npy_header header;
        if (pk_npy_find_header(data + member.offset, member.stored_size, &offset, &length) == NULL) {
            pk_npy_read_header((const char *)data + member.offset + offset, length, &header);
        }
        check_round_trip(member, data + member.offset);
    }
    return 0;
}
