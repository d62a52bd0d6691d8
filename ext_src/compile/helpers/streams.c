#include "compile/helpers/streams.h"

#include "compile/helpers/strings.h"
#include "core/access.h"
#include "core/varint.h"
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
    /* The pool of an array must hold only its elements, while that of a record can hold any type. */
    return type == view->type || parent->ce == pk_struct_ce
               ? pk_struct_within(view, type, position, type->size)
               : pk_struct_new_within(view, type, position, type->size);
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

int64_t pk_load_any_width(const uint8_t *bytes, size_t width, uint64_t endian, uint64_t kind)
{
    uint64_t bits = pk_load_bits(width, (pk_endian)endian, bytes);
    return kind == PK_SIGNED ? pk_sign_extend(bits, 8 * width) : (int64_t)bits;
}

void pk_put_any_width(uint8_t *bytes, size_t width, uint64_t endian, uint64_t value)
{
    pk_store_bits(width, (pk_endian)endian, bytes, value);
}

zend_string *pk_copy_writer(zend_object *writer)
{
    return pk_make_string((const char *)pk_writer_of(writer)->bytes, pk_writer_size(pk_writer_of(writer)));
}
