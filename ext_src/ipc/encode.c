#include "ipc/encode.h"

#include "core/copy.h"
#include "core/utf8.h"

void pk_sink_put(pk_sink *sink, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size && !sink->has_failed;) {
        if (sink->used == sink->capacity) {
            sink->has_failed = !sink->flush || !sink->flush(sink);
            sink->flushed += sink->used;
            sink->used = 0;
            continue;
        }
        size_t room = sink->capacity - sink->used;
        size_t length = size - done < room ? size - done : room;
        if (bytes) {
            pk_copy_bytes(sink->bytes + sink->used, (const uint8_t *)bytes + done, length);
        } else {
            memset(sink->bytes + sink->used, 0, length);
        }
        sink->used += length;
        done += length;
    }
}

/* The next cells, and how many they are; 0 at the end, or if the rows give up. */
static size_t read_cells(pk_rows *rows, size_t first, pk_text cells[PK_ROWS_AT_ONCE])
{
    size_t count = rows->count - first < PK_ROWS_AT_ONCE ? rows->count - first : PK_ROWS_AT_ONCE;
    return count != 0 && rows->read(rows, first, count, cells) ? count : 0;
}

static size_t length_in_text(pk_cell_form form, pk_text cell)
{
    return form == PK_CELL_OFFSETS || (form == PK_CELL_VIEW && cell.length > PK_ARROW_SHORT_VIEW)
               ? cell.length
               : 0;
}

static void plan_cell(pk_array_plan *plan, size_t row, pk_text cell)
{
    size_t *size = &plan->sizes[PK_TEXT_BUFFER];
    plan->null_count += !cell.bytes;
    plan->is_too_large |= !pk_size_add(*size, length_in_text(plan->format.form, cell), size);
    if (plan->checks_utf8 && cell.bytes && row < plan->first_not_utf8 &&
        !pk_utf8_is_valid(cell.bytes, cell.length)) {
        plan->first_not_utf8 = row;
    }
}

bool pk_plan_array(pk_array_plan *plan)
{
    pk_cell_form form = plan->format.form;
    size_t row_count = plan->first_not_utf8 = plan->rows->count;
    plan->buffer_count = form == PK_CELL_NULL ? 0 : form >= PK_CELL_OFFSETS ? 3 : 2;
    plan->null_count = form == PK_CELL_NULL ? row_count : 0;
    plan->is_too_large = !pk_size_of_values(plan->format, row_count, &plan->sizes[PK_VALUE_BUFFER]);
    bool must_look = form != PK_CELL_NULL && (plan->rows->may_have_nulls || form >= PK_CELL_OFFSETS);
    pk_text cells[PK_ROWS_AT_ONCE];
    for (size_t first = 0, count; must_look && first < row_count; first += count) {
        count = read_cells(plan->rows, first, cells);
        if (count == 0) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            plan_cell(plan, first + i, cells[i]);
        }
    }
    plan->sizes[PK_VALIDITY_BUFFER] = plan->null_count != 0 ? pk_size_of_bits(row_count) : 0;
    plan->is_too_large |= plan->format.width != 8 && plan->sizes[PK_TEXT_BUFFER] > INT32_MAX;
    return true;
}

size_t pk_array_plan_size(const pk_array_plan *plan)
{
    size_t size = 0;
    for (size_t i = 0; i < plan->buffer_count; i++) {
        size += pk_padded_size(plan->sizes[i]);
    }
    return size;
}

static void put_bits(pk_sink *sink, const pk_text *cells, size_t count, bool are_values)
{
    uint8_t bits[PK_ROWS_AT_ONCE / 8] = {0};
    for (size_t i = 0; i < count; i++) {
        bits[i / 8] |= (uint8_t)((cells[i].bytes && (!are_values || cells[i].bytes[0] != 0)) << i % 8);
    }
    pk_sink_put(sink, bits, pk_size_of_bits(count));
}

/* Cells that lie side by side go in one piece. */
static void put_cells(pk_sink *sink, pk_cell_format format, const pk_text *cells, size_t count)
{
    pk_text run = {NULL, 0};
    for (size_t i = 0; i < count; i++) {
        size_t length = format.form >= PK_CELL_OFFSETS ? length_in_text(format.form, cells[i]) : format.width;
        if (!run.bytes || cells[i].bytes != run.bytes + run.length) {
            pk_sink_put(sink, run.bytes, run.length);
            run = (pk_text){cells[i].bytes, 0};
        }
        run.length += length;
    }
    pk_sink_put(sink, run.bytes, run.length);
}

/* Offsets or views. `text_size` runs along. */
static void put_places(pk_sink *sink, pk_cell_format format, const pk_text *cells, size_t count,
                       size_t *text_size)
{
    uint8_t places[PK_ROWS_AT_ONCE * PK_ARROW_VIEW_SIZE] = {0};
    for (size_t i = 0; i < count; i++) {
        uint8_t *at = places + i * format.width;
        size_t start = *text_size;
        *text_size += length_in_text(format.form, cells[i]);
        if (format.form == PK_CELL_OFFSETS) {
            pk_store_bits(format.width, PK_LITTLE, at, *text_size);
        } else if (cells[i].bytes) {
            bool is_short = cells[i].length <= PK_ARROW_SHORT_VIEW;
            pk_store_bits(4, PK_LITTLE, at, cells[i].length);
            pk_store_bits(4, PK_LITTLE, at + 12, is_short ? 0 : start);
            pk_copy_bytes(at + 4, cells[i].bytes, is_short ? cells[i].length : 4);
        }
    }
    pk_sink_put(sink, places, count * format.width);
}

bool pk_encode_buffer(const pk_array_plan *plan, size_t buffer, pk_sink *sink)
{
    pk_cell_format format = plan->format;
    size_t end = sink->flushed + sink->used + plan->sizes[buffer];
    size_t text_size = 0;
    if (buffer == PK_VALUE_BUFFER && format.form == PK_CELL_OFFSETS) {
        pk_sink_put(sink, NULL, format.width);
    }
    pk_text cells[PK_ROWS_AT_ONCE];
    for (size_t first = 0, count; plan->sizes[buffer] != 0 && first < plan->rows->count; first += count) {
        count = sink->has_failed ? 0 : read_cells(plan->rows, first, cells);
        if (count == 0) {
            return false;
        }
        if (buffer == PK_VALIDITY_BUFFER || format.form == PK_CELL_BIT) {
            put_bits(sink, cells, count, buffer == PK_VALUE_BUFFER);
        } else if (buffer == PK_VALUE_BUFFER && format.form >= PK_CELL_OFFSETS) {
            put_places(sink, format, cells, count, &text_size);
        } else {
            put_cells(sink, format, cells, count);
        }
    }
    return !sink->has_failed && sink->flushed + sink->used == end;
}

bool pk_encode_array(const pk_array_plan *plan, pk_sink *sink)
{
    for (size_t i = 0; i < plan->buffer_count; i++) {
        if (!pk_encode_buffer(plan, i, sink)) {
            return false;
        }
        pk_sink_put(sink, NULL, pk_padded_size(plan->sizes[i]) - plan->sizes[i]);
    }
    return !sink->has_failed;
}
