#include "numpy/npz_write.h"

#include "ext/standard/crc32.h"

#include "core/copy.h"
#include "memory/bus_error.h"
#include "memory/file_path.h"

#define BUFFER_SIZE ((size_t)64 << 10)

typedef struct output {
    HashTable *members;
    uint8_t *buffer;
    pk_file_writer *file;
    size_t position;
    uint32_t crc;
} output;

/* All data passes through the buffer, so the checksum is right even if another process changes a mapping. */
static bool write_buffer(output *out, size_t size)
{
    out->crc = php_crc32_bulk_update(out->crc, (const char *)out->buffer, size);
    out->position += size;
    return pk_pages_were_there() && pk_file_write(out->file, out->position - size, out->buffer, size);
}

static bool write_bytes(output *out, const uint8_t *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += BUFFER_SIZE) {
        memcpy(out->buffer, bytes + done, MIN(size - done, BUFFER_SIZE));
        if (!write_buffer(out, MIN(size - done, BUFFER_SIZE))) {
            return false;
        }
    }
    return true;
}

static void gather(const pk_npz_member *member, const uint8_t *source, size_t count, uint8_t *target)
{
    const pk_run *elements = &member->elements;
    if (!member->is_converted) {
        pk_copy_elements(target, member->width, source, elements->stride, count, member->width, false);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t value = (uint64_t)pk_load_int(elements->scalar, source + i * elements->stride);
        pk_store_bits(member->width, PK_LITTLE, target + i * member->width, value - member->base);
    }
}

static bool write_elements(output *out, const pk_npz_member *member)
{
    const pk_run *elements = &member->elements;
    size_t step = MAX(BUFFER_SIZE / member->width, 1);
    bool is_written = true;
    for (size_t done = 0; done < elements->count && is_written; done += step) {
        const uint8_t *source = elements->bytes + done * elements->stride;
        size_t count = MIN(elements->count - done, step);
        if (member->width > BUFFER_SIZE) {
            is_written = write_bytes(out, source, member->width);
        } else {
            gather(member, source, count, out->buffer);
            is_written = write_buffer(out, count * member->width);
        }
    }
    return is_written;
}

/* The local header holds the checksum, so it is written last. */
static bool write_member(output *out, pk_npz_member *member)
{
    pk_zip_member *record = &member->record;
    *record = (pk_zip_member){.name = ZSTR_VAL(member->name),
                              .name_length = ZSTR_LEN(member->name),
                              .header_offset = out->position,
                              .size = ZSTR_LEN(member->header) + member->elements.count * member->width};
    out->position += pk_zip_write_local(record, out->buffer);
    out->crc = php_crc32_bulk_init();
    if (!write_bytes(out, (const uint8_t *)ZSTR_VAL(member->header), ZSTR_LEN(member->header)) ||
        !write_elements(out, member)) {
        return false;
    }
    record->crc = php_crc32_bulk_end(out->crc);
    return pk_file_write(out->file, record->header_offset, out->buffer,
                         pk_zip_write_local(record, out->buffer));
}

static bool write_archive(pk_file_writer *file, void *context)
{
    output *out = context;
    out->file = file;
    bool is_written = true;
    pk_npz_member *member;
    ZEND_HASH_FOREACH_PTR (out->members, member) {
        is_written = is_written && write_member(out, member);
    }
    ZEND_HASH_FOREACH_END();
    size_t directory = out->position;
    ZEND_HASH_FOREACH_PTR (out->members, member) {
        is_written = is_written && write_buffer(out, pk_zip_write_central(&member->record, out->buffer));
    }
    ZEND_HASH_FOREACH_END();
    return is_written && write_buffer(out, pk_zip_write_end(zend_hash_num_elements(out->members), directory,
                                                            out->position, out->buffer));
}

void pk_npz_write(const zend_string *path, HashTable *members)
{
    output out = {.members = members, .buffer = emalloc(BUFFER_SIZE)};
    pk_save_file(path, write_archive, &out);
    efree(out.buffer);
}
