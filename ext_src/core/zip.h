/* The records of a ZIP archive, with ZIP64, as PKWARE's APPNOTE.TXT defines them. */
#ifndef PK_CORE_ZIP_H
#define PK_CORE_ZIP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    PK_ZIP_LOCAL_SIGNATURE = 0x04034b50,
    PK_ZIP_CENTRAL_SIGNATURE = 0x02014b50,
    PK_ZIP_END_SIGNATURE = 0x06054b50,
    PK_ZIP64_END_SIGNATURE = 0x06064b50,
    PK_ZIP64_LOCATOR_SIGNATURE = 0x07064b50,
    PK_ZIP64_EXTRA = 1,

    PK_ZIP_LOCAL_SIZE = 30,
    PK_ZIP_CENTRAL_SIZE = 46,
    PK_ZIP_END_SIZE = 22,
    PK_ZIP64_END_SIZE = 56,
    PK_ZIP64_LOCATOR_SIZE = 20,
};

typedef struct pk_zip_member {
    const char *name;
    size_t name_length;
    size_t header_offset;
    /* Of its data in the archive. */
    size_t offset;
    size_t stored_size;
    size_t size;
    uint32_t crc;
    bool is_deflated;
    /* Why its data cannot be read, or NULL. If set, only the name is of use. */
    const char *fault;
} pk_zip_member;

/* Reading. The bytes are untrusted, and may even change. A function returns NULL, or why it refuses them. */

typedef struct pk_zip_reader {
    const uint8_t *file;
    size_t directory;
    size_t cursor;
    size_t end;
    uint64_t members_left;
    /* The bytes that no member has claimed yet. Members that overlap would multiply the work. */
    size_t unclaimed;
} pk_zip_reader;

const char *pk_zip_open(pk_zip_reader *reader, const uint8_t *file, size_t size);

/* Call it while there are members left. The name, and without a `fault` the data, then lie within the file.
 */
const char *pk_zip_next(pk_zip_reader *reader, pk_zip_member *member);

/* Writing, always as ZIP64 and without compression. Each returns the size of what it has put at `start`:
 * at most 128 bytes, and the name. */

#define PK_ZIP_ALIGNMENT 64

/* For a member at its `header_offset`. The data that follows is aligned. */
size_t pk_zip_write_local(const pk_zip_member *member, uint8_t *start);
size_t pk_zip_write_central(const pk_zip_member *member, uint8_t *start);
/* For a directory that lies between these offsets. */
size_t pk_zip_write_end(size_t count, size_t directory, size_t end, uint8_t *start);

#endif
