/* Checks a descriptor's grammar. Whether its types make sense is for the builder to say. */
#include "cdecl/descriptor.h"

#include "cdecl/builder.h"
#include "cdecl/schema_internal.h"
#include "core/size.h"

typedef struct descriptor_reader {
    pk_context context;
    const char *cursor;
    const char *end;
    const pk_ctype **records;
    size_t record_count;
} descriptor_reader;

static bool accept(descriptor_reader *reader, const char *text)
{
    size_t length = strlen(text);
    if (length > (size_t)(reader->end - reader->cursor) || memcmp(reader->cursor, text, length) != 0) {
        return false;
    }
    reader->cursor += length;
    return true;
}

static bool refuse(descriptor_reader *reader, pk_location place, const char *expected)
{
    pk_fail(&reader->context, place, "Expected %s", expected);
    return false;
}

static bool expect(descriptor_reader *reader, const char *text)
{
    if (!accept(reader, text)) {
        pk_fail(&reader->context, reader->cursor, "Expected '%s'", text);
        return false;
    }
    return true;
}

static bool expect_line_end(descriptor_reader *reader)
{
    return accept(reader, "\n") || refuse(reader, reader->cursor, "the end of the line");
}

/* Reads up to the next separator. The word may be empty. */
static pk_slice read_word(descriptor_reader *reader)
{
    const char *start = reader->cursor;
    while (reader->cursor < reader->end && *reader->cursor != ' ' && *reader->cursor != '[' &&
           *reader->cursor != '\n') {
        reader->cursor++;
    }
    return (pk_slice){start, (size_t)(reader->cursor - start)};
}

/* One byte of a quoted name: itself, or \x and two hex digits. */
static bool read_name_byte(descriptor_reader *reader, const char *closing_quote, char *byte)
{
    static const char digits[] = "0123456789abcdef";
    pk_location start = reader->cursor;
    if (*start >= ' ' && *start <= '~' && *start != '\\') {
        *byte = *reader->cursor++;
        return true;
    }
    bool is_escape = closing_quote - start >= 4 && accept(reader, "\\x");
    const char *high = is_escape ? memchr(digits, start[2], sizeof(digits) - 1) : NULL;
    const char *low = is_escape ? memchr(digits, start[3], sizeof(digits) - 1) : NULL;
    if (high == NULL || low == NULL) {
        return refuse(reader, start, "printable ASCII, or \\x and two hex digits in lower case");
    }
    *byte = (char)((high - digits) * 16 + (low - digits));
    reader->cursor += 2;
    return true;
}

static bool read_member_name(descriptor_reader *reader, pk_slice *name)
{
    pk_location start = reader->cursor;
    if (!accept(reader, "\"")) {
        *name = read_word(reader);
        return name->length == 0 ? refuse(reader, start, "a name")
                                 : pk_check_identifier(&reader->context, start, *name);
    }
    const char *closing_quote = memchr(reader->cursor, '"', (size_t)(reader->end - reader->cursor));
    if (closing_quote == NULL || closing_quote == reader->cursor) {
        return refuse(reader, reader->cursor, "a name and a closing quote");
    }
    char *bytes = pk_allocate_scratch(&reader->context, (size_t)(closing_quote - reader->cursor), 1);
    *name = (pk_slice){bytes, 0};
    while (reader->cursor != closing_quote) {
        if (bytes == NULL || !read_name_byte(reader, closing_quote, &bytes[name->length++])) {
            return false;
        }
    }
    return expect(reader, "\"");
}

static bool read_number(descriptor_reader *reader, size_t *number)
{
    const char *start = reader->cursor;
    *number = 0;
    for (; reader->cursor < reader->end && *reader->cursor >= '0' && *reader->cursor <= '9';
         reader->cursor++) {
        *number = *number * 10 + (size_t)(*reader->cursor - '0');
        if (*number > PK_MAX_SIZE) {
            pk_fail(&reader->context, start, "Number is larger than the limit of %zu", PK_MAX_SIZE);
            return false;
        }
    }
    return reader->cursor > start || refuse(reader, start, "a number");
}

static const pk_ctype *read_reference(descriptor_reader *reader)
{
    pk_location start = reader->cursor;
    size_t index;
    if (!read_number(reader, &index)) {
        return NULL;
    }
    if (index >= reader->record_count) {
        pk_fail(&reader->context, start, "Record #%zu is not defined before its use", index);
        return NULL;
    }
    return reader->records[index];
}

static const pk_ctype *find_scalar(pk_slice name)
{
    const size_t suffix_length = strlen("_be");
    pk_endian endian = PK_LITTLE;
    if (pk_slice_is(name, "bool")) {
        return pk_ctype_of_bool();
    }
    if (name.length > suffix_length &&
        memcmp(name.start + name.length - suffix_length, "_be", suffix_length) == 0) {
        name.length -= suffix_length;
        endian = PK_BIG;
    }
    if (pk_slice_is(name, "int48") || pk_slice_is(name, "uint48")) {
        return pk_ctype_of_int48(name.start[0] == 'u' ? PK_UNSIGNED : PK_SIGNED, endian);
    }
    for (int type = 0; type < PK_TYPE_COUNT; type++) {
        if (pk_slice_is(name, pk_types[type].name)) {
            return pk_ctype_of_scalar(PK_SCALAR(type, endian));
        }
    }
    return NULL;
}

