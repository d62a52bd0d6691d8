/* Reaching and building the bytes of a StringArray. */
#include "tables/string_array.h"

#include "core/copy.h"
#include "engine/errors.h"

bool pk_readable_strings(const pk_string_array *array, pk_string_table *table)
{
    const pk_span *offsets = &array->offsets;
    if (offsets->count == 0) {
        zend_throw_error(NULL, "This StringArray is not initialised");
        return false;
    }
    *table = (pk_string_table){
        NULL, offsets->stride, array->scalar, offsets->count - 1, {NULL, array->text.count}};
    table->offsets = pk_storage_readable(offsets->storage, offsets->offset,
                                         pk_span_extent(offsets, pk_scalar_width(array->scalar)));
    table->text.bytes = table->offsets
                            ? pk_storage_readable(array->text.storage, array->text.offset, array->text.count)
                            : NULL;
    return table->text.bytes != NULL;
}

bool pk_throw_unsound_string(const pk_string_table *table, size_t index)
{
    int64_t start = (int64_t)pk_offset_at(table, index);
    int64_t end = (int64_t)pk_offset_at(table, index + 1);
    /* If a mapped file was cut short, that is the real cause. */
    if (!EG(exception)) {
        pk_throw(pk_decode_exception_ce,
                 "The offsets of this StringArray are damaged: string %zu runs from %" PRId64 " to %" PRId64
                 ", in %zu byte%s",
                 index, start, end, table->text.length, pk_plural(table->text.length));
    }
    return false;
}

bool pk_require_sound_strings(const pk_string_table *table, pk_text *used)
{
    pk_text first = {table->text.bytes, 0};
    pk_text string = first;
    for (size_t i = 0; i < table->count; i++) {
        if (!pk_require_string(table, i, &string)) {
            return false;
        }
        first = i == 0 ? string : first;
    }
    /* Another process may have changed a mapping meanwhile. */
    const uint8_t *end = MAX(string.bytes + string.length, first.bytes);
    *used = (pk_text){first.bytes, (size_t)(end - first.bytes)};
    return !EG(exception);
}

void pk_string_array_attach(pk_string_array *array, pk_span offsets, pk_scalar scalar, pk_span text)
{
    pk_storage_retain(offsets.storage);
    pk_storage_retain(text.storage);
    array->offsets = offsets;
    array->scalar = scalar;
    array->text = text;
}

/* Unlike pk_storage_resize(), it keeps room that was set aside. */
static void grow(pk_storage *storage, size_t size)
{
    if (size > storage->capacity) {
        pk_storage_resize(storage, size);
    }
    storage->size = size;
}

void pk_string_array_start(pk_string_array *array, size_t count, size_t size)
{
    array->scalar = pk_offset_type_for(size);
    size_t width = pk_scalar_width(array->scalar);
    array->text = (pk_span){pk_storage_allocate_input(size), 0, 0, 1};
    array->offsets = (pk_span){pk_storage_allocate_input((count + 1) * width), 0, 1, width};
    array->resizable = true;
    memset(array->offsets.storage->bytes, 0, width);
    grow(array->text.storage, 0);
    grow(array->offsets.storage, width);
}

static PK_COLD void widen_offsets(pk_string_array *array)
{
    pk_span narrow = array->offsets;
    pk_storage *wide = pk_storage_allocate_input(narrow.count * 8);
    for (size_t i = 0; i < narrow.count; i++) {
        pk_store_bits(8, PK_LITTLE, wide->bytes + 8 * i,
                      pk_load_bits(4, PK_LITTLE, narrow.storage->bytes + 4 * i));
    }
    array->offsets = (pk_span){wide, 0, narrow.count, 8};
    array->scalar = PK_WIDE_OFFSET;
    pk_storage_release(narrow.storage);
}

/* Both terms of each sum are sizes of memory, so neither can overflow. */
uint8_t *pk_string_array_reserve(pk_string_array *array, size_t length)
{
    if (array->text.count + length > UINT32_MAX && array->scalar == PK_NARROW_OFFSET) {
        widen_offsets(array);
    }
    grow(array->offsets.storage, (array->offsets.count + 1) * array->offsets.stride);
    grow(array->text.storage, array->text.count + length);
    return array->text.storage->bytes + array->text.count;
}

void pk_string_array_commit(pk_string_array *array, size_t length)
{
    array->text.storage->size = array->text.count += length;
    pk_store_bits(array->offsets.stride, PK_LITTLE,
                  array->offsets.storage->bytes + pk_span_position(&array->offsets, array->offsets.count++),
                  array->text.count);
}

void pk_string_array_append(pk_string_array *array, pk_text string)
{
    pk_copy_bytes(pk_string_array_reserve(array, string.length), string.bytes, string.length);
    pk_string_array_commit(array, string.length);
}

zend_object *pk_string_array_finish(pk_string_array *array)
{
    if (EG(exception)) {
        OBJ_RELEASE(&array->std);
        return NULL;
    }
    pk_storage_truncate(array->offsets.storage, array->offsets.storage->size);
    pk_storage_truncate(array->text.storage, array->text.storage->size);
    return &array->std;
}

void pk_string_array_copy(pk_string_array *copy, const pk_string_table *table)
{
    pk_text string;
    if (pk_require_sound_strings(table, &string)) {
        pk_string_array_start(copy, table->count, string.length);
        for (size_t i = 0; i < table->count && pk_require_string(table, i, &string); i++) {
            pk_string_array_append(copy, string);
        }
    }
}
