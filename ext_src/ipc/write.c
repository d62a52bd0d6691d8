#include "ipc/write.h"

#include "ipc/flatbuffer.h"
#include "ipc/flatbuffer_writer.h"

#define FIRST_FIELDS(count) ((1U << (count)) - 1)
#define PREFIX_SIZE 8

/* The batch of all columns has the number after those of their dictionaries. */
typedef struct batch {
    const pk_ipc_output *output;
    size_t number;
} batch;

static bool has_rows(batch which)
{
    return which.number == which.output->column_count;
}

static bool is_written(batch which)
{
    return has_rows(which) || which.output->columns[which.number].type.indexes;
}

static size_t array_count(batch which)
{
    return has_rows(which) ? which.output->column_count : 1;
}

static const pk_array_plan *array_of(batch which, size_t index)
{
    return has_rows(which) ? &which.output->columns[index].values
                           : &which.output->columns[which.number].dictionary;
}

/* Beyond PK_MAX_SIZE, it is only too large. */
static size_t body_size(batch which)
{
    size_t size = 0;
    for (size_t i = 0; i < array_count(which) && size <= PK_MAX_SIZE; i++) {
        size += pk_array_plan_size(array_of(which, i));
    }
    return size;
}

static void add_numbers(pk_flat_writer *out, size_t link, size_t count, const int64_t *numbers)
{
    size_t table = pk_flat_add_table(out, link, FIRST_FIELDS(count));
    for (size_t i = 0; i < count; i++) {
        pk_flat_set(out, table, i, (uint64_t)numbers[i]);
    }
}

/* The fields of each type's table are in the order of Schema.fbs. */
static void add_type(pk_flat_writer *out, size_t link, const pk_column_type *type)
{
    int64_t width = (int64_t)type->format.width;
    int64_t unit = type->family->unit;
    switch (type->family->tag) {
        case PK_ARROW_INT:
            add_numbers(out, link, 2,
                        (int64_t[]){8 * width, pk_scalar_kind(type->format.scalar) == PK_SIGNED});
            break;
        case PK_ARROW_DECIMAL:
            add_numbers(out, link, 3, (int64_t[]){type->precision, type->scale, 8 * width});
            break;
        case PK_ARROW_TIME:
            add_numbers(out, link, 2, (int64_t[]){unit, 8 * width});
            break;
        case PK_ARROW_FIXED_SIZE_BINARY:
            add_numbers(out, link, 1, &width);
            break;
        default:
            if (type->zone[0] == '\0') {
                add_numbers(out, link, type->format.form == PK_CELL_NUMBER, &unit);
                break;
            }
            size_t table = pk_flat_add_table(out, link, FIRST_FIELDS(2));
            pk_flat_set(out, table, 0, (uint64_t)unit);
            pk_flat_add_text(out, pk_flat_slot(table, 1),
                             (pk_text){(const uint8_t *)type->zone, strlen(type->zone)});
    }
}

static void add_field(pk_flat_writer *out, size_t link, const pk_ipc_output_column *column, size_t number)
{
    unsigned absent = column->type.indexes ? 0 : 1U << PK_FIELD_DICTIONARY;
    size_t field = pk_flat_add_table(out, link, FIRST_FIELDS(PK_FIELD_CHILDREN + 1) & ~absent);
    pk_flat_add_text(out, pk_flat_slot(field, PK_FIELD_NAME), column->name);
    pk_flat_set(out, field, PK_FIELD_NULLABLE, true);
    pk_flat_set(out, field, PK_FIELD_TYPE_TAG, column->type.family->tag);
    add_type(out, pk_flat_slot(field, PK_FIELD_TYPE), &column->type);
    pk_flat_add_list(out, pk_flat_slot(field, PK_FIELD_CHILDREN), 0, PK_FLAT_OFFSET_SIZE);
    if (column->type.indexes) {
        pk_column_type indexes = pk_type_of_family(column->type.indexes);
        size_t encoding = pk_flat_add_table(out, pk_flat_slot(field, PK_FIELD_DICTIONARY),
                                            FIRST_FIELDS(PK_ENCODING_IS_ORDERED + 1));
        pk_flat_set(out, encoding, PK_ENCODING_ID, number);
        add_type(out, pk_flat_slot(encoding, PK_ENCODING_INDEX_TYPE), &indexes);
        pk_flat_set(out, encoding, PK_ENCODING_IS_ORDERED, column->type.is_ordered);
    }
}

