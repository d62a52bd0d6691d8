#include "ipc/batch.h"

#include "ipc/codecs.h"

/* Of the type fixed_size_binary[0]. They take time to read, but no bytes of the file. */
#define MOST_EMPTY_STRINGS ((size_t)1 << 24)

static bool refuse_shape(pk_ipc_batch *batch)
{
    return pk_ipc_refuse(batch->input, "it is damaged: a batch does not match the schema");
}

static bool refuse_array(pk_ipc_batch *batch, const pk_ipc_array *array, const char *cause)
{
    return pk_ipc_refuse(batch->input, "it is damaged: column \"%.*s\" has %s", PK_SHOWN_NAME(array->name),
                         cause);
}

static bool require_memory(pk_ipc_batch *batch, bool was_there)
{
    return was_there || pk_ipc_refuse(batch->input, PK_IPC_NO_MEMORY);
}

bool pk_start_batch(pk_ipc_batch *batch, const pk_ipc_message *message, pk_flat_table table)
{
    pk_flat_table compression = pk_flat_child(table, PK_BATCH_COMPRESSION);
    unsigned codec = (uint8_t)pk_flat_number(compression, PK_COMPRESSION_CODEC, 1, 0) + 1U;
    bool is_known = codec <= PK_ZSTD && pk_flat_number(compression, PK_COMPRESSION_METHOD, 1, 0) == 0;
    batch->version = message->version;
    batch->codec = compression.position == 0 ? PK_UNCOMPRESSED : (pk_codec)codec;
    batch->length = (size_t)pk_flat_number(table, PK_BATCH_LENGTH, 8, 0);
    batch->body = message->body;
    batch->nodes = pk_flat_list(table, PK_BATCH_NODES, PK_ARROW_PAIR_SIZE);
    batch->buffers = pk_flat_list(table, PK_BATCH_BUFFERS, PK_ARROW_PAIR_SIZE);
    batch->variadic_counts = pk_flat_list(table, PK_BATCH_VARIADIC_COUNTS, 8);
    batch->taken = (pk_ipc_share){0};
    batch->bytes_taken = 0;
    return is_known ? pk_ipc_is_sound(batch->input)
                    : pk_ipc_refuse(batch->input, "it is compressed with a codec that is not supported");
}

static bool take_text_count(pk_ipc_batch *batch, size_t *count)
{
    bool is_there = batch->taken.views < batch->variadic_counts.count;
    *count = is_there ? pk_flat_word_at(batch->variadic_counts, batch->taken.views++, 0) : SIZE_MAX;
    return *count <= batch->buffers.count || refuse_shape(batch);
}

bool pk_skip_fields(pk_ipc_batch *batch, pk_ipc_share share)
{
    batch->taken.nodes += share.nodes;
    batch->taken.buffers += share.buffers + (batch->version < PK_ARROW_V5 ? share.unions : 0);
    for (size_t i = 0, count; i < share.views; i++) {
        if (!take_text_count(batch, &count)) {
            return false;
        }
        batch->taken.buffers += count;
    }
    return true;
}

/* A compressed buffer starts with its real size, or with -1 if it was left as it is. */
static bool read_piece(pk_ipc_batch *batch, const pk_ipc_array *array, pk_extent source, pk_ipc_piece *piece)
{
    *piece = (pk_ipc_piece){PK_UNCOMPRESSED, source, {array->chunks.end, source.size}};
    if (batch->codec == PK_UNCOMPRESSED || source.size == 0) {
        return true;
    }
    if (source.size < 8) {
        return refuse_array(batch, array, "a compressed buffer without its size");
    }
    size_t size = pk_load_bits(8, PK_LITTLE, batch->input->bytes.bytes + source.offset);
    piece->codec = size == SIZE_MAX ? PK_UNCOMPRESSED : batch->codec;
    piece->source = (pk_extent){source.offset + 8, source.size - 8};
    piece->target.size = size == SIZE_MAX ? piece->source.size : size;
    if (piece->target.size / pk_largest_expansion(piece->codec) > piece->source.size) {
        return refuse_array(batch, array, "a buffer that claims more bytes than its data can hold");
    }
    const char *refusal = pk_codec_refusal(piece->codec);
    return !refusal || pk_ipc_refuse(batch->input, "%s", refusal);
}

