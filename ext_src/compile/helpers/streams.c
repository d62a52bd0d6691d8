#include "compile/helpers/streams.h"

#include "core/access.h"
#include "core/bit_field.h"
#include "core/varint.h"
#include "streams/reader.h"
#include "streams/writer.h"
#include "views/element.h"
#include "views/factory.h"

zend_object *pk_make_view(zend_object *parent, size_t distance, const pk_ctype *type)
{
    pk_view *view = pk_view_of(parent);
    size_t position = view->span.offset + distance;
    if (type->kind != PK_CTYPE_RECORD) {
        return pk_view_of_array(view, type, position);
    }
    /* The spares of an array must all be its elements, while those of a record can be of any type. */
    return type == view->type || parent->ce == pk_struct_ce
               ? pk_struct_within(view, type, position, type->size)
               : pk_struct_new(pk_scope_layout(view->scope, type), pk_storage_retain(view->span.storage),
                               position, type->size);
}

void pk_grow_view(zend_object *view)
{
    pk_storage *storage = pk_view_of(view)->span.storage;
    size_t size = storage->size;
    pk_storage_resize(storage, size + PK_MAX_WIDTH);
    storage->size = storage->writable_size = size;
}

void pk_grow_writer(zend_object *writer, size_t length)
{
    pk_writer_reserve(pk_writer_of(writer), length);
}

size_t pk_scan_varint(const uint8_t *bytes, int64_t available, uint64_t kind, int64_t *result)
{
    size_t size;
    return pk_varint_read((pk_varint_kind)kind, bytes, (size_t)MAX(available, 0), result, &size) ==
                   PK_VARINT_OK
               ? size
               : 0;
}

size_t pk_put_varint(uint8_t *bytes, int64_t value, uint64_t kind)
{
    return pk_varint_write((pk_varint_kind)kind, bytes, value);
}

uint64_t pk_take_bits(zend_object *object, uint64_t count, uint64_t *result)
{
    pk_reader *reader = pk_reader_of(object);
    size_t end = reader->bit_offset + count;
    if (count == 0 || count > 64 || reader->is_busy || reader->storage->kind == PK_STORAGE_MAPPED ||
        reader->cursor + (end + 7) / 8 > MIN(reader->end, reader->storage->size)) {
        return 0;
    }
    *result =
        pk_load_bit_field(reader->storage->bytes + reader->cursor, reader->bit_offset, count, reader->endian);
    pk_reader_move(reader, reader->cursor + end / 8, end % 8);
    return 1;
}

uint64_t pk_put_bits(zend_object *object, uint64_t value, uint64_t count)
{
    pk_writer *writer = pk_writer_of(object);
    if (count == 0 || count > 64 || value >> (count - 1) > 1 ||
        writer->cursor > PK_MAX_SIZE - (size_t)2 * PK_MAX_WIDTH) {
        return 0;
    }
    size_t end = writer->bit_offset + count;
    pk_store_bit_field(pk_writer_reserve_zeros(writer, (end + 7) / 8), writer->bit_offset, count,
                       writer->endian, value);
    pk_writer_move(writer, writer->cursor + end / 8, end % 8);
    return 1;
}