static void add_schema(pk_flat_writer *out, size_t link, const pk_ipc_output *output)
{
    size_t schema = pk_flat_add_table(out, link, FIRST_FIELDS(PK_SCHEMA_FIELDS + 1));
    size_t fields = pk_flat_add_list(out, pk_flat_slot(schema, PK_SCHEMA_FIELDS), output->column_count,
                                     PK_FLAT_OFFSET_SIZE);
    for (size_t i = 0; i < output->column_count; i++) {
        add_field(out, fields + i * PK_FLAT_OFFSET_SIZE, &output->columns[i], i);
    }
}

static void add_record_batch(pk_flat_writer *out, size_t link, batch which)
{
    size_t buffer_count = 0;
    size_t view_count = 0;
    for (size_t i = 0; i < array_count(which); i++) {
        buffer_count += array_of(which, i)->buffer_count;
        view_count += array_of(which, i)->format.form == PK_CELL_VIEW;
    }
    size_t table = pk_flat_add_table(out, link,
                                     FIRST_FIELDS(PK_BATCH_BUFFERS + 1) |
                                         (view_count != 0 ? 1U << PK_BATCH_VARIADIC_COUNTS : 0));
    pk_flat_set(out, table, PK_BATCH_LENGTH, array_count(which) != 0 ? array_of(which, 0)->rows->count : 0);
    size_t nodes =
        pk_flat_add_list(out, pk_flat_slot(table, PK_BATCH_NODES), array_count(which), PK_ARROW_PAIR_SIZE);
    size_t buffer =
        pk_flat_add_list(out, pk_flat_slot(table, PK_BATCH_BUFFERS), buffer_count, PK_ARROW_PAIR_SIZE);
    for (size_t i = 0, offset = 0; i < array_count(which); i++) {
        const pk_array_plan *plan = array_of(which, i);
        pk_flat_set(out, nodes, 2 * i, plan->rows->count);
        pk_flat_set(out, nodes, 2 * i + 1, plan->null_count);
        for (size_t j = 0; j < plan->buffer_count; j++, buffer += PK_ARROW_PAIR_SIZE) {
            pk_flat_set(out, buffer, 0, offset);
            pk_flat_set(out, buffer, 1, plan->sizes[j]);
            offset += pk_padded_size(plan->sizes[j]);
        }
    }
    size_t counts = view_count != 0
                        ? pk_flat_add_list(out, pk_flat_slot(table, PK_BATCH_VARIADIC_COUNTS), view_count, 8)
                        : 0;
    for (size_t i = 0; i < view_count; i++) {
        pk_flat_set(out, counts, i, 1);
    }
}

/* Gives the link for its header. */
static size_t add_message(pk_flat_writer *out, pk_arrow_header kind, size_t body)
{
    size_t message = pk_flat_add_table(out, pk_flat_start(out), FIRST_FIELDS(PK_MESSAGE_BODY_LENGTH + 1));
    pk_flat_set(out, message, PK_MESSAGE_VERSION, PK_ARROW_V5);
    pk_flat_set(out, message, PK_MESSAGE_HEADER_TAG, kind);
    pk_flat_set(out, message, PK_MESSAGE_BODY_LENGTH, body);
    return pk_flat_slot(message, PK_MESSAGE_HEADER);
}

typedef void (*metadata_adder)(pk_flat_writer *out, batch which);

static void add_schema_message(pk_flat_writer *out, batch which)
{
    add_schema(out, add_message(out, PK_ARROW_SCHEMA, 0), which.output);
}

static void add_batch_message(pk_flat_writer *out, batch which)
{
    size_t link = add_message(out, has_rows(which) ? PK_ARROW_RECORD_BATCH : PK_ARROW_DICTIONARY_BATCH,
                              body_size(which));
    if (!has_rows(which)) {
        size_t dictionary = pk_flat_add_table(out, link, FIRST_FIELDS(PK_DICTIONARY_DATA + 1));
        pk_flat_set(out, dictionary, PK_DICTIONARY_ID, which.number);
        link = pk_flat_slot(dictionary, PK_DICTIONARY_DATA);
    }
    add_record_batch(out, link, which);
}

static size_t size_of(metadata_adder add, batch which)
{
    pk_flat_writer out = {0};
    add(&out, which);
    return out.size;
}

