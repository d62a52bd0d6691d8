#include "ipc/flatbuffer.h"

#include "core/size.h"

static uint64_t load(pk_flat_table within, size_t position, size_t width)
{
    if (!pk_range_fits(position, width, within.bytes.length)) {
        *within.is_damaged = true;
        return 0;
    }
    return pk_load_bits(width, PK_LITTLE, within.bytes.bytes + position);
}

/* What the offset at `position` points to. */
static pk_flat_table follow(pk_flat_table within, size_t position)
{
    size_t distance = load(within, position, PK_FLAT_OFFSET_SIZE);
    *within.is_damaged |= distance == 0;
    within.position = distance == 0 ? 0 : position + distance;
    return within;
}

pk_flat_table pk_flat_root(pk_text bytes, bool *is_damaged)
{
    return follow((pk_flat_table){bytes, is_damaged, 0}, 0);
}

/* 0 if it is absent. A table starts with the distance back to its vtable: two sizes, and the fields' places.
 */
static size_t position_of(pk_flat_table table, size_t field)
{
    if (table.position == 0) {
        return 0;
    }
    size_t vtable = table.position - (size_t)pk_sign_extend(load(table, table.position, 4), 32);
    size_t entry = 4 + 2 * field;
    size_t offset = entry < load(table, vtable, 2) ? load(table, vtable + entry, 2) : 0;
    return offset == 0 ? 0 : table.position + offset;
}

int64_t pk_flat_number(pk_flat_table table, size_t field, size_t width, int64_t if_absent)
{
    size_t position = position_of(table, field);
    return position == 0 ? if_absent : pk_sign_extend(load(table, position, width), 8 * width);
}

pk_flat_table pk_flat_child(pk_flat_table table, size_t field)
{
    size_t position = position_of(table, field);
    return position == 0 ? (pk_flat_table){table.bytes, table.is_damaged, 0} : follow(table, position);
}

pk_flat_vector pk_flat_list(pk_flat_table table, size_t field, size_t element_size)
{
    pk_flat_vector list = {pk_flat_child(table, field), 0, element_size};
    if (list.start.position != 0) {
        list.count = load(table, list.start.position, 4);
        list.start.position += 4;
    }
    if (!pk_range_fits(list.start.position, list.count * element_size, table.bytes.length)) {
        *table.is_damaged = true;
        list.start.position = list.count = 0;
    }
    return list;
}

pk_text pk_flat_text(pk_flat_table table, size_t field)
{
    pk_flat_vector characters = pk_flat_list(table, field, 1);
    return (pk_text){table.bytes.bytes + characters.start.position, characters.count};
}

pk_flat_table pk_flat_table_at(pk_flat_vector tables, size_t index)
{
    return follow(tables.start, tables.start.position + index * PK_FLAT_OFFSET_SIZE);
}

uint64_t pk_flat_word_at(pk_flat_vector structs, size_t index, size_t offset)
{
    size_t position = structs.start.position + index * structs.element_size + offset;
    return load(structs.start, index < structs.count ? position : SIZE_MAX, 8);
}