static bool add_piece(pk_ipc_batch *batch, pk_ipc_array *array, pk_extent *buffer)
{
    pk_ipc_piece piece;
    if (!read_piece(batch, array, *buffer, &piece)) {
        return false;
    }
    /* Buffers that overlap could make a small file cost any amount of work. */
    batch->bytes_taken += buffer->size;
    if (batch->bytes_taken > batch->body.size) {
        return refuse_array(batch, array, "buffers that overlap");
    }
    size_t padded = pk_padded_size(piece.target.size);
    if (!require_memory(
            batch, pk_size_add(array->chunks.end, padded, &array->chunks.end) &&
                       pk_grow_list(batch->allocator, &array->pieces, array->piece_count, sizeof(piece)))) {
        return false;
    }
    array->pieces[array->piece_count++] = piece;
    *buffer = piece.target;
    return true;
}

static bool take_buffer(pk_ipc_batch *batch, pk_ipc_array *array, size_t least_size, pk_extent *buffer)
{
    size_t index = batch->taken.buffers++;
    if (index >= batch->buffers.count) {
        return refuse_shape(batch);
    }
    *buffer =
        (pk_extent){pk_flat_word_at(batch->buffers, index, 0), pk_flat_word_at(batch->buffers, index, 8)};
    buffer->offset = buffer->size == 0 ? 0 : buffer->offset;
    if (!pk_range_fits(buffer->offset, buffer->size, batch->body.size)) {
        return refuse_array(batch, array, "a buffer outside its batch");
    }
    buffer->offset += batch->body.offset;
    if (batch->makes_pieces && !add_piece(batch, array, buffer)) {
        return false;
    }
    size_t end = buffer->offset + buffer->size;
    array->chunks.end = end > array->chunks.end ? end : array->chunks.end;
    return buffer->size >= least_size ||
           refuse_array(batch, array, "a buffer that is too short for its rows");
}

static bool take_texts(pk_ipc_batch *batch, pk_ipc_array *array, pk_chunk *chunk)
{
    chunk->first_part = array->chunks.text_count;
    chunk->part_count = 1;
    bool is_sound = array->chunks.format.form != PK_CELL_VIEW || take_text_count(batch, &chunk->part_count);
    for (size_t i = 0; is_sound && i < chunk->part_count; i++) {
        pk_extent text = {0};
        is_sound = take_buffer(batch, array, 0, &text) &&
                   require_memory(batch, pk_add_text(batch->allocator, &array->chunks, text));
    }
    return is_sound;
}

static bool take_buffers(pk_ipc_batch *batch, pk_ipc_array *array, pk_chunk *chunk)
{
    pk_cell_format format = array->chunks.format;
    size_t size;
    if (!pk_size_of_values(format, chunk->count, &size)) {
        return refuse_array(batch, array, "too many rows");
    }
    pk_extent validity = {0};
    pk_extent values = {0};
    /* Some writers give no offset at all for no strings. */
    if (!take_buffer(batch, array, chunk->is_dense ? 0 : pk_size_of_bits(chunk->count), &validity) ||
        !take_buffer(batch, array, chunk->count == 0 ? 0 : size, &values)) {
        return false;
    }
    chunk->validity = validity.offset;
    chunk->values = values.offset;
    return format.form < PK_CELL_OFFSETS || take_texts(batch, array, chunk);
}

bool pk_take_field(pk_ipc_batch *batch, pk_ipc_array *array, pk_extent entries)
{
    size_t node = batch->taken.nodes++;
    if (node >= batch->nodes.count) {
        return refuse_shape(batch);
    }
    size_t null_count = pk_flat_word_at(batch->nodes, node, 8);
    if (pk_flat_word_at(batch->nodes, node, 0) != batch->length || null_count > batch->length) {
        return refuse_array(batch, array, "a count that differs from that of its batch");
    }
    bool is_weightless = array->chunks.format.form == PK_CELL_FIXED && array->chunks.format.width == 0;
    if (batch->length > (is_weightless ? MOST_EMPTY_STRINGS : PK_MAX_SIZE) - array->chunks.row_count) {
        return refuse_array(batch, array, "too many rows");
    }
    bool has_buffers = array->chunks.format.form != PK_CELL_NULL;
    pk_chunk chunk = {.count = batch->length,
                      .is_dense = null_count == 0 && has_buffers,
                      .first_part = entries.offset,
                      .part_count = entries.size};
    return (!has_buffers || take_buffers(batch, array, &chunk)) &&
           (chunk.count == 0 || require_memory(batch, pk_add_chunk(batch->allocator, &array->chunks, chunk)));
}

bool pk_require_all_taken(pk_ipc_batch *batch)
{
    return (batch->taken.nodes == batch->nodes.count && batch->taken.buffers == batch->buffers.count) ||
           refuse_shape(batch);
}