/* The last dimension of a string is its size. */
static const pk_ctype *build_named_type(descriptor_reader *reader, pk_slice name, const size_t *counts,
                                        size_t *rank)
{
    static const pk_ctype_kind text_kinds[] = {PK_CTYPE_CHARS, PK_CTYPE_CSTRING, PK_CTYPE_SSTRING};
    for (size_t i = 0; *rank > 0 && i < PK_COUNT_OF(text_kinds); i++) {
        if (pk_slice_is(name, pk_ctype_base_name(&(pk_ctype){.kind = text_kinds[i]}))) {
            *rank -= 1;
            return pk_build_string(&reader->context, name.start, text_kinds[i], counts[*rank]);
        }
    }
    const pk_ctype *scalar = find_scalar(name);
    if (scalar == NULL) {
        (void)refuse(reader, name.start, "a type");
    }
    return scalar;
}

static const pk_ctype *read_type(descriptor_reader *reader)
{
    pk_location start = reader->cursor;
    const pk_ctype *type = NULL;
    pk_slice name = {start, 0};
    if (accept(reader, "#")) {
        type = read_reference(reader);
    } else {
        name = read_word(reader);
    }

    /* One more than the builder takes, so that it is the one to name the limit. */
    size_t counts[PK_CTYPE_MAX_DEPTH + 2];
    size_t rank = 0;
    bool is_flexible = accept(reader, "[]");
    if (is_flexible) {
        counts[rank++] = 0;
    }
    while (rank < PK_COUNT_OF(counts) && accept(reader, "[")) {
        if (!read_number(reader, &counts[rank++]) || !expect(reader, "]")) {
            return NULL;
        }
    }
    if (type == NULL) {
        type = build_named_type(reader, name, counts, &rank);
    }
    while (type != NULL && rank > 0) {
        type = pk_build_array(&reader->context, start, type, counts[--rank]);
    }
    return type != NULL && is_flexible ? pk_build_flexible(&reader->context, start, type) : type;
}

static bool read_bits(descriptor_reader *reader, pk_member *member)
{
    pk_location start = reader->cursor;
    size_t offset;
    size_t width;
    if (!read_number(reader, &offset) || !expect(reader, " width=") || !read_number(reader, &width)) {
        return false;
    }
    if (offset > 7 || width == 0 || width > 64) {
        return refuse(reader, start, "a bit from 0 to 7 and a width from 1 to 64");
    }
    member->bit_offset = (uint8_t)offset;
    member->bit_width = (uint8_t)width;
    member->bit_order = accept(reader, " order=be") ? PK_BIG : PK_LITTLE;
    return true;
}

static bool read_member(descriptor_reader *reader, pk_record_builder *builder)
{
    pk_location start = reader->cursor;
    pk_slice name = {0};
    pk_slice counter = {0};
    pk_member member = {.type = read_member_name(reader, &name) && expect(reader, " ") ? read_type(reader)
                                                                                       : NULL};
    if (member.type == NULL || !expect(reader, " at=") || !read_number(reader, &member.offset) ||
        (accept(reader, " bit=") && !read_bits(reader, &member))) {
        return false;
    }
    if (accept(reader, " count=") && !read_member_name(reader, &counter)) {
        return false;
    }
    return expect_line_end(reader) &&
           pk_build_member(&reader->context, start, builder, name, member, counter);
}

static bool read_shape(descriptor_reader *reader, pk_record_shape *shape)
{
    pk_location start = reader->cursor;
    size_t index;
    if (!read_number(reader, &index)) {
        return false;
    }
    if (index != reader->record_count) {
        pk_fail(&reader->context, start, "Expected record #%zu, found #%zu", reader->record_count, index);
        return false;
    }
    shape->is_union = accept(reader, " union ");
    if (!shape->is_union && !accept(reader, " struct ")) {
        return refuse(reader, reader->cursor, "'struct' or 'union'");
    }
    if (!accept(reader, "-")) {
        shape->name = read_word(reader);
        if (shape->name.length == 0) {
            return refuse(reader, reader->cursor, "a name or '-'");
        }
    }
    return expect(reader, " size=") && read_number(reader, &shape->size) && expect(reader, " align=") &&
           read_number(reader, &shape->alignment) && expect_line_end(reader);
}

static bool read_record(descriptor_reader *reader)
{
    pk_location start = reader->cursor;
    pk_record_shape shape = {0};
    pk_record_builder builder = {0};
    if (!accept(reader, "#")) {
        return refuse(reader, start, reader->record_count == 0 ? "a record" : "a member, a record or 'end'");
    }
    if (!read_shape(reader, &shape)) {
        return false;
    }
    while (accept(reader, " ")) {
        if (!read_member(reader, &builder)) {
            return false;
        }
    }
    const pk_ctype *record = pk_build_record(&reader->context, start, &builder, &shape);
    reader->records =
        pk_grow_scratch(&reader->context, reader->records, reader->record_count, sizeof(const pk_ctype *));
    if (record == NULL || reader->records == NULL) {
        return false;
    }
    reader->records[reader->record_count++] = record;
    return true;
}

static const pk_ctype *read_records(descriptor_reader *reader)
{
    do {
        if (!read_record(reader)) {
            return NULL;
        }
    } while (!accept(reader, "end"));
    if (reader->cursor != reader->end) {
        (void)refuse(reader, reader->cursor, "nothing after 'end'");
        return NULL;
    }
    return reader->records[reader->record_count - 1];
}

pk_schema *pk_descriptor_read(const pk_allocator *allocator, const char *text, size_t length,
                              pk_diagnostic *fault)
{
    descriptor_reader reader = {.context = pk_context_start(allocator, (pk_slice){text, length}, fault),
                                .cursor = text,
                                .end = text + length};
    const pk_schema contents = {.last.record = read_records(&reader)};
    return pk_schema_finish(&reader.context, &contents);
}
