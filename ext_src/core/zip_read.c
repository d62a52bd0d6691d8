#include "core/zip.h"

#include "core/access.h"
#include "core/size.h"

enum {
    STORED = 0,
    DEFLATED = 8,
    IS_ENCRYPTED = 1,
};

#define DAMAGED_DIRECTORY "its ZIP directory is damaged"

static uint64_t field(const uint8_t *record, size_t offset, size_t width)
{
    return pk_load_bits(width, PK_LITTLE, record + offset);
}

/*
 * The record at the end is followed by its comment. Failing that, the last one will do, as for Python: a
 * download or a tape may add bytes. Returns false if there is none.
 */
static bool find_end(const uint8_t *file, size_t size, size_t *end)
{
    bool is_found = false;
    for (size_t rest = 0; rest <= (size_t)UINT16_MAX + 1 && PK_ZIP_END_SIZE + rest <= size; rest++) {
        size_t start = size - PK_ZIP_END_SIZE - rest;
        if (field(file, start, 4) != PK_ZIP_END_SIGNATURE) {
            continue;
        }
        if (field(file, start + 20, 2) == rest) {
            *end = start;
            return true;
        }
        *end = is_found ? *end : start;
        is_found = true;
    }
    return is_found;
}

const char *pk_zip_open(pk_zip_reader *reader, const uint8_t *file, size_t size)
{
    size_t end = 0;
    if (!find_end(file, size, &end)) {
        return size >= 2 && file[0] == 'P' && file[1] == 'K'    ? "its end is missing or damaged"
               : size >= 2 && file[0] == 0x93 && file[1] == 'N' ? "it is a .npy file: use Npy::open()"
                                                                : "it is no ZIP archive";
    }
    uint64_t disks = field(file, end + 4, 4);
    uint64_t count = field(file, end + 10, 2);
    uint64_t length = field(file, end + 12, 4);
    uint64_t start = field(file, end + 16, 4);
    if (end >= PK_ZIP64_LOCATOR_SIZE &&
        field(file, end - PK_ZIP64_LOCATOR_SIZE, 4) == PK_ZIP64_LOCATOR_SIGNATURE) {
        size_t locator = end - PK_ZIP64_LOCATOR_SIZE;
        end = field(file, locator + 8, 8);
        if (!pk_range_fits(end, PK_ZIP64_END_SIZE, locator) ||
            field(file, end, 4) != PK_ZIP64_END_SIGNATURE) {
            return DAMAGED_DIRECTORY;
        }
        disks = field(file, end + 16, 8);
        count = field(file, end + 32, 8);
        length = field(file, end + 40, 8);
        start = field(file, end + 48, 8);
    }
    if (disks != 0) {
        return "it is one part of a split ZIP archive";
    }
    if (start > end || length != end - start || (count == 0) != (length == 0)) {
        return DAMAGED_DIRECTORY;
    }
    *reader = (pk_zip_reader){file, start, start, end, count, start};
    return NULL;
}

/* Sizes and the offset that are all ones stand in the ZIP64 field instead, in this order. */
static bool read_large_values(const uint8_t *extra, size_t length, pk_zip_member *member)
{
    size_t *const values[] = {&member->size, &member->stored_size, &member->header_offset};
    size_t next = 0;
    size_t end = 0;
    for (bool is_found = false; !is_found && pk_range_fits(end, 4, length);) {
        is_found = field(extra, end, 2) == PK_ZIP64_EXTRA;
        next = end + 4;
        end = next + field(extra, end + 2, 2);
        next = is_found && end <= length ? next : end;
    }
    for (size_t i = 0; i < PK_COUNT_OF(values); i++) {
        if (*values[i] == UINT32_MAX) {
            if (end - next < 8) {
                return false;
            }
            *values[i] = field(extra, next, 8);
            next += 8;
        }
    }
    return true;
}

static const char *find_data(pk_zip_reader *reader, pk_zip_member *member)
{
    if (!pk_range_fits(member->header_offset, PK_ZIP_LOCAL_SIZE + member->name_length, reader->directory)) {
        return DAMAGED_DIRECTORY;
    }
    const uint8_t *local = reader->file + member->header_offset;
    if (field(local, 0, 4) != PK_ZIP_LOCAL_SIGNATURE || field(local, 26, 2) != member->name_length ||
        memcmp(local + PK_ZIP_LOCAL_SIZE, member->name, member->name_length) != 0) {
        return "the header of a member does not match its ZIP directory";
    }
    size_t header_size = PK_ZIP_LOCAL_SIZE + member->name_length + field(local, 28, 2);
    member->offset = member->header_offset + header_size;
    if (!pk_range_fits(member->offset, member->stored_size, reader->directory) ||
        (!member->is_deflated && member->size != member->stored_size)) {
        return "the size of a member is wrong";
    }
    if (header_size + member->stored_size > reader->unclaimed) {
        return "its members overlap";
    }
    reader->unclaimed -= header_size + member->stored_size;
    return NULL;
}

const char *pk_zip_next(pk_zip_reader *reader, pk_zip_member *member)
{
    const uint8_t *central = reader->file + reader->cursor;
    if (!pk_range_fits(reader->cursor, PK_ZIP_CENTRAL_SIZE, reader->end) ||
        field(central, 0, 4) != PK_ZIP_CENTRAL_SIGNATURE) {
        return DAMAGED_DIRECTORY;
    }
    uint64_t method = field(central, 10, 2);
    size_t extra_length = field(central, 30, 2);
    *member = (pk_zip_member){.name = (const char *)central + PK_ZIP_CENTRAL_SIZE,
                              .name_length = field(central, 28, 2),
                              .header_offset = field(central, 42, 4),
                              .stored_size = field(central, 20, 4),
                              .size = field(central, 24, 4),
                              .crc = (uint32_t)field(central, 16, 4),
                              .is_deflated = method == DEFLATED};
    reader->cursor += PK_ZIP_CENTRAL_SIZE + member->name_length + extra_length + field(central, 32, 2);
    reader->members_left--;
    if (reader->cursor > reader->end || (reader->cursor == reader->end) != (reader->members_left == 0) ||
        !read_large_values(central + PK_ZIP_CENTRAL_SIZE + member->name_length, extra_length, member)) {
        return DAMAGED_DIRECTORY;
    }
    if (field(central, 8, 2) & IS_ENCRYPTED) {
        member->fault = "it is encrypted";
    } else if (method != STORED && method != DEFLATED) {
        member->fault = "it is compressed by a method other than deflate";
    } else {
        /* A header that disagrees may mean a damaged name, under which nobody would ask for the member. */
        return find_data(reader, member);
    }
    return NULL;
}