static void add_footer(pk_flat_writer *out, batch first)
{
    size_t dictionary_count = 0;
    for (batch which = first; !has_rows(which); which.number++) {
        dictionary_count += is_written(which);
    }
    size_t footer = pk_flat_add_table(out, pk_flat_start(out), FIRST_FIELDS(PK_FOOTER_BATCHES + 1));
    pk_flat_set(out, footer, PK_FOOTER_VERSION, PK_ARROW_V5);
    add_schema(out, pk_flat_slot(footer, PK_FOOTER_SCHEMA), first.output);
    size_t block = pk_flat_add_list(out, pk_flat_slot(footer, PK_FOOTER_DICTIONARIES), dictionary_count,
                                    PK_ARROW_BLOCK_SIZE);
    size_t last_block =
        pk_flat_add_list(out, pk_flat_slot(footer, PK_FOOTER_BATCHES), 1, PK_ARROW_BLOCK_SIZE);
    size_t offset = pk_padded_size(PK_ARROW_MAGIC_SIZE) + PREFIX_SIZE + size_of(add_schema_message, first);
    for (batch which = first; which.number <= first.output->column_count; which.number++) {
        if (is_written(which)) {
            size_t metadata = PREFIX_SIZE + size_of(add_batch_message, which);
            block = has_rows(which) ? last_block : block;
            pk_flat_set(out, block, 0, offset);
            pk_flat_set(out, block, 1, metadata);
            pk_flat_set(out, block, 2, body_size(which));
            offset += metadata + body_size(which);
            block += PK_ARROW_BLOCK_SIZE;
        }
    }
}

static size_t measure_metadata(pk_ipc_output *output, metadata_adder add, batch which)
{
    size_t size = size_of(add, which);
    output->scratch_size = size > output->scratch_size ? size : output->scratch_size;
    return size;
}

bool pk_ipc_measure(pk_ipc_output *output)
{
    batch first = {output, 0};
    size_t size = PREFIX_SIZE + measure_metadata(output, add_schema_message, first) + PREFIX_SIZE;
    for (batch which = first; which.number <= output->column_count && size <= PK_MAX_SIZE; which.number++) {
        size += is_written(which)
                    ? PREFIX_SIZE + measure_metadata(output, add_batch_message, which) + body_size(which)
                    : 0;
    }
    if (output->is_file) {
        size += pk_padded_size(PK_ARROW_MAGIC_SIZE) + measure_metadata(output, add_footer, first) + 4 +
                PK_ARROW_MAGIC_SIZE;
    }
    output->size = size;
    return size <= PK_MAX_SIZE && output->scratch_size <= INT32_MAX - PREFIX_SIZE;
}

static void put_number(pk_sink *sink, size_t number)
{
    uint8_t bytes[4];
    pk_store_bits(sizeof(bytes), PK_LITTLE, bytes, number);
    pk_sink_put(sink, bytes, sizeof(bytes));
}

static void put_metadata(pk_sink *sink, uint8_t *scratch, metadata_adder add, batch which)
{
    size_t size = size_of(add, which);
    if (add != add_footer) {
        put_number(sink, PK_ARROW_CONTINUATION);
        put_number(sink, size);
    }
    add(&(pk_flat_writer){memset(scratch, 0, size), 0}, which);
    pk_sink_put(sink, scratch, size);
}

bool pk_ipc_write(const pk_ipc_output *output, uint8_t *scratch, pk_sink *sink)
{
    batch first = {output, 0};
    pk_sink_put(sink, PK_ARROW_MAGIC "\0", output->is_file ? pk_padded_size(PK_ARROW_MAGIC_SIZE) : 0);
    put_metadata(sink, scratch, add_schema_message, first);
    for (batch which = first; which.number <= output->column_count; which.number++) {
        if (!is_written(which)) {
            continue;
        }
        put_metadata(sink, scratch, add_batch_message, which);
        for (size_t i = 0; i < array_count(which); i++) {
            if (!pk_encode_array(array_of(which, i), sink)) {
                return false;
            }
        }
    }
    put_number(sink, PK_ARROW_CONTINUATION);
    put_number(sink, 0);
    if (output->is_file) {
        put_metadata(sink, scratch, add_footer, first);
        put_number(sink, size_of(add_footer, first));
        pk_sink_put(sink, PK_ARROW_MAGIC, PK_ARROW_MAGIC_SIZE);
    }
    return !sink->has_failed;
}
