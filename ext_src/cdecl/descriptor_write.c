#include "cdecl/descriptor.h"

#include <stdarg.h>
#include <stdio.h>

#include "cdecl/map.h"

/* More than any one call of append() writes: a name and a few numbers. */
#define MAX_PIECE (PK_CTYPE_MAX_NAME + 128)

typedef struct written_record {
    uintptr_t address; /* its key in the map */
    size_t index;
} written_record;

typedef struct descriptor_writer {
    pk_context context;
    pk_map records;
    char *text;
    size_t length;
    size_t capacity;
} descriptor_writer;

static bool append(descriptor_writer *writer, const char *format, ...) PK_PRINTF(2, 3);

static bool append(descriptor_writer *writer, const char *format, ...)
{
    if (writer->capacity - writer->length < MAX_PIECE) {
        size_t capacity = writer->capacity * 2 + MAX_PIECE;
        char *text = writer->context.scratch.allocator->reallocate(writer->text, capacity);
        if (text == NULL) {
            return false;
        }
        writer->text = text;
        writer->capacity = capacity;
    }
    va_list arguments;
    va_start(arguments, format);
    writer->length += (size_t)vsnprintf(writer->text + writer->length, MAX_PIECE, format, arguments);
    va_end(arguments);
    return true;
}

static const written_record *find_written(const descriptor_writer *writer, const pk_ctype *record)
{
    uintptr_t address = (uintptr_t)record;
    return pk_map_find(&writer->records, (pk_slice){(const char *)&address, sizeof(address)});
}

static bool mark_written(descriptor_writer *writer, const pk_ctype *record)
{
    written_record *written = pk_allocate_scratch(&writer->context, 1, sizeof(*written));
    if (written == NULL) {
        return false;
    }
    *written = (written_record){(uintptr_t)record, writer->records.count};
    pk_slice key = {(const char *)&written->address, sizeof(written->address)};
    return pk_map_add(&writer->context, &writer->records, key, written);
}

/* Not by pk_ctype_spell(): messages may change, stored text may not. */
static bool write_base_type(descriptor_writer *writer, const pk_ctype *type)
{
    if (type->kind == PK_CTYPE_RECORD) {
        return append(writer, "#%zu", find_written(writer, type)->index);
    }
    return append(writer, "%s%s", pk_ctype_base_name(type),
                  pk_scalar_endian(type->scalar) == PK_BIG ? "_be" : "");
}

static bool write_dimension(descriptor_writer *writer, const pk_ctype *type, size_t count)
{
    return type->is_open ? append(writer, "[]") : append(writer, "[%zu]", count);
}

static bool write_name(descriptor_writer *writer, const char *name)
{
    if (pk_slice_is_identifier(pk_slice_of(name))) {
        return append(writer, "%s", name);
    }
    bool ok = append(writer, "\"");
    for (const unsigned char *byte = (const unsigned char *)name; ok && *byte != '\0'; byte++) {
        bool is_plain = *byte >= ' ' && *byte <= '~' && *byte != '"' && *byte != '\\';
        ok = is_plain ? append(writer, "%c", *byte) : append(writer, "\\x%02x", *byte);
    }
    return ok && append(writer, "\"");
}

static bool write_member(descriptor_writer *writer, const pk_member *member)
{
    const pk_ctype *type = member->type;
    bool ok = append(writer, " ") && write_name(writer, member->name) && append(writer, " ") &&
              write_base_type(writer, pk_ctype_innermost(type));
    for (; ok && type->kind == PK_CTYPE_ARRAY; type = type->element) {
        ok = write_dimension(writer, type, type->count);
    }
    if (ok && pk_ctype_is_text(type)) {
        ok = write_dimension(writer, type, type->size);
    }
    ok = ok && append(writer, " at=%zu", member->offset);
    if (ok && member->bit_width != 0) {
        ok = append(writer, " bit=%d width=%d%s", member->bit_offset, member->bit_width,
                    member->bit_order == PK_BIG ? " order=be" : "");
    }
    if (ok && member->counted_by != NULL) {
        ok = append(writer, " count=") && write_name(writer, member->counted_by->name);
    }
    return ok && append(writer, "\n");
}

/* Writes the records that this one holds, then this one. */
static bool write_record(descriptor_writer *writer, const pk_ctype *record)
{
    for (size_t i = 0; i < record->member_count; i++) {
        const pk_ctype *inner = pk_ctype_innermost(record->members[i].type);
        if (inner->kind == PK_CTYPE_RECORD && find_written(writer, inner) == NULL &&
            !write_record(writer, inner)) {
            return false;
        }
    }
    bool ok = append(writer, "#%zu %s %s size=%zu align=%zu\n", writer->records.count,
                     record->is_union ? "union" : "struct", record->name[0] != '\0' ? record->name : "-",
                     record->size, record->alignment);
    for (size_t i = 0; ok && i < record->member_count; i++) {
        ok = write_member(writer, &record->members[i]);
    }
    return ok && mark_written(writer, record);
}

char *pk_descriptor_write(const pk_allocator *allocator, const pk_ctype *record, size_t *length)
{
    pk_diagnostic unused;
    descriptor_writer writer = {.context = pk_context_start(allocator, pk_slice_of(""), &unused)};
    bool ok = write_record(&writer, record) && append(&writer, "end");
    pk_context_release(&writer.context);
    if (!ok) {
        allocator->release(writer.text);
        return NULL;
    }
    *length = writer.length;
    return writer.text;
}
