#include "ipc/messages.h"

#include <stdarg.h>
#include <stdio.h>

#define DAMAGED_METADATA "it is damaged: an offset in its metadata leads outside"

bool pk_ipc_refuse(pk_ipc_input *input, const char *format, ...)
{
    if (input->fault[0] != '\0') {
        return false;
    }
    /* Whatever else is wrong may come from the zeros that such metadata reads as. */
    if (input->has_damaged_metadata) {
        memcpy(input->fault, DAMAGED_METADATA, sizeof(DAMAGED_METADATA));
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(input->fault, sizeof(input->fault), format, arguments);
    va_end(arguments);
    return false;
}

bool pk_ipc_is_sound(pk_ipc_input *input)
{
    return input->has_damaged_metadata ? pk_ipc_refuse(input, DAMAGED_METADATA) : input->fault[0] == '\0';
}

static bool has_text_at(const pk_ipc_input *input, size_t offset, const char *text)
{
    return pk_range_fits(offset, strlen(text), input->bytes.length) &&
           memcmp(input->bytes.bytes + offset, text, strlen(text)) == 0;
}

static bool require_bytes(pk_ipc_input *input, size_t offset, size_t length)
{
    return pk_range_fits(offset, length, input->bytes.length) ||
           pk_ipc_refuse(input,
                         "it is cut short or damaged: a message needs %llu bytes at offset %llu of %llu",
                         (unsigned long long)length, (unsigned long long)offset,
                         (unsigned long long)input->bytes.length);
}

static bool require_version(pk_ipc_input *input, int64_t version)
{
    return version == PK_ARROW_V4 || version == PK_ARROW_V5 ||
           pk_ipc_refuse(input, "its metadata has version %d, and only 4 and 5 are supported",
                         (int)version + 1);
}

/* The metadata of the message at `offset`. Before Arrow 0.15, no marker came before its length. */
static bool read_prefix(pk_ipc_input *input, size_t offset, pk_extent *metadata)
{
    size_t marker = has_text_at(input, offset, "\xff\xff\xff\xff") ? 4 : 0;
    if (!require_bytes(input, offset, marker + 4)) {
        return false;
    }
    *metadata =
        (pk_extent){offset + marker + 4, pk_load_bits(4, PK_LITTLE, input->bytes.bytes + offset + marker)};
    return require_bytes(input, metadata->offset, metadata->size);
}

static bool read_message(pk_ipc_input *input, pk_extent metadata, size_t body_offset, pk_ipc_message *message)
{
    pk_flat_table root = pk_flat_root((pk_text){input->bytes.bytes + metadata.offset, metadata.size},
                                      &input->has_damaged_metadata);
    *message = (pk_ipc_message){pk_flat_number(root, PK_MESSAGE_VERSION, 2, 0),
                                pk_flat_number(root, PK_MESSAGE_HEADER_TAG, 1, 0),
                                pk_flat_child(root, PK_MESSAGE_HEADER),
                                {body_offset, (size_t)pk_flat_number(root, PK_MESSAGE_BODY_LENGTH, 8, 0)}};
    if (!require_version(input, message->version) || !require_bytes(input, body_offset, message->body.size)) {
        return false;
    }
    input->bytes_read += metadata.size + message->body.size;
    if (input->bytes_read > input->bytes.length) {
        return pk_ipc_refuse(input, "it is damaged: its batches overlap");
    }
    input->has_damaged_metadata |= message->header.position == 0;
    return pk_ipc_is_sound(input);
}

/* Two streams in a row would otherwise lose the rows of the second. */
static void require_only_padding(pk_ipc_input *input)
{
    while (input->next < input->bytes.length && input->bytes.bytes[input->next] == 0) {
        input->next++;
    }
    if (input->next != input->bytes.length) {
        pk_ipc_refuse(input, "more data follows the end of the stream, at offset %llu",
                      (unsigned long long)input->next);
    }
}

static bool next_in_stream(pk_ipc_input *input, pk_ipc_message *message)
{
    pk_extent metadata;
    if (input->next == input->bytes.length || !read_prefix(input, input->next, &metadata)) {
        return false;
    }
    input->next = metadata.offset + metadata.size;
    if (metadata.size == 0) {
        require_only_padding(input);
        return false;
    }
    if (!read_message(input, metadata, input->next, message)) {
        return false;
    }
    input->next += message->body.size;
    return true;
}

static bool next_in_file(pk_ipc_input *input, pk_ipc_message *message)
{
    bool is_dictionary = input->next < input->dictionary_blocks.count;
    pk_flat_vector blocks = is_dictionary ? input->dictionary_blocks : input->batch_blocks;
    size_t index = input->next - (is_dictionary ? 0 : input->dictionary_blocks.count);
    if (index == blocks.count) {
        return false;
    }
    input->next++;
    size_t offset = pk_flat_word_at(blocks, index, 0);
    pk_extent metadata;
    if (!read_prefix(input, offset, &metadata)) {
        return false;
    }
    size_t body_offset = offset + (uint32_t)pk_flat_word_at(blocks, index, 8);
    return read_message(input, metadata, body_offset, message) &&
           ((body_offset == metadata.offset + metadata.size &&
             is_dictionary == (message->kind == PK_ARROW_DICTIONARY_BATCH)) ||
            pk_ipc_refuse(input, "it is damaged: its footer does not match its batches"));
}

bool pk_ipc_next_batch(pk_ipc_input *input, pk_ipc_message *message)
{
    return (input->is_file ? next_in_file : next_in_stream)(input, message) &&
           (message->kind == PK_ARROW_DICTIONARY_BATCH || message->kind == PK_ARROW_RECORD_BATCH ||
            pk_ipc_refuse(input, "a message after its schema is no batch"));
}

/* A file ends in its footer, the length of that, and the magic. */
static bool start_file(pk_ipc_input *input)
{
    size_t size = input->bytes.length;
    size_t end = size - PK_ARROW_MAGIC_SIZE - 4;
    if (size < 2 * PK_ARROW_MAGIC_SIZE + 4 || !has_text_at(input, end + 4, PK_ARROW_MAGIC)) {
        return pk_ipc_refuse(input, "it is cut short or damaged: it does not end as an Arrow file does");
    }
    size_t length = pk_load_bits(4, PK_LITTLE, input->bytes.bytes + end);
    if (length > end) {
        return pk_ipc_refuse(input, "it is damaged: its footer is longer than the file");
    }
    pk_flat_table footer =
        pk_flat_root((pk_text){input->bytes.bytes + end - length, length}, &input->has_damaged_metadata);
    input->is_file = true;
    input->schema = pk_flat_child(footer, PK_FOOTER_SCHEMA);
    input->dictionary_blocks = pk_flat_list(footer, PK_FOOTER_DICTIONARIES, PK_ARROW_BLOCK_SIZE);
    input->batch_blocks = pk_flat_list(footer, PK_FOOTER_BATCHES, PK_ARROW_BLOCK_SIZE);
    input->has_damaged_metadata |= input->schema.position == 0;
    return pk_ipc_is_sound(input);
}

static bool start_stream(pk_ipc_input *input)
{
    pk_ipc_message message;
    if (next_in_stream(input, &message) && message.kind == PK_ARROW_SCHEMA) {
        input->schema = message.header;
        return true;
    }
    if (!has_text_at(input, 0, "\xff\xff\xff\xff")) {
        input->fault[0] = '\0';
        input->has_damaged_metadata = false;
    }
    return pk_ipc_refuse(input, "it is neither an Arrow file nor an Arrow stream");
}

bool pk_ipc_start(pk_ipc_input *input, pk_text bytes)
{
    *input = (pk_ipc_input){.bytes = bytes};
    if (bytes.length == 0) {
        return pk_ipc_refuse(input, "it is empty");
    }
    if (has_text_at(input, 0, "PAR1")) {
        return pk_ipc_refuse(input,
                             "it is a Parquet file. Convert it in Python: import pyarrow as a, "
                             "pyarrow.parquet as p; t = p.read_table('in.parquet').unify_dictionaries(); w = "
                             "a.ipc.new_file('out.arrow', t.schema); w.write(t); w.close()");
    }
    if (has_text_at(input, 0, "FEA1")) {
        return pk_ipc_refuse(input,
                             "it is in Feather's version 1. Write it again with version=2, the default");
    }
    return (has_text_at(input, 0, PK_ARROW_MAGIC) ? start_file : start_stream)(input) &&
           (pk_flat_number(input->schema, PK_SCHEMA_ENDIANNESS, 2, 0) == 0 ||
            pk_ipc_refuse(
                input, "it is big-endian. pyarrow converts that as it reads, so write it again from there"));
}
